// Writes the disk: the kernel, the script as effects/trackmo/kernel.i lays it out, and then the
// segments in the order in which they are read.
#include "core/media/boot_disk.h"
#include "core/media/mfm.h"
#include "trackmo/trackmo.h"

#include <string.h>

enum { KERNEL_AT = 0x400, KERNEL_SIZE_AT = 8, RAW_TRACK_BYTES = 13200, OTHER_KEPT = 15 * 1024 };
enum {
    SEGMENT_RECORD = 24,
    PART_RECORD = POOLS * SEGMENT_RECORD + 16 + PART_NAME_SIZE,
    SCRIPT_HEADER = 4 + POOLS * SEGMENT_RECORD,
    NO_TUNE = 0xFFFF,
    MAX_KERNEL_SIZE = 64 * 1024,
};
enum { PAL_CLOCKS_PER_SECOND = 3546895, PAL_CLOCKS_PER_FRAME = 313 * 227 };

typedef struct {
    Trackmo *trackmo;
    Bytes disk;
    size_t at; // in the script
} Writer;

static void put_word(Writer *writer, unsigned value)
{
    store_be16(writer->disk.data + writer->at, value);
    writer->at += 2;
}

static void put_long(Writer *writer, uint32_t value)
{
    put_word(writer, value >> 16);
    put_word(writer, value & 0xFFFF);
}

static uint32_t address_of(const Segment pair[POOLS], Pool pool)
{
    return pair[pool].address | (uint32_t)(pool == POOL_OTHER) << 31;
}

static void put_segments(Writer *writer, Segment pair[POOLS])
{
    for (Pool pool = 0; pool < POOLS; pool++) {
        Segment *segment = &pair[pool];
        Bytes packed = segment_pack(segment, pair);
        segment->packed_size = packed.size;
        put_long(writer, writer->disk.size);
        put_long(writer, packed.size);
        put_long(writer, address_of(pair, pool));
        put_long(writer, segment_data_size(segment));
        put_long(writer, segment->pointers[POOL_OTHER].count);
        put_long(writer, segment_size(segment));
        if (packed.size > 0)
            bytes_append(&writer->disk, packed.data, packed.size);
        bytes_append(&writer->disk, "\0\0\0", -packed.size % 4);
        bytes_free(&packed);
    }
}

static void put_tune(Writer *writer, size_t script_at, size_t part)
{
    size_t at = writer->at;
    writer->at = script_at + 2;
    put_word(writer, part);
    put_segments(writer, writer->trackmo->tune);
    writer->at = at;
}

static uint32_t frames_in(int64_t milliseconds)
{
    return (2 * milliseconds * PAL_CLOCKS_PER_SECOND / (1000 * PAL_CLOCKS_PER_FRAME) + 1) / 2;
}

static void put_part(Writer *writer, TrackmoPart *part, int64_t *milliseconds)
{
    put_segments(writer, part->segments);
    put_long(writer, address_of(part->segments, part->first_hunk));
    put_long(writer, frames_in(*milliseconds += part->pause_milliseconds));
    *milliseconds += part->milliseconds;
    put_long(writer, part->milliseconds ? frames_in(*milliseconds) : INT32_MAX);
    put_word(writer, part->room_after);
    put_word(writer, !part->background);
    memcpy(writer->disk.data + writer->at, part->name, strlen(part->name));
    writer->at += PART_NAME_SIZE;
}

static void put_script(Writer *writer)
{
    Trackmo *trackmo = writer->trackmo;
    size_t script_at = writer->at;
    put_word(writer, trackmo->parts.count);
    put_word(writer, NO_TUNE);
    writer->at = script_at + SCRIPT_HEADER;
    int64_t milliseconds = 0;
    for (size_t i = 0; i < trackmo->parts.count; i++) {
        if (trackmo->parts.items[i].music)
            put_tune(writer, script_at, i);
        put_part(writer, &trackmo->parts.items[i], &milliseconds);
    }
}

static bool is_kernel(Bytes kernel)
{
    return kernel.size > KERNEL_SIZE_AT + 4 && kernel.size <= MAX_KERNEL_SIZE &&
           kernel.size % 4 == 0 && memcmp(kernel.data, "DOS\0\0\0\0\0\0\0\0", 12) == 0;
}

bool trackmo_build(Trackmo *trackmo, Bytes kernel, Bytes *adf, Error *error)
{
    if (!is_kernel(kernel))
        return FAIL(error, "--kernel: the file is not a trackmo kernel");
    size_t resident =
        round_up(kernel.size + SCRIPT_HEADER + trackmo->parts.count * PART_RECORD, SECTOR_BYTES);
    const uint32_t kept[POOLS] = {round_up(KERNEL_AT + resident + RAW_TRACK_BYTES, 32), OTHER_KEPT};
    if (!trackmo_plan(trackmo, kept, error))
        return false;

    Writer writer = {trackmo, {memory_allocate(resident), resident}, kernel.size};
    memcpy(writer.disk.data, kernel.data, kernel.size);
    store_be32(writer.disk.data + KERNEL_SIZE_AT, resident);
    put_script(&writer);
    trackmo->disk_used = writer.disk.size;
    *adf = (Bytes){memory_allocate(BOOT_DISK_BYTES), BOOT_DISK_BYTES};
    memcpy(adf->data, writer.disk.data, MIN(writer.disk.size, adf->size));
    boot_block_seal(adf->data);
    bytes_free(&writer.disk);
    return trackmo->disk_used <= BOOT_DISK_BYTES ||
           FAIL(error, "%s: packed, it takes %uK, and a disk holds 880K", trackmo->path,
                kilobytes(trackmo->disk_used));
}
