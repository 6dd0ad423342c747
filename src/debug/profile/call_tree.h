// Where time is booked. A site is an instruction together with the calls that led to it, so every
// other total is a sum of sites. Things refer to each other by their indexes.
#ifndef OCS_DEBUG_PROFILE_CALL_TREE_H
#define OCS_DEBUG_PROFILE_CALL_TREE_H

#include "debug/profile/cost.h"
#include "debug/symbols/symbols.h"

// The first nodes are the roots. Each has a routine and a site of the same index, and the site
// takes what belongs to no instruction, such as the cycles that enter an interrupt.
enum {
    ROOT_MAIN, // then the interrupts, by level
    ROOT_COPPER = 8,
    ROOT_COUNT,
    MOST_STACK_ROUTINES = 256,
};

// What lies after a label or, where there is none, what a call has led to.
typedef struct {
    const char *symbol; // or NULL
    const char *source; // or NULL
    const char *file;   // the symbol file's path, or NULL
    uint32_t line, address;
    bool is_in_rom;
    char label[32]; // in place of a symbol: "sub_C01234", "level 3 interrupt"
} Routine;

// A call, with all the calls before it. Recursion leads back to the same node.
typedef struct {
    uint32_t caller; // a site
    uint32_t entry, routine;
    uint8_t root, depth;
    uint64_t calls;
    uint32_t site_count, lowest, highest; // of its code
    uint32_t generation;                  // of the symbols, when they last agreed with it
    uint32_t same_as;                     // a node that stands for it, or 0
} CallNode;

typedef enum {
    WAIT_NONE,
    WAIT_BLITTER,       // it polls BBUSY
    WAIT_EVENT,         // or anything else
    WAIT_BLITTER_EVENT, // which came with the end of a blit, the last time
} WaitKind;

typedef struct {
    uint32_t pc, node, routine;
    uint32_t next[2];    // short cuts: the sites that last followed it in line, and by a jump
    uint32_t generation; // of the symbols, when they last agreed with it
    uint16_t opcode;
    uint8_t wait; // a WaitKind
    bool is_in_rom : 1;
    bool is_beat : 1; // a routine that waits for the frame returns here
    uint64_t count;
    Cost cost;
    uint32_t blits; // index plus 1, or 0
    uint32_t line;
    const char *source; // or NULL
} Site;

typedef struct {
    const Symbols *symbols;
    const ocs_machine *machine;
    TABLE_OF(Routine) routines;
    TABLE_OF(CallNode) nodes;
    TABLE_OF(Site) sites;
    TABLE_OF(BlitCost) blits;
    TABLE_OF(uint32_t) unrolled; // the nodes with very much code and no name
    HashIndex routine_index, node_index, site_index;
    bool overflowed; // there were too many sites, and later ones have lost their callers or more
} CallTree;

void call_tree_init(CallTree *tree, const ocs_machine *machine, const Symbols *symbols);
void call_tree_free(CallTree *tree);

// These find what there is or else add it, which moves the tables.
uint32_t call_tree_site(CallTree *tree, uint32_t node, uint32_t pc);
uint32_t call_tree_node(CallTree *tree, uint32_t caller, uint32_t entry);
BlitCost *call_tree_blits(CallTree *tree, uint32_t site);

static inline const char *routine_name(const Routine *routine)
{
    return routine->symbol ? routine->symbol : routine->label;
}

static inline unsigned site_root(const CallTree *tree, uint32_t site)
{
    return tree->nodes.items[tree->sites.items[site].node].root;
}

static inline bool site_is_instruction(const CallTree *tree, uint32_t site)
{
    return site >= ROOT_COUNT && site_root(tree, site) != ROOT_COPPER;
}

// The root comes first. Code that has run on or jumped past another label is in both routines.
typedef struct {
    unsigned count;
    uint32_t routines[MOST_STACK_ROUTINES];
} RoutineStack;

void call_tree_stack(const CallTree *tree, uint32_t site, RoutineStack *stack);

#endif
