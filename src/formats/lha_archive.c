#include "formats/lha_archive.h"

#include "core/base/base.h"

#include <lhasa.h>
#include <string.h>

enum { METHOD_AT = 2, SIZE_AT = 11, SHORTEST_HEADER = 24 };

static size_t take_bytes(void *buffer, size_t count, void *context)
{
    Bytes *rest = context;
    count = MIN(count, rest->size);
    memcpy(buffer, rest->data, count);
    *rest = (Bytes){rest->data + count, rest->size - count};
    return count;
}

static int read_stream(void *context, void *buffer, size_t count)
{
    return (int)take_bytes(buffer, count, context);
}

bool is_lha_archive(Bytes bytes)
{
    return bytes.size >= SHORTEST_HEADER && memcmp(bytes.data + METHOD_AT, "-l", 2) == 0 &&
           bytes.data[METHOD_AT + 4] == '-';
}

// A zero ends an archive, but at level 2 it can also begin a header's length. What follows the last
// entry may be a modem's padding.
bool lha_archive_has_ended(Bytes rest)
{
    enum { PADDING = 0x1A };
    size_t padding = 0;
    while (padding < rest.size && rest.data[padding] == PADDING)
        padding++;
    return padding == rest.size || (rest.data[0] == 0 && !is_lha_archive(rest));
}

// The Amiga's LhA stores an empty folder as an empty file without a name, and others store nameless
// folders. liblhasa refuses both.
static bool is_empty_entry(Bytes entry)
{
    const uint8_t *method = entry.data + METHOD_AT;
    return (memcmp(method, "-lh0-", 5) == 0 || memcmp(method, LHA_COMPRESS_TYPE_DIR, 5) == 0) &&
           load_be32(entry.data + SIZE_AT) == 0;
}

static bool describe(const LHAFileHeader *header, Bytes *rest, LhaEntry *entry)
{
    if (header->compressed_length > rest->size)
        return false;
    entry->packed = (Bytes){rest->data, header->compressed_length};
    *rest = (Bytes){rest->data + entry->packed.size, rest->size - entry->packed.size};
    entry->size = header->length;
    entry->crc = header->crc;
    memcpy(entry->method, header->compress_method, sizeof entry->method);
    if (strcmp(entry->method, LHA_COMPRESS_TYPE_DIR) != 0)
        entry->path = string_format("%s%s", header->path ? header->path : "", header->filename);
    return true;
}

// Each header gets a reader of its own, since a reader takes a damaged one for the archive's end.
bool lha_archive_take_entry(Bytes *rest, LhaEntry *entry, Error *error)
{
    static const LHAInputStreamType in_memory = {.read = read_stream};
    *entry = (LhaEntry){0};
    Bytes start = *rest;
    if (!is_lha_archive(start))
        return FAIL(error, "cannot unpack it: it is damaged");
    LHAInputStream *stream = lha_input_stream_new(&in_memory, rest);
    LHAReader *reader = stream ? lha_reader_new(stream) : NULL;
    if (!reader)
        memory_exhausted();
    const LHAFileHeader *header = lha_reader_next_file(reader);
    bool ok = header ? describe(header, rest, entry) : is_empty_entry(start);
    lha_reader_free(reader);
    lha_input_stream_free(stream);
    return ok || FAIL(error, "cannot unpack it: it is damaged or cut short");
}

bool lha_entry_unpack(const LhaEntry *entry, Bytes *bytes, Error *error)
{
    *bytes = (Bytes){memory_allocate(entry->size), entry->size};
    LhaEntry unread = *entry;
    LHADecoderType *type = lha_decoder_for_name(unread.method);
    if (!type)
        return FAIL(error, "cannot unpack it: the method %s is not supported", entry->method);
    LHADecoder *decoder = lha_decoder_new(type, take_bytes, &unread.packed, entry->size);
    bool ok = decoder && lha_decoder_read(decoder, bytes->data, bytes->size) == entry->size &&
              lha_decoder_get_crc(decoder) == entry->crc;
    if (decoder)
        lha_decoder_free(decoder);
    return ok || FAIL(error, "cannot unpack it: it is damaged");
}
