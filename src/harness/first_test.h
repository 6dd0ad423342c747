// Writes a first test for a program, for `ocsemu test --init`.
#ifndef OCS_HARNESS_FIRST_TEST_H
#define OCS_HARNESS_FIRST_TEST_H

#include "session/machine_options.h"

// A machine flag, as it was given.
typedef struct {
    const Option *option;
    const char *value; // NULL for a bare switch
} Setting;

typedef struct {
    const char *program;
    const char *path; // or NULL for a test in the current folder that is named after the program
    const MachineOptions *machine;
    Setting *items; // that make the machine
    size_t count;
} FirstTest;

// Nothing is overwritten, and no test is left that cannot run. Returns the test's path, which the
// caller frees, or NULL.
char *first_test_write(const FirstTest *first, Error *error);

#endif
