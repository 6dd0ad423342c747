// Writes a file so that a failure loses nothing. A regular file is written under another name and
// takes its place at output_commit. Devices, pipes and "-", standard output, are written in place.
// Nothing is buffered or copied. Every write and removal goes through here, and so past the guard.
#ifndef OCS_OS_OUTPUT_H
#define OCS_OS_OUTPUT_H

#include "os/guard.h"
#include "util/memory.h"

// All zero is an output that is not open, which may still be committed or abandoned.
typedef struct {
    char *name; // for messages
    int descriptor;
    WriteMode mode;
    char *temporary; // NULL when written in place
    char *target;    // as the guard knows it, or NULL
} Output;

bool output_open(Output *output, const char *path, Error *error);
bool output_open_as(Output *output, const char *path, WriteMode mode, Error *error);

// A private file in the system's folder for such, named by `temporary`. Abandon it when done.
bool output_open_scratch(Output *output, Error *error);

// A failure abandons the output.
bool output_write(Output *output, const void *data, size_t size, Error *error);

// Lets the next writes go over the start. False, and no error, for what is written in place.
bool output_rewind(Output *output);

// Ends the writing, for a commit much later: a process may have only so many files open.
bool output_close(Output *output, Error *error);

bool output_commit(Output *output, Error *error);
void output_abandon(Output *output);

// These open, write and commit.
bool output_save(const char *path, const void *data, size_t size, Error *error);
bool output_save_as(const char *path, WriteMode mode, const void *data, size_t size, Error *error);

// Removes a file if an output could replace it. One that is not there is no error.
bool output_remove(const char *path, WriteMode mode, Error *error);

// Whether the path is "-", or another name for the file or pipe that is standard output.
bool output_is_stdout(const char *path);

#endif
