#include "debug/profile/timeline.h"

#include <stdlib.h>

typedef struct {
    Timeline timeline;
    unsigned depth;
    size_t open[MOST_STACK_ROUTINES + 1];
} Builder;

static TimeSpan span_in(const CallTree *tree, uint32_t index, Clock start, Clock end)
{
    const Routine *routine = &tree->routines.items[index];
    return (TimeSpan){.start = start,
                      .end = end,
                      .routine = index,
                      .name = routine_name(routine),
                      .address = routine->address & ADDRESS_MASK};
}

// It lengthens the open span at that depth, if that is the same.
static void add_span(Builder *builder, unsigned depth, TimeSpan span)
{
    TimeSpan *open =
        depth < builder->depth ? &builder->timeline.spans.items[builder->open[depth]] : NULL;
    if (open && open->routine == span.routine && open->idle == span.idle &&
        open->waits_for_blit == span.waits_for_blit) {
        open->end = span.end;
        return;
    }
    span.depth = depth;
    builder->open[depth] = builder->timeline.spans.count;
    builder->depth = depth + 1;
    TABLE_ADD(&builder->timeline.spans, span);
}

static void add_turn(Builder *builder, const CallTree *tree, const Turn *turn, Clock start,
                     Clock end)
{
    RoutineStack stack;
    call_tree_stack(tree, turn->site, &stack);
    unsigned depth = 0;
    for (; depth < stack.count; depth++)
        add_span(builder, depth, span_in(tree, stack.routines[depth], start, end));
    if (turn->part != PART_RUNNING) {
        TimeSpan wait = span_in(tree, stack.routines[depth - 1], start, end);
        wait.idle = turn->part == PART_IDLE;
        wait.waits_for_blit = !wait.idle;
        wait.name = wait.idle ? "(idle)" : "(waiting for the blitter)";
        wait.address = tree->sites.items[turn->site].pc & ADDRESS_MASK;
        add_span(builder, depth++, wait);
    }
    builder->depth = depth;
}

Timeline profile_timeline(const Profiler *profiler, Clock from, Clock to)
{
    const CallTree *tree = &profiler->tree;
    Builder builder = {0};
    for (size_t i = 0; i < profiler->turns.count; i++) {
        const Turn *turn = &profiler->turns.items[i];
        Clock next = i + 1 < profiler->turns.count ? turn[1].clock : profiler->now;
        if (MAX(turn->clock, from) < MIN(next, to))
            add_turn(&builder, tree, turn, MAX(turn->clock, from), MIN(next, to));
    }
    for (size_t i = 0; i < profiler->blit_runs.count; i++) {
        const BlitRun *run = &profiler->blit_runs.items[i];
        const Site *site = &tree->sites.items[run->site];
        TimeSpan span = span_in(tree, site->routine, MAX(run->start, from), MIN(run->end, to));
        span.address = site->pc & ADDRESS_MASK;
        if (span.start < span.end)
            TABLE_ADD(&builder.timeline.blits, span);
    }
    return builder.timeline;
}

void timeline_free(Timeline *timeline)
{
    free(timeline->spans.items);
    free(timeline->blits.items);
}
