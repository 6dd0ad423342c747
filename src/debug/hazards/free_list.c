#include "debug/hazards/free_list.h"

#include "core/machine/host_services.h"
#include "debug/inspect/exec.h"

#include <stdlib.h>

static int by_start(const void *a, const void *b)
{
    uint32_t first = ((const Span *)a)->start, second = ((const Span *)b)->start;
    return (first > second) - (first < second);
}

static bool add_chunks(const ocs_machine *machine, const ExecRegion *region, FreeList *list)
{
    uint32_t total = 0, end = region->lower;
    for (uint32_t chunk = region->first_chunk; chunk; chunk = guest_long(machine, chunk)) {
        uint32_t size = guest_long(machine, chunk + EXEC_CHUNK_SIZE);
        if (chunk < end || chunk >= region->upper || size == 0 || size > region->upper - chunk)
            return false;
        if (list->count < MOST_FREE_SPANS)
            list->spans[list->count++] = (Span){chunk, size};
        total += size;
        end = chunk + size;
    }
    return total == region->free;
}

bool free_list_read(FreeList *list, const ocs_machine *machine)
{
    ExecRegions regions = exec_regions(machine);
    bool whole = regions.count > 0;
    list->count = 0;
    for (unsigned i = 0; i < regions.count; i++) {
        unsigned before = list->count;
        if (regions.items[i].upper > ADDRESS_MASK ||
            !add_chunks(machine, &regions.items[i], list)) {
            list->count = before;
            whole = false;
        }
    }
    qsort(list->spans, list->count, sizeof *list->spans, by_start);
    return whole;
}

bool free_list_holds(const FreeList *list, uint32_t address, Span *around)
{
    uint32_t from = 0;
    const Span *span = list->spans, *end = span + list->count;
    for (; span < end && span->start <= address; span++)
        from = span_end(*span);
    bool is_free = address < from;
    *around =
        is_free ? span[-1] : (Span){from, (span < end ? span->start : ADDRESS_MASK + 1) - from};
    return is_free;
}
