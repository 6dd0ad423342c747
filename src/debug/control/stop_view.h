// The last stop and a breakpoint as views, with their words.
#ifndef OCS_DEBUG_STOP_VIEW_H
#define OCS_DEBUG_STOP_VIEW_H

#include "debug/control/source_view.h"
#include "debug/inspect/cpu.h"
#include "debug/inspect/json.h"

typedef enum { CPU_BEFORE_INSTRUCTION, CPU_INSIDE_INSTRUCTION, CPU_STOPPED, CPU_HALTED } CpuDoing;

typedef struct {
    const char *owner, *kind; // "console" and "write"
    unsigned number;
    uint32_t first; // what a breakpoint of that kind ranges over
    Author by;
    bool is_access;
    const char *channel;
    uint32_t size, value;
} HitView;

typedef struct {
    const char *kind, *unit;
    char text[sizeof(Error)];
    BeamPlace beam;
    CpuDoing doing;
    const char *cpu; // that in words
    InstructionView instruction;
    NamedAddress copper_pc;
    SourceLine source; // of the CPU or the copper, whichever is the unit
    bool broke, exited;
    HitView hit;
    int32_t return_code;
} StopView;

// It holds while the list of breakpoints stays as it is.
typedef struct {
    const char *owner, *kind;
    unsigned number;
    char text[sizeof(Error)];
    const char *place, *condition, *message; // or NULL
    uint32_t from_hit;
    bool has_range;
    uint32_t first, count;
    const uint32_t *addresses; // of the place
    size_t address_count;
} BreakpointView;

StopView view_stop(const Debugger *debugger);
BreakpointView view_breakpoint(const Debugger *debugger, const Breakpoint *breakpoint);
Serialiser stop_json, breakpoint_json;

#endif
