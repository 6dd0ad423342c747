// The one guard under every write. It knows each file that this process has read and each output
// that is open, under any of their names, and output.c asks it before it opens a file and again
// before it replaces one. Any thread may call it.
#ifndef OCS_OS_GUARD_H
#define OCS_OS_GUARD_H

#include "util/error.h"

// Keeps outputs off a file. file_read does this itself: call it for what is read by other means,
// or so late that an output could come first. A file that this process made is its own to replace.
// "-" is standard input, and NULL is ignored.
void guard_protect(const char *path);

// Protects a kind of file whether it is read or not, such as goldens. The rule sees the real path
// of a file that exists, and returns what it is, as in "a golden", or NULL.
typedef const char *GuardRule(const char *path);
void guard_set_rule(GuardRule *rule);

// Starts afresh, for tests.
void guard_forget(void);

// ---- For output.c. `target` is a real path, or "-"; `name` is what the user called it.

typedef enum {
    WRITE_PLAIN,
    WRITE_UPDATE, // may replace a protected file, if that has not changed since it was read
    WRITE_NEW,    // replaces nothing
} WriteMode;

bool guard_allows(const char *target, const char *name, WriteMode mode, Error *error);

// An output holds its target from opening to the end, and no other may have it meanwhile.
bool guard_hold(const char *target, const char *name, Error *error);
void guard_release(const char *target);
void guard_note_written(const char *target, WriteMode mode);

#endif
