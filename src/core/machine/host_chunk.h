// After the machine's own chunks, a state may hold one of the host's, which the machine passes
// over.
#ifndef OCS_MACHINE_HOST_CHUNK_H
#define OCS_MACHINE_HOST_CHUNK_H

#include <stddef.h>
#include <stdint.h>

enum { HOST_CHUNK_HEADER_BYTES = 8 };

// The state grows by the content and a header, for which it must have room. Returns its new size.
size_t host_chunk_add(uint8_t *state, size_t size, const uint8_t *content, size_t content_size);

// The content, or NULL. The state may be damaged.
const uint8_t *host_chunk_find(const uint8_t *state, size_t size, size_t *content_size);

#endif
