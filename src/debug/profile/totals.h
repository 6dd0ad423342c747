// The call tree's sums, by routine, source line or address.
#ifndef OCS_DEBUG_PROFILE_TOTALS_H
#define OCS_DEBUG_PROFILE_TOTALS_H

#include "debug/profile/call_tree.h"

typedef enum {
    BY_ROUTINE,
    BY_LINE,            // code that has no line is left out
    BY_LINE_IN_ROUTINE, // the same, but a macro has a total for each routine that uses it
    BY_ADDRESS,
} Grouping;

typedef struct {
    const Routine *routine; // of the first instruction
    const char *source;     // or NULL
    uint32_t line, address;
    uint32_t last_address; // of a run of instructions
    uint64_t count;        // a routine's calls, or the runs of the most frequent instruction
    Cost own;
    uint64_t inclusive; // cost_busy() of it and all that it called, but not of interrupts
    BlitCost blits;
    uint16_t opcode; // by address
    bool is_code;    // or else a copper's instruction that starts blits, or only a root
} Total;

// The caller frees the items, which refer to the tree.
typedef TABLE_OF(Total) Totals;

// In order of source and line, or else of address.
Totals profile_totals(const CallTree *tree, Grouping grouping);

// Joins the addresses that have no source line into runs of instructions that ran equally often,
// and leaves out the rest.
void totals_join_unknown_code(Totals *by_address);

// Each puts the costliest first.
void totals_sort_by_cpu(Totals *totals);
void totals_sort_by_blits(Totals *totals);

// What is spent with the same routines on the stack.
typedef struct {
    uint32_t site; // one of them, for call_tree_stack()
    uint64_t calls;
    Cost own;
    uint64_t blitter; // clocks of the blits that it started
} StackTotal;

typedef TABLE_OF(StackTotal) StackTotals;

// The caller frees the items.
StackTotals profile_stacks(const CallTree *tree);

#endif
