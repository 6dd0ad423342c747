// Where a run is meant to end, unless a breakpoint comes first.
#ifndef OCS_DEBUG_GOALS_H
#define OCS_DEBUG_GOALS_H

#include "debug/control/call_stack.h"
#include "debug/control/stop.h"

typedef enum {
    WAY_FORWARDS,
    WAY_BACKWARDS, // to the last time before the present, and before `until`, that a test was true
    WAY_DIRECT,    // to `until` or `frame`, in the past or the future, whatever breaks there are
} Way;

typedef enum { INTO_CALLS, OVER_CALLS } LineStep;

enum { MOST_GOAL_LEVELS = 16 };

// A frame of the call stack, where it stands, and how many inlined calls deep that is.
typedef struct {
    Clock entered; // 0 for the outermost
    uint32_t pc;
    unsigned inlined;
} GoalLevel;

typedef struct {
    const char *source;
    uint32_t number;
    Clock entered;
} GoalLine;

typedef struct Goal Goal;

// The goal is reached when the tests have been true `count` times, or at `until`.
struct Goal {
    Way way;
    Unit unit;
    bool (*at_instruction)(Goal *goal, ocs_machine *machine);
    bool (*at_slot)(Goal *goal, const ocs_machine *machine, const Slot *slot);
    int64_t count;
    Moment until;
    int64_t frame;       // at whose start it is reached, if `to_frame`
    const char *awaited; // what to say did not come when patience runs out, or NULL to have no end
    bool at_frame_end;   // each counts as a true test
    bool is_busy;        // patience does not run out meanwhile
    bool to_frame, ignores_breaks, is_pause;

    // For the tests.
    bool supervisor, inside;
    int depth; // of calls and exceptions since the start. The debugger adds the exceptions
    uint32_t address, stack;
    unsigned wanted;    // an opcode, or SlotEvents
    unsigned unentered; // for the Stop
    unsigned level_count;
    GoalLevel levels[MOST_GOAL_LEVELS]; // where the goal was made, from the inside out
    GoalLine line;                      // the last that the CPU has come to
    BeamPlace place;
    const CallStack *calls;
    const Symbols *symbols;
};

Stop goal_stop(const Goal *goal); // on reaching it

Goal goal_none(void);
Goal goal_moment(Moment moment);
Goal goal_clocks(const ocs_machine *machine, int64_t count);
Goal goal_frames(int64_t count); // their ends
Goal goal_frame_from_now(const ocs_machine *machine, int64_t count);
Goal goal_beam(int vpos, int hpos);
BeamPlace goal_beam_limits(const ocs_machine *machine); // the last line, and the last slot
Goal goal_instructions(int64_t count);
Goal goal_next_instruction_or_frame(void); // the CPU may be stopped or stalled
Goal goal_step_over(ocs_machine *machine);
Goal goal_return(void); // by counting calls and returns
Goal goal_opcode(uint16_t opcode);
Goal goal_any_return_opcode(void);
Goal goal_program_start(void);
Goal goal_copper_instructions(const ocs_machine *machine, int64_t count);
Goal goal_copper_wait(const ocs_machine *machine); // until it is past a WAIT or a SKIP
Goal goal_blitter(SlotEvent event, int64_t count);

// These pass over interrupts and other tasks.
Goal goal_leave(Scope scope, const CallStack *calls);      // the innermost frame of the backtrace
Goal goal_same_level(Scope scope, const CallStack *calls); // an instruction in it, or further out
Goal goal_lines(Scope scope, const CallStack *calls, LineStep step, int64_t count);

Goal goal_backwards(Goal goal); // one of those three, or one of the chips'
Goal goal_reverse_continue(void);
Goal goal_reverse_step(void);
Goal goal_travel(Moment moment);
Goal goal_travel_to_frame(int64_t frame);

#endif
