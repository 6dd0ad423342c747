#include "debug/profile/call_tree.h"

#include "debug/hazards/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A site takes 140 bytes. A demo of four minutes that generates much code has some 200,000.
enum {
    MOST_SITES_WITH_CALLERS = 400000,
    MOST_SITES = 1 << 19,
    UNROLLED_SITES = 500,
    UNROLLED_REACH = 4096,
    MOST_NODES = 100000,
    DEEPEST_NODE = MOST_STACK_ROUTINES / 2 - 2,
};

static uint32_t hash_pair(uint32_t a, uint32_t b)
{
    return hash_number((uint64_t)a << 32 | b);
}

static uint32_t add_routine(CallTree *tree, Routine routine)
{
    TABLE_ADD(&tree->routines, routine);
    hash_index_add(&tree->routine_index, hash_number(routine.address));
    return (uint32_t)tree->routines.count - 1;
}

static uint32_t add_node(CallTree *tree, CallNode node)
{
    TABLE_ADD(&tree->nodes, node);
    hash_index_add(&tree->node_index, hash_pair(node.caller, node.entry));
    return (uint32_t)tree->nodes.count - 1;
}

static uint32_t add_site(CallTree *tree, Site site)
{
    CallNode *node = &tree->nodes.items[site.node];
    node->lowest = node->site_count ? MIN(node->lowest, site.pc) : site.pc;
    node->highest = MAX(node->highest, site.pc);
    if (++node->site_count == UNROLLED_SITES && !tree->routines.items[node->routine].symbol)
        TABLE_ADD(&tree->unrolled, site.node);
    TABLE_ADD(&tree->sites, site);
    hash_index_add(&tree->site_index, hash_pair(site.node, site.pc));
    return (uint32_t)tree->sites.count - 1;
}

void call_tree_init(CallTree *tree, const ocs_machine *machine, const Symbols *symbols)
{
    enum { NO_ADDRESS = ADDRESS_MASK + 1 };
    *tree = (CallTree){.machine = machine, .symbols = symbols};
    for (uint32_t root = 0; root < ROOT_COUNT; root++) {
        Routine routine = {.address = NO_ADDRESS};
        if (root == ROOT_MAIN || root == ROOT_COPPER)
            snprintf(routine.label, sizeof routine.label,
                     root == ROOT_MAIN ? "main program" : "copper");
        else
            snprintf(routine.label, sizeof routine.label, "level %u interrupt", (unsigned)root);
        add_routine(tree, routine);
        add_node(tree,
                 (CallNode){
                     .caller = root, .entry = NO_ADDRESS, .routine = root, .root = (uint8_t)root});
        add_site(tree, (Site){.pc = NO_ADDRESS, .node = root, .routine = root});
    }
}

void call_tree_free(CallTree *tree)
{
    free(tree->routines.items);
    free(tree->nodes.items);
    free(tree->sites.items);
    free(tree->blits.items);
    free(tree->unrolled.items);
    hash_index_free(&tree->routine_index);
    hash_index_free(&tree->node_index);
    hash_index_free(&tree->site_index);
}

static uint32_t find_routine(CallTree *tree, const char *symbol, uint32_t address)
{
    for (size_t i = NO_ITEM; hash_index_next(&tree->routine_index, hash_number(address), &i);)
        if (tree->routines.items[i].symbol == symbol && tree->routines.items[i].address == address)
            return (uint32_t)i;
    Location at = symbols_locate(tree->symbols, address);
    Routine routine = {.symbol = symbol,
                       .source = at.source,
                       .file = at.file ? at.file->path : NULL,
                       .line = at.line,
                       .address = address,
                       .is_in_rom = is_rom(tree->machine, address)};
    snprintf(routine.label, sizeof routine.label, "%s_%06X", routine.is_in_rom ? "rom" : "sub",
             (unsigned)address);
    return add_routine(tree, routine);
}

// Where one part of a trackmo has taken another's place, an address has a site for each.
uint32_t call_tree_site(CallTree *tree, uint32_t node, uint32_t pc)
{
    uint32_t generation = tree->symbols->generation, hash = hash_pair(node, pc);
    for (size_t i = NO_ITEM; hash_index_next(&tree->site_index, hash, &i);) {
        const Site *site = &tree->sites.items[i];
        if (site->node == node && site->pc == pc && site->generation == generation)
            return (uint32_t)i;
    }
    Location at = symbols_locate(tree->symbols, pc);
    uint32_t routine =
        at.symbol ? find_routine(tree, at.symbol, pc - at.offset) : tree->nodes.items[node].routine;
    for (size_t i = NO_ITEM; hash_index_next(&tree->site_index, hash, &i);) {
        Site *site = &tree->sites.items[i];
        if (site->node == node && site->pc == pc && site->routine == routine &&
            site->source == at.source && site->line == at.line) {
            site->generation = generation;
            return (uint32_t)i;
        }
    }
    unsigned root = tree->nodes.items[node].root;
    tree->overflowed |= tree->sites.count >= MOST_SITES_WITH_CALLERS;
    if (tree->sites.count >= MOST_SITES)
        return root;
    if (tree->overflowed && node != root)
        return call_tree_site(tree, root, pc);
    return add_site(tree, (Site){.pc = pc,
                                 .node = node,
                                 .routine = routine,
                                 .generation = generation,
                                 .is_in_rom = is_rom(tree->machine, pc),
                                 .source = at.source,
                                 .line = at.line});
}

// Generated code is called at ever different points, each of which would have all its sites again.
static uint32_t unrolled_around(const CallTree *tree, uint32_t caller, uint32_t entry)
{
    for (size_t i = tree->unrolled.count; i-- > 0;) {
        const CallNode *node = &tree->nodes.items[tree->unrolled.items[i]];
        if (node->caller == caller && entry + UNROLLED_REACH >= node->lowest &&
            entry <= node->highest)
            return tree->unrolled.items[i];
    }
    return 0;
}

uint32_t call_tree_node(CallTree *tree, uint32_t caller, uint32_t entry)
{
    uint32_t generation = tree->symbols->generation;
    for (size_t i = NO_ITEM; hash_index_next(&tree->node_index, hash_pair(caller, entry), &i);) {
        CallNode *node = &tree->nodes.items[i];
        if (node->caller != caller || node->entry != entry ||
            (node->generation != generation && tree->routines.items[node->routine].symbol !=
                                                   symbols_locate(tree->symbols, entry).symbol))
            continue;
        node->generation = generation;
        return node->same_as ? node->same_as : (uint32_t)i;
    }
    uint32_t parent = tree->sites.items[caller].node;
    for (uint32_t i = parent; i >= ROOT_COUNT;) {
        const CallNode *node = &tree->nodes.items[i];
        if (node->entry == entry)
            return i;
        i = tree->sites.items[node->caller].node;
    }
    CallNode outer = tree->nodes.items[parent];
    if (outer.depth >= DEEPEST_NODE || tree->nodes.count >= MOST_NODES)
        return parent;
    Location at = symbols_locate(tree->symbols, entry);
    uint32_t address = at.symbol ? entry - at.offset : entry;
    CallNode node = {.caller = caller,
                     .generation = generation,
                     .entry = entry,
                     .root = outer.root,
                     .depth = outer.depth + 1,
                     .same_as = at.symbol ? 0 : unrolled_around(tree, caller, entry)};
    node.routine = node.same_as ? tree->nodes.items[node.same_as].routine
                                : find_routine(tree, at.symbol, address);
    uint32_t added = add_node(tree, node);
    return node.same_as ? node.same_as : added;
}

BlitCost *call_tree_blits(CallTree *tree, uint32_t site)
{
    uint32_t *link = &tree->sites.items[site].blits;
    if (!*link) {
        TABLE_ADD(&tree->blits, (BlitCost){0});
        *link = (uint32_t)tree->blits.count;
    }
    return &tree->blits.items[*link - 1];
}

static void push_routine(RoutineStack *stack, uint32_t routine)
{
    if (stack->count == 0 || stack->routines[stack->count - 1] != routine)
        stack->routines[stack->count++] = routine;
}

void call_tree_stack(const CallTree *tree, uint32_t site, RoutineStack *stack)
{
    const Site *inner = &tree->sites.items[site];
    const CallNode *node = &tree->nodes.items[inner->node];
    if (inner->node < ROOT_COUNT)
        stack->count = 0;
    else
        call_tree_stack(tree, node->caller, stack);
    push_routine(stack, node->routine);
    push_routine(stack, inner->routine);
}
