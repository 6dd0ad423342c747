// Reads big-endian bytes. Past their end it gives zeros, and sets `overrun`.
#ifndef OCS_DEBUG_CURSOR_H
#define OCS_DEBUG_CURSOR_H

#include "core/base/base.h"

typedef struct {
    const uint8_t *next;
    size_t left;
    bool overrun;
} Cursor;

static inline Cursor cursor_take(Cursor *cursor, uint64_t size)
{
    cursor->overrun |= size > cursor->left;
    Cursor part = {.next = cursor->next, .left = (size_t)MIN(size, cursor->left)};
    if (part.left > 0)
        cursor->next += part.left;
    cursor->left -= part.left;
    return part;
}

// The low 32 bits.
static inline uint32_t cursor_number(Cursor *cursor, unsigned size)
{
    Cursor part = cursor_take(cursor, size);
    uint32_t number = 0;
    for (size_t i = 0; part.left == size && i < size; i++)
        number = number << 8 | part.next[i];
    return number;
}

// DWARF's LEB128: seven bits a byte, the lowest first.
static inline uint32_t cursor_varying(Cursor *cursor, bool has_sign)
{
    uint32_t number = 0, byte;
    unsigned shift = 0;
    do {
        byte = cursor_number(cursor, 1);
        number |= shift < 32 ? (byte & 0x7F) << shift : 0;
        shift = MIN(shift + 7, 32);
    } while (byte & 0x80);
    return has_sign && byte & 0x40 && shift < 32 ? number | UINT32_MAX << shift : number;
}

#endif
