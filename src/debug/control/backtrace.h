// The call stack as a view, with the calls that a compiler has inlined.
#ifndef OCS_DEBUG_BACKTRACE_H
#define OCS_DEBUG_BACKTRACE_H

#include "debug/inspect/json.h"
#include "debug/inspect/place.h"

typedef struct {
    NamedAddress at;     // the instruction that is next, or the call that is under way
    char entered_by[32]; // "call", "inlining", "level 3 interrupt", "TRAP #0"; empty if unknown
    bool has_routine;
    uint32_t routine; // where it was entered
    FrameState state; // for a Scope, in which to read its variables
    char text[400];   // "$C01234 draw+$12 (roto.c:40), inlined"
} BacktraceFrame;

typedef struct {
    BacktraceFrame *items; // the innermost is first
    size_t count;
} Backtrace;

// Without the ROM's frames around the program.
Backtrace view_backtrace(const Debugger *debugger);
// `level` is as for symbols_locate_frame.
NamedAddress view_frame_address(const Debugger *debugger, uint32_t pc, unsigned level);
Serialiser backtrace_json;

#endif
