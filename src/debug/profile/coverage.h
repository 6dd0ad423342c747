// How often each source line that has code was run, over any number of profiles.
#ifndef OCS_DEBUG_PROFILE_COVERAGE_H
#define OCS_DEBUG_PROFILE_COVERAGE_H

#include "debug/profile/call_tree.h"

typedef struct {
    uint32_t line;
    uint64_t count;
} LineCount;

typedef struct {
    char *path;
    bool is_found;             // on this host
    TABLE_OF(LineCount) lines; // in order, and each once
} SourceCoverage;

// All zero is empty. It needs neither the profile nor the symbols afterwards.
typedef TABLE_OF(SourceCoverage) Coverage;

void coverage_add(Coverage *coverage, const CallTree *tree);
void coverage_merge(Coverage *coverage, const Coverage *other);
void coverage_free(Coverage *coverage);

// A tracefile for lcov and genhtml. They stop at a source that is missing, such as a library's, so
// those are left out unless all are.
void coverage_write_lcov(const Coverage *coverage, StringBuilder *text);

#endif
