// Hands a debugger to whoever is to drive it: a script, GDB or the user.
#ifndef OCS_DEBUG_SESSION_H
#define OCS_DEBUG_SESSION_H

#include "debug/control/debugger.h"

typedef struct {
    bool wanted;
    unsigned number; // 0 for any that is free
} GdbPort;

// All zero is the console.
typedef struct {
    const char *script; // runs first, if there is a port too
    GdbPort gdb;
    bool check; // begin with a breakpoint on any finding
    Suppressions suppressions;
} DebugSettings;

// Returns when they have finished. `quitting` then says whether the user asked to quit.
bool debug_session_run(Debugger *debugger, const DebugSettings *settings, Error *error);

#endif
