// The words that instructions are written in: sizes, addressing modes and register numbers.
#ifndef OCS_M68K_TYPES_H
#define OCS_M68K_TYPES_H

#include "core/base/base.h"

// A generic function takes its size, mode or operation as an argument. Every handler passes
// constants, so inlining leaves only the code of that one case. A build that would not fold the
// constants, or would instrument every copy, shares one copy instead.
#if defined(__OPTIMIZE__) && !defined(OCS_M68K_SHARE_CODE)
#define GENERIC ALWAYS_INLINE __attribute__((unused))
#else
#define GENERIC static __attribute__((unused))
#endif

typedef enum { BYTE = 1, WORD = 2, LONG = 4 } Size;

// In the order of their encoding.
typedef enum {
    DATA_REGISTER,    // Dn
    ADDRESS_REGISTER, // An
    INDIRECT,         // (An)
    POSTINCREMENT,    // (An)+
    PREDECREMENT,     // -(An)
    DISPLACED,        // d16(An)
    INDEXED,          // d8(An,Xn)
    ABSOLUTE_SHORT,   // (xxx).w
    ABSOLUTE_LONG,    // (xxx).l
    PC_DISPLACED,     // d16(PC)
    PC_INDEXED,       // d8(PC,Xn)
    IMMEDIATE,        // #data
} Mode;

// An effective address field. `reg` is 0 to 7.
typedef struct {
    Mode mode;
    unsigned reg;
} Ea;

// Indexes into M68k.r.
enum { A0 = 8, SP = 15, M68K_REGISTER_COUNT = 16 };

GENERIC unsigned bits_in(Size size)
{
    return size * 8;
}

GENERIC uint32_t mask_of(Size size)
{
    return (UINT64_C(1) << bits_in(size)) - 1;
}

GENERIC uint32_t clip(Size size, uint32_t value)
{
    return value & mask_of(size);
}

GENERIC bool sign_of(Size size, uint32_t value)
{
    return value >> (bits_in(size) - 1) & 1;
}

GENERIC int32_t sign_extend(Size size, uint32_t value)
{
    if (size == BYTE)
        return (int8_t)value;
    return size == WORD ? (int16_t)value : (int32_t)value;
}

GENERIC bool is_odd(uint32_t address)
{
    return UNLIKELY(address & 1);
}

GENERIC bool is_misaligned(Size size, uint32_t address)
{
    return size != BYTE && is_odd(address);
}

GENERIC bool is_memory(Mode mode)
{
    return mode != DATA_REGISTER && mode != ADDRESS_REGISTER && mode != IMMEDIATE;
}

GENERIC bool is_indexed(Mode mode)
{
    return mode == INDEXED || mode == PC_INDEXED;
}

GENERIC bool is_absolute(Mode mode)
{
    return mode == ABSOLUTE_SHORT || mode == ABSOLUTE_LONG;
}

GENERIC bool is_pc_relative(Mode mode)
{
    return mode == PC_DISPLACED || mode == PC_INDEXED;
}

#endif
