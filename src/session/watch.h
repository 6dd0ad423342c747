// Notices when what an emulation has read has been rebuilt.
#ifndef OCS_SESSION_WATCH_H
#define OCS_SESSION_WATCH_H

#include "session/emulation.h"

typedef struct {
    char *path;
    uint64_t loaded_stamp, seen_stamp;
    bool is_needed; // so that no build is whole while it is missing
} WatchedFile;

// All zero watches nothing.
typedef struct {
    WatchedFile *items;
    size_t count;
    size_t guests_files; // the last of the items, which the program has read for itself
    double next_look_at;
} Watch;

// Whether --watch makes sense with the other arguments.
bool watch_check(PathList paths, const MachineOptions *options, Error *error);

// The program's files, its ROMs and its symbols.
void watch_add_program(Watch *watch, PathList paths, const Emulation *emulation);

// For a new start of the program, which reads its own files again.
void watch_forget_guests_files(Watch *watch);
void watch_free(Watch *watch);

// True once for each change, when all the files are there and have been left alone for a moment:
// a linker takes time to write. `now` is in seconds.
bool watch_changed(Watch *watch, const Emulation *emulation, double now);

#endif
