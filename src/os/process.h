// Runs another program, found on the PATH. No shell is involved, so arguments are never expanded.
#ifndef OCS_OS_PROCESS_H
#define OCS_OS_PROCESS_H

#include "os/output.h"

typedef struct Process Process;

// The arguments begin with the program's name and end with a NULL. What it prints goes to
// `destination` or, if that is NULL, is kept for process_finish. Returns NULL if it cannot start.
// One thread at a time may use the process.
Process *process_start(const char *const *arguments, const Output *destination, Error *error);

// Gives it input. If it takes no more, process_finish says why.
bool process_write(Process *process, const void *data, size_t size);

// Ends its input, waits for it and frees it. It has failed unless it exits with 0 and without a
// complaint; the error is then the first line of that. `printed` may be NULL.
bool process_finish(Process *process, Bytes *printed, Error *error);

// Kills and frees it. NULL is allowed.
void process_abandon(Process *process);

// Has the user's browser, or whatever else is theirs for the kind, open a file. Does not wait.
bool process_open_document(const char *path, Error *error);

#endif
