// The one debugger behind the console, GDB, the editor and the page. It runs a machine to a goal or
// a breakpoint, forwards or backwards, and never prints, waits or calls the host's system.
//
//     debugger_start(debugger, goal_instructions(1));
//     while (debugger_is_running(debugger))
//         debugger_tick(debugger);
//     puts(stop_describe(&debugger->stop, &debugger->symbols).text);
//
//     debugger.c  starting, ticking and stopping
//     leg.c       one stretch of running forwards, live or as a replay
//     hooks.c     the observer, which decides where a leg ends
//     hits.c      what the breakpoints make of what it sees
//     travel.c    going back: a snapshot (checkpoints.c), and legs from there
#ifndef OCS_DEBUG_DEBUGGER_H
#define OCS_DEBUG_DEBUGGER_H

#include "debug/control/call_stack.h"
#include "debug/control/goals.h"
#include "debug/control/observers.h"
#include "debug/hazards/findings.h"
#include "debug/history/bus_trace.h"
#include "debug/history/edits.h"
#include "debug/history/snapshots.h"
#include "util/text.h"

typedef enum {
    TEXT_FROM_GUEST,     // its log, in pieces of any length
    TEXT_FROM_LOG_POINT, // a line
} TextSource;

// Gets UTF-8 that is safe to print, once: replays are silent. `write` may be NULL.
typedef struct {
    void (*write)(void *context, TextSource source, const char *text);
    void *context;
} TextSink;

typedef struct Course Course;

typedef struct {
    // Faces may read these.
    Emulation *emulation; // borrowed
    ocs_machine *machine;
    Stop stop;        // of the last run
    FrameState frame; // if the stop has inlined calls that are not entered: the one around them
    CallStack calls;
    int64_t live_frames; // how many have ended outside replays

    // And change these between ticks.
    Symbols symbols;
    Breakpoints breakpoints;
    ObserverGroup guests;             // other observers, which see no replays
    const Suppressions *suppressions; // borrowed, or NULL
    Findings *findings; // the same. It gets each hazard once, however often that time is run
    bool dma_overlay;

    // The past.
    LastWriters last_writers;
    BusTrace bus_trace;
    Snapshots snapshots;
    Edits edits;

    Course *course; // private
} Debugger;

// The emulation must be between two frames. A new one runs to its program's first instruction, and
// any other to its next instruction; `stop` says if that failed.
Debugger *debugger_attach(Emulation *emulation, TextSink sink);
void debugger_detach(Debugger *debugger);

static inline Scope debugger_scope(const Debugger *debugger)
{
    const FrameState *frame = debugger->frame.level ? &debugger->frame : NULL;
    return (Scope){debugger->machine, &debugger->symbols, frame};
}

// ---- Running. A run ends only in a tick. One that is started during another takes its place.

void debugger_start(Debugger *debugger, Goal goal);

// Runs for at most a frame, if a run has been started.
void debugger_tick(Debugger *debugger);

// The next tick ends the run where it is.
void debugger_interrupt(Debugger *debugger);

// The same, but the CPU first gets a frame to come to an instruction.
void debugger_pause(Debugger *debugger);

bool debugger_is_running(const Debugger *debugger);

// Whether the run has an end of its own, besides breakpoints.
bool debugger_has_goal(const Debugger *debugger);

// The machine is then anywhere in the past, and not worth a look.
bool debugger_is_travelling(const Debugger *debugger);

// Starts, and ticks to the end, for a caller with nothing else to attend to.
void debugger_run(Debugger *debugger, Goal goal);

// Starts a run without a goal. The first time, a breakpoint on the program's first instruction
// counts. False if the program has ended.
bool debugger_continue(Debugger *debugger, Error *error);
bool debugger_continue_from(Debugger *debugger, uint32_t pc, Error *error);

// Starts back to where the last `runs` runs began. False if there have been fewer.
bool debugger_undo(Debugger *debugger, size_t runs, Error *error);

// ---- Changing the machine

// What had been seen of the future is forgotten.
bool debugger_edit(Debugger *debugger, Edit edit, Error *error);

// Call it when the emulation has loaded a state: the past begins anew, and a run is interrupted.
void debugger_begin_anew(Debugger *debugger);

// ---- Looking at the past. These replay from the nearest snapshot at once, which is quick near the
// present and near where the machine last went. They disturb no forward run.

// The bus trace, filled first if need be.
const BusTrace *debugger_recall(Debugger *debugger);

// Puts the machine at any moment of its history, and leaves it there. `extra` observes from `from`
// on, and may be all zero. Marks that were added for it stay until the next run.
void debugger_replay(Debugger *debugger, Moment from, Moment to, Observer extra);

// Whether it began with the program, and not with a loaded state or in the middle of a run.
bool debugger_history_is_whole(const Debugger *debugger);

// Tells another checker what the debugger's own had seen by the start of a whole history.
void debugger_prime_checker(const Debugger *debugger, Checker *checker);

// Around replays that are only a look: coming back is then quick, and keeps the bus trace.
Moment debugger_leave_present(Debugger *debugger);
void debugger_return_to_present(Debugger *debugger, Moment present);

#endif
