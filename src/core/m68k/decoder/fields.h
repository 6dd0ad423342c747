// Takes an opcode apart by the letters of its pattern, for the generator and the disassembler.
#ifndef OCS_M68K_DECODER_FIELDS_H
#define OCS_M68K_DECODER_FIELDS_H

#include "core/m68k/types.h"

enum { MODE_WITHOUT_REGISTER = 7, LETTER_COUNT = 128 };

// For each character of a pattern, the opcode bits where it stands.
typedef struct {
    unsigned mask[LETTER_COUNT];
} Fields;

static inline Fields parse_fields(const char *bits)
{
    Fields fields = {0};
    for (unsigned bit = 0x8000; *bits; bits++) {
        if (*bits != ' ') {
            fields.mask[(unsigned char)*bits] |= bit;
            bit >>= 1;
        }
    }
    return fields;
}

static inline unsigned field(const Fields *fields, int letter, unsigned opcode)
{
    return (opcode & fields->mask[letter]) >> __builtin_ctz(fields->mask[letter]);
}

// The size in bytes: 0 for an encoding that is none, and WORD where the pattern has no size field.
static inline unsigned size_of(const Fields *fields, unsigned opcode)
{
    if (fields->mask['S'])
        return (unsigned[]){BYTE, WORD, LONG, 0}[field(fields, 'S', opcode)];
    if (fields->mask['Z'])
        return (unsigned[]){0, BYTE, LONG, WORD}[field(fields, 'Z', opcode)];
    return opcode & fields->mask['W'] ? LONG : WORD;
}

static inline unsigned register_shift(int letter)
{
    return letter == 'T' ? 9 : 0;
}

static inline unsigned mode_of(int letter, unsigned opcode)
{
    unsigned mode = opcode >> (letter == 'T' ? 6 : 3) & 7;
    return mode == MODE_WITHOUT_REGISTER ? mode + (opcode >> register_shift(letter) & 7) : mode;
}

#endif
