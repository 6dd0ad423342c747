// Breakpoints and watchpoints of every kind. Each is a range of numbers, and whoever observes the
// machine offers the list a Trigger for each thing that happens.
#ifndef OCS_DEBUG_BREAKPOINTS_H
#define OCS_DEBUG_BREAKPOINTS_H

#include "debug/control/expression.h"
#include "debug/inspect/peek.h"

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
    BREAK_LOG = 1 << 9,         // just 0
    BREAK_WATCH = BREAK_READ | BREAK_WRITE,
    BREAK_ARRIVAL = BREAK_PC | BREAK_COPPER_PC, // for a line, which may be either's
} BreakKind;

enum { FIRST_FAULT = 2, FAULT_COUNT = 10, INTERRUPT_LEVELS = 7, MOST_AWAITED_HITS = 1000000 };

// Each face numbers, lists and deletes only its own.
typedef enum { SET_BY_CONSOLE, SET_BY_GDB, SET_BY_EDITOR, BREAK_OWNERS } BreakOwner;

typedef struct {
    BreakOwner owner;
    unsigned kinds; // one, BREAK_WATCH or BREAK_ARRIVAL
    uint32_t first, count;
    uint32_t channels; // for a watch: whose accesses count, as bits by SlotOwner. 0 is anyone's
    unsigned tag;      // lets its maker find it again

    // Each of these may be NULL or 0.
    const char *place;     // in place of the range: a name or FILE:LINE, followed as parts load
    const char *text;      // for BREAK_LOG: what a line must hold
    const char *condition; // an expression. The editor's numbers are decimal, as in a source
    const char *message;   // to print instead of stopping, with each {EXPR} replaced by its value
    uint32_t from_hit;     // the hits before this one are passed over

    // The list fills these in.
    unsigned number;
    AddressList addresses; // of the place. With none, the breakpoint is pending
    struct {
        Moment *items;
        size_t count;
    } hits; // up to `from_hit`, so that going back can undo them
} Breakpoint;

// All zero is an empty list.
typedef struct {
    Breakpoint *items;
    size_t count;
    unsigned kinds; // of all its items
    bool has_places;
    uint32_t generation; // of the symbols, when the places were last found
    unsigned changes;    // goes up when one comes, goes or moves
    unsigned last_numbers[BREAK_OWNERS];
} Breakpoints;

typedef struct {
    BreakKind kind;
    uint32_t first, count;
    unsigned channel; // a SlotOwner
    uint16_t value;   // that was read or written
    const char *text; // for BREAK_LOG: the line so far
} Trigger;

static inline Trigger trigger_at(BreakKind kind, uint32_t first, unsigned channel)
{
    return (Trigger){.kind = kind, .first = first, .count = 1, .channel = channel};
}

// Copies the strings. NULL if the breakpoint makes no sense. The result holds until the list
// changes.
const Breakpoint *breakpoints_add(Breakpoints *list, Breakpoint breakpoint, Scope scope,
                                  Error *error);
const Breakpoint *breakpoints_find(const Breakpoints *list, BreakOwner owner, unsigned number);
void breakpoints_remove(Breakpoints *list, const Breakpoint *breakpoint);
void breakpoints_clear(Breakpoints *list, BreakOwner owner);
void breakpoints_free(Breakpoints *list);

// Finds the places again, if symbols have come, gone or moved.
void breakpoints_follow(Breakpoints *list, Scope scope);
void breakpoints_forget_hits_after(Breakpoints *list, Moment moment);

// Whether it covers the trigger, and its condition holds or cannot be evaluated.
bool breakpoint_is_hit(const Breakpoint *breakpoint, const Trigger *trigger, Scope scope);

// Whether a hit at that moment is late enough to count. Only a new one adds to the tally.
bool breakpoint_tally(Breakpoint *breakpoint, Moment moment, bool is_new);

// Its message with the values in, as a line. The caller frees it.
char *breakpoint_message(const Breakpoint *breakpoint, Scope scope);

// "Breakpoint 2: the CPU at $C01234 draw if d0 == 3"
Error breakpoint_describe(const Breakpoint *breakpoint, const Symbols *symbols);

// "Breakpoint 2", "GDB's watch 1"
AddressText breakpoint_title(BreakOwner owner, unsigned kinds, unsigned number);

// "pc", "write", "blit-start"
const char *break_kind_name(unsigned kinds);

// "address error", "level 3 interrupt"
AddressText exception_name(unsigned vector);

#endif
