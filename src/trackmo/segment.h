// What a part or a tune has in one kind of memory: a single run of bytes, packed with LZ4.
#ifndef OCS_TRACKMO_SEGMENT_H
#define OCS_TRACKMO_SEGMENT_H

#include "util/memory.h"

// Chip memory is at 0. Where the other lies is known only to the kernel.
typedef enum { POOL_CHIP, POOL_OTHER, POOLS } Pool;
enum { POOL_SIZE = 512 * 1024 };

typedef struct {
    uint32_t *items;
    size_t count;
} OffsetList;

typedef struct {
    Bytes bytes;
    uint32_t trimmed;           // so many at their end are zeros that the disk need not hold
    OffsetList pointers[POOLS]; // longs that hold an offset into its owner's segment in each pool
    uint32_t address;           // in its pool
    uint32_t packed_size;
} Segment;

void segment_trim(Segment *segment);

// What is unpacked before the list of pointers, and all the memory that it takes.
uint32_t segment_data_size(const Segment *segment);
uint32_t segment_size(const Segment *segment);

// `pair` is its owner's segments, with their addresses. The caller frees the result.
Bytes segment_pack(const Segment *segment, const Segment pair[POOLS]);

void segment_free(Segment *segment);

static inline size_t round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

static inline unsigned kilobytes(uint64_t size)
{
    return (unsigned)((size + 1023) / 1024);
}

#endif
