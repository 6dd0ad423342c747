#include "core/media/boot_disk.h"

#include <string.h>

enum { BITMAP_BLOCK = FS_ROOT_BLOCK + 1, BOOT_BLOCK_BYTES = FS_BOOT_BLOCKS * FS_BLOCK_BYTES };

typedef struct {
    uint8_t *adf;
    uint32_t last; // the block that was taken last
} Builder;

static uint8_t *field(const Builder *builder, uint32_t block, unsigned index)
{
    return builder->adf + block * FS_BLOCK_BYTES + 4 * index;
}

static void set(const Builder *builder, uint32_t key, unsigned index, uint32_t value)
{
    store_be32(field(builder, key, index), value);
}

// From the root upwards and then from the start, which keeps the head's way short.
static uint32_t take_block(Builder *builder, uint32_t type)
{
    uint32_t block = builder->last + 1 < FS_BLOCKS ? builder->last + 1 : FS_BOOT_BLOCKS;
    set(builder, block, FS_TYPE, type);
    return builder->last = block;
}

static void set_name(const Builder *builder, uint32_t block, const char *name)
{
    uint8_t *text = field(builder, block, FS_NAME);
    text[0] = (uint8_t)strlen(name);
    memcpy(text + 1, name, text[0]);
}

static uint32_t add_header(Builder *builder, uint32_t type, uint32_t parent, int32_t subtype)
{
    uint32_t block = take_block(builder, type);
    set(builder, block, FS_OWN_KEY, block);
    set(builder, block, FS_PARENT, parent);
    set(builder, block, FS_SUBTYPE, (uint32_t)subtype);
    return block;
}

// Names are in upper case, as they are hashed.
static uint32_t add_entry(Builder *builder, uint32_t folder, const char *name, int32_t subtype)
{
    uint32_t block = add_header(builder, FS_T_HEADER, folder, subtype);
    set_name(builder, block, name);
    unsigned hash = (unsigned)strlen(name);
    while (*name)
        hash = fs_hash_step(hash, (unsigned char)*name++);
    unsigned slot = FS_TABLE + hash % FS_TABLE_SIZE;
    set(builder, block, FS_HASH_CHAIN, load_be32(field(builder, folder, slot)));
    set(builder, folder, slot, block);
    return block;
}

static void add_file(Builder *builder, uint32_t folder, const char *name, const uint8_t *bytes,
                     size_t size)
{
    uint32_t header = add_entry(builder, folder, name, FS_ST_FILE);
    set(builder, header, FS_FILE_SIZE, (uint32_t)size);
    uint32_t list = header, previous = header;
    for (uint32_t index = 0; (size_t)index * FS_OFS_DATA_BYTES < size; index++) {
        if (index && index % FS_TABLE_SIZE == 0) {
            uint32_t extension = add_header(builder, FS_T_LIST, header, FS_ST_FILE);
            set(builder, list, FS_EXTENSION, extension);
            list = extension;
        }
        size_t offset = (size_t)index * FS_OFS_DATA_BYTES;
        uint32_t count = (uint32_t)MIN(size - offset, FS_OFS_DATA_BYTES);
        uint32_t data = take_block(builder, FS_T_DATA);
        set(builder, data, FS_OWN_KEY, header);
        set(builder, data, FS_COUNT, index + 1);
        set(builder, data, FS_SIZE, count);
        memcpy(field(builder, data, FS_TABLE), bytes + offset, count);
        set(builder, previous, FS_NEXT_DATA, data);
        set(builder, list, FS_COUNT, index % FS_TABLE_SIZE + 1);
        set(builder, list, FS_TABLE + FS_TABLE_SIZE - 1 - index % FS_TABLE_SIZE, data);
        previous = data;
    }
}

static void add_root(const Builder *builder)
{
    set(builder, FS_ROOT_BLOCK, FS_TYPE, FS_T_HEADER);
    set(builder, FS_ROOT_BLOCK, FS_SIZE, FS_TABLE_SIZE);
    set(builder, FS_ROOT_BLOCK, FS_BITMAP_VALID, UINT32_MAX);
    set(builder, FS_ROOT_BLOCK, FS_BITMAP, BITMAP_BLOCK);
    set(builder, FS_ROOT_BLOCK, FS_SUBTYPE, FS_ST_ROOT);
    set_name(builder, FS_ROOT_BLOCK, "ocsemu");
}

static void seal(const Builder *builder, uint32_t block, unsigned checksum_index)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < FS_BLOCK_LONGS; i++)
        sum += load_be32(field(builder, block, i));
    set(builder, block, checksum_index, -sum);
}

// The bitmap is its checksum, then a bit for each block after the boot blocks, set if it is free.
static void seal_blocks(const Builder *builder)
{
    for (uint32_t block = FS_BOOT_BLOCKS; block < FS_BLOCKS; block++) {
        if (block == BITMAP_BLOCK)
            continue;
        unsigned bit = block - FS_BOOT_BLOCKS;
        uint8_t *bits = field(builder, BITMAP_BLOCK, 1 + bit / 32);
        if (load_be32(field(builder, block, FS_TYPE)))
            seal(builder, block, FS_CHECKSUM);
        else
            store_be32(bits, load_be32(bits) | 1U << bit % 32);
    }
    seal(builder, BITMAP_BLOCK, 0);
}

void boot_block_seal(uint8_t *boot_block)
{
    store_be32(boot_block + 4, 0);
    uint64_t sum = 0;
    for (size_t i = 0; i < BOOT_BLOCK_BYTES; i += 4)
        sum += load_be32(boot_block + i);
    while (sum >> 32)
        sum = (uint32_t)sum + (sum >> 32);
    store_be32(boot_block + 4, ~(uint32_t)sum);
}

static void add_boot_block(uint8_t *adf)
{
    static const uint16_t code[] = {
        0x43FA, 0x0010, // lea     name(pc),a1
        0x4EAE, 0xFFA0, // jsr     FindResident(a6)
        0x2040,         // move.l  d0,a0
        0x2068, 0x0016, // move.l  RT_INIT(a0),a0
        0x7000,         // moveq   #0,d0
        0x4E75,         // rts
    };
    static const char name[] = "dos.library";
    store_be32(adf, FS_DOS_ID);
    store_be32(adf + 8, FS_ROOT_BLOCK);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        store_be16(adf + 12 + 2 * i, code[i]);
    memcpy(adf + 12 + sizeof code, name, sizeof name);
    boot_block_seal(adf);
}

void boot_disk_make(uint8_t *adf, const uint8_t *executable, size_t size)
{
    static const uint8_t script[] = "PROGRAM\n";
    Builder builder = {adf, BITMAP_BLOCK};
    memset(adf, 0, BOOT_DISK_BYTES);
    add_boot_block(adf);
    add_root(&builder);
    uint32_t scripts = add_entry(&builder, FS_ROOT_BLOCK, "S", FS_ST_FOLDER);
    add_file(&builder, scripts, "STARTUP-SEQUENCE", script, sizeof script - 1);
    add_file(&builder, FS_ROOT_BLOCK, "PROGRAM", executable, size);
    seal_blocks(&builder);
}
