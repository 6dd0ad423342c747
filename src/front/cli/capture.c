// ocsemu capture: runs without a display, and writes pictures and sound to files.
#include "core/base/base.h"
#include "formats/picture.h"
#include "formats/video.h"
#include "formats/wav.h"
#include "front/cli/command.h"
#include "os/progress.h"
#include "os/signals.h"
#include "session/emulation.h"
#include "util/text.h"

#include <stdlib.h>

typedef struct {
    int64_t frames;
    const char *png, *png_sequence, *raw, *wav, *video;
} CaptureSettings;

typedef struct {
    const CaptureSettings *settings;
    Emulation *emulation;
    ocs_status status;
    Output png, raw;
    WavWriter wav;
    Video video;
    Picture picture;
    GuestText log;
    Progress progress;
} Capture;

// ---- Checking the arguments

static bool is_same_file(const char *path, const char *other)
{
    if (!path || !other)
        return false;
    if (output_is_stdout(path) || output_is_stdout(other))
        return output_is_stdout(path) && output_is_stdout(other);
    return file_is_same(path, other);
}

static bool check_arguments(const Arguments *arguments, Error *error)
{
    const CaptureSettings *settings = arguments->settings;
    if (arguments->paths.count == 0 && !arguments->machine.rom)
        return FAIL(error, "capture needs a FILE to run, or --rom");
    if (settings->frames == 0)
        return FAIL(error, "capture needs --frames N");

    const char *outputs[] = {settings->png, settings->raw, settings->wav, settings->video};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!arguments_check_output(arguments, outputs[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (is_same_file(outputs[i], outputs[j]))
                return FAIL(error, "two outputs cannot both go to %s", outputs[i]);
    }
    return true;
}

// ---- Running

static void write_log(void *context, const char *text, size_t length)
{
    Capture *capture = context;
    progress_clear(&capture->progress);
    guest_text_write(&capture->log, text, length);
}

static bool open_outputs(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    bool stdout_taken = is_same_file(settings->png, "-") || is_same_file(settings->raw, "-") ||
                        is_same_file(settings->wav, "-") || is_same_file(settings->video, "-");
    capture->log.stream = stdout_taken ? stderr : stdout;
    return (!settings->png || output_open(&capture->png, settings->png, error)) &&
           (!settings->raw || output_open(&capture->raw, settings->raw, error)) &&
           (!settings->wav || wav_open(&capture->wav, settings->wav, error)) &&
           (!settings->video ||
            video_open(&capture->video, settings->video, capture->emulation->options->ntsc, error));
}

static bool draws_every_frame(const CaptureSettings *settings)
{
    return settings->raw || settings->png_sequence || settings->video;
}

static bool write_numbered_png(Capture *capture, Error *error)
{
    char *path = string_format("%s/%06lld.png", capture->settings->png_sequence,
                               (long long)capture->emulation->frame - 1);
    Bytes png = picture_compact_png(&capture->picture);
    bool ok = path_make_folders(path, error) && output_save(path, png.data, png.size, error);
    bytes_free(&png);
    free(path);
    return ok;
}

static bool write_picture(Capture *capture, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    const ocs_machine *machine = capture->emulation->machine;
    if (settings->png_sequence || settings->video)
        picture_from_machine(&capture->picture, machine);
    return (!settings->png_sequence || write_numbered_png(capture, error)) &&
           (!settings->video || video_add_picture(&capture->video, &capture->picture,
                                                  ocs_last_sound(machine).count, error));
}

static bool write_video_sound(Capture *capture, Error *error)
{
    return video_add_sound(&capture->video, ocs_last_sound(capture->emulation->machine), error);
}

static bool write_field(Capture *capture, Error *error)
{
    const ocs_machine *machine = capture->emulation->machine;
    if (capture->settings->wav && !wav_write(&capture->wav, ocs_last_sound(machine), error))
        return false;
    if (!write_picture(capture, error))
        return false;
    if (!capture->settings->raw)
        return true;
    ocs_field field = ocs_last_field(machine);
    return output_write(&capture->raw, field.rgb, (size_t)field.height * FIELD_ROW_BYTES, error);
}

typedef bool FieldWriter(Capture *capture, Error *error);

// Runs up to frame `end`, drawing only the fields that are wanted. `write` may be NULL.
static bool run_frames(Capture *capture, int64_t end, FieldWriter *write, Error *error)
{
    const CaptureSettings *settings = capture->settings;
    Emulation *emulation = capture->emulation;
    ocs_set_mixing(emulation->machine, write && (settings->wav || settings->video));
    capture->progress = progress_start("frames", end);
    bool ok = true;
    for (capture->status = OCS_RUNNING;
         ok && capture->status == OCS_RUNNING && emulation->frame < end;) {
        bool in_picture = settings->png && emulation->frame >= end - FIELDS_IN_PICTURE;
        ocs_set_drawing(emulation->machine,
                        (write == write_field && draws_every_frame(settings)) || in_picture);
        capture->status = emulation_run_frame(emulation);
        ok = capture->status != OCS_UNUSABLE && (!write || write(capture, error));
        if (signals_interrupted())
            ok = FAIL(error, "interrupted%s",
                      settings->png_sequence ? "" : "; no file was replaced");
        progress_update(&capture->progress, emulation->frame);
    }
    progress_clear(&capture->progress);
    emulation_report_warning(emulation);
    if (capture->status != OCS_RUNNING && (ok || capture->status == OCS_UNUSABLE))
        emulation_describe_status(emulation, error);
    return ok;
}

// If the guest stopped early, its last picture was not drawn. The machine is deterministic, so a
// second run to that frame gives it, which is cheaper than drawing every frame in case.
static bool write_png(Capture *capture, Error *error)
{
    Emulation *emulation = capture->emulation;
    int64_t end = emulation->frame;
    bool drawn = draws_every_frame(capture->settings) || end == capture->settings->frames;
    if (!drawn && !(emulation_restart(emulation, error) && run_frames(capture, end, NULL, error)))
        return false;
    picture_from_machine(&capture->picture, emulation->machine);
    return picture_write_png(&capture->picture, &capture->png, error);
}

// A video needs its sound first, and a run for that alone costs little beside the encoding.
static bool prepare_video(Capture *capture, Error *error)
{
    return !capture->settings->video || capture->video.is_gif ||
           (run_frames(capture, capture->settings->frames, write_video_sound, error) &&
            emulation_restart(capture->emulation, error));
}

static bool record(Capture *capture, Error *error)
{
    if (!open_outputs(capture, error) || !prepare_video(capture, error))
        return false;
    ocs_set_log(capture->emulation->machine, write_log, capture);
    return run_frames(capture, capture->settings->frames, write_field, error) &&
           (!capture->settings->png || write_png(capture, error)) &&
           video_commit(&capture->video, error) && output_commit(&capture->png, error) &&
           output_commit(&capture->raw, error) && wav_commit(&capture->wav, error) &&
           emulation_save_disks(capture->emulation, error);
}

static ExitStatus run_capture(const Arguments *arguments, Error *message)
{
    Capture capture = {.settings = arguments->settings};
    if (check_arguments(arguments, message))
        capture.emulation = emulation_open(arguments->paths, &arguments->machine, message);
    bool ok = capture.emulation && record(&capture, message);
    output_abandon(&capture.png);
    output_abandon(&capture.raw);
    output_abandon(&capture.wav.output);
    video_abandon(&capture.video);
    picture_free(&capture.picture);
    emulation_close(capture.emulation);
    if (!ok)
        return STATUS_BAD_INPUT;
    bool cut_short = capture.status == OCS_CRASHED || capture.status == OCS_MISSING_CALL;
    return cut_short ? STATUS_CUT_SHORT : STATUS_SUCCESS;
}

#define FIELD(name) offsetof(CaptureSettings, name)

static const Option options[] = {
    {"frames", "N", option_parse_count, FIELD(frames), "how many frames to run"},
    {"png", "FILE", option_parse_path, FIELD(png), "write the last frame; - is standard output"},
    {"png-sequence", "DIR", option_parse_path, FIELD(png_sequence),
     "write every frame, from DIR/000000.png on"},
    {"raw", "FILE", option_parse_path, FIELD(raw), "write every field as RGB24, with no header"},
    {"wav", "FILE", option_parse_path, FIELD(wav), "write the sound"},
    {"video", "FILE", option_parse_path, FIELD(video), "write an MP4 or a GIF, with ffmpeg"},
    {0},
};

const Command capture_command = {
    .name = "capture",
    .usage = "FILE... --frames N [FLAG...]",
    .summary = "Run without a display, and write pictures and sound",
    .options = options,
    .settings_size = sizeof(CaptureSettings),
    .run = run_capture,
};
