#include "harness/checkpoint.h"

#include "core/base/base.h"
#include "formats/wav.h"
#include "harness/compare.h"
#include "harness/goldens.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CHANNELS = 2, PAIR_BYTES = CHANNELS * sizeof(int16_t) };

static Note *add_note(Checkpoint *checkpoint, NoteKind kind, const Error *line)
{
    return result_add(checkpoint->result, kind, checkpoint->part->heading->value, line->text);
}

static bool golden_exists(const char *path, Error *why)
{
    return path_exists(path) || FAIL(why, "the golden %s is missing; --update writes it", path);
}

// What an earlier failure left would now mislead. Takes over the path.
static void remove_stale(char *path)
{
    output_remove(path, WRITE_PLAIN, &(Error){0});
    free(path);
}

static void cannot_write(Checkpoint *checkpoint, const Error *error)
{
    if (!checkpoint->cannot_write)
        result_add(checkpoint->result, NOTE_ERROR, NULL, error->text);
    checkpoint->cannot_write = true;
}

static void refuse_update(Checkpoint *checkpoint, const char *path)
{
    Error error;
    error_set(
        &error,
        "%s cannot be a golden, so --update leaves it; move it away, or rename the checkpoint",
        path);
    cannot_write(checkpoint, &error);
}

static WriteMode write_mode(const Checkpoint *checkpoint)
{
    return checkpoint->updating ? WRITE_UPDATE : WRITE_PLAIN;
}

// ---- Pictures

// These two take over the path, and return it if the file was written.
static char *saved_or_null(Checkpoint *checkpoint, bool saved, char *path, const Error *error)
{
    if (saved)
        return path;
    cannot_write(checkpoint, error);
    free(path);
    return NULL;
}

static char *save_picture(Checkpoint *checkpoint, const Picture *picture, char *path)
{
    Error error;
    Bytes png = picture_compact_png(picture);
    bool saved = path_make_folders(path, &error) &&
                 output_save_as(path, write_mode(checkpoint), png.data, png.size, &error);
    bytes_free(&png);
    return saved_or_null(checkpoint, saved, path, &error);
}

typedef struct {
    int64_t offset, frame;
    char *golden;
    Picture *expected, *actual;
    bool loaded, comparable;
    PixelDifference found;
} Shot;

static bool shot_matches(Shot *shot, const Part *part, Error *why)
{
    const Picture *expected = shot->expected, *actual = shot->actual;
    shot->loaded =
        golden_exists(shot->golden, why) && picture_load_png(shot->expected, shot->golden, why);
    if (!shot->loaded)
        return false;
    if (expected->width != actual->width || expected->height != actual->height)
        return FAIL(why, "the golden %s has the wrong size: %d x %d, where the picture is %d x %d",
                    shot->golden, expected->width, expected->height, actual->width, actual->height);
    shot->comparable = true;
    PixelDifference found = shot->found = compare_pictures(expected, actual, part);
    return found.count <= part->max_pixels ||
           FAIL(why,
                "%" PRId64 " %s, by up to %d, in the box x %d, y %d, %d x %d "
                "(tolerance %" PRId64 ", max-pixels %" PRId64 ")",
                found.count, found.count == 1 ? "pixel differs" : "pixels differ", found.largest,
                found.box.x, found.box.y, found.box.width, found.box.height, part->tolerance,
                part->max_pixels);
}

static bool repeats_frame_before(const Checkpoint *checkpoint, Shot *shot)
{
    if (shot->offset == 0 || checkpoint->part->every > 1)
        return false;
    Shot before = {.expected = &(Picture){0}, .actual = shot->actual};
    before.golden =
        golden_picture_path(checkpoint->golden_folder, checkpoint->part, shot->offset - 1, "");
    bool same = shot_matches(&before, checkpoint->part, &(Error){0});
    picture_free(before.expected);
    free(before.golden);
    return same;
}

static char *output_path(const Checkpoint *checkpoint, const Shot *shot, const char *suffix)
{
    return golden_picture_path(checkpoint->output_folder, checkpoint->part, shot->offset, suffix);
}

// Every other row of a woven picture is from the field before.
static void note_wrong_pixel(Result *result, const Shot *shot, ocs_field field)
{
    int y = shot->found.box.y;
    bool is_older = field.interlaced && field.long_field == y % 2 && shot->frame > 0;
    if (shot->comparable && !result->wrong_pixel.found)
        result->wrong_pixel =
            (WrongPixel){true, shot->frame - is_older, shot->found.first_x, y, result->notes.count};
}

static void fail_shot(Checkpoint *checkpoint, Shot *shot, ocs_field field, Error *why)
{
    char *actual = save_picture(checkpoint, shot->actual, output_path(checkpoint, shot, ".actual"));
    char *difference = NULL;
    if (shot->comparable) {
        Picture picture = {0};
        draw_difference(&picture, shot->expected, shot->actual, checkpoint->part);
        difference = save_picture(checkpoint, &picture, output_path(checkpoint, shot, ".diff"));
        picture_free(&picture);
    }
    bool dropped = shot->comparable && repeats_frame_before(checkpoint, shot);
    error_set(why, "frame %" PRId64 ": %s%s", shot->frame, why->text,
              dropped ? "; it matches the golden before, as after a dropped frame" : "");
    note_wrong_pixel(checkpoint->result, shot, field);
    checkpoint->failure_note = checkpoint->result->notes.count;
    Note *note = add_note(checkpoint, NOTE_FAILURE, why);
    note->expected = shot->loaded ? string_copy(shot->golden) : NULL;
    note->actual = actual;
    note->difference = difference;
}

static void check_picture(Checkpoint *checkpoint, const ocs_machine *machine, Shot *shot)
{
    shot->golden =
        golden_picture_path(checkpoint->golden_folder, checkpoint->part, shot->offset, "");
    picture_from_machine(shot->actual, machine);
    remove_stale(output_path(checkpoint, shot, ".actual"));
    remove_stale(output_path(checkpoint, shot, ".diff"));
    checkpoint->pictures++;
    Error why;
    if (shot_matches(shot, checkpoint->part, &why))
        return;
    if (checkpoint->updating && !shot->comparable && file_info(shot->golden).size > 0 &&
        !golden_picture_fits(shot->golden)) {
        refuse_update(checkpoint, shot->golden);
        return;
    }
    if (checkpoint->updating) {
        shot->golden = save_picture(checkpoint, shot->actual, shot->golden);
        checkpoint->written += shot->golden != NULL;
        return;
    }
    if (checkpoint->failures++ == 0)
        fail_shot(checkpoint, shot, ocs_last_field(machine), &why);
    else if (!shot->comparable && !checkpoint->lacks_golden)
        add_note(checkpoint, NOTE_FAILURE, &why);
    checkpoint->lacks_golden |= !shot->comparable;
    checkpoint->last_failure = shot->frame;
}

static void sum_up_failures(Checkpoint *checkpoint)
{
    Note *note = &checkpoint->result->notes.items[checkpoint->failure_note];
    char *first = note->text;
    note->text = string_format(
        "%s; %" PRId64 " of its %" PRId64 " pictures fail, the last at frame %" PRId64, first,
        checkpoint->failures, checkpoint->pictures, checkpoint->last_failure);
    free(first);
}

static void finish_pictures(Checkpoint *checkpoint, int64_t first_frame)
{
    checkpoint->result->is_untested |= checkpoint->lacks_golden;
    if (checkpoint->failures > 1)
        sum_up_failures(checkpoint);
    if (checkpoint->failures > 0 || checkpoint->cannot_write)
        return;
    Error line;
    char *golden = golden_picture_path(checkpoint->golden_folder, checkpoint->part, 0, "");
    if (checkpoint->pictures > 1 && checkpoint->written)
        error_set(&line, "wrote %" PRId64 " of the %" PRId64 " goldens in %s/%s",
                  checkpoint->written, checkpoint->pictures, checkpoint->golden_folder,
                  checkpoint->part->name);
    else if (checkpoint->pictures > 1)
        error_set(&line, "%" PRId64 " pictures from frame %" PRId64 " match", checkpoint->pictures,
                  first_frame);
    else if (checkpoint->written)
        error_set(&line, "wrote %s", golden);
    else
        error_set(&line, "frame %" PRId64 " matches", first_frame);
    add_note(checkpoint, checkpoint->written ? NOTE_UPDATE : NOTE_PASS, &line)->expected = golden;
}

// ---- Sound

static char *save_sound(Checkpoint *checkpoint, char *path)
{
    Error error;
    WavWriter wav = {0};
    ocs_sound sound = {(int16_t *)checkpoint->samples.data, checkpoint->samples.size / PAIR_BYTES};
    bool saved = path_make_folders(path, &error) &&
                 wav_open(&wav, path, write_mode(checkpoint), &error) &&
                 wav_write(&wav, sound, &error) && wav_commit(&wav, &error);
    output_abandon(&wav.output);
    return saved_or_null(checkpoint, saved, path, &error);
}

// A frame is not a whole number of samples, so the same frames at another time may hold one more.
static bool samples_match(Checkpoint *checkpoint, Bytes golden, int64_t first_frame, Error *why)
{
    const Part *part = checkpoint->part;
    size_t expected = golden.size / PAIR_BYTES, actual = checkpoint->samples.size / PAIR_BYTES;
    checkpoint->lacks_golden = expected > actual + 1 || actual > expected + 1;
    if (checkpoint->lacks_golden)
        return FAIL(why,
                    "the golden sound has the wrong length: %zu samples, where the run has %zu",
                    expected, actual);
    SoundDifference found =
        compare_samples((int16_t *)golden.data, (int16_t *)checkpoint->samples.data,
                        CHANNELS * MIN(expected, actual), part->sound_tolerance);
    size_t first = found.first / CHANNELS;
    return found.count == 0 ||
           FAIL(why,
                "the sound differs in %zu %s, by up to %d, from %.3f s on, in frame %" PRId64
                " (sound-tolerance %" PRId64 ")",
                found.count, found.count == 1 ? "sample" : "samples", found.largest,
                (double)first / OCS_SAMPLE_RATE,
                first_frame + (int64_t)(first * part->frames / actual), part->sound_tolerance);
}

static void finish_sound(Checkpoint *checkpoint, int64_t first_frame)
{
    char *golden = golden_sound_path(checkpoint->golden_folder, checkpoint->part, "");
    char *actual = golden_sound_path(checkpoint->output_folder, checkpoint->part, ".actual");
    Bytes samples = {0};
    Error line;
    Note *note = NULL;
    bool exists = golden_exists(golden, &line),
         loaded = exists && wav_load(golden, &samples, &line);
    if (loaded && samples_match(checkpoint, samples, first_frame, &line)) {
        remove_stale(actual);
        error_set(&line, "the sound matches");
        add_note(checkpoint, NOTE_PASS, &line);
    } else if (checkpoint->updating && exists && !loaded) {
        refuse_update(checkpoint, golden);
        free(actual);
    } else if (checkpoint->updating) {
        remove_stale(actual);
        error_set(&line, "wrote %s", golden);
        if ((golden = save_sound(checkpoint, golden)))
            add_note(checkpoint, NOTE_UPDATE, &line);
    } else {
        actual = save_sound(checkpoint, actual);
        note = add_note(checkpoint, NOTE_FAILURE, &line);
        checkpoint->result->is_untested |= !loaded || checkpoint->lacks_golden;
        note->is_sound = true;
        note->expected = samples.size ? string_copy(golden) : NULL;
        note->actual = actual;
    }
    bytes_free(&samples);
    free(golden);
}

// ---- Both

void checkpoint_frame(Checkpoint *checkpoint, const ocs_machine *machine, int64_t offset,
                      int64_t frame)
{
    const Part *part = checkpoint->part;
    if (offset == 0)
        checkpoint->first_frame = frame;
    if (part->sound) {
        ocs_sound sound = ocs_last_sound(machine);
        bytes_append(&checkpoint->samples, sound.samples, sound.count * PAIR_BYTES);
    }
    if (part->picture && offset % part->every == 0) {
        Shot shot = {offset, frame, .expected = &checkpoint->expected,
                     .actual = &checkpoint->actual};
        check_picture(checkpoint, machine, &shot);
        free(shot.golden);
    }
}

void checkpoint_finish(Checkpoint *checkpoint, int64_t frame)
{
    const Part *part = checkpoint->part;
    if (part->picture)
        finish_pictures(checkpoint, checkpoint->first_frame);
    if (part->sound)
        finish_sound(checkpoint, checkpoint->first_frame);
    if (!part->picture && !part->sound) {
        Error line;
        error_set(&line, "reached at frame %" PRId64, frame);
        add_note(checkpoint, NOTE_PASS, &line);
    }
    checkpoint_free(checkpoint);
}

void checkpoint_free(Checkpoint *checkpoint)
{
    picture_free(&checkpoint->expected);
    picture_free(&checkpoint->actual);
    bytes_free(&checkpoint->samples);
}
