// Where a run is meant to end, unless a breakpoint comes first.
#ifndef OCS_DEBUG_GOALS_H
#define OCS_DEBUG_GOALS_H

#include "debug/inspect/slot.h"

// A step that the machine may never make is given up after this many frames.
enum { STEP_PATIENCE = 500 };

typedef struct Goal Goal;

// The goal is reached when the tests have been true `count` times, or at `until`.
struct Goal {
    bool (*at_instruction)(Goal *goal, ocs_machine *machine);
    bool (*at_slot)(Goal *goal, const ocs_machine *machine, const Slot *slot);
    int64_t count;
    Moment until;
    const char *awaited; // what to say did not come when patience runs out, or NULL to have no end
    bool at_frame_end;   // each counts as a true test

    // For the tests.
    bool supervisor, inside;
    int depth; // of calls and exceptions since the start. The debugger adds the exceptions
    uint32_t address, stack;
    BeamPlace place;
    unsigned wanted; // an opcode, or SlotEvents
};

Goal goal_none(void);
Goal goal_moment(Moment moment);
Goal goal_frames(int64_t count);
Goal goal_beam(int vpos, int hpos);
Goal goal_instructions(int64_t count);
Goal goal_next_instruction_or_frame(void); // the CPU may be stopped or stalled
Goal goal_step_over(ocs_machine *machine);
Goal goal_return(void);
Goal goal_opcode(uint16_t opcode);
Goal goal_any_return_opcode(void);
Goal goal_program_start(void);
Goal goal_copper_instructions(const ocs_machine *machine, int64_t count);
Goal goal_blitter(SlotEvent event, int64_t count);

#endif
