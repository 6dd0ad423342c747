#include "os/output.h"

#include "os/descriptor.h"
#include "os/signals.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A whole field fits, so the reader and the machine work at the same time.
enum { PIPE_SIZE = 1 << 20 };
enum { RENAME_TRIES = 20, RENAME_PAUSE_MILLISECONDS = 50 };

static bool give_up(Output *output)
{
    output_abandon(output);
    return false;
}

static bool fail(Output *output, const char *cause, Error *error)
{
    error_set(error, "cannot write %s: %s", output->name, cause);
    return give_up(output);
}

bool output_is_stdout(const char *path)
{
    if (strcmp(path, "-") == 0)
        return true;
    FileInfo named = file_info(path);
    return named.kind != ENTRY_DEVICE && file_info_is_same(named, descriptor_info(STDOUT_FILENO));
}

// ---- Opening

// Takes over the target.
static bool claim(Output *output, char *target, Error *error)
{
    if (guard_allows(target, output->name, output->mode, error) &&
        guard_hold(target, output->name, error)) {
        output->target = target;
        return true;
    }
    free(target);
    return give_up(output);
}

static bool take_descriptor(Output *output, int descriptor, Error *error)
{
    output->descriptor = descriptor;
#ifdef F_SETPIPE_SZ
    if (!output->temporary)
        fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
#endif
    return descriptor >= 0 || fail(output, failure_text(descriptor).text, error);
}

// It lies beside the target, since rename works only within a file system.
static int open_temporary(Output *output)
{
    static atomic_uint serial;
    char *folder = path_folder(output->target);
    int descriptor = UV_EEXIST;
    while (descriptor == UV_EEXIST) {
        char *path = string_format("%s/.ocsemu-%d-%u", folder, (int)uv_os_getpid(), serial++);
        descriptor = descriptor_open(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
        if (descriptor >= 0)
            output->temporary = path;
        else
            free(path);
    }
    free(folder);
    return descriptor;
}

// A symbolic link stays, and the file behind it is replaced.
static bool open_file(Output *output, FileInfo info, Error *error)
{
    uv_fs_t request;
    bool exists = info.kind == ENTRY_FILE;
    char *target = exists || info.failure == UV_ENOENT ? path_real(output->name) : NULL;
    if (!target)
        return fail(output, failure_text(exists ? UV_ENOENT : info.failure).text, error);
    if (!claim(output, target, error))
        return false;
    int denied = exists ? request_done(&request, uv_fs_access(NULL, &request,
                                                              native_path(target).text, W_OK, NULL))
                        : 0;
    if (!take_descriptor(output, denied ? denied : open_temporary(output), error))
        return false;
    if (exists)
        request_done(&request,
                     uv_fs_fchmod(NULL, &request, output->descriptor, (int)info.permissions, NULL));
    return true;
}

bool output_open_as(Output *output, const char *path, WriteMode mode, Error *error)
{
    bool standard = output_is_stdout(path);
    *output = (Output){string_copy(standard ? "standard output" : path), -1, .mode = mode};
    if (standard)
        return claim(output, string_copy("-"), error) &&
               take_descriptor(output, dup(STDOUT_FILENO), error);
    FileInfo info = file_info(path);
    if (info.kind == ENTRY_MISSING || info.kind == ENTRY_FILE)
        return open_file(output, info, error);
    char *pipe = info.kind == ENTRY_PIPE ? path_real(path) : NULL;
    return (!pipe || claim(output, pipe, error)) &&
           take_descriptor(output, descriptor_open(path, UV_FS_O_WRONLY), error);
}

bool output_open(Output *output, const char *path, Error *error)
{
    return output_open_as(output, path, WRITE_PLAIN, error);
}

bool output_open_scratch(Output *output, Error *error)
{
    char *folder = path_of_temporaries();
    *output = (Output){.name = string_format("a temporary file in %s", folder)};
    char *pattern = path_join(folder, "ocsemu-XXXXXX");
    uv_fs_t request;
    int descriptor = uv_fs_mkstemp(NULL, &request, pattern, NULL);
    output->temporary = descriptor >= 0 ? string_copy(request.path) : NULL;
    free(pattern);
    free(folder);
    return take_descriptor(output, request_done(&request, descriptor), error);
}

// ---- Writing

bool output_write(Output *output, const void *data, size_t size, Error *error)
{
    if (output->target && strcmp(output->target, "-") == 0)
        fflush(stdout);
    for (size_t done = 0; done < size;) {
        if (done > 0 && !output->temporary && signals_interrupted())
            return fail(output, strerror(EINTR), error);
        ssize_t count = write(output->descriptor, (const uint8_t *)data + done, size - done);
        if (count < 0)
            return fail(output, strerror(errno), error);
        done += count;
    }
    return true;
}

bool output_rewind(Output *output)
{
    return output->temporary && lseek(output->descriptor, 0, SEEK_SET) == 0;
}

// ---- Ending

bool output_close(Output *output, Error *error)
{
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return !output->name || descriptor < 0 || close(descriptor) == 0 ||
           fail(output, strerror(errno), error);
}

static int remove_file(const char *path)
{
    uv_fs_t request;
    return request_done(&request, uv_fs_unlink(NULL, &request, native_path(path).text, NULL));
}

// Windows replaces no file that another program has open, as a virus scanner does for a moment.
static int take_place(const Output *output)
{
    for (int tries = 1;; tries++) {
        uv_fs_t request;
        int failure =
            request_done(&request, uv_fs_rename(NULL, &request, native_path(output->temporary).text,
                                                native_path(output->target).text, NULL));
        if (tries == RENAME_TRIES || (failure != UV_EPERM && failure != UV_EBUSY))
            return failure;
        uv_sleep(RENAME_PAUSE_MILLISECONDS);
    }
}

// The target may have become an input since the output was opened.
bool output_commit(Output *output, Error *error)
{
    if (!output_close(output, error))
        return false;
    if (output->temporary) {
        if (!guard_allows(output->target, output->name, output->mode, error))
            return give_up(output);
        int failure = take_place(output);
        if (failure)
            return fail(output, failure_text(failure).text, error);
        guard_note_written(output->target, output->mode);
        free(output->temporary);
        output->temporary = NULL;
    }
    output_abandon(output);
    return true;
}

void output_abandon(Output *output)
{
    if (output->name && output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        remove_file(output->temporary);
    if (output->target)
        guard_release(output->target);
    free(output->name);
    free(output->temporary);
    free(output->target);
    *output = (Output){0};
}

bool output_save_as(const char *path, WriteMode mode, const void *data, size_t size, Error *error)
{
    Output output;
    return output_open_as(&output, path, mode, error) && output_write(&output, data, size, error) &&
           output_commit(&output, error);
}

bool output_save(const char *path, const void *data, size_t size, Error *error)
{
    return output_save_as(path, WRITE_PLAIN, data, size, error);
}

bool output_remove(const char *path, WriteMode mode, Error *error)
{
    char *target = file_info(path).kind == ENTRY_FILE ? path_real(path) : NULL;
    if (!target)
        return true;
    Output output = {string_copy(path), -1, .mode = mode};
    if (!claim(&output, target, error))
        return false;
    int failure = remove_file(path);
    output_abandon(&output);
    return !failure || FAIL(error, "cannot remove %s: %s", path, failure_text(failure).text);
}
