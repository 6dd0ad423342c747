// The instruction set, as a list of bit patterns, each with its listing and the call that carries
// it out. debug/inspect/disassembler.c has the listings' further letters.
//
//     {"1101 ddd 0SS EEEEEE", ANY, "add.$S $E, d$d", "combine_into_register(ADD, $S, $E, $d)"}
//
// A letter names a field, and $ puts the field into the call. A small letter is decoded when the
// instruction runs. A capital gets one handler for each value, in which it is a constant:
//
//     S  size: byte, word, long          E  effective address, limited to the pattern's modes
//     Z  size, as MOVE encodes it        T  MOVE's destination: register first, then mode
//     W  size: word, long                any other: a plain number
//
// A dot matches anything. No pattern matches a byte in an address register. The first match wins.
#ifndef OCS_M68K_DECODER_PATTERNS_H
#define OCS_M68K_DECODER_PATTERNS_H

#include "core/m68k/decoder/forms.h"

// Sets of modes, by their names in the programmer's manual.
enum {
    NO_EA = 0,
    ANY = (2 << IMMEDIATE) - 1,
    DATA = ANY & ~(1 << ADDRESS_REGISTER),
    ALTERABLE = (2 << ABSOLUTE_LONG) - 1,
    DATA_ALTERABLE = DATA & ALTERABLE,
    MEMORY_ALTERABLE = DATA_ALTERABLE & ~(1 << DATA_REGISTER),
    CONTROL = 1 << INDIRECT | ((2 << PC_INDEXED) - (1 << DISPLACED)),
    CONTROL_ALTERABLE = CONTROL & ALTERABLE,
};

typedef struct {
    const char *bits;
    unsigned modes;      // and M68kTraits
    const char *listing; // NULL for what is no instruction
    const char *call;    // `cpu` is added as the first argument
} Pattern;

// The patterns whose functions are in instructions/NAME.h.
typedef struct {
    const char *name;
    const Pattern *patterns;
    size_t count;
} Family;

extern const Family m68k_families[];
extern const size_t m68k_family_count;

#endif
