#include "formats/file_kind.h"

#include "core/base/base.h"

#include <string.h>

enum {
    TRACK_BYTES = 11 * 512,
    FEWEST_DATA_TRACKS = 2 * 40,
    MOST_TRACKS = 2 * 84,
    STRAY_BYTES = 1,
};

typedef struct {
    size_t offset;
    const char *magic;
    size_t length;
    FileKind kind;
    const char *complaint;
} Signature;

#define AT(offset, magic) offset, magic, sizeof(magic) - 1
#define ROM_COMPLAINT     "a ROM image; give it with --rom"

static const Signature signatures[] = {
    {AT(0, "DOS"), FILE_SYSTEM_DISK, NULL},
    {AT(0, "UAE-1ADF"), FILE_SYSTEM_DISK, NULL},
    {AT(0, "UAE--ADF"), FILE_SYSTEM_DISK, NULL},
    {AT(0, "\0\0\3\xF3"), FILE_EXECUTABLE, NULL},
    {AT(0, "PK\3\4"), FILE_ARCHIVE, NULL},
    {AT(0, "PK\5\6"), FILE_ARCHIVE, NULL},
    {AT(2, "-lh"), FILE_ARCHIVE, NULL},
    {AT(257, "ustar"), FILE_ARCHIVE, NULL},
    {AT(0, "\x1F\x8B\x08"), FILE_GZIP, NULL},
    {AT(0, "DMS!"), FILE_DMS, NULL},
    {AT(0, "\0\0\3\xE7"), FILE_OTHER, "a hunk object file; link it first"},
    {AT(0, "\177ELF"), FILE_OTHER, "an ELF file; convert it to a hunk executable"},
    {AT(0, "\x11\x11\x4E\xF9"), FILE_OTHER, ROM_COMPLAINT},
    {AT(0, "\x11\x14\x4E\xF9"), FILE_OTHER, ROM_COMPLAINT},
    {AT(0, "CAPS"), FILE_OTHER, "an IPF image, which is not supported; use an ADF"},
    {AT(0, "LZX"), FILE_OTHER, "an LZX archive, which is not supported; unpack it first"},
};

static const Signature *find_signature(Bytes bytes)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const Signature *known = &signatures[i];
        if (bytes.size >= known->offset + known->length &&
            memcmp(bytes.data + known->offset, known->magic, known->length) == 0)
            return known;
    }
    return NULL;
}

static bool has_size_of_disk(Bytes bytes)
{
    size_t tracks = bytes.size / TRACK_BYTES;
    return tracks >= FEWEST_DATA_TRACKS && tracks <= MOST_TRACKS &&
           bytes.size % TRACK_BYTES <= STRAY_BYTES;
}

FileKind file_kind(Bytes bytes)
{
    const Signature *signature = find_signature(bytes);
    if (signature && signature->kind != FILE_OTHER)
        return signature->kind;
    return has_size_of_disk(bytes) ? FILE_DATA_DISK : FILE_OTHER;
}

const char *file_kind_complaint(Bytes bytes)
{
    const Signature *signature = find_signature(bytes);
    if (signature)
        return signature->complaint;
    return bytes.size == 0 ? "the file is empty"
                           : "not a disk image, boot block, Amiga executable or archive";
}
