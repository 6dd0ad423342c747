// A sweep's results, for people and for programs.
#ifndef OCS_HARNESS_SWEEP_REPORT_H
#define OCS_HARNESS_SWEEP_REPORT_H

#include "harness/sweep.h"

// The seeds that share a finding or an ending.
typedef struct {
    const Outcome *outcome; // the first that had it
    const Finding *finding; // or NULL for that outcome's ending
    char *replay;           // the command that debugs it
    uint32_t *items;
    size_t count;
} Group;

typedef struct {
    const Sweep *sweep;
    Group *items;
    size_t count;
} SweepReport;

// `debug_command` is the command line that debugs the program, without a seed.
SweepReport sweep_report(const Sweep *sweep, const char *debug_command);
void sweep_report_free(SweepReport *report);

const char *ending_name(Ending ending);

void sweep_print_one(const SweepReport *report, FILE *stream);
void sweep_print_groups(const SweepReport *report, FILE *stream);

// ---- json.c and sarif.c

void sweep_print_json(const SweepReport *report, FILE *stream);
void sweep_print_sarif(const SweepReport *report, const char *program, FILE *stream);

#endif
