#include "debug/symbols/files/c_info.h"

#include <stdlib.h>

// Of ranges that begin together, the outer block's comes first.
static int compare_ranges(const void *left, const void *right)
{
    const CRange *a = left, *b = right;
    return a->from != b->from ? compare_numbers(a->from, b->from)
                              : compare_numbers(a->block, b->block);
}

static int compare_unwindings(const void *left, const void *right)
{
    return compare_numbers(((const CUnwinding *)left)->from, ((const CUnwinding *)right)->from);
}

// From 1: the first range that reaches past the address, from `range` outwards, or 0.
static uint32_t open_range(const CInfo *info, size_t range, uint32_t address)
{
    while (range && info->ranges.items[range - 1].to <= address)
        range = info->ranges.items[range - 1].around;
    return (uint32_t)range;
}

void c_info_finish(CInfo *info)
{
    TABLE_SORT(&info->unwindings, compare_unwindings);
    TABLE_SORT(&info->ranges, compare_ranges);
    for (size_t i = 0; i < info->ranges.count; i++)
        info->ranges.items[i].around = open_range(info, i, info->ranges.items[i].from);
}

void c_info_free(CInfo *info)
{
    free(info->types.items);
    free(info->members.items);
    free(info->steps.items);
    free(info->places.items);
    free(info->variables.items);
    free(info->blocks.items);
    free(info->ranges.items);
    free(info->unwindings.items);
    *info = (CInfo){0};
}

uint32_t c_info_block_at(const CInfo *info, uint32_t address)
{
    uint32_t range = open_range(info, TABLE_COUNT_UP_TO(&info->ranges, address), address);
    return range ? info->ranges.items[range - 1].block : 0;
}

uint32_t c_info_routine_of(const CInfo *info, uint32_t block)
{
    while (block && info->blocks.items[block].kind == BLOCK_BRACES)
        block = info->blocks.items[block].parent;
    return block && info->blocks.items[block].kind != BLOCK_UNIT ? block : 0;
}

uint32_t c_info_frame_block(const CInfo *info, uint32_t address, unsigned level)
{
    uint32_t block = c_info_block_at(info, address);
    for (; level > 0; level--) {
        uint32_t routine = c_info_routine_of(info, block);
        if (!routine || info->blocks.items[routine].kind != BLOCK_INLINED)
            break;
        block = info->blocks.items[routine].parent;
    }
    return block;
}
