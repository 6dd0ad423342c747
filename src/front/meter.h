// Raster time in the window: a meter of the last frames, and how a new build has changed the marked
// ones.
#ifndef OCS_FRONT_METER_H
#define OCS_FRONT_METER_H
#include "debug/control/debugger.h"
#include "debug/profile/profiler.h"
#include "formats/picture.h"

// Raster lines by frame; negative where none were measured.
typedef struct {
    float *items;
    size_t count;
} RasterTimes;

// All zero measures nothing.
typedef struct {
    Profiler *profiler;               // while it measures
    RasterTimes times, earlier_times; // of this build, and of the last that had any
    bool owes_comparison;
} Meter;

// Call it between ticks. Measuring slows the machine, so it is on only when wanted.
void meter_update(Meter *meter, Debugger *debugger, bool wanted);

// Before the debugger takes another machine.
void meter_end_build(Meter *meter, Debugger *debugger);
void meter_free(Meter *meter, Debugger *debugger);

// True once for each build, when the frames have been measured in both.
bool meter_compare(Meter *meter, int64_t first, int64_t last, Error *line);

void meter_draw(const Meter *meter, const Debugger *debugger, Picture *picture);

#endif
