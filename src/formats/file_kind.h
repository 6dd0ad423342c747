// Tells what a file is from its content. Names are never looked at.
#ifndef OCS_HOST_FILE_KIND_H
#define OCS_HOST_FILE_KIND_H

#include "util/memory.h"

typedef enum {
    FILE_OTHER,
    FILE_SYSTEM_DISK, // starts with a boot block, or is an extended ADF
    FILE_DATA_DISK,   // has only the size of a disk, like a trackmo's second
    FILE_EXECUTABLE,
    FILE_ARCHIVE, // zip, LhA or tar
    FILE_GZIP,
    FILE_DMS,
} FileKind;

FileKind file_kind(Bytes bytes);

// Why a FILE_OTHER cannot be run, as precisely as its content allows.
const char *file_kind_complaint(Bytes bytes);

#endif
