// The part of packing.h that needs files or libarchive.
#include "core/base/base.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

void pack_save(const char *path, Bytes bytes)
{
    scratch_write(path, bytes.data, bytes.size);
}

static la_ssize_t collect(struct archive *archive, void *bytes, const void *data, size_t size)
{
    (void)archive;
    bytes_append(bytes, data, size);
    return (la_ssize_t)size;
}

static Bytes pack_with_libarchive(const char *format, const char *filter, const PackedFile *files)
{
    Bytes packed = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format_by_name(archive, format);
    if (filter)
        archive_write_add_filter_by_name(archive, filter);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, &packed, NULL, collect, NULL);
    for (const PackedFile *file = files; file->name; file++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, file->name);
        archive_entry_set_filetype(entry, AE_IFREG);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        archive_write_data(archive, file->bytes.data, file->bytes.size);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return scratch_keep(packed);
}

Bytes pack_gzip(Bytes bytes)
{
    return pack_with_libarchive("raw", "gzip", (PackedFile[]){{"data", bytes}, {0}});
}

Bytes pack_zip(const PackedFile *files)
{
    return pack_with_libarchive("zip", NULL, files);
}

// LhA and DMS use the same CRC.
static uint16_t crc16(Bytes bytes)
{
    uint16_t crc = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        crc ^= bytes.data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xA001 : crc >> 1;
    }
    return crc;
}

static uint16_t sum16(Bytes bytes)
{
    uint16_t sum = 0;
    for (size_t i = 0; i < bytes.size; i++)
        sum += bytes.data[i];
    return sum;
}

static void append_little_endian(Bytes *bytes, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        bytes_append(bytes, &(uint8_t){value >> 8 * i}, 1);
}

// With the Amiga's protection bits, zero, where MS-DOS has $20.
Bytes pack_lha_entry(PackedFile file, int level, const char *method, Bytes packed)
{
    Bytes name = pack_text(file.name), header = bytes_copy(method, 5), entry = {0};
    append_little_endian(&header, packed.size, 4);
    append_little_endian(&header, file.bytes.size, 4);
    append_little_endian(&header, 0x18210000, 4); // the date
    append_little_endian(&header, level << 8, 2);
    if (level < 2) {
        append_little_endian(&header, name.size, 1);
        pack_append(&header, name);
    }
    append_little_endian(&header, crc16(file.bytes), 2);
    if (level > 0)
        pack_append(&header, pack_text("A"));
    if (level == 2) {
        append_little_endian(&header, (name.size + 3) | 1 << 16, 3); // an extension for the name
        pack_append(&header, name);
    }
    if (level > 0)
        pack_append(&header, pack_zeros(2));
    append_little_endian(&entry, level == 2 ? header.size + 2 : header.size | sum16(header) << 8,
                         2);
    pack_append(&entry, scratch_keep(header));
    pack_append(&entry, packed);
    return scratch_keep(entry);
}

Bytes pack_lha(const PackedFile *files)
{
    Bytes packed = {0};
    for (const PackedFile *file = files; file->name; file++)
        pack_append(&packed, pack_lha_entry(*file, 0, "-lh0-", file->bytes));
    pack_append(&packed, pack_zeros(1));
    return scratch_keep(packed);
}

// No compression.
Bytes pack_dms(Bytes disk)
{
    enum { CYLINDER_BYTES = 11264, HEADER_BYTES = 50, TRACK_MAGIC = 'T' << 8 | 'R' };
    Bytes packed = bytes_copy("DMS!", 4);
    Bytes header = pack_zeros(HEADER_BYTES);
    pack_append(&packed, header);
    pack_append(&packed, WORDS(crc16(header)));
    for (size_t cylinder = 0; cylinder < disk.size / CYLINDER_BYTES; cylinder++) {
        Bytes data = {disk.data + cylinder * CYLINDER_BYTES, CYLINDER_BYTES};
        header = WORDS(TRACK_MAGIC, cylinder, 0, CYLINDER_BYTES, CYLINDER_BYTES, CYLINDER_BYTES, 0,
                       sum16(data), crc16(data));
        pack_append(&packed, header);
        pack_append(&packed, WORDS(crc16(header)));
        pack_append(&packed, data);
    }
    return scratch_keep(packed);
}
