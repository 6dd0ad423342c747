// Reads whole files, up to a limit that keeps a wrong argument from filling the host's memory.
#ifndef OCS_HOST_FILE_H
#define OCS_HOST_FILE_H

#include "util/memory.h"

enum { FILE_SIZE_LIMIT = 64 << 20 };
#define FILE_SIZE_LIMIT_TEXT "the limit of 64 MB"

typedef struct {
    const char **items;
    size_t count;
} PathList;

// A path of "-" is standard input. Pipes and devices are read to their end.
bool file_read(const char *path, Bytes *bytes, Error *error);
bool file_read_descriptor(int descriptor, const char *name, Bytes *bytes, Error *error);

// Whether both paths lead to one regular file, or would create the same one.
bool file_is_same(const char *path, const char *other);

// A number that changes when the file is written or replaced; 0 if it is not there.
uint64_t file_stamp(const char *path);

bool path_is_folder(const char *path);

// Makes the folder that `path` lies in, and those above it.
bool path_make_folders(const char *path, Error *error);

// What follows the last slash.
const char *path_name(const char *path);

// What comes before it, or ".". The caller frees it.
char *path_folder(const char *path);

// The file that a line of the file `from` names: relative to that, and with either kind of slash.
// One of the same name in `folder`, which may be NULL, comes first. The caller frees the result.
char *path_find(const char *written, const char *from, const char *folder);

#endif
