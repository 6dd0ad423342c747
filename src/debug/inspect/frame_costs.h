// Where the CPU's time went in one frame, from the profiler: a flame graph, and the cost of each
// line.
#ifndef OCS_DEBUG_INSPECT_FRAME_COSTS_H
#define OCS_DEBUG_INSPECT_FRAME_COSTS_H

#include "debug/inspect/frame.h"
#include "debug/profile/timeline.h"
#include "debug/profile/totals.h"

typedef struct {
    Profiler *profiler; // to which the others refer
    Timeline timeline;  // in clocks from the frame's start
    Totals line_costs, instruction_costs;
} FrameCosts;

FrameCosts view_frame_costs(Debugger *debugger, const FrameView *frame);
void frame_costs_free(FrameCosts *costs);

#endif
