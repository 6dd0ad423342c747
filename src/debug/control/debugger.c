#include "debug/control/debugger.h"

#include "os/signals.h"
#include "session/state_file.h"

#include <poll.h>
#include <stdlib.h>

// A run that lasts longer than this is worth going on without the recorder.
enum { MOST_RECORDED_FRAMES = 4 };
enum { IDLE_MS = 20 };

static void write_log(void *context, const char *text, size_t length)
{
    Debugger *debugger = context;
    if (debugger->run.pass == PASS_LIVE)
        guest_text_write(&debugger->log, text, length);
}

static void stop_with(Debugger *debugger, StopKind kind, const char *reason)
{
    if (debugger->run.stop.kind)
        return;
    debugger->run.stop.kind = kind;
    error_set(&debugger->run.stop.reason, "%s", reason);
}

static void check_patience(Debugger *debugger)
{
    const char *awaited = debugger->run.goal.awaited;
    if (!awaited || ++debugger->run.frames_without_progress < STEP_PATIENCE ||
        debugger->run.stop.kind)
        return;
    debugger->run.stop.kind = STOP_GAVE_UP;
    error_set(&debugger->run.stop.reason, "%s in %d frames.", awaited, STEP_PATIENCE);
}

static void end_frame(Debugger *debugger)
{
    const ocs_machine *machine = debugger->machine;
    if (!machine->awaits_program)
        emulation_begin_frame(debugger->emulation);
    debugger_snapshot_if_due(debugger);
    if (machine->status != debugger->status)
        debugger_notice_status(debugger);
    if (debugger->run.goal.at_frame_end)
        debugger_progress(debugger);
    check_patience(debugger);
}

static void attend_to_user(Debugger *debugger, int64_t frames_run)
{
    const Frontend *frontend = &debugger->frontend;
    bool goes_on = !frontend->frame_ended || frontend->frame_ended(frontend->context);
    if (!goes_on || signals_interrupted())
        stop_with(debugger, STOP_INTERRUPTED, "Interrupted.");
    if (frames_run >= MOST_RECORDED_FRAMES && !debugger->dma_overlay)
        debugger->recording = false;
}

void debugger_advance(Debugger *debugger, Pass pass, Goal goal)
{
    ocs_machine *machine = debugger->machine;
    debugger->run.pass = pass;
    debugger->run.goal = goal;
    debugger->run.stop = (Stop){0};
    debugger->run.frames_without_progress = 0;
    for (int64_t frames_run = 0; !debugger->run.stop.kind && peek_moment(machine) < goal.until;) {
        debugger->run.pause_at = MIN(goal.until, edit_log_next(&debugger->edits));
        debugger_observe(debugger);
        machine_run_until(machine, debugger->run.pause_at / 2);
        if (machine->field_ended)
            end_frame(debugger);
        edit_log_apply_due(&debugger->edits, debugger->emulation, &debugger->ledger);
        symbols_follow(&debugger->symbols, machine);
        if (machine->field_ended && pass == PASS_LIVE)
            attend_to_user(debugger, ++frames_run);
    }
    stop_with(debugger, STOP_GOAL, "");
}

static void keep_checker(Debugger *debugger, bool wanted)
{
    if (wanted && !debugger->checker)
        debugger->checker =
            checker_create(debugger->emulation, &debugger->symbols, debugger_note_hazard, debugger);
    if (!wanted) {
        checker_free(debugger->checker);
        debugger->checker = NULL;
    }
}

void debugger_run(Debugger *debugger, Goal goal)
{
    keep_checker(debugger, debugger->breakpoints.kinds & BREAK_FINDING);
    Moment start = peek_moment(debugger->machine);
    debugger->at_program_start = false;
    debugger_advance(debugger, PASS_LIVE, goal);
    if (peek_moment(debugger->machine) > start)
        LIST_APPEND(&debugger->departures, start);
}

void debugger_continue(Debugger *debugger)
{
    if (!debugger->at_program_start || !debugger_check_pc(debugger))
        debugger_run(debugger, goal_none());
    debugger->at_program_start = false;
}

bool debugger_edit(Debugger *debugger, Edit edit, Error *error)
{
    if (!edit_check(&edit, debugger->machine, error))
        return false;
    edit.moment = peek_moment(debugger->machine);
    edit_log_add(&debugger->edits, edit);
    edit_log_apply_due(&debugger->edits, debugger->emulation, &debugger->ledger);
    return true;
}

bool debugger_wait_for_input(Debugger *debugger, int descriptor)
{
    const Frontend *frontend = &debugger->frontend;
    while (!signals_interrupted() && !debugger->quitting) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, IDLE_MS) > 0)
            return true;
        if (frontend->idle)
            frontend->idle(frontend->context);
    }
    return false;
}

// ---- Beginning and ending

static void forget_past(Debugger *debugger)
{
    snapshots_free(&debugger->snapshots);
    edit_log_free(&debugger->edits);
    recorder_clear(&debugger->recorder);
    debugger->departures.count = 0;
    debugger->run.deferred.kind = STOP_NONE;
}

static void begin_history(Debugger *debugger)
{
    forget_past(debugger);
    debugger->recording = true;
    debugger->status = debugger->machine->status;
    symbols_follow(&debugger->symbols, debugger->machine);
    debugger_snapshot_if_due(debugger);
    if (peek_is_before_instruction(debugger->machine))
        recorder_note_instruction(&debugger->recorder, debugger->machine);
}

bool debugger_load_state(Debugger *debugger, const char *path, Error *error)
{
    if (!emulation_load_state(debugger->emulation, path, error))
        return false;
    debugger->ledger = (Ledger){0};
    keep_checker(debugger, false);
    debugger->at_program_start = false;
    debugger->run.stop = (Stop){0};
    begin_history(debugger);
    return true;
}

Debugger *debugger_attach(Emulation *emulation)
{
    Debugger *debugger = memory_allocate(sizeof *debugger);
    ocs_machine *machine = debugger->machine = emulation->machine;
    debugger->emulation = emulation;
    debugger->log.stream = stdout;
    debugger->status = machine->status;
    symbols_add_program(&debugger->symbols, &emulation->program);
    ocs_set_log(machine, write_log, debugger);
    ocs_set_drawing(machine, true);
    ocs_set_mixing(machine, false);
    machine_keep_history(machine, true);

    bool is_new = emulation->frame == 0;
    keep_checker(debugger, is_new);
    emulation_begin_frame(emulation);
    debugger_advance(debugger, PASS_LIVE,
                     is_new ? goal_program_start() : goal_next_instruction_or_frame());
    begin_history(debugger);
    debugger->at_program_start = is_new && peek_is_before_instruction(machine);
    return debugger;
}

void debugger_detach(Debugger *debugger)
{
    if (!debugger)
        return;
    machine_observe(debugger->machine, (Observer){0});
    machine_keep_history(debugger->machine, false);
    ocs_set_log(debugger->machine, NULL, NULL);
    forget_past(debugger);
    keep_checker(debugger, false);
    breakpoints_clear(&debugger->breakpoints);
    symbols_free(&debugger->symbols);
    free(debugger->departures.items);
    free(debugger);
}
