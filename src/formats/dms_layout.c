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

Bytes dms_lay_out(Bytes packed, Bytes cylinders)
{
    Bytes image = {0};
    size_t taken = 0;
    for (size_t at = FILE_HEADER_BYTES; at + RECORD_HEADER_BYTES <= packed.size;) {
        const uint8_t *record = packed.data + at;
        size_t number = load_be16(record + NUMBER_AT), size = load_be16(record + SIZE_AT);
        at += RECORD_HEADER_BYTES + load_be16(record + PACKED_SIZE_AT);
        if (memcmp(record, "TR", 2) != 0)
            break;
        if (number >= CYLINDERS || size <= LARGEST_ADVERT)
            continue;
        if (size > cylinders.size - taken)
            break;
        // A high-density disk keeps its size, so that it is refused for what it is.
        size_t pitch = size > CYLINDER_BYTES ? 2 * CYLINDER_BYTES : CYLINDER_BYTES;
        if (!image.data)
            image = (Bytes){memory_allocate(CYLINDERS * pitch), CYLINDERS * pitch};
        pitch = image.size / CYLINDERS;
        memcpy(image.data + number * pitch, cylinders.data + taken, MIN(size, pitch));
        taken += size;
    }
    return image;
}
