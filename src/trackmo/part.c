// Joins the hunks of an executable into one segment for each pool.
#include "core/media/hunk.h"
#include "trackmo/trackmo.h"

#include <stdlib.h>
#include <string.h>

enum { HUNK_ALIGNMENT = 8 };
enum { HEADER_MARK = 4, HEADER_SIZE = 16 }; // see effects/trackmo/part.i

typedef struct {
    Pool pool;
    uint32_t offset;
} Place;

typedef struct {
    Segment *segments;
    Place *items;
    size_t count;
    uint64_t sizes[POOLS];
    const char *fault;
} Linker;

static void place_hunk(void *context, HunkSize hunk)
{
    Linker *linker = context;
    Place place = {.pool = hunk.memory == HUNK_MEMORY_CHIP ? POOL_CHIP : POOL_OTHER};
    place.offset = linker->sizes[place.pool];
    linker->sizes[place.pool] += round_up(hunk.size, HUNK_ALIGNMENT);
    LIST_APPEND(linker, place);
}

static void add_pointer(void *context, HunkRelocation relocation)
{
    Linker *linker = context;
    Place hunk = linker->items[relocation.hunk], target = linker->items[relocation.target];
    Segment *segment = &linker->segments[hunk.pool];
    uint32_t offset = hunk.offset + relocation.offset;
    if (offset % 2)
        linker->fault = "a relocation is at an odd address, which a 68000 cannot change";
    store_be32(segment->bytes.data + offset,
               load_be32(segment->bytes.data + offset) + target.offset);
    LIST_APPEND(&segment->pointers[target.pool], offset);
}

static void take_block(void *context, const HunkBlock *block)
{
    Linker *linker = context;
    Place hunk = linker->items[block->hunk];
    switch (block->id) {
    case HUNK_CODE:
    case HUNK_DATA:
        memcpy(linker->segments[hunk.pool].bytes.data + hunk.offset, block->body + 4,
               block->size - 4);
        break;
    case HUNK_RELRELOC32: linker->fault = "a part cannot have PC-relative relocations"; break;
    case HUNK_OVERLAY: linker->fault = "a part cannot have overlays"; break;
    default: break;
    }
}

static bool make_segments(Linker *linker, Error *error)
{
    for (Pool pool = 0; pool < POOLS; pool++) {
        uint64_t size = linker->sizes[pool];
        if (size > POOL_SIZE)
            return FAIL(error, "it needs %uK of %s memory, and an A500 has 512K", kilobytes(size),
                        pool == POOL_CHIP ? "chip" : "other");
        linker->segments[pool].bytes = (Bytes){memory_allocate(size + 1), size};
    }
    return true;
}

static bool link_hunks(Linker *linker, Bytes file, Error *error)
{
    HunkFault fault;
    if (!hunk_parse(file.data, file.size, (HunkVisitor){.size = place_hunk, .context = linker},
                    &fault))
        return FAIL(error, "%s", fault.text);
    if (!make_segments(linker, error))
        return false;
    HunkVisitor contents = {.block = take_block, .relocation = add_pointer, .context = linker};
    hunk_parse(file.data, file.size, contents, &fault);
    return !linker->fault || FAIL(error, "%s", linker->fault);
}

static int count_header_pointers(const Segment *segment)
{
    int count = 0;
    for (Pool pool = 0; pool < POOLS; pool++)
        for (size_t i = 0; i < segment->pointers[pool].count; i++)
            count += segment->pointers[pool].items[i] < HEADER_SIZE &&
                     segment->pointers[pool].items[i] > HEADER_MARK;
    return count;
}

static bool check_header(const Segment *segment, Error *error)
{
    Bytes code = segment->bytes;
    if (code.size < HEADER_SIZE || memcmp(code.data + HEADER_MARK, "PART", 4) != 0)
        return FAIL(error, "it has no PART header, and an ordinary program cannot run without the "
                           "system; for an effect, take NAME-part.exe");
    return count_header_pointers(segment) == 2 ||
           FAIL(error, "PART must be followed by the addresses of its two routines");
}

bool part_link(TrackmoPart *part, Bytes executable, Error *error)
{
    Linker linker = {.segments = part->segments};
    bool ok = link_hunks(&linker, executable, error);
    if (ok)
        part->first_hunk = linker.items[0].pool;
    free(linker.items);
    for (Pool pool = 0; pool < POOLS; pool++)
        segment_trim(&part->segments[pool]);
    return ok && check_header(&part->segments[part->first_hunk], error);
}
