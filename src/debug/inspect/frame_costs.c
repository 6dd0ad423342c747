#include "debug/inspect/frame_costs.h"

#include <stdlib.h>

// The profiler knows a waiting loop only once it has seen it.
enum { LEAD_CLOCKS = 2 * FRAME_CLOCKS };

static void forget_costs(CallTree *tree)
{
    for (Site *site = tree->sites.items; site < TABLE_END(&tree->sites); site++) {
        site->count = 0;
        site->cost = (Cost){0};
    }
}

static Totals totals_of_what_ran(const CallTree *tree, Grouping grouping)
{
    Totals totals = profile_totals(tree, grouping);
    size_t kept = 0;
    for (size_t i = 0; i < totals.count; i++)
        if (totals.items[i].is_code && totals.items[i].count > 0)
            totals.items[kept++] = totals.items[i];
    totals.count = kept;
    return totals;
}

FrameCosts view_frame_costs(Debugger *debugger, const FrameView *frame)
{
    Clock end = frame->start + frame->line_starts[frame->line_count];
    Moment present = debugger_leave_present(debugger);
    Moment lead = MAX(moment_of_clock(frame->start - LEAD_CLOCKS), history_start(debugger));
    Moment start = MAX(moment_of_clock(frame->start), lead);
    debugger_replay(debugger, lead, lead, (Observer){0});
    Profiler *profiler =
        profiler_create(debugger->machine, &debugger->symbols, &debugger->calls, KEEP_TIMELINE);
    debugger_replay(debugger, lead, start, profiler_observer(profiler));
    forget_costs(&profiler->tree);
    debugger_replay(debugger, start, moment_of_clock(end), profiler_observer(profiler));
    profiler_finish(profiler);
    debugger_return_to_present(debugger, present);

    FrameCosts costs = {profiler, profile_timeline(profiler, frame->start, end),
                        totals_of_what_ran(&profiler->tree, BY_LINE),
                        totals_of_what_ran(&profiler->tree, BY_ADDRESS)};
    for (size_t i = 0; i < costs.timeline.spans.count; i++) {
        costs.timeline.spans.items[i].start -= frame->start;
        costs.timeline.spans.items[i].end -= frame->start;
    }
    return costs;
}

void frame_costs_free(FrameCosts *costs)
{
    timeline_free(&costs->timeline);
    free(costs->line_costs.items);
    free(costs->instruction_costs.items);
    profiler_free(costs->profiler);
}
