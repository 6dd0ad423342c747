// What goes into a snapshot, and when one is taken.
#include "core/machine/state.h"
#include "debug/control/course.h"
#include "session/state.h"

#include <stdlib.h>
#include <string.h>

enum { PART_MACHINE, PART_SESSION, PART_DEBUGGER, PART_CHECKER };

typedef struct {
    LastWriters last_writers;
    CallStack calls;
    LogLine log;
    size_t edits_done;
} Knowledge;

static Bytes save_machine(Debugger *debugger)
{
    Bytes *scratch = &debugger->course->scratch;
    size_t size = machine_take_snapshot(debugger->machine, true, scratch->data, scratch->size);
    if (size > scratch->size) {
        *scratch = (Bytes){memory_resize(scratch->data, size), size};
        machine_take_snapshot(debugger->machine, true, scratch->data, size);
    }
    return (Bytes){scratch->data, size};
}

void checkpoint_take(Debugger *debugger)
{
    Course *course = debugger->course;
    Moment now = peek_moment(debugger->machine);
    const Snapshot *last = snapshots_before(&debugger->snapshots, now);
    if (last && last->moment == now)
        return;
    Knowledge known = {debugger->last_writers, debugger->calls, course->log, debugger->edits.done};
    Bytes parts[SNAPSHOT_PARTS] = {
        [PART_MACHINE] = save_machine(debugger),
        [PART_SESSION] = emulation_snapshot(debugger->emulation),
        [PART_DEBUGGER] = {(uint8_t *)&known, sizeof known},
        [PART_CHECKER] = course->checker ? checker_memory(course->checker) : (Bytes){0},
    };
    snapshots_add(&debugger->snapshots, now, debugger->machine->frame, parts);
    bytes_free(&parts[PART_SESSION]);
}

// A replay also leaves one each time it has halved what is left of its way, so that the next step
// back is short.
void checkpoint_take_if_due(Debugger *debugger)
{
    const Leg *leg = &debugger->course->leg;
    Moment now = peek_moment(debugger->machine);
    const Snapshot *last = snapshots_before(&debugger->snapshots, now);
    if (!last) // the history has yet to begin
        return;
    Moment gap = now - last->moment;
    bool halves_the_way = leg->pass != PASS_LIVE && gap >= leg->goal.until - now;
    if (!leg->blind && (halves_the_way || gap / FRAME_MOMENTS >= debugger->snapshots.spacing))
        checkpoint_take(debugger);
}

static void restore_machine(Debugger *debugger, const Snapshot *snapshot)
{
    const uint8_t *state = snapshots_view(&debugger->snapshots, snapshot, PART_MACHINE);
    if (!machine_restore_snapshot(debugger->machine, state, snapshot->parts[PART_MACHINE].size))
        abort();
}

static void restore_session(Debugger *debugger, const Snapshot *snapshot)
{
    size_t size = snapshot->parts[PART_SESSION].size;
    Bytes session = {memory_allocate(size), size};
    snapshot_read(snapshot, PART_SESSION, session.data);
    emulation_restore(debugger->emulation, session);
    bytes_free(&session);
}

void checkpoint_restore(Debugger *debugger, const Snapshot *snapshot)
{
    Course *course = debugger->course;
    restore_machine(debugger, snapshot);
    restore_session(debugger, snapshot);
    if (course->checker && snapshot->parts[PART_CHECKER].size)
        snapshot_read(snapshot, PART_CHECKER, checker_memory(course->checker).data);
    else if (course->checker)
        checker_forget(course->checker);

    Knowledge known;
    snapshot_read(snapshot, PART_DEBUGGER, &known);
    debugger->last_writers = known.last_writers;
    debugger->edits.done = known.edits_done;
    debugger->calls = known.calls;
    course->log = known.log;
    course->leg.deferred.kind = STOP_NONE;
    course->tracing = false;
    course->status = debugger->machine->status;
    hooks_apply_edits(debugger);
}

// Only a machine that had not run gets a checker from its attachment on.
bool debugger_history_is_whole(const Debugger *debugger)
{
    return debugger->snapshots.items[0].parts[PART_CHECKER].size > 0;
}

void debugger_prime_checker(const Debugger *debugger, Checker *checker)
{
    if (debugger_history_is_whole(debugger))
        snapshot_read(debugger->snapshots.items, PART_CHECKER, checker_memory(checker).data);
}
