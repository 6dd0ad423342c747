// Writes a file so that a failure loses nothing. A regular file is written under another name and
// takes its place at output_commit. Devices, pipes and "-", standard output, are written in place.
// Nothing is buffered or copied.
#ifndef OCS_HOST_OUTPUT_H
#define OCS_HOST_OUTPUT_H

#include "util/memory.h"

// All zero is an output that is not open, which may still be committed or abandoned.
typedef struct {
    const char *name; // for messages
    int descriptor;
    char *temporary, *target; // NULL when written in place
} Output;

// The path must outlive the output.
bool output_open(Output *output, const char *path, Error *error);
bool output_write(Output *output, const void *data, size_t size, Error *error);

// Lets the next writes go over the start. False, and no error, for what is written in place.
bool output_rewind(Output *output);

bool output_commit(Output *output, Error *error);
void output_abandon(Output *output);

// Opens, writes and commits.
bool output_save(const char *path, const void *data, size_t size, Error *error);

// Whether the path is "-", or another name for the file or pipe that is standard output.
bool output_is_stdout(const char *path);

#endif
