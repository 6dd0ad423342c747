// The addressing modes: from an effective address field to an operand, and back.
#ifndef OCS_M68K_OPERANDS_H
#define OCS_M68K_OPERANDS_H

#include "core/m68k/cycles.h"

typedef struct {
    uint32_t value;   // clipped to its size
    uint32_t address; // if it is in memory
    bool faulted;     // an address error was taken: the instruction must return
} Operand;

GENERIC void set_data_register(M68k *cpu, Size size, unsigned dn, uint32_t value)
{
    cpu->r[dn] = (cpu->r[dn] & ~mask_of(size)) | clip(size, value);
}

GENERIC uint32_t next_immediate(M68k *cpu, Size size)
{
    return size == LONG ? next_long(cpu) : clip(size, next_word(cpu));
}

// The three-bit field of ADDQ, SUBQ and the shifts, where 0 means 8.
GENERIC unsigned quick_value(unsigned field)
{
    return ((field - 1) & 7) + 1;
}

// How far (An)+ and -(An) move. The stack pointer stays even.
GENERIC uint32_t step_of(Size size, unsigned an)
{
    return size == BYTE && A0 + an == SP ? WORD : size;
}

GENERIC uint32_t index_offset(const M68k *cpu, uint16_t extension)
{
    enum { LONG_INDEX = 0x0800 };
    uint32_t index = cpu->r[extension >> 12];
    return sign_extend(extension & LONG_INDEX ? LONG : WORD, index) +
           (uint32_t)sign_extend(BYTE, extension);
}

// The address of a mode whose only extension word is in `irc`. It takes no time.
GENERIC uint32_t peek_address(const M68k *cpu, Ea ea)
{
    uint32_t offset =
        is_indexed(ea.mode) ? index_offset(cpu, cpu->irc) : (uint32_t)sign_extend(WORD, cpu->irc);
    if (ea.mode == ABSOLUTE_SHORT)
        return offset;
    return (is_pc_relative(ea.mode) ? cpu->pc : cpu->r[A0 + ea.reg]) + offset;
}

// The same for (xxx).l, which has to fetch its second word but leaves it in `irc`.
GENERIC uint32_t peek_long_address(M68k *cpu)
{
    uint32_t high = next_word(cpu);
    return high << 16 | cpu->irc;
}

// Computes an address and takes its extension words. Stepping An is left to the caller.
GENERIC uint32_t locate(M68k *cpu, Ea ea)
{
    if (ea.mode == INDIRECT || ea.mode == POSTINCREMENT || ea.mode == PREDECREMENT)
        return cpu->r[A0 + ea.reg];
    if (ea.mode == ABSOLUTE_LONG)
        return next_long(cpu);
    if (is_indexed(ea.mode))
        idle(cpu, 2);
    uint32_t address = peek_address(cpu, ea);
    next_word(cpu);
    return address;
}

GENERIC uint32_t pc_at_read_fault(const M68k *cpu, Size size, Mode mode)
{
    if (mode == PREDECREMENT && size == WORD)
        return cpu->pc + 2;
    if (mode == DISPLACED || mode == INDEXED || is_pc_relative(mode))
        return cpu->pc - 2;
    return cpu->pc;
}

GENERIC Operand load_from_memory(M68k *cpu, Size size, Ea ea)
{
    uint32_t *an = &cpu->r[A0 + ea.reg];
    uint32_t address = locate(cpu, ea);
    if (ea.mode == PREDECREMENT) {
        idle(cpu, 2);
        address = *an -= step_of(size, ea.reg);
    }
    // A long read steps An between its two cycles, which an address error never reaches.
    if (ea.mode == POSTINCREMENT && !(size == LONG && is_odd(address)))
        *an += step_of(size, ea.reg);
    Access access = is_pc_relative(ea.mode) ? PROGRAM_READ : DATA_READ;
    if (faults(cpu, access, size, address, pc_at_read_fault(cpu, size, ea.mode)))
        return (Operand){.faulted = true};
    return (Operand){.value = read_memory(cpu, size, address), .address = address};
}

GENERIC Operand load(M68k *cpu, Size size, Ea ea)
{
    switch (ea.mode) {
    case DATA_REGISTER: return (Operand){.value = clip(size, cpu->r[ea.reg])};
    case ADDRESS_REGISTER: return (Operand){.value = clip(size, cpu->r[A0 + ea.reg])};
    case IMMEDIATE: return (Operand){.value = next_immediate(cpu, size)};
    default: return load_from_memory(cpu, size, ea);
    }
}

// How an instruction that changes its operand ends: the prefetch comes before the write, and the
// low word before the high one. A data register takes `register_clocks` instead of a write.
GENERIC void prefetch_and_store(M68k *cpu, Size size, Ea ea, Operand operand,
                                unsigned register_clocks, WriteStyle style)
{
    prefetch(cpu);
    if (ea.mode == DATA_REGISTER) {
        set_data_register(cpu, size, ea.reg, operand.value);
        idle(cpu, register_clocks);
    } else {
        write_memory(cpu, size, operand.address, operand.value, style | LOW_WORD_FIRST);
    }
}

GENERIC void write_back(M68k *cpu, Size size, Ea ea, Operand operand, unsigned register_clocks)
{
    prefetch_and_store(cpu, size, ea, operand, register_clocks, LOW_WORD_FIRST);
}

#endif
