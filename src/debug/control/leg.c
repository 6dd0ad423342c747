#include "debug/control/course.h"

// A run that lasts longer than this is worth going on without the bus trace.
enum { MOST_TRACED_FRAMES = 4 };

void leg_begin(Debugger *debugger, Pass pass, Goal goal)
{
    Leg *leg = &debugger->course->leg;
    *leg = (Leg){.pass = pass,
                 .goal = goal,
                 .deferred = leg->deferred,
                 .deferred_at = leg->deferred_at,
                 .met_at = MOMENT_NEVER};
}

static void check_patience(Leg *leg)
{
    if (!leg->goal.awaited || leg->goal.is_busy || leg->pass != PASS_LIVE ||
        ++leg->frames_without_progress < STEP_PATIENCE || leg->stop.kind)
        return;
    leg->stop = (Stop){.kind = STOP_GAVE_UP, .unit = leg->goal.unit};
    error_set(&leg->stop.detail, "%s", leg->goal.awaited);
}

static void end_frame(Debugger *debugger)
{
    Course *course = debugger->course;
    Leg *leg = &course->leg;
    if (!debugger->machine->awaits_program)
        emulation_begin_frame(debugger->emulation);
    checkpoint_take_if_due(debugger);
    hooks_check_status(debugger);
    if (leg->goal.at_frame_end)
        hooks_note_progress(debugger);
    check_patience(leg);
    if (leg->pass != PASS_LIVE)
        return;
    debugger->live_frames++;
    if (++leg->frames >= MOST_TRACED_FRAMES && !debugger->dma_overlay)
        course->tracing = false;
}

static bool is_over(const Debugger *debugger)
{
    const Goal *goal = &debugger->course->leg.goal;
    return peek_moment(debugger->machine) >= goal->until ||
           (goal->to_frame && debugger->machine->frame >= goal->frame);
}

void leg_advance(Debugger *debugger)
{
    Course *course = debugger->course;
    Leg *leg = &course->leg;
    ocs_machine *machine = debugger->machine;
    if (!leg->stop.kind && !is_over(debugger)) {
        leg->pause_at = MIN(leg->goal.until, edits_next(&debugger->edits));
        hooks_install(debugger);
        ocs_set_drawing(machine, !leg->blind);
        machine_run_until(machine, leg->pause_at / 2);
        hits_share_story(debugger);
        if (machine->field_ended)
            end_frame(debugger);
        edits_apply_due(&debugger->edits, debugger->emulation, &debugger->last_writers);
        if (debugger->breakpoints.count > 0 && leg->pass != PASS_REPLAY)
            hits_follow_symbols(debugger);
        course->furthest = MAX(course->furthest, peek_moment(machine));
    }
    if (!leg->stop.kind && is_over(debugger))
        leg->stop = goal_stop(&leg->goal);
}

void leg_run(Debugger *debugger, Pass pass, Goal goal)
{
    leg_begin(debugger, pass, goal);
    while (!debugger->course->leg.stop.kind)
        leg_advance(debugger);
}
