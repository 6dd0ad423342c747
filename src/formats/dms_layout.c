#include "formats/dms_layout.h"

#include "core/base/base.h"

#include <string.h>

enum {
    FILE_HEADER_BYTES = 56,
    RECORD_HEADER_BYTES = 20,
    NUMBER_AT = 2,
    PACKED_SIZE_AT = 6,
    SIZE_AT = 10,
    CYLINDERS = 80,        // higher numbers hold a description and a banner
    LARGEST_ADVERT = 2048, // a false boot block, which xdms leaves out
    CYLINDER_BYTES = 2 * 11 * 512,
};

typedef struct {
    size_t next; // where the following record lies
    size_t number, size;
} Record;

// Moves on to the next record that holds a cylinder.
static bool find_cylinder(Bytes packed, Record *record)
{
    while (record->next + RECORD_HEADER_BYTES <= packed.size) {
        const uint8_t *header = packed.data + record->next;
        if (memcmp(header, "TR", 2) != 0)
            break;
        record->number = load_be16(header + NUMBER_AT);
        record->size = load_be16(header + SIZE_AT);
        record->next += RECORD_HEADER_BYTES + load_be16(header + PACKED_SIZE_AT);
        if (record->number < CYLINDERS && record->size > LARGEST_ADVERT)
            return true;
    }
    return false;
}

uint64_t dms_unpacked_size(Bytes packed)
{
    uint64_t size = 0;
    for (Record record = {.next = FILE_HEADER_BYTES}; find_cylinder(packed, &record);)
        size += record.size;
    return size;
}

Bytes dms_lay_out(Bytes packed, Bytes cylinders)
{
    Bytes image = {0};
    size_t taken = 0, pitch = 0;
    for (Record record = {.next = FILE_HEADER_BYTES};
         find_cylinder(packed, &record) && record.size <= cylinders.size - taken;
         taken += record.size) {
        if (!image.data) {
            // A high-density disk keeps its size, so that it is refused for what it is.
            pitch = record.size > CYLINDER_BYTES ? 2 * CYLINDER_BYTES : CYLINDER_BYTES;
            image = (Bytes){memory_allocate(CYLINDERS * pitch), CYLINDERS * pitch};
        }
        memcpy(image.data + record.number * pitch, cylinders.data + taken, MIN(record.size, pitch));
    }
    return image;
}
