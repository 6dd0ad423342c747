// Finds tests, and runs them on all cores.
#ifndef OCS_HARNESS_SUITE_H
#define OCS_HARNESS_SUITE_H

#include "harness/run.h"
#include "os/jobs.h"

#include <stdio.h>

typedef struct {
    Result *items; // in order of path
    size_t count;
    StringList orphans; // goldens whose test is gone
    double seconds;
} Suite;

// Each path is a test, or a folder to search. On failure the suite must still be freed.
bool suite_find(Suite *suite, PathList paths, Shard shard, Error *error);

// Prints the results in order as they come, and a summary. No `jobs` means one for each core.
void suite_run(Suite *suite, const RunSettings *settings, int64_t jobs, FILE *stream);

size_t suite_count(const Suite *suite, Verdict verdict);

// "2 failed, 26 passed". The caller frees it.
char *suite_summary(const Suite *suite);
void suite_free(Suite *suite);

#endif
