// Checks a program on one machine, or on one for each seed of a range.
#ifndef OCS_HARNESS_SWEEP_H
#define OCS_HARNESS_SWEEP_H

#include "debug/hazards/findings.h"
#include "harness/symbol_source.h"
#include "os/jobs.h"

typedef struct {
    int64_t first, count; // no count is just the machine's own seed
} SeedRange;

typedef struct {
    int64_t frames, jobs;
    SeedRange seeds;
    Shard shard;
    Suppressions suppressions;
    SymbolSource symbols;
} SweepSettings;

// How one seed's run went.
typedef struct {
    uint32_t seed;
    Findings findings;
    ocs_status status;
    bool hangs;
    int64_t frames; // that it ran
    Error ending;   // why it stopped or where it hangs, or empty
} Outcome;

typedef struct {
    Outcome *items; // by seed. Of a range, only those that were not clean
    size_t count;
    int64_t seeds_run, suppressed;
    double seconds;
} Sweep;

// A single run prints the guest's log. On failure the sweep must still be freed.
bool sweep_run(Sweep *sweep, PathList paths, const MachineOptions *machine,
               const SweepSettings *settings, Error *error);
void sweep_free(Sweep *sweep);

// Findings, a crash or a hang. That the built-in ROM lacks a call is not the program's fault.
bool outcome_is_faulty(const Outcome *outcome);

// ---- sweep_report.c. `debug_command` is the command line that debugs the program, without a seed.

void sweep_print_one(const Sweep *sweep, const char *debug_command, FILE *stream);
void sweep_print_groups(const Sweep *sweep, const char *debug_command, FILE *stream);

#endif
