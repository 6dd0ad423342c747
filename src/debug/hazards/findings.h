// The hazards of a run, with repeats folded and suppressions applied.
#ifndef OCS_DEBUG_HAZARDS_FINDINGS_H
#define OCS_DEBUG_HAZARDS_FINDINGS_H

#include "debug/hazards/checker.h"
#include "debug/hazards/suppressions.h"

#include <stdio.h>

// Unrolled code can make one mistake in thousands of places. Those past these are only counted.
enum { MOST_PLACES_OF_A_KIND = 8 };

// An address in words, which outlast the symbols.
typedef struct {
    AddressText text;
    char *source; // where it is on this host if it can be found, or NULL
    uint32_t line;
} FindingPlace;

typedef struct {
    Hazard first;
    int64_t count;
    FindingPlace where, callers[MOST_CALLERS]; // as many as the hazard's trace has
    Error what;
} Finding;

typedef struct {
    const Suppressions *suppressions; // borrowed
    const Symbols *symbols;           // the same, and needed only while the machine runs
    Finding *items;                   // in the order in which they were found
    size_t count;
    int64_t elsewhere[HAZARD_KINDS], suppressed;
} Findings;

HazardSink findings_add; // its context is a Findings
void findings_free(Findings *findings);

bool finding_is_repeated_by(const Finding *finding, const Hazard *hazard);

// Its name, place and count, what happened, why that matters, its callers and how to mend it. The
// caller frees it.
char *finding_describe(const Finding *finding, bool in_lines);

void findings_print(const Findings *findings, FILE *stream);

#endif
