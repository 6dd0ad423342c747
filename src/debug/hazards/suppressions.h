// Hazards that a user has looked at and accepts. Each is written NAME or NAME@SYMBOL.
#ifndef OCS_DEBUG_HAZARDS_SUPPRESSIONS_H
#define OCS_DEBUG_HAZARDS_SUPPRESSIONS_H

#include "debug/hazards/hazard.h"
#include "util/option.h"

typedef struct {
    HazardKind kind;
    char *symbol;         // a shell pattern, or NULL for the addresses
    uint32_t first, last; // addresses
} Suppression;

// All zero is an empty list.
typedef struct {
    Suppression *items;
    size_t count;
} Suppressions;

// Each adds to a Suppressions.
OptionParser suppressions_parse;             // NAME[@SYMBOL]
OptionParser suppressions_parse_with_reason; // the same, a space and the reason
OptionParser suppressions_parse_file;        // of lines NAME[@SYMBOL] = REASON

// The rows of a command's table of flags, for the Suppressions at that offset.
// clang-format off
#define SUPPRESSION_OPTIONS(offset) \
    {"suppress", "NAME[@SYM]", suppressions_parse, offset, "pass over this finding, or only there"}, \
    {"suppressions", "FILE", suppressions_parse_file, offset, "the same, from lines NAME[@SYM] = REASON"}
// clang-format on

// A symbol may be that of the culprit, or of the address that the hazard concerns.
bool suppressions_cover(const Suppressions *list, const Hazard *hazard, const Symbols *symbols);
void suppressions_free(Suppressions *list);

#endif
