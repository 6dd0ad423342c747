// Tells a hang from a program that is meant to stand still, by holding the end of a seed's run
// against the same stretch on the standard machine.
#ifndef OCS_HARNESS_ACTIVITY_H
#define OCS_HARNESS_ACTIVITY_H

#include "core/machine/machine.h"

enum { ACTIVITY_PLACES = 1 << 13 };

// All zero at first.
typedef struct {
    const ocs_machine *machine;
    uint64_t pictures[2]; // hashes of the last two fields, which differ in an interlaced still
    int64_t frames, still_frames, longest_still;
    uint32_t samples[ACTIVITY_PLACES]; // how often a line ended with the PC there, by a hash
    uint32_t usual_pc;
} Activity;

// The last frames of a run, in which a hang would show. 0 if the run is too short to tell.
int64_t activity_window(int64_t frames);

// How far loading and the like may move a seed's run against the standard machine's.
int64_t activity_drift(int64_t frames);

// The frames that it looks at must be drawn, and observed by this.
Observer activity_observer(Activity *activity, const ocs_machine *machine);
void activity_end_frame(Activity *activity);

static inline bool activity_is_still(const Activity *activity)
{
    return activity->longest_still + 2 >= activity->frames;
}

// For a still picture: whether the standard machine's moves, or its CPU is elsewhere.
bool activity_is_hang(const Activity *still, const Activity *standard);

#endif
