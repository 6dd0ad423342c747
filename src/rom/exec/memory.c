// The free lists: first fit, in steps of eight bytes, from the region with the highest priority.
#include "rom/exec/exec.h"

typedef struct Chunk {
    struct Chunk *next;
    uint32_t size;
} Chunk;

typedef struct {
    Node node;
    uint16_t attributes;
    Chunk *first;
    uint32_t lower, upper, free;
} MemHeader;

enum { GRAIN = sizeof(Chunk), MEMF_KINDS = MEMF_PUBLIC | MEMF_CHIP | MEMF_FAST };

static uint32_t round_up(uint32_t size)
{
    return (size + GRAIN - 1) & -GRAIN;
}

static uint32_t chunk_end(const Chunk *chunk)
{
    return (uint32_t)chunk + chunk->size;
}

static bool region_suits(const MemHeader *region, uint32_t requirements)
{
    return !(requirements & MEMF_KINDS & ~region->attributes);
}

static MemHeader *region_of(const void *address)
{
    FOR_EACH (MemHeader, region, &SysBase->memory)
        if ((uint32_t)address >= region->lower && (uint32_t)address < region->upper)
            return region;
    return NULL;
}

void AddMemList(uint32_t size, uint32_t attributes, int32_t priority, void *base, const char *name)
{
    MemHeader *region = base;
    uint32_t lower = round_up((uint32_t)(region + 1));
    uint32_t upper = ((uint32_t)base + size) & -GRAIN;
    *region = (MemHeader){.node = {.type = NT_MEMORY, .priority = priority, .name = name},
                          .attributes = attributes,
                          .first = (Chunk *)lower,
                          .lower = lower,
                          .upper = upper,
                          .free = upper - lower};
    *region->first = (Chunk){.size = region->free};
    publish(&SysBase->memory, &region->node);
}

// Takes a range out of the chunk that `link` points to.
static void *carve(MemHeader *region, Chunk **link, uint32_t start, uint32_t size)
{
    Chunk *chunk = *link, *next = chunk->next;
    uint32_t end = start + size;
    if (end < chunk_end(chunk)) {
        *(Chunk *)end = (Chunk){next, chunk_end(chunk) - end};
        next = (Chunk *)end;
    }
    if (start > (uint32_t)chunk)
        *chunk = (Chunk){next, start - (uint32_t)chunk};
    else
        *link = next;
    region->free -= size;
    return (void *)start;
}

void *Allocate(MemHeader *region, uint32_t size)
{
    if (size == 0 || size > region->free)
        return NULL;
    size = round_up(size);
    for (Chunk **link = &region->first; *link; link = &(*link)->next)
        if ((*link)->size >= size)
            return carve(region, link, (uint32_t)*link, size);
    return NULL;
}

static void *allocate_from_top(MemHeader *region, uint32_t size)
{
    Chunk **last = NULL;
    for (Chunk **link = &region->first; *link; link = &(*link)->next)
        if ((*link)->size >= size)
            last = link;
    size = round_up(size);
    return last && size ? carve(region, last, chunk_end(*last) - size, size) : NULL;
}

// Gives whether it has freed anything.
bool Deallocate(MemHeader *region, void *address, uint32_t given_size)
{
    Chunk *freed = (Chunk *)((uint32_t)address & -GRAIN);
    if (!freed || given_size == 0)
        return false;
    uint32_t size = round_up(given_size + ((uint32_t)address & (GRAIN - 1)));

    Chunk *before = NULL, **link = &region->first;
    while (*link && *link < freed) {
        before = *link;
        link = &before->next;
    }
    Chunk *after = *link;
    if ((before && chunk_end(before) > (uint32_t)freed) ||
        (after && (uint32_t)freed + size > (uint32_t)after)) {
        host_call(HOST_LENIENCY, MISUSE_FREE_TWICE, address, given_size);
        return false; // linking it again would ruin the list
    }

    region->free += size;
    *freed = (Chunk){after, size};
    *link = freed;
    if (after && chunk_end(freed) == (uint32_t)after)
        *freed = (Chunk){after->next, size + after->size};
    if (before && chunk_end(before) == (uint32_t)freed)
        *before = (Chunk){freed->next, before->size + freed->size};
    return true;
}

void *AllocMem(uint32_t size, uint32_t requirements)
{
    void *block = NULL;
    Forbid();
    FOR_EACH (MemHeader, region, &SysBase->memory)
        if (!block && region_suits(region, requirements))
            block = (requirements & MEMF_REVERSE ? allocate_from_top : Allocate)(region, size);
    if (block)
        host_call(HOST_ALLOCATED, block, size);
    Permit();
    if (!block && size)
        host_call(HOST_NO_MEMORY, size, requirements);
    if (block && requirements & MEMF_CLEAR)
        memset(block, 0, round_up(size));
    return block;
}

void *AllocAbs(uint32_t size, void *address)
{
    MemHeader *region = region_of(address);
    if (!region || size == 0 || size > region->free)
        return NULL;
    uint32_t start = (uint32_t)address & -GRAIN, end = round_up((uint32_t)address + size);
    void *block = NULL;
    Forbid();
    Chunk **link = &region->first;
    while (*link && chunk_end(*link) < end)
        link = &(*link)->next;
    if (*link && (uint32_t)*link <= start)
        block = carve(region, link, start, end - start);
    if (block)
        host_call(HOST_ALLOCATED, block, (uint32_t)address + size - start);
    Permit();
    return block;
}

void FreeMem(void *address, uint32_t size)
{
    Forbid();
    MemHeader *region = region_of(address);
    if (region && Deallocate(region, address, size))
        host_call(HOST_FREED, address, size);
    else if (!region && size)
        host_call(HOST_LENIENCY, MISUSE_FREE_NOT_RAM, address, size);
    Permit();
}

static uint32_t largest_chunk(const MemHeader *region)
{
    uint32_t largest = 0;
    for (const Chunk *chunk = region->first; chunk; chunk = chunk->next)
        largest = MAX(largest, chunk->size);
    return largest;
}

uint32_t AvailMem(uint32_t requirements)
{
    uint32_t amount = 0;
    Forbid();
    FOR_EACH (MemHeader, region, &SysBase->memory) {
        if (!region_suits(region, requirements))
            continue;
        if (requirements & MEMF_LARGEST)
            amount = MAX(amount, largest_chunk(region));
        else
            amount += requirements & MEMF_TOTAL ? region->upper - region->lower : region->free;
    }
    Permit();
    return amount;
}

uint32_t TypeOfMem(const void *address)
{
    const MemHeader *region = region_of(address);
    return region ? region->attributes : 0;
}

void *AllocVec(uint32_t size, uint32_t requirements)
{
    uint32_t total = size + sizeof(uint32_t);
    uint32_t *block = size && total > size ? AllocMem(total, requirements) : NULL;
    if (!block)
        return NULL;
    *block = total;
    return block + 1;
}

void FreeVec(void *address)
{
    uint32_t *block = address;
    if (block)
        FreeMem(block - 1, block[-1]);
}

static uint32_t mem_list_size(const MemList *list)
{
    return sizeof *list + list->count * sizeof list->entries[0];
}

void FreeEntry(MemList *list)
{
    for (unsigned i = 0; i < list->count; i++)
        if (list->entries[i].address)
            FreeMem(list->entries[i].address, list->entries[i].size);
    FreeMem(list, mem_list_size(list));
}

// Gives the new list, or the requirements that could not be met with bit 31 set.
uint32_t AllocEntry(const MemList *wanted)
{
    const uint32_t failed = 1U << 31;
    MemList *list = AllocMem(mem_list_size(wanted), MEMF_CLEAR);
    if (!list)
        return failed | MEMF_PUBLIC;
    list->count = wanted->count;
    for (unsigned i = 0; i < list->count; i++) {
        uint32_t requirements = (uint32_t)wanted->entries[i].address;
        list->entries[i].size = wanted->entries[i].size;
        list->entries[i].address = AllocMem(list->entries[i].size, requirements);
        if (!list->entries[i].address && list->entries[i].size) {
            FreeEntry(list);
            return failed | requirements;
        }
    }
    return (uint32_t)list;
}

void CopyMem(const void *from, void *to, uint32_t size)
{
    memcpy(to, from, size);
}
