// Small programs whose every frame is known, for the harness to pass and fail.
#ifndef OCS_TESTS_HARNESS_GUESTS_H
#define OCS_TESTS_HARNESS_GUESTS_H

#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

// Once interrupts are off: btst #5,INTREQR+1; beq; clear VERTB. It takes 18 bytes.
#define WAIT_FOR_FRAME 0x0839, 5, 0x00DF, 0xF01F, 0x67F6, SET_CUSTOM(0x09C, 0x0020)

// Waits `precalc` frames and logs "go". Then, every `pace` frames, it counts, shows the count and
// marks a picture. So without precalc and at a pace of 1, frame n shows the count n.
typedef struct {
    uint16_t precalc, pace;
    uint16_t late_count; // this one comes a frame late
    uint16_t period;     // of a square wave, or 0 for silence
    bool in_colour, in_bitplane, in_sprite, interlaced;
} Counter;

// Writes a.exe. Its symbol "go" follows the precalc.
void save_counter(Counter counter);

// Writes a.test, which runs a.exe.
void save_test(const char *text);

// Runs `ocsemu test` with the arguments, and returns all that it printed.
const char *run_harness(const char *arguments, int status);

#endif
