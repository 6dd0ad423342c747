// Hands a debugger to whoever is to drive it: a script, the user, GDB, or the last two at once.
#ifndef OCS_DEBUG_SESSION_H
#define OCS_DEBUG_SESSION_H

#include "front/loop.h"

typedef struct {
    bool wanted;
    unsigned number; // 0 for any that is free
} GdbPort;

// All zero is the console.
typedef struct {
    const char *script; // runs first, if there is a port too
    GdbPort gdb;
    bool check; // begin with a breakpoint on any finding
    bool json;
    Suppressions suppressions;
} DebugSettings;

// For debugger_attach: it prints to standard output.
TextSink debug_session_sink(const DebugSettings *settings);

// Adds its faces to the loop, which may have the window's, and returns when they have finished.
bool debug_session_run(Loop *loop, const DebugSettings *settings, Error *error);

#endif
