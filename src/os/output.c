#include "os/output.h"

#include "os/file.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A whole field fits, so the reader and the machine work at the same time.
enum { PIPE_SIZE = 1 << 20 };

static bool fail(Output *output, Error *error)
{
    error_set(error, "cannot write %s: %s", output->name, strerror(errno));
    output_abandon(output);
    return false;
}

bool output_is_stdout(const char *path)
{
    struct stat named, standard;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
            !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev &&
            named.st_ino == standard.st_ino);
}

// The temporary file lies beside the target, since rename works only within a file system. A
// symbolic link stays, and the file behind it is replaced.
static int open_temporary(Output *output, const char *path)
{
    static atomic_uint serial;
    char *resolved = realpath(path, NULL);
    output->target = resolved ? resolved : string_copy(path);
    char *folder = path_folder(output->target);
    int descriptor;
    do {
        free(output->temporary);
        output->temporary = string_format("%s/.ocsemu-%d-%u", folder, (int)getpid(), serial++);
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    free(folder);
    return descriptor;
}

static int open_path(Output *output, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? open_temporary(output, path) : -1;
    if (!S_ISREG(status.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    int descriptor = access(path, W_OK) == 0 ? open_temporary(output, path) : -1;
    if (descriptor >= 0)
        fchmod(descriptor, status.st_mode & 0777);
    return descriptor;
}

bool output_open(Output *output, const char *path, Error *error)
{
    bool standard = output_is_stdout(path);
    *output = (Output){.name = standard ? "standard output" : path};
    output->descriptor =
        standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open_path(output, path);
    if (output->descriptor < 0)
        return fail(output, error);
#ifdef F_SETPIPE_SZ
    fcntl(output->descriptor, F_SETPIPE_SZ, PIPE_SIZE);
#endif
    return true;
}

bool output_write(Output *output, const void *data, size_t size, Error *error)
{
    for (size_t done = 0; done < size;) {
        if (done > 0 && !output->temporary && signals_interrupted()) {
            errno = EINTR;
            return fail(output, error);
        }
        ssize_t count = write(output->descriptor, (const uint8_t *)data + done, size - done);
        if (count < 0)
            return fail(output, error);
        done += count;
    }
    return true;
}

bool output_rewind(Output *output)
{
    return output->temporary && lseek(output->descriptor, 0, SEEK_SET) == 0;
}

bool output_commit(Output *output, Error *error)
{
    if (!output->name)
        return true;
    int closed = close(output->descriptor);
    output->descriptor = -1;
    if (closed != 0 || (output->temporary && rename(output->temporary, output->target) != 0))
        return fail(output, error);
    free(output->temporary);
    free(output->target);
    *output = (Output){0};
    return true;
}

void output_abandon(Output *output)
{
    if (output->name && output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    *output = (Output){0};
}

bool output_save(const char *path, const void *data, size_t size, Error *error)
{
    Output output;
    return output_open(&output, path, error) && output_write(&output, data, size, error) &&
           output_commit(&output, error);
}
