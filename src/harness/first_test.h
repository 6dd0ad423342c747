// Writes a first test for a program, for `ocsemu test --init`.
#ifndef OCS_HARNESS_FIRST_TEST_H
#define OCS_HARNESS_FIRST_TEST_H

#include "session/machine_options.h"

// `path` names the test, or is NULL for one in the current folder that is named after the program.
// Nothing is overwritten. Returns the test's path, which the caller frees, or NULL.
char *first_test_write(const char *program, const char *path, const MachineOptions *machine,
                       Error *error);

#endif
