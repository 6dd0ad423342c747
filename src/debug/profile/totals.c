#include "debug/profile/totals.h"

#include "core/machine/memory.h"
#include "debug/inspect/disassembler.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CallTree *tree;
    Grouping grouping;
    Totals totals;
    HashIndex index;
    uint32_t *total_of_site; // index plus 1, or 0
} Gatherer;

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static uint32_t find_total(Gatherer *gatherer, const Site *site)
{
    bool by_line = gatherer->grouping != BY_ADDRESS;
    if (by_line && !site->source)
        return 0;
    const Routine *routine = &gatherer->tree->routines.items[site->routine];
    uint32_t hash = by_line ? hash_text(site->source) + site->line : hash_number(site->pc);
    for (size_t i = NO_ITEM; hash_index_next(&gatherer->index, hash, &i);) {
        const Total *total = &gatherer->totals.items[i];
        if (total->line == site->line && same_text(total->source, site->source) &&
            (by_line || total->address == site->pc) &&
            (gatherer->grouping == BY_LINE || total->routine->symbol == routine->symbol))
            return (uint32_t)i + 1;
    }
    hash_index_add(&gatherer->index, hash);
    TABLE_ADD(&gatherer->totals, (Total){.routine = routine,
                                         .source = site->source,
                                         .line = site->line,
                                         .address = site->pc,
                                         .opcode = site->opcode});
    return (uint32_t)gatherer->totals.count;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a table that an index leads into has items
static void list_routines(Gatherer *gatherer)
{
    const CallTree *tree = gatherer->tree;
    for (size_t i = 0; i < tree->routines.count; i++) {
        const Routine *routine = &tree->routines.items[i];
        TABLE_ADD(&gatherer->totals, (Total){.routine = routine,
                                             .source = routine->source,
                                             .line = routine->line,
                                             .address = routine->address & ADDRESS_MASK});
    }
    for (size_t i = 0; i < tree->nodes.count; i++)
        gatherer->totals.items[tree->nodes.items[i].routine].count += tree->nodes.items[i].calls;
}

static void add_own_costs(Gatherer *gatherer)
{
    const CallTree *tree = gatherer->tree;
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        const Site *site = &tree->sites.items[i];
        uint32_t link = gatherer->grouping == BY_ROUTINE ? site->routine + 1
                        : i < ROOT_COUNT                 ? 0
                                                         : find_total(gatherer, site);
        gatherer->total_of_site[i] = link;
        if (!link)
            continue;
        Total *total = &gatherer->totals.items[link - 1];
        cost_add(&total->own, &site->cost);
        total->is_code |= site_is_instruction(tree, i);
        if (site->blits)
            blit_cost_add(&total->blits, &tree->blits.items[site->blits - 1]);
        total->opcode = site->count ? site->opcode : total->opcode;
        if (gatherer->grouping == BY_ADDRESS)
            total->count += site->count;
    }
}

// Once for each total, however often it is on the stack.
static void add_inclusive_costs(Gatherer *gatherer)
{
    const CallTree *tree = gatherer->tree;
    uint32_t *last_site = memory_allocate((gatherer->totals.count + 1) * sizeof *last_site);
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        uint64_t busy = cost_busy(&tree->sites.items[i].cost);
        for (uint32_t at = i; busy;) {
            const CallNode *node = &tree->nodes.items[tree->sites.items[at].node];
            uint32_t links[] = {gatherer->total_of_site[at],
                                gatherer->grouping == BY_ROUTINE ? node->routine + 1 : 0};
            for (size_t k = 0; k < COUNT_OF(links); k++) {
                if (links[k] && last_site[links[k]] != i + 1)
                    gatherer->totals.items[links[k] - 1].inclusive += busy;
                last_site[links[k]] = i + 1;
            }
            if (at < ROOT_COUNT)
                break;
            at = node->caller;
        }
    }
    free(last_site);
}

static Gatherer gather(const CallTree *tree, Grouping grouping)
{
    Gatherer gatherer = {.tree = tree,
                         .grouping = grouping,
                         .total_of_site = memory_allocate(tree->sites.count * sizeof(uint32_t))};
    if (grouping == BY_ROUTINE)
        list_routines(&gatherer);
    add_own_costs(&gatherer);
    add_inclusive_costs(&gatherer);
    hash_index_free(&gatherer.index);
    return gatherer;
}

// A line has run as often as the most frequent of its instructions.
static void count_lines(Gatherer *lines)
{
    const CallTree *tree = lines->tree;
    typedef struct {
        uint32_t total, pc;
        uint64_t count;
    } Sum;
    TABLE_OF(Sum) sums = {0};
    HashIndex index = {0};
    for (size_t i = 0; i < tree->sites.count; i++) {
        const Site *site = &tree->sites.items[i];
        Sum sum = {lines->total_of_site[i], site->pc, 0};
        if (!sum.total)
            continue;
        uint32_t hash = hash_number((uint64_t)sum.total << 32 | sum.pc);
        size_t at = NO_ITEM;
        while (hash_index_next(&index, hash, &at) &&
               (sums.items[at].total != sum.total || sums.items[at].pc != sum.pc))
            ;
        if (at == NO_ITEM) {
            at = sums.count;
            hash_index_add(&index, hash);
            TABLE_ADD(&sums, sum);
        }
        sums.items[at].count += site->count;
        Total *total = &lines->totals.items[sum.total - 1];
        total->count = MAX(total->count, sums.items[at].count);
    }
    hash_index_free(&index);
    free(sums.items);
}

static int in_source_order(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    int order = strcmp(a->source, b->source);
    return order ? order : compare_numbers(a->line, b->line);
}

static int in_address_order(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    int order = compare_numbers(a->address, b->address);
    return order ? order : (a->routine > b->routine) - (a->routine < b->routine);
}

Totals profile_totals(const CallTree *tree, Grouping grouping)
{
    Gatherer gatherer = gather(tree, grouping);
    if (grouping == BY_LINE || grouping == BY_LINE_IN_ROUTINE)
        count_lines(&gatherer);
    free(gatherer.total_of_site);
    Totals totals = gatherer.totals;
    size_t kept = 0;
    for (size_t i = 0; i < totals.count; i++) {
        const Total *total = &totals.items[i];
        if (total->inclusive || cost_total(&total->own) || total->blits.clocks)
            totals.items[kept++] = *total;
    }
    totals.count = kept;
    TABLE_SORT(&totals, grouping == BY_LINE ? in_source_order : in_address_order);
    return totals;
}

void totals_join_unknown_code(Totals *by_address)
{
    size_t kept = 0;
    for (size_t i = 0; i < by_address->count; i++) {
        Total total = by_address->items[i], *run = kept ? &by_address->items[kept - 1] : NULL;
        if (total.source)
            continue;
        total.last_address = total.address;
        // The profile may have begun or ended in the middle.
        if (run && run->routine == total.routine &&
            total.address - run->last_address <= LONGEST_INSTRUCTION &&
            total.count + 1 - run->count <= 2 && !run->blits.count) {
            run->last_address = total.address;
            run->inclusive += total.inclusive;
            run->blits = total.blits;
            cost_add(&run->own, &total.own);
        } else {
            by_address->items[kept++] = total;
        }
    }
    by_address->count = kept;
}

static int costlier_first(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    int order = compare_numbers(cost_busy(&b->own), cost_busy(&a->own));
    return order ? order : in_address_order(left, right);
}

static int longer_blits_first(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    int order = compare_numbers(b->blits.clocks, a->blits.clocks);
    return order ? order : in_address_order(left, right);
}

void totals_sort_by_cpu(Totals *totals)
{
    TABLE_SORT(totals, costlier_first);
}

void totals_sort_by_blits(Totals *totals)
{
    TABLE_SORT(totals, longer_blits_first);
}

static size_t find_stack(const CallTree *tree, StackTotals *totals, HashIndex *index, uint32_t site)
{
    RoutineStack stack, other;
    call_tree_stack(tree, site, &stack);
    uint32_t hash = 0;
    for (unsigned i = 0; i < stack.count; i++)
        hash = hash_number((uint64_t)hash << 32 | (stack.routines[i] + 1));
    for (size_t i = NO_ITEM; hash_index_next(index, hash, &i);) {
        call_tree_stack(tree, totals->items[i].site, &other);
        if (other.count == stack.count &&
            memcmp(other.routines, stack.routines, stack.count * sizeof *stack.routines) == 0)
            return i;
    }
    hash_index_add(index, hash);
    TABLE_ADD(totals, (StackTotal){.site = site});
    return totals->count - 1;
}
// NOLINTEND(clang-analyzer-core.NullDereference)

StackTotals profile_stacks(const CallTree *tree)
{
    StackTotals totals = {0};
    HashIndex index = {0};
    bool *is_counted = memory_allocate(tree->nodes.count);
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        const Site *site = &tree->sites.items[i];
        const CallNode *node = &tree->nodes.items[site->node];
        size_t found = find_stack(tree, &totals, &index, i);
        StackTotal *total = &totals.items[found];
        cost_add(&total->own, &site->cost);
        total->blitter += site->blits ? tree->blits.items[site->blits - 1].clocks : 0;
        if (site->routine == node->routine && !is_counted[site->node]) {
            is_counted[site->node] = true;
            total->calls += node->calls;
        }
    }
    free(is_counted);
    hash_index_free(&index);
    return totals;
}
