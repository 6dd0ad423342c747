#include "harness/line_budget.h"

#include "debug/profile/summary.h"

#include <inttypes.h>

typedef struct {
    uint64_t limit;
    int64_t count, over;
    uint64_t most; // the fullest has this,
    int64_t frame; // begins here,
    size_t period; // and is or lies in this one of the profiler's pictures
} Tally;

static void count(Tally *tally, uint64_t used, int64_t frame, size_t period)
{
    tally->over += used > tally->limit;
    if (tally->count++ == 0 || used > tally->most) {
        tally->most = used;
        tally->frame = frame;
        tally->period = period;
    }
}

// Where no picture can be told, a frame is one, together with the full frames before it.
static void count_frames(Tally *tally, const FrameProfile *frame, const FrameProfile *end,
                         Clock from, Clock to, size_t period)
{
    const FrameProfile *first = NULL;
    uint64_t used = 0;
    for (; frame < end && frame->start + (Clock)cost_total(&frame->load.cpu) <= to; frame++) {
        if (frame->start < from)
            continue;
        first = first ? first : frame;
        used += frame->load.used;
        if (frame->load.used < cost_total(&frame->load.cpu)) {
            count(tally, used, first->number, period);
            first = NULL;
            used = 0;
        }
    }
    if (first)
        count(tally, used, first->number, period);
}

static Tally count_pictures(const Profiler *profiler, const Part *part)
{
    Tally tally = {.limit = (uint64_t)part->max_lines * SHORT_LINE};
    const FrameProfile *end = TABLE_END(&profiler->frames);
    const FrameProfile *first = end - MIN((size_t)part->frames, profiler->frames.count);
    const FrameProfile *frame = first;
    Clock counted = 0;
    for (size_t i = 0; first < end && i < profiler->pictures.count; i++) {
        const TimedPicture *picture = &profiler->pictures.items[i];
        counted = picture->start + (Clock)cost_total(&picture->load.cpu);
        while (frame < end && frame->start < picture->start)
            frame++;
        if (picture->beat && picture->start >= first->start)
            count(&tally, picture->used, picture->frame, i);
        else
            count_frames(&tally, frame, end, picture->start, counted, i);
    }
    count_frames(&tally, frame, end, counted, CLOCK_NEVER, NO_ITEM);
    return tally;
}

static void name_routine(const Profiler *profiler, size_t period, Error *line)
{
    bool has_ended = period != NO_ITEM;
    PictureStory story = has_ended ? picture_story(profiler, period) : (PictureStory){0};
    const Growth *growth = &story.growths[0];
    const Routine *hottest = has_ended
                                 ? hottest_routine(profiler, (PictureRange){period, period + 1})
                                 : profiler_busiest_routine(profiler);
    if (story.growth_count > 0)
        error_set(line, "%s; %s%s grew from %.0f lines to %.0f", line->text,
                  growth->of_blits ? "the blits of " : "", routine_name(growth->routine),
                  raster_lines(growth->usual), raster_lines(growth->clocks));
    if (hottest && (story.growth_count == 0 || hottest != growth->routine))
        error_set(line, "%s; %s takes the most", line->text, routine_name(hottest));
}

void line_budget_finish(Profiler *profiler, const Part *part, Result *result)
{
    profiler_review(profiler);
    Tally tally = count_pictures(profiler, part);
    if (tally.count == 0) {
        result_add(result, NOTE_FAILURE, part->heading->value,
                   "max-lines cannot be measured: 'frames' is too few to hold a picture");
        result->is_untested = true;
        return;
    }
    Error line;
    error_set(&line, "the fullest picture, from frame %" PRId64 ", takes %u raster lines",
              tally.frame, whole_lines(tally.most));
    if (tally.over) {
        error_set(&line, "%s, over max-lines %" PRId64 " (%" PRId64 " of %" PRId64 " are)",
                  line.text, part->max_lines, tally.over, tally.count);
        name_routine(profiler, tally.period, &line);
    }
    result_add(result, tally.over ? NOTE_FAILURE : NOTE_PASS, part->heading->value, line.text);
}
