#include "core/machine/host_chunk.h"

#include "core/machine/state/stream.h"

#include <string.h>

static const uint8_t TAG[4] = {'S', 'E', 'S', 'S'};
enum { FIRST_CHUNK = 12, CHECKSUM_BYTES = 8 };

size_t host_chunk_add(uint8_t *state, size_t size, const uint8_t *content, size_t content_size)
{
    uint8_t *chunk = state + size - CHECKSUM_BYTES;
    memcpy(chunk, TAG, sizeof TAG);
    store_be32(chunk + sizeof TAG, (uint32_t)content_size);
    memcpy(chunk + HOST_CHUNK_HEADER_BYTES, content, content_size);

    uint8_t *end = chunk + HOST_CHUNK_HEADER_BYTES + content_size;
    uint64_t checksum = hash_bytes(0, state, end - state);
    store_be32(end, (uint32_t)(checksum >> 32));
    store_be32(end + 4, (uint32_t)checksum);
    return end + CHECKSUM_BYTES - state;
}

const uint8_t *host_chunk_find(const uint8_t *state, size_t size, size_t *content_size)
{
    for (size_t at = FIRST_CHUNK; at + HOST_CHUNK_HEADER_BYTES + CHECKSUM_BYTES <= size;) {
        const uint8_t *chunk = state + at;
        at += HOST_CHUNK_HEADER_BYTES;
        *content_size = load_be32(chunk + sizeof TAG);
        size_t left = size - CHECKSUM_BYTES - at;
        if (*content_size >= left)
            return *content_size == left && memcmp(chunk, TAG, sizeof TAG) == 0 ? state + at : NULL;
        at += *content_size;
    }
    return NULL;
}
