// Any moment is the last snapshot before it, run forward with the same edits. To find the last time
// that something happened, the stretches between snapshots are replayed, the latest first.
#include "debug/control/course.h"

enum {
    // Two whole fields for an interlaced picture, and the one that is under way.
    RECALLED_MOMENTS = 3 * FRAME_MOMENTS,
    // A break that the CPU causes just before a snapshot ends its run after it.
    SEARCH_OVERLAP = 4 * LONG_LINE,
};

static const Snapshot *snapshot_for(const Debugger *debugger, Moment moment)
{
    const Snapshot *snapshot = snapshots_before(&debugger->snapshots, moment);
    return snapshot ? snapshot : debugger->snapshots.items;
}

// ---- Journeys, which tick

static void set_out(Debugger *debugger, const Snapshot *snapshot, Goal goal)
{
    checkpoint_restore(debugger, snapshot);
    leg_begin(debugger, PASS_REPLAY, goal);
    debugger->course->stage = STAGE_ARRIVING;
}

// With nothing found, it tries an earlier stretch. A goal's tests remember what they have seen, so
// they get all the way to the origin, from twice as far each time.
static void search_earlier(Debugger *debugger)
{
    Course *course = debugger->course;
    Journey *journey = &course->journey;
    Goal goal = journey->goal;
    Moment searched = journey->clear_from = journey->window_from;
    if (searched <= debugger->snapshots.items[0].moment) {
        journey->stop = (Stop){.kind = STOP_HISTORY_BEGINS};
        set_out(debugger, debugger->snapshots.items, goal_moment(0));
        return;
    }
    bool has_tests = goal.at_instruction || goal.at_slot;
    goal.until =
        has_tests ? journey->origin : MIN(journey->origin, (searched + SEARCH_OVERLAP) | 1);
    const Snapshot *snapshot =
        snapshot_for(debugger, searched - 1 - (has_tests ? journey->origin - searched : 0));
    journey->window_from = snapshot->moment;
    checkpoint_restore(debugger, snapshot);
    hits_follow_symbols(debugger);
    leg_begin(debugger, PASS_SEARCH, goal);
    course->leg.blind = !has_tests;
    course->stage = STAGE_SEARCHING;
    if (goal.at_instruction && peek_is_before_instruction(debugger->machine) &&
        goal.at_instruction(&course->leg.goal, debugger->machine))
        hooks_note_progress(debugger);
}

static void search_on(Debugger *debugger)
{
    Leg *leg = &debugger->course->leg;
    Journey *journey = &debugger->course->journey;
    do {
        leg->stop.kind = STOP_NONE;
        leg_advance(debugger);
        Moment here = peek_moment(debugger->machine);
        if (leg->stop.kind != STOP_NONE && leg->stop.kind != STOP_GOAL && here < leg->goal.until) {
            journey->found = here;
            journey->stop = leg->stop;
        }
    } while (!debugger->machine->field_ended && peek_moment(debugger->machine) < leg->goal.until);
    if (peek_moment(debugger->machine) < leg->goal.until)
        return;
    bool broke = journey->found != MOMENT_NEVER;
    if (leg->met_at != MOMENT_NEVER && (!broke || leg->met_at > journey->found)) {
        journey->found = leg->met_at;
        journey->stop = broke ? goal_stop(&leg->goal) : journey->stop;
        journey->stop.unentered = leg->met_unentered;
    }
    if (journey->found != MOMENT_NEVER && journey->stop.kind == STOP_GOAL &&
        --journey->goal.count > 0) {
        journey->origin = journey->window_from = journey->found;
        journey->found = MOMENT_NEVER;
    }
    if (journey->found == MOMENT_NEVER)
        search_earlier(debugger);
    else
        set_out(debugger, snapshot_for(debugger, journey->found), goal_moment(journey->found));
}

static const Snapshot *snapshot_for_frame(const Debugger *debugger, int64_t frame)
{
    const Snapshots *snapshots = &debugger->snapshots;
    size_t index = snapshots->count - 1;
    while (index > 0 && snapshots->items[index].frame >= frame)
        index--;
    return &snapshots->items[index];
}

void journey_begin(Debugger *debugger, Goal goal, Stop arrival)
{
    Course *course = debugger->course;
    Moment origin = goal.way == WAY_BACKWARDS ? MIN(goal.until, peek_moment(debugger->machine)) : 0;
    course->journey = (Journey){.goal = goal,
                                .origin = origin,
                                .window_from = origin,
                                .found = MOMENT_NEVER,
                                .stop = arrival};
    if (goal.way == WAY_BACKWARDS) {
        search_earlier(debugger);
    } else {
        set_out(debugger,
                goal.to_frame ? snapshot_for_frame(debugger, goal.frame)
                              : snapshot_for(debugger, goal.until),
                goal);
        if (goal.to_frame && debugger->machine->frame > goal.frame)
            course->journey.stop = (Stop){.kind = STOP_HISTORY_BEGINS};
    }
}

bool journey_advance(Debugger *debugger)
{
    if (debugger->course->stage == STAGE_SEARCHING) {
        search_on(debugger);
        return false;
    }
    leg_advance(debugger);
    return debugger->course->leg.stop.kind;
}

// A search ends as far back as it has found nothing, so that another can go on from there.
void journey_cancel(Debugger *debugger)
{
    Journey *journey = &debugger->course->journey;
    if (debugger->course->stage == STAGE_SEARCHING) {
        set_out(debugger, snapshot_for(debugger, journey->clear_from), goal_none());
        leg_run(debugger, PASS_REPLAY, goal_moment(journey->clear_from));
    }
    journey->stop = (Stop){.kind = STOP_INTERRUPTED};
}

// ---- Looks, which do not

static void replay_to(Debugger *debugger, Moment moment)
{
    const Snapshot *snapshot = snapshot_for(debugger, moment);
    Moment now = peek_moment(debugger->machine);
    debugger->course->tracing = false;
    if (now > moment || now < snapshot->moment)
        checkpoint_restore(debugger, snapshot);
    leg_run(debugger, PASS_REPLAY, goal_moment(moment));
}

void debugger_replay(Debugger *debugger, Moment from, Moment to, Observer extra)
{
    if (debugger_is_travelling(debugger))
        return;
    Leg *leg = &debugger->course->leg, interrupted = *leg;
    debugger->course->marked = debugger->breakpoints.changes - 1;
    replay_to(debugger, MIN(from, to));
    leg_begin(debugger, PASS_REPLAY, goal_moment(to));
    for (leg->extra = &extra; !leg->stop.kind;)
        leg_advance(debugger);
    *leg = interrupted;
    symbols_follow(&debugger->symbols, debugger->machine);
}

Moment debugger_leave_present(Debugger *debugger)
{
    if (!debugger_is_travelling(debugger))
        checkpoint_take(debugger);
    debugger->course->was_tracing = debugger->course->tracing;
    return peek_moment(debugger->machine);
}

void debugger_return_to_present(Debugger *debugger, Moment present)
{
    debugger_replay(debugger, present, present, (Observer){0});
    debugger->course->tracing = debugger->course->was_tracing;
}

const BusTrace *debugger_recall(Debugger *debugger)
{
    Course *course = debugger->course;
    if (course->tracing || debugger_is_travelling(debugger))
        return &debugger->bus_trace;
    Leg interrupted = course->leg;
    Moment now = peek_moment(debugger->machine);
    replay_to(debugger, (now - RECALLED_MOMENTS) | 1);
    bus_trace_clear(&debugger->bus_trace);
    if (peek_is_before_instruction(debugger->machine))
        bus_trace_note_instruction(&debugger->bus_trace, debugger->machine);
    course->tracing = true;
    leg_run(debugger, PASS_REPLAY, goal_moment(now));
    course->leg = interrupted;
    symbols_follow(&debugger->symbols, debugger->machine);
    return &debugger->bus_trace;
}
