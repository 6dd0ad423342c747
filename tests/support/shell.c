// The part of scratch.h that needs a POSIX shell.
#include "os/guard.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

ShellResult shell(const char *format, ...)
{
    guard_forget();
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    char *line =
        string_format("PATH='%s':$PATH; (%s) </dev/null >../out 2>../err", OCS_BINARY_DIR, command);
    int status = system(line);
    free(line);
    Bytes out = scratch_read("../out");
    return (ShellResult){WEXITSTATUS(status), out, (char *)out.data, scratch_read_text("../err")};
}

const char *expect_status(int status, ShellResult result)
{
    if (result.status != status)
        fail_msg("status %d, not %d:\n%s%s", result.status, status, result.out_text,
                 result.err_text);
    return result.out_text;
}

void assert_refused(const char *command, const char *cause)
{
    ShellResult result = shell("%s", command);
    assert_contains(result.err_text, cause);
    assert_int_equal(result.status, 2);
    assert_int_equal(strcspn(result.err_text, "\n") + 1, strlen(result.err_text));
}

const char *scratch_listing(void)
{
    return shell("LC_ALL=C ls -A").out_text;
}
