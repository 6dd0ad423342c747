// Runs one test, from its file to its verdict. Any number may run at once.
#ifndef OCS_HARNESS_RUN_H
#define OCS_HARNESS_RUN_H

#include "harness/result.h"
#include "harness/test_file.h"

typedef struct {
    TestDefaults defaults;
    bool update, verbose, json;
    const char *output_folder; // for what failures leave; NULL for beside the goldens
} RunSettings;

// Runs the test at result->path.
void run_test(Result *result, const RunSettings *settings);

#endif
