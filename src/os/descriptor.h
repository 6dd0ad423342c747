// Open files, for os/ alone. libuv would repeat an open or a write that a signal interrupts, and so
// keep Ctrl-C from ending the wait for a pipe.
#ifndef OCS_OS_DESCRIPTOR_H
#define OCS_OS_DESCRIPTOR_H

#include "os/file.h"

#include <uv.h>

// Takes UV_FS_O_ flags. Returns the descriptor, or one of libuv's errors, which are negative.
int descriptor_open(const char *path, int flags);

FileInfo descriptor_info(int descriptor);

// Frees what a finished request of libuv's holds, and passes on its result.
int request_done(uv_fs_t *request, int result);

#endif
