// Notices when a program's files or its ROMs have been rebuilt.
#ifndef OCS_HOST_WATCH_H
#define OCS_HOST_WATCH_H

#include "os/file.h"
#include "session/machine_options.h"

// All zero watches nothing.
typedef struct {
    StringList paths; // the program's, then the ROMs
    size_t program_paths;
    uint64_t loaded_stamp, seen_stamp;
    double next_look_at;
} Watch;

// Replaces what is watched. The paths are copied.
void watch_set(Watch *watch, PathList paths, const MachineOptions *options);
void watch_free(Watch *watch);

PathList watch_program_paths(const Watch *watch);

// True once for each change, when all the files are there and have been left alone for a moment:
// a linker takes time to write. `now` is in seconds.
bool watch_changed(Watch *watch, double now);

#endif
