// Any moment is the last snapshot before it, run forward with the same edits.
#include "core/machine/state.h"
#include "debug/control/debugger.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAME_MOMENTS = 2 * MOST_LINES * LONG_LINE,
    // A minute then fits the budget even if all of a standard machine's RAM and picture change.
    SNAPSHOT_MOMENTS = 100 * FRAME_MOMENTS,
    // Two whole fields for an interlaced picture, and the one that is under way.
    RECALLED_MOMENTS = 3 * FRAME_MOMENTS,
    // A break that the CPU causes just before a snapshot ends its run after it.
    SEARCH_OVERLAP = 4 * LONG_LINE,
};

// What a snapshot holds in front of the machine's state. The checker's memory, if any, follows
// that.
typedef struct {
    Ledger ledger;
    Emulation emulation; // of which only the position counts, not the program
    size_t edits_done, machine_size;
} HostState;

void debugger_snapshot_if_due(Debugger *debugger)
{
    Moment now = peek_moment(debugger->machine), last = snapshots_newest(&debugger->snapshots);
    if (last != MOMENT_NEVER && now - last < SNAPSHOT_MOMENTS)
        return;
    size_t size = machine_snapshot(debugger->machine, NULL, 0);
    if (size == 0)
        return;
    Bytes state = {memory_allocate(sizeof(HostState) + size), sizeof(HostState) + size};
    *(HostState *)state.data =
        (HostState){debugger->ledger, *debugger->emulation, debugger->edits.done, size};
    machine_snapshot(debugger->machine, state.data + sizeof(HostState), size);
    if (debugger->checker)
        bytes_append(&state, checker_memory(debugger->checker).data,
                     checker_memory(debugger->checker).size);
    snapshots_push(&debugger->snapshots, now, &state);
}

static void restore_checker(Checker *checker, const uint8_t *bytes, size_t size)
{
    if (size == checker_memory(checker).size)
        memcpy(checker_memory(checker).data, bytes, size);
    else
        checker_forget(checker);
}

// Returns the moment of the snapshot that it found.
static Moment restore_before(Debugger *debugger, Moment moment)
{
    snapshots_rewind(&debugger->snapshots, moment);
    Bytes state = debugger->snapshots.newest;
    const HostState *host = (const HostState *)state.data;
    if (ocs_load_state(debugger->machine, state.data + sizeof *host, host->machine_size) !=
        OCS_OK) {
        report("the machine refused its own snapshot");
        abort();
    }
    size_t used = sizeof *host + host->machine_size;
    if (debugger->checker)
        restore_checker(debugger->checker, state.data + used, state.size - used);
    *debugger->emulation = host->emulation;
    debugger->ledger = host->ledger;
    debugger->edits.done = host->edits_done;
    debugger->run.deferred.kind = STOP_NONE;
    debugger->recording = false;
    edit_log_apply_due(&debugger->edits, debugger->emulation, &debugger->ledger);
    return snapshots_newest(&debugger->snapshots);
}

void debugger_travel(Debugger *debugger, Moment moment)
{
    if (debugger->snapshots.count == 0)
        return;
    restore_before(debugger, moment - RECALLED_MOMENTS);
    debugger_advance(debugger, PASS_REPLAY, goal_moment((moment - RECALLED_MOMENTS) | 1));
    recorder_clear(&debugger->recorder);
    if (peek_is_before_instruction(debugger->machine))
        recorder_note_instruction(&debugger->recorder, debugger->machine);
    debugger->recording = true;
    debugger_advance(debugger, PASS_REPLAY, goal_moment(moment));
    debugger->status = debugger->machine->status;
}

const Recorder *debugger_recall(Debugger *debugger)
{
    if (!debugger->recording) {
        Run run = debugger->run;
        debugger_travel(debugger, peek_moment(debugger->machine));
        debugger->run = run;
    }
    return &debugger->recorder;
}

static void go_back_to(Debugger *debugger, Moment moment)
{
    debugger_travel(debugger, moment);
    while (debugger->departures.count > 0 &&
           debugger->departures.items[debugger->departures.count - 1] >= moment)
        debugger->departures.count--;
}

bool debugger_back(Debugger *debugger, size_t runs, Error *error)
{
    size_t count = debugger->departures.count;
    if (count < runs)
        return count ? FAIL(error, "only %zu steps can be undone", count)
                     : FAIL(error, "there is no step to undo");
    Moment moment = debugger->departures.items[count - runs];
    if (moment < snapshots_oldest(&debugger->snapshots))
        return FAIL(error, "that step began too long ago to be undone");
    go_back_to(debugger, moment);
    return true;
}

// Runs from a snapshot up to `end`, and keeps the last stop at a break or at the goal.
static void search(Debugger *debugger, Goal goal, Moment end, Moment *found, Stop *stop)
{
    goal.until = end;
    while (peek_moment(debugger->machine) < end) {
        debugger_advance(debugger, PASS_SEARCH, goal);
        Moment here = peek_moment(debugger->machine);
        bool counts = debugger->run.stop.kind == STOP_BREAK || debugger->run.goal.count == 0;
        if (counts && here < end) {
            *found = here;
            *stop = debugger->run.stop;
        }
    }
}

static void reverse(Debugger *debugger, Goal goal)
{
    Moment now = peek_moment(debugger->machine), found = MOMENT_NEVER, searched_from = now;
    Stop stop = {.kind = STOP_HISTORY_BEGINS, .reason = {"The history begins here."}};
    while (found == MOMENT_NEVER && searched_from > snapshots_oldest(&debugger->snapshots)) {
        Moment end = MIN(now, (searched_from + SEARCH_OVERLAP) | 1);
        searched_from = restore_before(debugger, searched_from - 1);
        search(debugger, goal, end, &found, &stop);
        if (found == MOMENT_NEVER && signals_interrupted()) {
            found = searched_from;
            stop = (Stop){.kind = STOP_INTERRUPTED, .reason = {"Interrupted."}};
        }
    }
    go_back_to(debugger, found == MOMENT_NEVER ? searched_from : found);
    debugger->run.stop = stop;
}

void debugger_reverse_continue(Debugger *debugger)
{
    reverse(debugger, goal_none());
}

void debugger_reverse_step(Debugger *debugger)
{
    const Recorder *recorder = debugger_recall(debugger);
    const InstructionRecord *last =
        recorder_instruction(recorder, peek_is_before_instruction(debugger->machine));
    if (last)
        go_back_to(debugger, 2 * last->clock);
    else // the CPU has been stopped or stalled for longer than the recorder remembers
        reverse(debugger, goal_instructions(1));
}
