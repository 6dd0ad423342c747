#include "debug/control/course.h"

#include <stdlib.h>

bool debugger_is_running(const Debugger *debugger)
{
    return debugger->course->stage != STAGE_STOPPED;
}

bool debugger_is_travelling(const Debugger *debugger)
{
    return debugger->course->stage > STAGE_FORWARDS;
}

bool debugger_has_goal(const Debugger *debugger)
{
    const Goal *goal = &debugger->course->leg.goal;
    return debugger_is_travelling(debugger) || goal->at_instruction || goal->at_slot ||
           goal->at_frame_end || goal->until != MOMENT_NEVER;
}

static void keep_checker(Debugger *debugger, bool wanted)
{
    Course *course = debugger->course;
    if (wanted && !course->checker)
        course->checker =
            checker_create(debugger->emulation, &debugger->symbols, hits_note_hazard, debugger);
    if (!wanted) {
        checker_free(course->checker);
        course->checker = NULL;
    }
}

// ---- Running

static void choose_frame(Debugger *debugger, unsigned level)
{
    debugger->frame.level = 0;
    debugger->frame = frame_of(debugger_scope(debugger));
    debugger->frame.level = level;
}

static void stop(Debugger *debugger, const Stop *reason)
{
    Course *course = debugger->course;
    Moment now = peek_moment(debugger->machine);
    while (course->departures.count > 0 &&
           course->departures.items[course->departures.count - 1] >= now)
        course->departures.count--;
    if (now > course->departure)
        LIST_APPEND(&course->departures, course->departure);
    breakpoints_forget_hits_after(&debugger->breakpoints, now | 1); // a hit may share its clock
    if (reason->kind == STOP_CRASHED && debugger->machine->status == OCS_RUNNING) {
        course->crash_at = now;
        course->crash = reason->detail;
    }
    symbols_search(&debugger->symbols, debugger->machine);
    hits_follow_places(debugger);
    choose_frame(debugger, reason->unentered);
    debugger->stop = *reason;
    course->status = debugger->machine->status;
    course->stage = STAGE_STOPPED;
    course->interrupted = false;
}

static void stop_at_once(Debugger *debugger)
{
    if (debugger_is_travelling(debugger))
        journey_cancel(debugger);
    stop(debugger, &(Stop){.kind = STOP_INTERRUPTED, .unit = debugger->course->leg.goal.unit});
}

void debugger_start(Debugger *debugger, Goal goal)
{
    Course *course = debugger->course;
    if (debugger_is_running(debugger))
        stop_at_once(debugger);
    course->departure = peek_moment(debugger->machine);
    course->at_program_start = false;
    debugger->frame.level = 0;
    hits_follow_places(debugger);
    bool checks = debugger->findings || debugger->breakpoints.kinds & BREAK_FINDING;
    if (goal.way != WAY_FORWARDS) {
        course->late_finding.told = 0;
        keep_checker(debugger, course->checker || checks);
        journey_begin(debugger, goal, goal_stop(&goal));
        return;
    }
    keep_checker(debugger, checks);
    leg_begin(debugger, PASS_LIVE, goal);
    course->stage = STAGE_FORWARDS;
}

// The exception, or else the program's call, that led into the ROM. NULL if there is neither.
static const CallFrame *frame_at_fault(const Debugger *debugger)
{
    const CallFrame *frame = call_stack_top(&debugger->calls, debugger->machine);
    for (; frame; frame = call_stack_outer(&debugger->calls, frame)) {
        bool is_from_rom = debugger->machine->memory.kind[page_of(frame->from)] == PAGE_ROM;
        if (frame->kind != CALL_SUBROUTINE && frame->kind != CALL_EXCEPTION)
            return NULL;
        // exec's Supervisor() violates privilege on purpose.
        if (!is_from_rom ||
            (frame->kind == CALL_EXCEPTION && frame->vector != M68K_VECTOR_PRIVILEGE))
            return frame;
    }
    return NULL;
}

// The ROM tells of a crash from deep in its own handler, when the registers are long gone.
static bool go_back_to_fault(Debugger *debugger)
{
    Course *course = debugger->course;
    if (course->leg.stop.kind != STOP_CRASHED || debugger->machine->status == OCS_UNUSABLE)
        return false;
    Goal goal = goal_reverse_step();
    if (debugger->machine->cpu.state != M68K_HALTED) {
        const CallFrame *frame = frame_at_fault(debugger);
        if (!frame || 2 * frame->entered <= debugger->snapshots.items[0].moment)
            return false;
        goal.until = 2 * frame->entered;
    }
    course->leg.stop.unit = UNIT_CPU;
    journey_begin(debugger, goal, course->leg.stop);
    return true;
}

static bool go_back_to_finding(Debugger *debugger)
{
    Course *course = debugger->course;
    const Stop *found = &course->leg.stop;
    Moment slot = course->late_finding.slot, now = peek_moment(debugger->machine);
    if (found->kind != STOP_BREAK || found->trigger.kind != BREAK_FINDING || slot >= now ||
        slot <= debugger->snapshots.items[0].moment)
        return false;
    course->late_finding.told = now;
    journey_begin(debugger, goal_moment(slot), *found);
    return true;
}

void debugger_tick(Debugger *debugger)
{
    Course *course = debugger->course;
    if (!debugger_is_running(debugger))
        return;
    if (course->interrupted) {
        stop_at_once(debugger);
    } else if (debugger_is_travelling(debugger)) {
        if (journey_advance(debugger))
            stop(debugger, &course->journey.stop);
    } else {
        leg_advance(debugger);
        if (course->leg.stop.kind && !go_back_to_fault(debugger) && !go_back_to_finding(debugger))
            stop(debugger, &course->leg.stop);
    }
}

void debugger_interrupt(Debugger *debugger)
{
    debugger->course->interrupted = debugger_is_running(debugger);
}

void debugger_pause(Debugger *debugger)
{
    if (debugger->course->stage != STAGE_FORWARDS ||
        peek_is_before_instruction(debugger->machine)) {
        debugger_interrupt(debugger);
        return;
    }
    Goal goal = goal_next_instruction_or_frame();
    goal.is_pause = true;
    debugger->course->leg.goal = goal;
}

void debugger_run(Debugger *debugger, Goal goal)
{
    for (debugger_start(debugger, goal); debugger_is_running(debugger);)
        debugger_tick(debugger);
}

static void run_on(Debugger *debugger)
{
    bool at_program_start = debugger->course->at_program_start;
    debugger_start(debugger, goal_none());
    if (at_program_start)
        hooks_check_pc(debugger);
}

bool debugger_continue(Debugger *debugger, Error *error)
{
    const Course *course = debugger->course;
    bool is_at_fault = peek_moment(debugger->machine) == course->crash_at;
    if (is_at_fault || debugger->machine->status != OCS_RUNNING) {
        error_set(error, "%s",
                  is_at_fault ? course->crash.text : ocs_status_text(debugger->machine));
        text_make_printable(error->text);
        return false;
    }
    run_on(debugger);
    return true;
}

bool debugger_continue_from(Debugger *debugger, uint32_t pc, Error *error)
{
    Edit jump = {.kind = EDIT_CPU_REGISTER, .target = REGISTER_PC, .value = pc};
    if (!debugger_edit(debugger, jump, error))
        return false;
    run_on(debugger);
    return true;
}

bool debugger_undo(Debugger *debugger, size_t runs, Error *error)
{
    const Course *course = debugger->course;
    size_t count = course->departures.count;
    if (count < runs)
        return count ? FAIL(error, "only %zu steps can be undone", count)
                     : FAIL(error, "there is no step to undo");
    debugger_start(debugger, goal_travel(course->departures.items[count - runs]));
    return true;
}

bool debugger_edit(Debugger *debugger, Edit edit, Error *error)
{
    if (debugger_is_travelling(debugger))
        return FAIL(error, "the machine is on its way back");
    if (!edit_check(&edit, debugger->machine, error))
        return false;
    debugger->course->furthest = edit.moment = peek_moment(debugger->machine);
    debugger->course->crash_at = MOMENT_NEVER;
    snapshots_forget_after(&debugger->snapshots, edit.moment);
    edits_add(&debugger->edits, edit);
    hooks_apply_edits(debugger);
    choose_frame(debugger,
                 peek_pc(debugger->machine) == debugger->frame.pc ? debugger->frame.level : 0);
    return true;
}

// ---- Beginning and ending

static void forget_past(Debugger *debugger)
{
    snapshots_forget_after(&debugger->snapshots, -1);
    edits_free(&debugger->edits);
    bus_trace_clear(&debugger->bus_trace);
    breakpoints_forget_hits_after(&debugger->breakpoints, -1);
    debugger->course->departures.count = 0;
    debugger->course->late_finding.told = 0;
    debugger->course->crash_at = MOMENT_NEVER;
    debugger->course->leg.deferred.kind = STOP_NONE;
}

static void begin_history(Debugger *debugger)
{
    Course *course = debugger->course;
    forget_past(debugger);
    course->tracing = true;
    course->status = debugger->machine->status;
    course->departure = course->furthest = peek_moment(debugger->machine);
    symbols_follow(&debugger->symbols, debugger->machine);
    checkpoint_take(debugger);
    if (peek_is_before_instruction(debugger->machine))
        bus_trace_note_instruction(&debugger->bus_trace, debugger->machine);
}

void debugger_begin_anew(Debugger *debugger)
{
    Course *course = debugger->course;
    debugger->last_writers = (LastWriters){0};
    debugger->calls = (CallStack){0};
    debugger->stop = (Stop){0};
    debugger->frame.level = 0;
    keep_checker(debugger, false);
    course->at_program_start = false;
    course->stage = MIN(course->stage, STAGE_FORWARDS);
    debugger_interrupt(debugger);
    begin_history(debugger);
}

void course_take_hold(Debugger *debugger)
{
    Course *course = debugger->course;
    Emulation *emulation = debugger->emulation;
    ocs_machine *machine = debugger->machine = emulation->machine;
    debugger->last_writers = (LastWriters){0};
    debugger->calls = (CallStack){0};
    course->log = (LogLine){0};
    course->furthest = course->departure = 0;
    course->crash_at = MOMENT_NEVER;
    course->status = machine->status;
    symbols_add_inputs(&debugger->symbols, emulation, &(Error){0}); // a face asks symbols_check
    ocs_set_log(machine, hits_note_log, debugger);
    ocs_set_mixing(machine, false);

    bool is_new = emulation->frame == 0;
    keep_checker(debugger, is_new);
    emulation_begin_frame(emulation);
    leg_run(debugger, PASS_LIVE, is_new ? goal_program_start() : goal_next_instruction_or_frame());
    debugger->stop = course->leg.stop;
    begin_history(debugger);
    course->at_program_start = is_new && peek_is_before_instruction(machine);
}

Debugger *debugger_attach(Emulation *emulation, TextSink sink)
{
    Debugger *debugger = memory_allocate(sizeof *debugger);
    debugger->course = memory_allocate(sizeof *debugger->course);
    debugger->course->sink = sink;
    debugger->emulation = emulation;
    debugger->snapshots = snapshots_create();
    course_take_hold(debugger);
    return debugger;
}

void course_let_go(Debugger *debugger)
{
    if (debugger_is_running(debugger))
        stop_at_once(debugger);
    machine_observe(debugger->machine, (Observer){0});
    machine_clear_marks(debugger->machine);
    ocs_set_log(debugger->machine, NULL, NULL);
    forget_past(debugger);
    keep_checker(debugger, false);
}

void debugger_detach(Debugger *debugger)
{
    if (!debugger)
        return;
    course_let_go(debugger);
    snapshots_free(&debugger->snapshots);
    breakpoints_free(&debugger->breakpoints);
    symbols_free(&debugger->symbols);
    bytes_free(&debugger->course->scratch);
    free(debugger->course->departures.items);
    free(debugger->course);
    free(debugger);
}
