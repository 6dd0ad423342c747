// Moving register lists, peripheral bytes, addresses and stack frames. None of it sets flags.
#ifndef OCS_M68K_INSTRUCTIONS_TRANSFER_H
#define OCS_M68K_INSTRUCTIONS_TRANSFER_H

#include "core/m68k/operands.h"

// MOVEM <ea>,list
GENERIC void load_multiple(M68k *cpu, Size size, Ea ea)
{
    unsigned list = next_word(cpu);
    uint32_t address = locate(cpu, ea);
    if (faults(cpu, is_pc_relative(ea.mode) ? PROGRAM_READ : DATA_READ, size, address, cpu->pc + 2))
        return;
    for (; list != 0; list &= list - 1, address += size)
        cpu->r[__builtin_ctz(list)] = sign_extend(size, read_memory(cpu, size, address));
    read_memory(cpu, WORD, address); // the microcode reads one word too many
    if (ea.mode == POSTINCREMENT)
        cpu->r[A0 + ea.reg] = address;
    prefetch(cpu);
}

// MOVEM list,<ea>
GENERIC void store_multiple(M68k *cpu, Size size, Ea ea)
{
    unsigned list = next_word(cpu);
    uint32_t address = locate(cpu, ea);
    if (list != 0 && faults(cpu, DATA_WRITE, size, address, cpu->pc + 2))
        return;
    for (; list != 0; list &= list - 1, address += size)
        write_memory(cpu, size, address, cpu->r[__builtin_ctz(list)], HIGH_WORD_FIRST);
    prefetch(cpu);
}

// MOVEM list,-(An). The list is reversed, and An in it is stored as it was at the start.
GENERIC void push_multiple(M68k *cpu, Size size, unsigned an)
{
    unsigned list = next_word(cpu);
    uint32_t address = cpu->r[A0 + an];
    if (list != 0 && faults(cpu, DATA_WRITE, size, address - 2, cpu->pc + 2))
        return;
    for (; list != 0; list &= list - 1) {
        address -= size;
        write_memory(cpu, size, address, cpu->r[SP - __builtin_ctz(list)], LOW_WORD_FIRST);
    }
    cpu->r[A0 + an] = address;
    prefetch(cpu);
}

// MOVEP d16(An),Dn
GENERIC void load_peripheral(M68k *cpu, Size size, unsigned an, unsigned dn)
{
    uint32_t address = locate(cpu, (Ea){DISPLACED, an});
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        sample_ipl_now(cpu);
        value = value << 8 | m68k_bus_read_byte(cpu, address + 2 * i);
    }
    set_data_register(cpu, size, dn, value);
    prefetch_unsampled(cpu);
}

// MOVEP Dn,d16(An)
GENERIC void store_peripheral(M68k *cpu, Size size, unsigned dn, unsigned an)
{
    uint32_t address = locate(cpu, (Ea){DISPLACED, an});
    for (unsigned i = 0; i < size; i++)
        m68k_bus_write_byte(cpu, address + 2 * i, cpu->r[dn] >> 8 * (size - 1 - i));
    prefetch(cpu);
}

// EXG, between any two of M68k.r
GENERIC void exchange(M68k *cpu, unsigned rx, unsigned ry)
{
    uint32_t value = cpu->r[rx];
    cpu->r[rx] = cpu->r[ry];
    cpu->r[ry] = value;
    prefetch(cpu);
    idle(cpu, 2);
}

GENERIC uint32_t effective_address(M68k *cpu, Ea ea)
{
    uint32_t address = locate(cpu, ea);
    if (is_indexed(ea.mode))
        idle(cpu, 2);
    return address;
}

// LEA
GENERIC void load_address(M68k *cpu, Ea ea, unsigned an)
{
    cpu->r[A0 + an] = effective_address(cpu, ea);
    prefetch(cpu);
}

// PEA
GENERIC void push_address(M68k *cpu, Ea ea)
{
    uint32_t address = effective_address(cpu, ea);
    if (is_indexed(ea.mode)) {
        sample_ipl_now(cpu);
        prefetch_unsampled(cpu);
    } else if (!is_absolute(ea.mode)) {
        prefetch(cpu);
    }
    if (push_long(cpu, address) && is_absolute(ea.mode))
        prefetch(cpu);
}

// LINK
GENERIC void link_frame(M68k *cpu, unsigned an)
{
    int32_t displacement = sign_extend(WORD, next_word(cpu));
    sample_ipl_now(cpu);
    if (!push_long(cpu, cpu->r[A0 + an]))
        return;
    cpu->r[A0 + an] = cpu->r[SP];
    cpu->r[SP] += displacement;
    prefetch_unsampled(cpu);
}

// UNLK
GENERIC void unlink_frame(M68k *cpu, unsigned an)
{
    if (faults(cpu, DATA_READ, LONG, cpu->r[A0 + an], cpu->pc + 2))
        return;
    cpu->r[SP] = cpu->r[A0 + an];
    uint32_t high = pop(cpu, WORD);
    sample_ipl_in_next_cycle(cpu);
    uint32_t low = pop(cpu, WORD);
    cpu->r[A0 + an] = high << 16 | low;
    prefetch_unsampled(cpu);
}

#endif
