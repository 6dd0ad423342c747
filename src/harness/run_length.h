// Counts a run's frames from when the program has begun, since those in which the system loads it
// show nothing of it.
#ifndef OCS_HARNESS_RUN_LENGTH_H
#define OCS_HARNESS_RUN_LENGTH_H

#include "session/emulation.h"

typedef struct {
    int64_t frames;
    int64_t loading; // frames so far; zero at first
} RunLength;

// Call it before each frame. It gives up on a program that takes five minutes to load.
bool run_length_remains(RunLength *length, const Emulation *emulation);

bool run_has_begun(const Emulation *emulation, Error *error);

#endif
