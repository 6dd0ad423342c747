// Checks a program on one machine, or on one for each seed of a range.
#ifndef OCS_HARNESS_SWEEP_H
#define OCS_HARNESS_SWEEP_H

#include "debug/hazards/findings.h"
#include "os/jobs.h"

#include <stdio.h>

typedef struct {
    int64_t first, count; // no count is just the machine's own seed
} SeedRange;

typedef struct {
    int64_t frames, jobs;
    SeedRange seeds;
    Shard shard;
    Suppressions suppressions;
    FILE *log; // gets what the guest logs in a single run, or is NULL
} SweepSettings;

typedef enum {
    ENDING_NONE,
    ENDING_RETURNED,
    ENDING_CUT_SHORT, // the built-in ROM lacks a call, which is not the program's fault
    ENDING_CRASH,
    ENDING_FAILED, // it returns a code of failure, or as soon as it is refused something
    ENDING_HANG,
    ENDING_DIFFERENT, // it returns when the standard machine does not, or with another code
} Ending;

// How one seed's run went.
typedef struct {
    uint32_t seed;
    Findings findings;
    int64_t frames; // that it ran
    Ending ending;
    Error why; // of the ending
} Outcome;

typedef struct {
    Outcome *items; // by seed. Of a range, only those that were not clean
    size_t count;
    int64_t seeds_run, suppressed;
    Outcome standard; // of a range: how the standard machine ended, without findings
    double seconds;
} Sweep;

// On failure the sweep must still be freed.
bool sweep_run(Sweep *sweep, PathList paths, const MachineOptions *machine,
               const SweepSettings *settings, Error *error);
void sweep_free(Sweep *sweep);

bool outcome_is_faulty(const Outcome *outcome);
int64_t sweep_clean_seeds(const Sweep *sweep);

#endif
