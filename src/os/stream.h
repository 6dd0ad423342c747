// What ISO C's streams cannot do.
#ifndef OCS_OS_STREAM_H
#define OCS_OS_STREAM_H

#include "os/output.h"

#include <stdio.h>

bool stream_is_terminal(FILE *stream);

// Collects what is printed to a FILE. It must stay where it is while it is open.
typedef struct {
    FILE *file;
    char *text;
    size_t length;
    Output scratch; // on Windows, which has no streams in memory
} MemoryStream;

FILE *memory_stream_open(MemoryStream *stream);

// The bytes are followed by a zero that is not counted.
Bytes memory_stream_close(MemoryStream *stream);

#endif
