#include "support/packing.h"

#include "core/base/base.h"
#include "support/scratch.h"

#include <string.h>

Bytes pack_zeros(size_t size)
{
    return scratch_keep((Bytes){memory_allocate(size), size});
}

Bytes pack_words(const uint16_t *words, size_t count)
{
    Bytes bytes = pack_zeros(2 * count);
    for (size_t i = 0; i < count; i++)
        store_be16(bytes.data + 2 * i, words[i]);
    return bytes;
}

Bytes pack_text(const char *text)
{
    return scratch_keep(bytes_copy(text, strlen(text)));
}

void pack_append(Bytes *bytes, Bytes more)
{
    bytes_append(bytes, more.data, more.size);
}

// ---- What an Amiga runs

Bytes pack_disk(Bytes boot_code, size_t size)
{
    Bytes disk = pack_zeros(size);
    memcpy(disk.data, "DOS", 4);
    memcpy(disk.data + 12, boot_code.data, boot_code.size);
    uint64_t sum = 0;
    for (size_t i = 0; i < MIN(size, PACK_BOOT_BLOCK_SIZE); i += 4) {
        sum += load_be32(disk.data + i);
        sum = (uint32_t)sum + (sum >> 32);
    }
    store_be32(disk.data + 4, ~(uint32_t)sum);
    return disk;
}

Bytes pack_rom(Bytes code)
{
    Bytes rom = pack_zeros(256 << 10);
    memcpy(rom.data, WORDS(0x1111, 0x4EF9, 0x00FC, 0x0008).data, 8);
    memcpy(rom.data + 8, code.data, code.size);
    return rom;
}

Bytes pack_executable(Bytes code)
{
    uint16_t longs = (code.size + 3) / 4;
    Bytes file = {0};
    pack_append(&file, WORDS(0, 0x3F3, 0, 0, 0, 1, 0, 0, 0, 0, 0, longs, 0, 0x3E9, 0, longs));
    pack_append(&file, code);
    pack_append(&file, pack_zeros(4 * (size_t)longs - code.size));
    pack_append(&file, WORDS(0, 0x3F2));
    return scratch_keep(file);
}
