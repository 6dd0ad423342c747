// Runs a machine to a goal or a breakpoint, forwards or backwards. It prints nothing: the console
// and the GDB stub are built on it.
//
//     hooks.c     the observer, which decides where a run ends
//     debugger.c  running forwards
//     rewind.c    going back: the last snapshot before a moment, and a replay from there
#ifndef OCS_DEBUG_DEBUGGER_H
#define OCS_DEBUG_DEBUGGER_H

#include "debug/control/breakpoints.h"
#include "debug/control/goals.h"
#include "debug/control/observers.h"
#include "debug/hazards/checker.h"
#include "debug/hazards/suppressions.h"
#include "debug/history/edits.h"
#include "debug/history/snapshots.h"
#include "util/text.h"

typedef enum {
    STOP_NONE,
    STOP_GOAL,
    STOP_BREAK,
    STOP_PROGRAM_ENDED, // or crashed
    STOP_INTERRUPTED,
    STOP_GAVE_UP,
    STOP_HISTORY_BEGINS,
} StopKind;

typedef struct {
    StopKind kind;
    Trigger trigger; // for STOP_BREAK
    Error reason;    // a sentence, or empty at a goal
} Stop;

// A window, or a GDB connection. Either function may be NULL.
typedef struct {
    bool (*frame_ended)(void *context); // not in replays. False stops the run
    void (*idle)(void *context);        // often, while the debugger waits for its user
    void *context;
} Frontend;

typedef enum {
    PASS_LIVE,
    PASS_SEARCH, // a replay in which breakpoints count
    PASS_REPLAY,
} Pass;

typedef struct {
    Pass pass;
    Goal goal;
    Stop stop;
    Stop deferred; // until the instruction that caused it has ended
    Clock deferred_at;
    Moment pause_at;
    int frames_without_progress;
} Run;

typedef struct {
    Emulation *emulation; // borrowed
    ocs_machine *machine;
    Symbols symbols;
    Breakpoints breakpoints;
    Frontend frontend;
    ObserverGroup guests; // other observers, which see no replays
    // From the attachment to the first run, and then while there is a breakpoint on findings.
    Checker *checker;
    const Suppressions *suppressions; // borrowed, or NULL
    GuestText log;
    bool dma_overlay, quitting;
    bool at_program_start; // and nothing has run yet

    // The past.
    Ledger ledger;
    Recorder recorder;
    bool recording; // and has been for as long as the recorder remembers
    Snapshots snapshots;
    EditLog edits;
    struct {
        Moment *items; // where each run began
        size_t count;
    } departures;

    Run run; // that is going on, or that ended last
    ocs_status status;
    SlotTracker tracker;
    bool tracking;
    ObserverGroup observers;
} Debugger;

// The emulation must be between two frames. A new one runs to its program's first instruction, and
// any other to its next instruction; `run.stop` says if that failed.
Debugger *debugger_attach(Emulation *emulation);
void debugger_detach(Debugger *debugger);

static inline Scope debugger_scope(const Debugger *debugger)
{
    return (Scope){debugger->machine, &debugger->symbols};
}

// `run.stop` says why it ended.
void debugger_run(Debugger *debugger, Goal goal);

// Runs without a goal. The first time, a breakpoint on the program's first instruction counts.
void debugger_continue(Debugger *debugger);

// For a guest's hooks: ends the run when the CPU's instruction has.
void debugger_break(Debugger *debugger, const char *reason);

bool debugger_edit(Debugger *debugger, Edit edit, Error *error);

// The past begins anew with the loaded state. A failure changes nothing.
bool debugger_load_state(Debugger *debugger, const char *path, Error *error);

// Waits until the descriptor can be read. False if the user interrupts or quits first.
bool debugger_wait_for_input(Debugger *debugger, int descriptor);

// ---- Going back

// Undoes the last `runs` runs. False if there are fewer, or they are no longer remembered.
bool debugger_back(Debugger *debugger, size_t runs, Error *error);

// To the last break before the present, or the instruction before it.
void debugger_reverse_continue(Debugger *debugger);
void debugger_reverse_step(Debugger *debugger);

// To any moment from the oldest snapshot on, with the recorder filled and the picture drawn.
void debugger_travel(Debugger *debugger, Moment moment);

// The recorder, filled first if need be.
const Recorder *debugger_recall(Debugger *debugger);

// ---- Between the debugger's own files

void debugger_observe(Debugger *debugger);
HazardSink debugger_note_hazard;
bool debugger_check_pc(Debugger *debugger);
void debugger_notice_status(Debugger *debugger);
void debugger_advance(Debugger *debugger, Pass pass, Goal goal);
void debugger_snapshot_if_due(Debugger *debugger);

// Counts one step towards the goal.
void debugger_progress(Debugger *debugger);

#endif
