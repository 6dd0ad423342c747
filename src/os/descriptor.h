// Open files, for os/ alone. libuv would repeat an open or a write that a signal interrupts, and so
// keep Ctrl-C from ending the wait for a pipe.
#ifndef OCS_OS_DESCRIPTOR_H
#define OCS_OS_DESCRIPTOR_H

#include "os/file.h"

#include <uv.h>

// A path as libuv must be given it, for the length of a statement. Windows takes one of over 260
// characters only in a special form.
#ifdef _WIN32
typedef struct {
    char text[8192];
} NativePath;
NativePath native_path(const char *path);
NativePath full_path(const char *path); // absolute, and empty if it is too long
#else
typedef struct {
    const char *text;
} NativePath;
static inline NativePath native_path(const char *path)
{
    return (NativePath){path};
}
#endif

bool path_has_hidden_attribute(const char *path);

// Takes UV_FS_O_ flags. Returns the descriptor, or one of libuv's errors, which are negative.
int descriptor_open(const char *path, int flags);

FileInfo descriptor_info(int descriptor);

// Frees what a finished request of libuv's holds, and passes on its result.
int request_done(uv_fs_t *request, int result);

#endif
