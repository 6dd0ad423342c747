#include "harness/picture_rate.h"

#include "core/base/base.h"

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

// A field has half a golden's rows.
static FieldArea area_in_field(const Part *part)
{
    Rectangle area = part->area;
    if (area.width == 0)
        return WHOLE_FIELD;
    return (FieldArea){area.x, area.y / 2, area.width, (area.y + area.height + 1) / 2 - area.y / 2};
}

void picture_rate_line(PictureRate *rate, ocs_machine *machine)
{
    rate->hash = picture_hash_planes(rate->hash, machine, area_in_field(rate->part));
    if (picture_is_interlaced(machine))
        picture_hash_bitmap(&rate->bitmap, machine, area_in_field(rate->part));
}

static bool needs_both_fields(const PictureRate *rate)
{
    return rate->pace.frames < 2 * rate->pace.pictures;
}

// The two fields of an interlaced picture always differ, so each is held against its like. One
// change then shows in two fields, of which the first counts. Where the rate needs both, the second
// counts unless its bitmap is as it was in the first.
static bool area_changed(PictureRate *rate, const ocs_machine *machine, int64_t offset)
{
    if (rate->part->sign == COUNT_PIXELS)
        rate->hash = picture_hash_pixels(machine, area_in_field(rate->part));
    bool interlaced = picture_is_interlaced(machine);
    bool changed =
        rate->hash != rate->earlier_hashes[interlaced] && !(interlaced && rate->changed_before);
    changed &= !(needs_both_fields(rate) && bitmaps_are_one(rate->bitmap_before, rate->bitmap));
    rate->bitmap_before = rate->bitmap;
    rate->bitmap = (BitmapHash){0};
    rate->changed_before = changed && offset >= 0 && !needs_both_fields(rate);
    rate->interlaced |= interlaced && offset >= 0;
    rate->earlier_hashes[1] = rate->earlier_hashes[0];
    rate->earlier_hashes[0] = rate->hash;
    rate->hash = 0;
    return changed;
}

bool picture_rate_sees_new(PictureRate *rate, const ocs_machine *machine, int64_t offset,
                           bool marked)
{
    return rate->part->sign == COUNT_MARKS ? marked : area_changed(rate, machine, offset);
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
    bool is_new = picture_rate_sees_new(rate, machine, offset, marked);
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
    if (rate->interlaced && needs_both_fields(rate) && rate->part->sign == COUNT_PIXELS)
        result_add(
            result, NOTE_REMARK, rate->part->heading->value,
            "in interlace a change shows in two fields, and both count; count marks or bitplanes");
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
