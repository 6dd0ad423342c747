// For tests that work with files or run the ocsemu program: each gets an empty current folder.
#ifndef OCS_TESTS_SCRATCH_H
#define OCS_TESTS_SCRATCH_H

#include "util/memory.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const void *data, size_t size);
void scratch_write_text(const char *path, const char *text);

void scratch_free_kept(void);

// What these return is freed when the test ends.
Bytes scratch_keep(Bytes bytes);
Bytes scratch_read(const char *path);
const char *scratch_read_text(const char *path);

typedef struct {
    int status;
    Bytes out;
    const char *out_text, *err_text;
} ShellResult;

// Runs a shell command, with the built ocsemu first on the path.
ShellResult shell(const char *format, ...) PRINTF_LIKE(1);

// Returns the standard output of a command that must have ended with this status.
const char *expect_status(int status, ShellResult result);

// The command must end with status 2 and one line that holds `cause`.
void assert_refused(const char *command, const char *cause);
void assert_contains(const char *text, const char *part);

// The names in the current folder, hidden ones too, each followed by a newline.
const char *scratch_listing(void);

#endif
