// Arithmetic and logic with their condition codes. Nothing here takes time. Operands arrive
// clipped to their size; the bits of a result above its size mean nothing.
#ifndef OCS_M68K_ALU_H
#define OCS_M68K_ALU_H

#include "core/m68k/status.h"

typedef enum { ADD, ADDX, ABCD, SUB, SUBX, SBCD, CMP, AND, OR, EOR } BinaryOperation;
typedef enum { NEG, NEGX, NBCD, NOT, CLR } UnaryOperation;

// These two set only C and V.
GENERIC uint32_t add(M68k *cpu, Size size, uint32_t left, uint32_t right, bool carry)
{
    uint64_t sum = (uint64_t)left + right + carry;
    cpu->c = sum >> bits_in(size);
    cpu->v = sign_of(size, (left ^ sum) & (right ^ sum));
    return sum;
}

GENERIC uint32_t subtract(M68k *cpu, Size size, uint32_t left, uint32_t right, bool borrow)
{
    uint32_t difference = left - right - borrow;
    cpu->c = left < (uint64_t)right + borrow;
    cpu->v = sign_of(size, (left ^ right) & (left ^ difference));
    return difference;
}

// Decimal arithmetic is binary, then corrected by 6 in each digit that carried. The manual leaves
// V undefined: it tells that the correction changed the sign (vectors ABCD and SBCD).
GENERIC uint32_t add_decimal(M68k *cpu, uint32_t left, uint32_t right)
{
    uint32_t binary = left + right + cpu->x;
    bool digit_carry = (left & 0xF) + (right & 0xF) + cpu->x > 9;
    cpu->c = binary > 0x99;
    uint32_t sum = binary + (digit_carry ? 0x06 : 0) + (cpu->c ? 0x60 : 0);
    cpu->v = sign_of(BYTE, ~binary & sum);
    return sum;
}

GENERIC uint32_t subtract_decimal(M68k *cpu, uint32_t left, uint32_t right)
{
    uint32_t binary = left - right - cpu->x;
    bool digit_borrow = (left & 0xF) < (right & 0xF) + cpu->x;
    bool borrow = left < right + cpu->x;
    uint32_t difference = binary - (digit_borrow ? 0x06 : 0) - (borrow ? 0x60 : 0);
    cpu->c = borrow || sign_of(BYTE, ~binary & difference);
    cpu->v = sign_of(BYTE, binary & ~difference);
    return difference;
}

GENERIC uint32_t set_xnz(M68k *cpu, Size size, uint32_t result)
{
    cpu->x = cpu->c;
    set_nz(cpu, size, result);
    return result;
}

// One piece of a longer number can only clear Z.
GENERIC uint32_t set_xnz_extended(M68k *cpu, Size size, uint32_t result)
{
    cpu->x = cpu->c;
    cpu->n = sign_of(size, result);
    cpu->z &= clip(size, result) == 0;
    return result;
}

// Returns the new destination.
GENERIC uint32_t compute(M68k *cpu, BinaryOperation operation, Size size, uint32_t destination,
                         uint32_t source)
{
    switch (operation) {
    case ADD: return set_xnz(cpu, size, add(cpu, size, destination, source, false));
    case SUB: return set_xnz(cpu, size, subtract(cpu, size, destination, source, false));
    case ADDX: return set_xnz_extended(cpu, size, add(cpu, size, destination, source, cpu->x));
    case SUBX: return set_xnz_extended(cpu, size, subtract(cpu, size, destination, source, cpu->x));
    case ABCD: return set_xnz_extended(cpu, size, add_decimal(cpu, destination, source));
    case SBCD: return set_xnz_extended(cpu, size, subtract_decimal(cpu, destination, source));
    case AND: return set_logic_flags(cpu, size, destination & source);
    case OR: return set_logic_flags(cpu, size, destination | source);
    case EOR: return set_logic_flags(cpu, size, destination ^ source);
    default: set_nz(cpu, size, subtract(cpu, size, destination, source, false)); return destination;
    }
}

GENERIC uint32_t compute_unary(M68k *cpu, UnaryOperation operation, Size size, uint32_t value)
{
    switch (operation) {
    case NEG: return compute(cpu, SUB, size, 0, value);
    case NEGX: return compute(cpu, SUBX, size, 0, value);
    case NBCD: return compute(cpu, SBCD, size, 0, value);
    case NOT: return set_logic_flags(cpu, size, ~value);
    default: return set_logic_flags(cpu, size, 0);
    }
}

#endif
