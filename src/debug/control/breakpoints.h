// Breakpoints and watchpoints of every kind. Each is a range of numbers, and whoever observes the
// machine offers the list a Trigger for each thing that happens.
#ifndef OCS_DEBUG_BREAKPOINTS_H
#define OCS_DEBUG_BREAKPOINTS_H

#include "debug/control/expression.h"

// The comments say what the range holds.
typedef enum {
    BREAK_PC = 1 << 0,          // addresses
    BREAK_EXCEPTION = 1 << 1,   // vectors
    BREAK_READ = 1 << 2,        // addresses
    BREAK_WRITE = 1 << 3,       // addresses
    BREAK_COPPER_PC = 1 << 4,   // addresses
    BREAK_COPPER_MOVE = 1 << 5, // register offsets
    BREAK_BLIT_START = 1 << 6,  // just 0
    BREAK_BLIT_END = 1 << 7,    // just 0
    BREAK_FINDING = 1 << 8,     // HazardKinds
    BREAK_WATCH = BREAK_READ | BREAK_WRITE,
} BreakKind;

typedef struct {
    unsigned number; // the list gives it
    unsigned kinds;  // one, or both of BREAK_WATCH
    uint32_t first, count;
    uint32_t owners; // for a watch: whose accesses count, as bits by SlotOwner
    char *condition; // or NULL
    unsigned tag;    // lets its maker find it again
} Breakpoint;

// All zero is an empty list.
typedef struct {
    Breakpoint *items;
    size_t count;
    unsigned kinds; // of all its items
    unsigned last_number;
} Breakpoints;

typedef struct {
    BreakKind kind;
    uint32_t first, count;
    unsigned owner;
} Trigger;

// Copies the condition.
const Breakpoint *breakpoints_add(Breakpoints *list, Breakpoint breakpoint);
void breakpoints_remove(Breakpoints *list, size_t index);
void breakpoints_clear(Breakpoints *list);

// The first that covers the trigger and whose condition holds, or cannot be evaluated. Or NULL.
const Breakpoint *breakpoints_match(const Breakpoints *list, Trigger trigger, Scope scope);

// "address error", "level 3 interrupt"
AddressText exception_name(unsigned vector);

#endif
