#include "formats/dms.h"

#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// xdms takes these two names for its standard streams, so it never sees a user's file name.
static int spawn_xdms(int input, int output, pid_t *child)
{
    char *const arguments[] = {"xdms", "-q", "u", "stdin", "+stdout", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int failure = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool run_xdms(int input, Bytes *image, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(error, "cannot run xdms: %s", strerror(errno));
    pid_t child;
    int failure = spawn_xdms(input, ends[1], &child);
    close(ends[1]);
    bool ok = !failure && file_read_descriptor(ends[0], "the unpacked disk", image, error);
    close(ends[0]);
    if (failure == ENOENT)
        return FAIL(error, "a DMS file needs xdms, which is not installed (apt install xdms)");
    if (failure)
        return FAIL(error, "cannot run xdms: %s", strerror(failure));

    int status;
    bool succeeded = waitpid(child, &status, 0) == child && status == 0;
    if (ok && !succeeded) {
        bytes_free(image);
        return FAIL(error, "xdms cannot unpack it: it is damaged or needs a password");
    }
    return ok;
}

bool dms_unpack(Bytes packed, Bytes *image, Error *error)
{
    FILE *input = tmpfile();
    bool ok = input && fwrite(packed.data, 1, packed.size, input) == packed.size &&
                      fflush(input) == 0 && lseek(fileno(input), 0, SEEK_SET) == 0
                  ? run_xdms(fileno(input), image, error)
                  : FAIL(error, "cannot make a temporary file for xdms: %s", strerror(errno));
    if (input)
        fclose(input);
    return ok;
}
