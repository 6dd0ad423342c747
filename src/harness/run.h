// Runs one test, from its file to its verdict. Any number may run at once.
#ifndef OCS_HARNESS_RUN_H
#define OCS_HARNESS_RUN_H

#include "debug/control/debugger.h"
#include "harness/result.h"
#include "harness/test_file.h"

typedef struct {
    TestDefaults defaults;
    bool update, verbose, json, coverage;
    const char *output_folder; // for what failures leave; NULL for beside the goldens
    // Gets a debugger that has just drawn a test's wrong pixel. Returns a note's `page`. May be
    // NULL.
    char *(*write_page)(void *context, Debugger *debugger, const Result *result);
    void *page_context;
} RunSettings;

// Runs the test at result->path.
void run_test(Result *result, const RunSettings *settings);

#endif
