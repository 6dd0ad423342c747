// ocsemu capture: runs without a display, and writes pictures and sound to files.
//
// The machine is deterministic and far quicker than an encoder, so whatever must be known first is
// found by a silent pass over the same frames.
#include "formats/png_sequence.h"
#include "formats/video.h"
#include "formats/wav.h"
#include "front/cli/command.h"
#include "front/start.h"
#include "os/progress.h"
#include "os/signals.h"
#include "session/disk_files.h"
#include "session/saved_files.h"
#include "session/state.h"
#include "util/strings.h"
#include "util/text.h"

#include <stdlib.h>

typedef struct {
    bool is_automatic;
    Area area; // without a width for the whole
} Crop;

typedef struct {
    int64_t frames, scale;
    Start from;
    Crop crop;
    const char *png, *png_sequence, *raw, *wav, *video;
} CaptureSettings;

typedef struct {
    const CaptureSettings *settings;
    Emulation *emulation;
    int64_t first, end; // the frames to write; the second is the one after them
    Bytes machine_at_first, session_at_first; // empty at power-on
    ocs_status status;
    Area area;
    Census census;

    Output png, raw;
    WavWriter wav;
    Video video;
    PngSequence *sequence;
    Picture whole, picture;
    GuestText log;
    StringBuilder logged; // in this frame
    Progress progress;
} Capture;

// ---- The arguments

static bool parse_crop(void *field, const char *text, Error *error)
{
    Crop *crop = field;
    *crop = (Crop){.is_automatic = string_equal_any_case(text, "auto")};
    if (crop->is_automatic)
        return true;
    int64_t numbers[4] = {0};
    char *copy = string_copy(text), *rest = copy;
    bool ok = true;
    for (int i = 0; ok && i < 4; i++) {
        const char *word = string_next_word(&rest, ", ");
        ok = word && parse_number(word, i / 2, INT16_MAX, &numbers[i], error);
    }
    ok = ok && !string_next_word(&rest, ", ");
    free(copy);
    crop->area = (Area){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    return ok || FAIL(error, "'%s' is not X,Y,WIDTH,HEIGHT or auto", text);
}

static bool parse_scale(void *field, const char *text, Error *error)
{
    enum { LARGEST = 8 };
    return parse_number(text, 1, LARGEST, field, error);
}

static bool makes_pictures(const CaptureSettings *settings)
{
    return settings->png || settings->png_sequence || settings->video;
}

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const CaptureSettings *settings = arguments->settings;
    bool is_framed = settings->scale || settings->crop.is_automatic || settings->crop.area.width;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "capture needs a FILE to run, or --rom");
    return !is_framed || makes_pictures(settings) ||
           FAIL(error, "--crop and --scale need --png, --png-sequence or --video");
}

static bool choose_area(Capture *capture, Error *error)
{
    int height = 2 * ocs_last_field(capture->emulation->machine).height;
    Area area = capture->settings->crop.area;
    capture->area = area.width ? area : (Area){0, 0, OCS_FIELD_WIDTH, height};
    return (area.x + area.width <= OCS_FIELD_WIDTH && area.y + area.height <= height) ||
           FAIL(error, "--crop reaches outside the picture, which is %d x %d", OCS_FIELD_WIDTH,
                height);
}

static bool choose_frames(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    if (!start_find_frame(&settings->from, capture->emulation, &capture->first, error))
        return false;
    capture->end = settings->frames ? settings->frames : capture->first + MOST_FRAMES_UNASKED;
    return start_check_end(capture->first, capture->end, error);
}

static bool is_stdout(const char *path)
{
    return path && output_is_stdout(path);
}

static bool open_outputs(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    bool stdout_taken = is_stdout(settings->png) || is_stdout(settings->raw) ||
                        is_stdout(settings->wav) || is_stdout(settings->video);
    capture->log.stream = stdout_taken ? stderr : stdout;
    if (settings->png_sequence) {
        capture->sequence = png_sequence_open(settings->png_sequence, (int)settings->scale, error);
        if (!capture->sequence)
            return false;
    }
    return (!settings->png || output_open(&capture->png, settings->png, error)) &&
           (!settings->raw || output_open(&capture->raw, settings->raw, error)) &&
           (!settings->wav || wav_open(&capture->wav, settings->wav, WRITE_PLAIN, error)) &&
           (!settings->video ||
            video_open(&capture->video, settings->video, capture->emulation->options->ntsc, error));
}

// ---- A pass

typedef struct {
    const char *unit; // for the progress bar
    int64_t end;
    bool draws_all, draws_last, mixes, logs;
    bool (*take_frame)(Capture *capture, Error *error); // or NULL
} Pass;

static void keep_log(void *context, const char *text, size_t length)
{
    string_add_bytes(context, text, length);
}

// Once a frame, since a write for each line would hold up a guest that logs without end.
static void print_log(Capture *capture)
{
    if (capture->logged.length > 0)
        progress_clear(&capture->progress);
    guest_text_write(&capture->log, capture->logged.text, capture->logged.length);
    capture->logged.length = 0;
}

static bool run_pass(Capture *capture, Pass pass, Error *error)
{
    Emulation *emulation = capture->emulation;
    int64_t start = emulation->frame;
    ocs_set_mixing(emulation->machine, pass.mixes);
    ocs_set_log(emulation->machine, pass.logs ? keep_log : NULL, &capture->logged);
    capture->progress = progress_start(pass.unit, pass.end - start);
    bool ok = true;
    for (capture->status = OCS_RUNNING;
         ok && capture->status == OCS_RUNNING && emulation->frame < pass.end;) {
        bool is_last = emulation->frame >= pass.end - FIELDS_IN_PICTURE;
        ocs_set_drawing(emulation->machine, pass.draws_all || (pass.draws_last && is_last));
        capture->status = emulation_run_frame(emulation);
        print_log(capture);
        ok = capture->status != OCS_UNUSABLE &&
             (!pass.take_frame || pass.take_frame(capture, error));
        if (signals_interrupted())
            ok = FAIL(error, "interrupted; no file was replaced");
        progress_update(&capture->progress, emulation->frame - start);
    }
    progress_clear(&capture->progress);
    if (capture->status != OCS_RUNNING && (ok || capture->status == OCS_UNUSABLE))
        emulation_describe_status(emulation, error);
    return ok;
}

static bool has_video_sound(const Capture *capture)
{
    return capture->settings->video && capture->video.kind != VIDEO_GIF;
}

// The mixer runs on the way, since its filters remember.
static bool skip_to_first(Capture *capture, Error *error)
{
    Emulation *emulation = capture->emulation;
    if (capture->first == 0)
        return true;
    Pass skip = {"frames skipped", capture->first, .draws_last = true, .logs = true,
                 .mixes = capture->settings->wav || capture->settings->video};
    if (!run_pass(capture, skip, error))
        return false;
    if (capture->status != OCS_RUNNING)
        return FAIL(error, "%s, before --from", error->text);
    capture->session_at_first = emulation_snapshot(emulation);
    Bytes *state = &capture->machine_at_first;
    state->size = ocs_state_size(emulation->machine);
    state->data = memory_allocate(state->size);
    ocs_save_state(emulation->machine, state->data, state->size);
    return true;
}

static bool go_back_to_first(Capture *capture, Error *error)
{
    Bytes state = capture->machine_at_first;
    if (!state.data)
        return emulation_restart(capture->emulation, error);
    emulation_restore(capture->emulation, capture->session_at_first);
    ocs_error failure = ocs_load_state(capture->emulation->machine, state.data, state.size);
    return !failure || FAIL(error, "%s", ocs_error_text(failure));
}

// ---- Looking ahead

static bool needs_census(const Capture *capture)
{
    return capture->settings->crop.is_automatic || capture->video.kind == VIDEO_GIF;
}

static bool note_frame(Capture *capture, Error *error)
{
    const ocs_machine *machine = capture->emulation->machine;
    if (needs_census(capture))
        census_add(&capture->census, ocs_last_field(machine), ocs_previous_field(machine));
    return !has_video_sound(capture) ||
           video_add_sound(&capture->video, ocs_last_sound(machine), error);
}

static bool look_ahead(Capture *capture, Error *error)
{
    if (!needs_census(capture) && !has_video_sound(capture))
        return true;
    Pass pass = {"frames looked at", capture->end, .draws_all = needs_census(capture),
                 .mixes = capture->settings->wav || capture->settings->video,
                 .take_frame = note_frame};
    if (!run_pass(capture, pass, error))
        return false;
    capture->end = capture->emulation->frame;
    Area shown = census_shown_area(&capture->census);
    if (capture->settings->crop.is_automatic && shown.width > 0)
        capture->area = shown;
    return go_back_to_first(capture, error);
}

// ---- Writing

static void take_picture(Capture *capture)
{
    bool is_cropped = capture->settings->crop.area.width || capture->settings->crop.is_automatic;
    picture_from_machine(is_cropped ? &capture->whole : &capture->picture,
                         capture->emulation->machine);
    if (is_cropped)
        picture_crop(&capture->picture, &capture->whole, capture->area);
}

static bool write_frame(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    ocs_field field = ocs_last_field(capture->emulation->machine);
    ocs_sound sound = ocs_last_sound(capture->emulation->machine);
    if (settings->png_sequence || settings->video)
        take_picture(capture);
    return (!settings->wav || wav_write(&capture->wav, sound, error)) &&
           (!settings->raw || output_write(&capture->raw, field.rgb,
                                           (size_t)field.height * FIELD_ROW_BYTES, error)) &&
           (!settings->video ||
            video_add_picture(&capture->video, &capture->picture, field, sound.count, error)) &&
           (!capture->sequence || png_sequence_add(capture->sequence, capture->emulation->frame - 1,
                                                   &capture->picture, error));
}

// If the guest stopped early, its last picture was not drawn. Another pass to that frame gives it,
// which is cheaper than drawing every frame in case.
static bool write_png(Capture *capture, bool all_were_drawn, Error *error)
{
    Pass again = {"frames again", capture->emulation->frame, .draws_last = true};
    if (!all_were_drawn && again.end < capture->end &&
        !(go_back_to_first(capture, error) && run_pass(capture, again, error)))
        return false;
    take_picture(capture);
    int scale = (int)capture->settings->scale;
    if (scale > 1)
        picture_enlarge(&capture->whole, &capture->picture, scale);
    return picture_write_png(scale > 1 ? &capture->whole : &capture->picture, &capture->png, error);
}

static bool write_outputs(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    Pass pass = {
        "frames",
        capture->end,
        .draws_all = settings->raw || settings->png_sequence || settings->video,
        .draws_last = settings->png,
        .mixes = settings->wav || settings->video,
        .logs = true,
        .take_frame = write_frame,
    };
    return (!settings->video || video_start(&capture->video, capture->area, (int)settings->scale,
                                            &capture->census, error)) &&
           run_pass(capture, pass, error) &&
           (!settings->png || write_png(capture, pass.draws_all, error)) &&
           png_sequence_commit(capture->sequence, error) && video_commit(&capture->video, error) &&
           output_commit(&capture->png, error) && output_commit(&capture->raw, error) &&
           wav_commit(&capture->wav, error);
}

static bool keep_guest_writes(Emulation *emulation, Error *error)
{
    if (emulation->options->save_disks && !signals_interrupted())
        return emulation_save_disks(emulation, error);
    disks_report_dropped(emulation);
    return signals_interrupted() || saved_files_write(emulation, error);
}

static ExitStatus record(Capture *capture, Error *message)
{
    Emulation *emulation = capture->emulation;
    if (!choose_area(capture, message) || !open_outputs(capture, message) ||
        !choose_frames(capture, message))
        return STATUS_BAD_INPUT;
    bool has_begun = skip_to_first(capture, message);
    bool ok = has_begun && look_ahead(capture, message) && write_outputs(capture, message);
    emulation_report_warning(emulation);
    if (ok && capture->status == OCS_RUNNING && !capture->settings->frames)
        error_set(message, "%s: still running at the limit of %d frames; --frames N sets another",
                  emulation_name(emulation), MOST_FRAMES_UNASKED);
    bool never_ran = ok && ocs_still_loading(emulation->machine);
    if (never_ran && capture->status == OCS_RUNNING)
        error_set(message, "%s: the program has not begun by frame %lld; give more --frames",
                  emulation_name(emulation), (long long)emulation->frame - 1);
    ok &= keep_guest_writes(emulation, message);
    bool crashed = capture->status == OCS_CRASHED || capture->status == OCS_MISSING_CALL;
    // Another ROM's own pictures may be what is wanted.
    if ((crashed || (never_ran && !emulation->options->rom)) && (ok || !has_begun))
        return STATUS_CUT_SHORT;
    return ok ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}

static ExitStatus run_capture(const Arguments *arguments, Error *message)
{
    Capture capture = {.settings = arguments->settings};
    if (check_arguments(arguments, message))
        capture.emulation = emulation_open(arguments->paths, &arguments->machine, message);
    ExitStatus status = capture.emulation ? record(&capture, message) : STATUS_BAD_INPUT;
    output_abandon(&capture.png);
    output_abandon(&capture.raw);
    output_abandon(&capture.wav.output);
    video_abandon(&capture.video);
    png_sequence_free(capture.sequence);
    picture_free(&capture.whole);
    picture_free(&capture.picture);
    bytes_free(&capture.machine_at_first);
    bytes_free(&capture.session_at_first);
    free(capture.logged.text);
    emulation_close(capture.emulation);
    return status;
}

#define FIELD(name) offsetof(CaptureSettings, name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames),
     "end with frame N - 1 (default: the program's end, or 30,000 frames)"},
    START_OPTION(FIELD(from)),
    {"png", "FILE", option_parse_path, FIELD(png), "write the last frame; - is standard output"},
    {"png-sequence", "DIR", option_parse_path, FIELD(png_sequence),
     "write every frame, from DIR/000000.png on"},
    {"raw", "FILE", option_parse_path, FIELD(raw), "write every field as RGB24, with no header"},
    {"wav", "FILE", option_parse_path, FIELD(wav), "write the sound"},
    {"video", "FILE", option_parse_path, FIELD(video),
     "write an .mp4, a lossless .mkv or a .gif, with ffmpeg"},
    {"crop", "X,Y,W,H|auto", parse_crop, FIELD(crop), "keep this part, or what the run ever shows"},
    {"scale", "N", parse_scale, FIELD(scale), "then make each pixel N by N"},
    {0},
};

const Command capture_command = {
    .name = "capture",
    .usage = "FILE... [FLAG...]",
    .summary = "Run without a display, and write pictures and sound",
    .options = options,
    .settings_size = sizeof(CaptureSettings),
    .run = run_capture,
};
