#include "harness/picture_rate.h"

#include "core/denise/stages.h"
#include "core/machine/machine.h"
#include "formats/picture.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PAL_RATE = 50000, NTSC_RATE = 60000, SNAP_PERCENT = 2, NO_PICTURE = -1 };

// 49.92, 16.7 and 17 are people's ways to write one frame and three.
static Pace pace_of(int64_t rate, bool ntsc)
{
    int64_t field_rate = ntsc ? NTSC_RATE : PAL_RATE;
    int64_t whole = (field_rate + rate / 2) / rate;
    bool near = 100 * llabs(whole * rate - field_rate) <= SNAP_PERCENT * field_rate;
    return near ? (Pace){whole, 1} : (Pace){field_rate, rate};
}

bool picture_rate_is_testable(const Part *part, bool ntsc, Error *error)
{
    Pace pace = pace_of(part->min_rate, ntsc);
    if (pace.frames < pace.pictures)
        return FAIL(error, "min-rate is more than the 50 frames a second of a PAL machine");
    return part->frames * pace.pictures >= pace.frames ||
           FAIL(error, "'frames' is too few to hold one picture at that rate");
}

PictureRate picture_rate_start(const Part *part, bool ntsc)
{
    Pace pace = pace_of(part->min_rate, ntsc);
    return (PictureRate){
        .part = part, .pace = pace, .due = pace.frames - pace.pictures, .last_picture = NO_PICTURE};
}

// ---- Telling that a picture is new

static void add_to_hash(PictureRate *rate, uint64_t value)
{
    rate->hash = (rate->hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    rate->hash ^= rate->hash >> 32;
}

// In a field, which has half a golden's rows.
static Rectangle area_in_field(const Part *part)
{
    Rectangle area = part->area;
    if (area.width == 0)
        return (Rectangle){0, 0, OCS_FIELD_WIDTH, OCS_PAL_FIELD_HEIGHT};
    return (Rectangle){area.x, area.y / 2, area.width, (area.y + area.height + 1) / 2 - area.y / 2};
}

// Takes the planes' bits inside the display window, before the palette and the sprites.
void picture_rate_line(PictureRate *rate, ocs_machine *machine)
{
    Rectangle area = area_in_field(rate->part);
    int row = machine->agnus.beam.vpos - beam_first_drawn_line(&machine->agnus.beam);
    if (row < area.y || row >= area.y + area.height)
        return;
    Denise *denise = &machine->denise;
    agnus_catch_up(&machine->agnus);
    chunky_catch_up(denise);
    int opens = denise_x_of(denise, denise->diwstrt & 0xFF);
    int closes = denise_x_of(denise, (denise->diwstop & 0xFF) | 0x100);
    int from = MAX(DENISE_FIELD_LEFT + area.x, opens < closes ? opens : 0);
    int to = MIN(DENISE_FIELD_LEFT + area.x + area.width, closes);
    for (int x = from; x < to; x++)
        if (denise->canvas.pixels[x])
            add_to_hash(rate, (uint64_t)row << 32 | x << 8 | denise->canvas.pixels[x]);
}

static void hash_pixels(PictureRate *rate, ocs_field field)
{
    Rectangle area = area_in_field(rate->part);
    for (int y = area.y; y < MIN(area.y + area.height, field.height); y++) {
        const uint8_t *rgb = field.rgb + y * FIELD_ROW_BYTES + area.x * PICTURE_PIXEL_BYTES;
        for (int x = 0; x < area.width; x++, rgb += PICTURE_PIXEL_BYTES)
            add_to_hash(rate, 1 << 24 | load_be16(rgb) << 8 | rgb[2]);
    }
}

// The two fields of an interlaced picture always differ, so each is held against its like.
static bool area_changed(PictureRate *rate, const ocs_machine *machine)
{
    if (rate->part->sign == COUNT_PIXELS)
        hash_pixels(rate, ocs_last_field(machine));
    bool changed = rate->hash != rate->earlier_hashes[machine->agnus.beam.interlace != 0];
    rate->earlier_hashes[1] = rate->earlier_hashes[0];
    rate->earlier_hashes[0] = rate->hash;
    rate->hash = 0;
    return changed;
}

// ---- The rule

static void note_late_picture(PictureRate *rate, int64_t offset)
{
    if (rate->late_pictures++ == 0) {
        rate->first_late = offset;
        rate->picture_before_late = rate->last_picture;
    }
    rate->due = INT64_MAX;
}

void picture_rate_frame(PictureRate *rate, const ocs_machine *machine, int64_t offset, bool marked)
{
    bool is_new = rate->part->sign == COUNT_MARKS ? marked : area_changed(rate, machine);
    if (offset < 0)
        return;
    int64_t now = offset * rate->pace.pictures;
    rate->longest_wait = MAX(rate->longest_wait, offset - rate->last_picture + !is_new);
    if (is_new) {
        rate->due = MIN(rate->due, now) + rate->pace.frames;
        rate->last_picture = offset;
        rate->pictures++;
    } else if (now >= rate->due) {
        note_late_picture(rate, offset);
    }
}

static void describe_lateness(const PictureRate *rate, int64_t first_frame, Error *line)
{
    static const char *const nothing[] = {
        [COUNT_MARKS] = "the program marked none; mark each with a form feed, or name an area",
        [COUNT_BITPLANES] = "the bitplanes never changed; for colours, set count = pixels",
        [COUNT_PIXELS] = "the pixels never changed",
    };
    error_set(line, "no new picture in frame %" PRId64 ", which min-rate %g needs",
              first_frame + rate->first_late, (double)rate->part->min_rate / 1000);
    if (rate->picture_before_late != NO_PICTURE)
        error_set(line, "%s after the one in frame %" PRId64, line->text,
                  first_frame + rate->picture_before_late);
    if (rate->pictures == 0)
        error_set(line, "%s: %s", line->text, nothing[rate->part->sign]);
    else
        error_set(line, "%s; %" PRId64 " late, ", line->text, rate->late_pictures);
}

void picture_rate_finish(const PictureRate *rate, int64_t frame, Result *result)
{
    Error line = {0};
    if (rate->late_pictures)
        describe_lateness(rate, frame + 1 - rate->part->frames, &line);
    if (rate->pictures)
        error_set(&line, "%s%" PRId64 " picture%s in %" PRId64 " frames, at most %" PRId64 " apart",
                  line.text, rate->pictures, rate->pictures == 1 ? "" : "s", rate->part->frames,
                  rate->longest_wait);
    result_add(result, rate->late_pictures ? NOTE_FAILURE : NOTE_PASS, rate->part->heading->value,
               line.text);
}
