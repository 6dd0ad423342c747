#include "core/machine/state/stream.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t count)
{
    for (; count >= 8; count -= 8, bytes += 8)
        hash = mix(hash, (uint64_t)load_be32(bytes) << 32 | load_be32(bytes + 4));
    for (; count; count--)
        hash = mix(hash, *bytes++);
    return hash;
}

void stream_bytes(Stream *stream, void *bytes, size_t count)
{
    bool fits = stream->position <= stream->size && count <= stream->size - stream->position;
    stream_require(stream, fits);
    if (!count || stream->failed)
        return;
    if (stream->mode == STREAM_HASH)
        stream->hash = hash_bytes(stream->hash, bytes, count);
    else if (stream->mode == STREAM_LOAD)
        memcpy(bytes, stream->in + stream->position, count);
    else if (fits)
        memcpy(stream->out + stream->position, bytes, count);
    stream->position += count;
}

int64_t stream_integer(Stream *stream, int64_t value, size_t size, bool is_signed, int64_t least,
                       int64_t most)
{
    uint8_t bytes[8];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)((uint64_t)value >> 8 * (size - 1 - i));
    stream_bytes(stream, bytes, size);
    if (stream->mode != STREAM_LOAD)
        return value;
    uint64_t loaded = is_signed && bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        loaded = loaded << 8 | bytes[i];
    stream_require(stream, (int64_t)loaded >= least && (int64_t)loaded <= most);
    return stream->failed ? MAX(least, 0) : (int64_t)loaded;
}

Clock stream_deadline(Stream *stream, Clock value, Clock lag)
{
    return stream_integer(stream, value, sizeof value, true, stream->now - lag, CLOCK_NEVER);
}

void stream_begin_chunk(Stream *stream, const char tag[4])
{
    char found[4];
    uint32_t size = 0;
    memcpy(found, tag, sizeof found);
    stream_bytes(stream, found, sizeof found);
    stream_require(stream, memcmp(found, tag, sizeof found) == 0);
    FIELD(size);
    stream->chunk_start = stream->position;
    stream->chunk_end = stream->position + size;
}

void stream_end_chunk(Stream *stream)
{
    stream_require(stream, stream->position == stream->chunk_end);
    if (stream->mode == STREAM_SAVE && stream->position <= stream->size)
        store_be32(stream->out + stream->chunk_start - 4,
                   (uint32_t)(stream->position - stream->chunk_start));
}
