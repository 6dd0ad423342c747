// Why a run has ended.
#ifndef OCS_DEBUG_STOP_H
#define OCS_DEBUG_STOP_H

#include "debug/control/breakpoints.h"
#include "debug/history/last_writers.h"

// A step that the machine may never make is given up after this many frames.
enum { STEP_PATIENCE = 500 };

typedef enum {
    STOP_NONE,
    STOP_GOAL,
    STOP_BREAK,
    STOP_CALLED, // the program has called the debugger
    STOP_EXITED,
    STOP_CRASHED, // or cannot go on for another reason
    STOP_INTERRUPTED,
    STOP_GAVE_UP,
    STOP_HISTORY_BEGINS,
} StopKind;

// The three things that run programs, and can be stepped.
typedef enum { UNIT_CPU, UNIT_COPPER, UNIT_BLITTER } Unit;

typedef struct {
    StopKind kind;
    Unit unit; // that was being stepped, or that caused the break

    // A step over lines that ends where inlined calls begin has not entered them yet.
    unsigned unentered;

    // For STOP_BREAK.
    BreakOwner owner;               // of the first breakpoint that was hit
    unsigned numbers[BREAK_OWNERS]; // the first of each owner's that was hit, or 0
    Trigger trigger;                // without its text
    Writer by;                      // the instruction that did it, or that started the blit

    int32_t return_code; // for STOP_EXITED
    Error detail; // the machine's status, a finding's story, a logged line, or what did not come
} Stop;

// A sentence that is safe to print. It is empty at a goal.
Error stop_describe(const Stop *stop, const Symbols *symbols);

const char *stop_kind_name(StopKind kind); // "gave-up"
const char *unit_name(Unit unit);          // "copper"

#endif
