// Emscripten's memcmp goes byte by byte, and its memcpy does so for unaligned blocks and calls
// JavaScript for large ones. These take their place, and make a frame about a tenth faster.
#include <stdint.h>
#include <string.h>

#ifdef __wasm_simd128__

typedef uint64_t Block __attribute__((vector_size(16), aligned(1), may_alias));

// Without no_builtin, their loops would become calls to themselves.
__attribute__((no_builtin)) void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    if (size < sizeof(Block)) {
#pragma clang loop vectorize(disable)
        for (size_t i = 0; i < size; i++)
            out[i] = in[i];
        return to;
    }
    size_t last = size - sizeof(Block);
    for (size_t i = 0; i < last; i += sizeof(Block))
        *(Block *)(out + i) = *(const Block *)(in + i);
    *(Block *)(out + last) = *(const Block *)(in + last);
    return to;
}

__attribute__((no_builtin)) int memcmp(const void *left, const void *right, size_t size)
{
    const uint8_t *a = left, *b = right;
    size_t i = 0;
    for (; size - i >= sizeof(Block); i += sizeof(Block)) {
        Block difference = *(const Block *)(a + i) ^ *(const Block *)(b + i);
        if (difference[0] | difference[1])
            break;
    }
    while (i < size && a[i] == b[i])
        i++;
    return i < size ? a[i] - b[i] : 0;
}

#endif
