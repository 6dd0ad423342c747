#include "trackmo/segment.h"

#include "core/base/base.h"

#include <lz4hc.h>
#include <stdlib.h>
#include <string.h>

enum { STEP = 32 }; // the kernel clears so many bytes at a time

void segment_trim(Segment *segment)
{
    size_t used = segment->bytes.size;
    while (used > 0 && segment->bytes.data[used - 1] == 0)
        used--;
    for (Pool pool = 0; pool < POOLS; pool++)
        for (size_t i = 0; i < segment->pointers[pool].count; i++)
            used = MAX(used, segment->pointers[pool].items[i] + 4);
    segment->trimmed = segment->bytes.size - used;
}

uint32_t segment_data_size(const Segment *segment)
{
    return round_up(segment->bytes.size - segment->trimmed, STEP);
}

static uint32_t unpacked_size(const Segment *segment)
{
    return segment_data_size(segment) + 4 * segment->pointers[POOL_OTHER].count;
}

// Unpacking in place is safe if the packed bytes end further on than LZ4 can ever grow.
uint32_t segment_size(const Segment *segment)
{
    if (segment->bytes.size == 0)
        return 0;
    size_t in_place = LZ4_COMPRESSBOUND(unpacked_size(segment)) + STEP;
    return round_up(MAX(segment->bytes.size, in_place), STEP);
}

static Bytes lay_out(const Segment *segment, const Segment pair[POOLS])
{
    Bytes whole = {memory_allocate(segment_size(segment)), unpacked_size(segment)};
    memcpy(whole.data, segment->bytes.data, segment->bytes.size - segment->trimmed);
    for (Pool pool = 0; pool < POOLS; pool++) {
        for (size_t i = 0; i < segment->pointers[pool].count; i++) {
            uint32_t offset = segment->pointers[pool].items[i];
            store_be32(whole.data + offset, load_be32(whole.data + offset) + pair[pool].address);
            if (pool == POOL_OTHER)
                store_be32(whole.data + segment_data_size(segment) + 4 * i, offset);
        }
    }
    return whole;
}

Bytes segment_pack(const Segment *segment, const Segment pair[POOLS])
{
    if (segment->bytes.size == 0)
        return (Bytes){0};
    Bytes whole = lay_out(segment, pair);
    int room = LZ4_compressBound((int)whole.size);
    Bytes packed = {.data = memory_allocate(room)};
    packed.size = LZ4_compress_HC((char *)whole.data, (char *)packed.data, (int)whole.size, room,
                                  LZ4HC_CLEVEL_MAX);
    bytes_free(&whole);
    return packed;
}

void segment_free(Segment *segment)
{
    bytes_free(&segment->bytes);
    for (Pool pool = 0; pool < POOLS; pool++)
        free(segment->pointers[pool].items);
}
