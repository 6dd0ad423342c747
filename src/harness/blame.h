// Runs a failed test again in the debugger, to find who drew the first pixel that differs.
#ifndef OCS_HARNESS_BLAME_H
#define OCS_HARNESS_BLAME_H

#include "harness/run.h"

// Adds that to the failure's note. `given` is the input that the test's parts gave.
void blame_difference(Result *result, const Test *test, InputScript given,
                      const RunSettings *settings);

#endif
