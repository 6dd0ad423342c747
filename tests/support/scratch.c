#include "support/scratch.h"

#include "os/file.h"
#include "os/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *root;

// The shell's output is kept in the root, and the test works in a folder below it.
int scratch_enter(void **state)
{
    (void)state;
    guard_forget();
    root = string_copy(OCS_BINARY_DIR "/scratch-XXXXXX");
    return mkdtemp(root) && chdir(root) == 0 && system("mkdir work") == 0 ? chdir("work") : -1;
}

int scratch_leave(void **state)
{
    (void)state;
    scratch_free_kept();
    char *command = string_format("rm -rf %s", path_name(root));
    int status = chdir(OCS_BINARY_DIR) == 0 ? system(command) : -1;
    free(command);
    free(root);
    return status;
}

void scratch_write(const char *path, const void *data, size_t size)
{
    Error error;
    guard_forget();
    if (!output_save(path, data, size, &error))
        fail_msg("%s", error.text);
}

void scratch_write_text(const char *path, const char *text)
{
    scratch_write(path, text, strlen(text));
}

// Ends with a zero that is not counted, so that it is a string too.
Bytes scratch_read(const char *path)
{
    Bytes bytes = {0};
    Error error;
    if (!file_peek(path, &bytes, &error))
        fail_msg("%s", error.text);
    bytes_append(&bytes, "", 1);
    bytes.size--;
    return scratch_keep(bytes);
}

const char *scratch_read_text(const char *path)
{
    return (const char *)scratch_read(path).data;
}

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
