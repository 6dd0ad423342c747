// Shifts, rotations, and the instructions that test or set single bits and flag bytes.
#ifndef OCS_M68K_INSTRUCTIONS_BITS_H
#define OCS_M68K_INSTRUCTIONS_BITS_H

#include "core/m68k/operands.h"
#include "core/m68k/status.h"

// Both in the order of their encoding.
typedef enum { ASR, ASL, LSR, LSL, ROXR, ROXL, ROR, ROL } Shift;
typedef enum { BTST, BCHG, BCLR, BSET } BitOperation;

// ---- Shifts. Counts run from 0 to 63, which 64-bit arithmetic takes without special cases.

GENERIC uint64_t rotate_left(unsigned width, uint64_t value, unsigned count)
{
    count %= width;
    return value << count | value >> (width - count);
}

GENERIC uint64_t rotate_right(unsigned width, uint64_t value, unsigned count)
{
    count %= width;
    return value >> count | value << (width - count);
}

// ROXL and ROXR rotate a ring that has X above the operand's top bit.
GENERIC uint32_t rotate_with_x(M68k *cpu, Shift kind, Size size, uint32_t value, unsigned count)
{
    unsigned width = bits_in(size) + 1;
    uint64_t ring = (uint64_t)cpu->x << bits_in(size) | value;
    ring = kind == ROXL ? rotate_left(width, ring, count) : rotate_right(width, ring, count);
    cpu->c = cpu->x = ring >> bits_in(size) & 1;
    return ring;
}

GENERIC uint32_t rotate(M68k *cpu, Shift kind, Size size, uint32_t value, unsigned count)
{
    uint32_t result = kind == ROL ? rotate_left(bits_in(size), value, count)
                                  : rotate_right(bits_in(size), value, count);
    cpu->c = count != 0 && (kind == ROL ? result & 1 : sign_of(size, result));
    return result;
}

GENERIC uint32_t shift_left(M68k *cpu, Shift kind, Size size, uint32_t value, unsigned count)
{
    uint64_t result = (uint64_t)value << count;
    cpu->c = result >> bits_in(size) & 1;
    // The sign changed on the way if shifting back does not restore the operand.
    if (kind == ASL)
        cpu->v = (int64_t)sign_extend(size, result) >> count != sign_extend(size, value);
    return result;
}

GENERIC uint32_t shift_right(M68k *cpu, Shift kind, Size size, uint32_t value, unsigned count)
{
    int64_t wide = kind == ASR ? (int64_t)sign_extend(size, value) : (int64_t)value;
    cpu->c = wide * 2 >> count & 1;
    return wide >> count;
}

GENERIC uint32_t shift(M68k *cpu, Shift kind, Size size, uint32_t value, unsigned count)
{
    cpu->v = false;
    if (kind == ROXL || kind == ROXR) {
        value = rotate_with_x(cpu, kind, size, value, count);
    } else if (kind == ROL || kind == ROR) {
        value = rotate(cpu, kind, size, value, count);
    } else {
        value = kind == ASL || kind == LSL ? shift_left(cpu, kind, size, value, count)
                                           : shift_right(cpu, kind, size, value, count);
        if (count != 0)
            cpu->x = cpu->c;
    }
    set_nz(cpu, size, value);
    return value;
}

GENERIC void shift_register(M68k *cpu, Shift kind, Size size, unsigned count, unsigned dn)
{
    set_data_register(cpu, size, dn, shift(cpu, kind, size, clip(size, cpu->r[dn]), count));
    prefetch(cpu);
    idle(cpu, (size == LONG ? 4 : 2) + 2 * count);
}

GENERIC void shift_by_constant(M68k *cpu, Shift kind, Size size, unsigned data, unsigned dn)
{
    shift_register(cpu, kind, size, quick_value(data), dn);
}

GENERIC void shift_by_register(M68k *cpu, Shift kind, Size size, unsigned dx, unsigned dn)
{
    shift_register(cpu, kind, size, cpu->r[dx] % 64, dn);
}

GENERIC void shift_memory(M68k *cpu, Shift kind, Ea ea)
{
    Operand operand = load(cpu, WORD, ea);
    if (operand.faulted)
        return;
    operand.value = shift(cpu, kind, WORD, operand.value, 1);
    write_back(cpu, WORD, ea, operand, 0);
}

// SWAP
GENERIC void swap_halves(M68k *cpu, unsigned dn)
{
    cpu->r[dn] = set_logic_flags(cpu, LONG, cpu->r[dn] << 16 | cpu->r[dn] >> 16);
    prefetch(cpu);
}

// ---- Single bits: of a whole data register, or of a byte anywhere else

GENERIC uint32_t change_bit(BitOperation operation, uint32_t value, uint32_t bit)
{
    if (operation == BCHG)
        return value ^ bit;
    return operation == BCLR ? value & ~bit : value | bit;
}

GENERIC void operate_on_bit(M68k *cpu, BitOperation operation, unsigned number, Ea ea)
{
    Size size = ea.mode == DATA_REGISTER ? LONG : BYTE;
    Operand operand = load(cpu, size, ea);
    uint32_t bit = 1U << number % bits_in(size);
    cpu->z = !(operand.value & bit);
    if (operation == BTST) {
        prefetch(cpu);
        idle(cpu, is_memory(ea.mode) ? 0 : 2);
    } else {
        operand.value = change_bit(operation, operand.value, bit);
        write_back(cpu, size, ea, operand, (operation == BCLR ? 4 : 2) + (bit >> 16 ? 2 : 0));
    }
}

GENERIC void bit_by_constant(M68k *cpu, BitOperation operation, Ea ea)
{
    operate_on_bit(cpu, operation, next_word(cpu), ea);
}

GENERIC void bit_by_register(M68k *cpu, BitOperation operation, unsigned dn, Ea ea)
{
    operate_on_bit(cpu, operation, cpu->r[dn], ea);
}

// Scc reads its byte before it writes it.
GENERIC void set_on_condition(M68k *cpu, Condition condition, Ea ea)
{
    Operand operand = load(cpu, BYTE, ea);
    operand.value = holds(cpu, condition) ? 0xFF : 0;
    write_back(cpu, BYTE, ea, operand, operand.value ? 2 : 0);
}

// TAS. Its indivisible cycle of 10 clocks reaches the bus as a read and a write.
GENERIC void test_and_set(M68k *cpu, Ea ea)
{
    Operand operand = load(cpu, BYTE, ea);
    uint32_t result = set_logic_flags(cpu, BYTE, operand.value) | 0x80;
    if (ea.mode == DATA_REGISTER) {
        set_data_register(cpu, BYTE, ea.reg, result);
    } else {
        idle(cpu, 2);
        m68k_bus_write_byte(cpu, operand.address, result);
    }
    prefetch(cpu);
}

#endif
