// What the debugger's own files share: the run that is under way.
#ifndef OCS_DEBUG_COURSE_H
#define OCS_DEBUG_COURSE_H

#include "debug/control/debugger.h"

enum { FRAME_MOMENTS = 2 * MOST_LINES * LONG_LINE, LONGEST_LOG_LINE = 255 };

typedef enum {
    PASS_LIVE,
    PASS_SEARCH, // a replay that notes each time its goal is met, and stops at breakpoints
    PASS_REPLAY,
} Pass;

// A run forwards is one leg. A run backwards is legs that search, and then one that replays.
typedef struct {
    Pass pass;
    Goal goal;
    Stop stop;
    Stop deferred; // until the instruction that caused it has ended
    Clock deferred_at;
    Moment pause_at;
    Moment met_at; // when a search last met its goal, or MOMENT_NEVER
    unsigned met_unentered;
    int frames, frames_without_progress;
    bool blind;            // nothing is drawn
    const Observer *extra; // or NULL
} Leg;

typedef enum { STAGE_STOPPED, STAGE_FORWARDS, STAGE_SEARCHING, STAGE_ARRIVING } Stage;

typedef struct {
    Goal goal;
    Moment origin;
    Moment clear_from;  // nothing was found from here to the origin
    Moment window_from; // where the present leg began
    Moment found;       // or MOMENT_NEVER
    Stop stop;          // to give on arrival
} Journey;

// What the guest has logged since its last newline, or the end of that.
typedef struct {
    GuestText decoder;
    char text[LONGEST_LOG_LINE + 1];
    size_t length;
} LogLine;

struct Course {
    Stage stage;
    Leg leg;
    Journey journey;
    bool interrupted;
    bool at_program_start; // and nothing has run yet
    Moment departure, furthest;
    struct {
        Moment *items; // where each run began
        size_t count;
    } departures;

    ocs_status status;
    // A finding that came to light after its slot. The run goes back there, and then passes over
    // the findings up to where it had been.
    struct {
        Moment slot, told; // 0 if there is none
    } late_finding;
    Moment crash_at; // of the instruction at fault, once the debugger has gone back to it
    Error crash;
    TextSink sink;
    LogLine log;
    // From the attachment to the first run, and then while findings are kept or break.
    Checker *checker;
    Error *owed_story; // a kept finding's, which the checker is telling to the deferred stop
    bool tracing;      // and has been for as long as the bus trace remembers
    bool was_tracing;  // when the present was left
    bool awaits_parts; // that may be loaded and run at any instruction
    unsigned marked;   // the breakpoints' `changes` when the machine was last marked
    SlotTracker tracker;
    ObserverGroup observers;
    Bytes scratch; // for a machine's state
};

// ---- debugger.c

// Of the emulation's machine, with its symbols and its past.
void course_take_hold(Debugger *debugger);
void course_let_go(Debugger *debugger);

// ---- leg.c

void leg_begin(Debugger *debugger, Pass pass, Goal goal);

// For at most a frame. `leg.stop` is set when it is over.
void leg_advance(Debugger *debugger);
void leg_run(Debugger *debugger, Pass pass, Goal goal);

// ---- hooks.c

void hooks_install(Debugger *debugger);

// Between runs. Edits call hooks, and some of the last run's observers may be gone by now.
void hooks_apply_edits(Debugger *debugger);

void hooks_mark(Debugger *debugger); // where the breakpoints are, if that has changed
bool hooks_check_pc(Debugger *debugger);
void hooks_check_status(Debugger *debugger);
void hooks_note_progress(Debugger *debugger); // one step towards the goal

// ---- hits.c

// Each brings the breakpoints' places up to date: as the symbols are, or after a look for parts.
void hits_follow_places(Debugger *debugger);
void hits_follow_symbols(Debugger *debugger);

unsigned hits_heeded_kinds(const Debugger *debugger); // of breakpoint, in this leg

// Lets every breakpoint count or print it. Returns whether that has made `stop` a break.
bool hits_offer(Debugger *debugger, Trigger trigger, Stop *stop);
bool hits_defer(Debugger *debugger, Trigger trigger); // the same, for `leg.deferred`
HazardSink hits_note_hazard;
void hits_share_story(Debugger *debugger); // once the checker has told it
ocs_log_function hits_note_log;

// ---- checkpoints.c

// Unless there is one of this moment.
void checkpoint_take(Debugger *debugger);
void checkpoint_take_if_due(Debugger *debugger);
void checkpoint_restore(Debugger *debugger, const Snapshot *snapshot);

// ---- travel.c

// `arrival` is the stop to give where the goal is met.
void journey_begin(Debugger *debugger, Goal goal, Stop arrival);

// For at most a frame. Returns whether it has arrived, with `journey.stop` set.
bool journey_advance(Debugger *debugger);
void journey_cancel(Debugger *debugger);

#endif
