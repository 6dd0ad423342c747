// The CPU, the copper and the blitter as an editor sees threads: each has frames, and takes the
// same four steps.
//
//                 STEP_IN           STEP_OVER         STEP_OUT
//     CPU         line, into calls  line, over calls  to the caller
//     copper      instruction       instruction       past the next WAIT or SKIP
//     blitter     word              row               to the blit's end
#ifndef OCS_DEBUG_UNITS_H
#define OCS_DEBUG_UNITS_H

#include "debug/control/backtrace.h"

enum { UNIT_COUNT = UNIT_BLITTER + 1 };

typedef enum { STEP_IN, STEP_OVER, STEP_OUT } Stride;

typedef struct {
    Unit unit;
    Stride kind;
    bool by_instruction; // as the CPU goes anyway where it has no source line
    bool backwards;
} UnitStep;

Goal goal_of_step(const Debugger *debugger, UnitStep step);

// Each frame's `text` is a title without its place. The copper has one frame, at its instruction,
// and the blitter one, at the instruction that started it.
Backtrace view_unit_frames(const Debugger *debugger, Unit unit);

#endif
