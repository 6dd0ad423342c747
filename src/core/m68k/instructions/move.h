// MOVE, MOVEA and MOVEQ. Unlike other instructions, MOVE does not read its destination, and each
// destination mode orders the write and the prefetches in its own way.
#ifndef OCS_M68K_INSTRUCTIONS_MOVE_H
#define OCS_M68K_INSTRUCTIONS_MOVE_H

#include "core/m68k/operands.h"
#include "core/m68k/status.h"

// MOVE.L tests its halves in separate steps, and an address error can come before or between
// them (vectors MOVE.l).
static inline void set_flags_at_long_fault(M68k *cpu, Mode source, Mode destination, uint32_t value)
{
    bool direct = destination == INDIRECT || destination == POSTINCREMENT;
    if (is_memory(source)) {
        set_logic_flags(cpu, direct || destination == ABSOLUTE_LONG ? WORD : LONG, value);
    } else if (destination == DISPLACED || destination == INDEXED) {
        set_nz(cpu, LONG, value);
    } else if (!direct) {
        set_logic_flags(cpu, LONG, value);
    }
}

// Sets the flags, and returns true after an address error.
GENERIC bool move_faults(M68k *cpu, Size size, Mode source, Mode destination, uint32_t address,
                         uint32_t value)
{
    if (size == LONG && is_odd(address))
        set_flags_at_long_fault(cpu, source, destination, value);
    else
        set_logic_flags(cpu, size, value);
    bool direct = destination == INDIRECT || destination == POSTINCREMENT;
    return faults(cpu, DATA_WRITE, size, address, direct ? cpu->pc + 2 : cpu->pc);
}

// To -(An), the prefetch comes first.
GENERIC void move_downwards(M68k *cpu, Size size, Mode source, unsigned an, uint32_t value)
{
    uint32_t address = cpu->r[A0 + an] - step_of(size, an);
    prefetch(cpu);
    if (size == WORD && is_odd(address)) {
        // The write is the last step, when An and the decoder have already moved on.
        cpu->r[A0 + an] = address;
        cpu->ird = cpu->ir;
    }
    if (move_faults(cpu, size, source, PREDECREMENT, size == LONG ? address + 2 : address, value))
        return;
    cpu->r[A0 + an] = address;
    write_memory(cpu, size, address, value, LOW_WORD_FIRST);
}

// From memory to (xxx).l, the write starts as soon as the address is in the queue.
GENERIC void move_memory_to_absolute(M68k *cpu, Size size, Mode source, uint32_t value)
{
    uint32_t address = peek_long_address(cpu);
    if (move_faults(cpu, size, source, ABSOLUTE_LONG, address, value))
        return;
    write_memory(cpu, size, address, value, HIGH_WORD_FIRST);
    next_word(cpu);
    prefetch(cpu);
}

GENERIC bool move_samples_ipl_in_write(Size size, Mode source, Mode destination)
{
    return destination == POSTINCREMENT ||
           (size == LONG && !is_memory(source) && !is_absolute(destination));
}

GENERIC void move_to_memory(M68k *cpu, Size size, Mode source, Ea to, uint32_t value)
{
    uint32_t address = locate(cpu, to);
    if (move_faults(cpu, size, source, to.mode, address, value))
        return;
    if (to.mode == POSTINCREMENT)
        cpu->r[A0 + to.reg] += step_of(size, to.reg);
    if (move_samples_ipl_in_write(size, source, to.mode)) {
        write_memory(cpu, size, address, value, SAMPLING_IPL);
        prefetch_unsampled(cpu);
    } else {
        write_memory(cpu, size, address, value, HIGH_WORD_FIRST);
        prefetch(cpu);
    }
}

// MOVE, MOVEA
GENERIC void move(M68k *cpu, Size size, Ea from, Ea to)
{
    Operand source = load(cpu, size, from);
    if (source.faulted)
        return;
    if (to.mode == DATA_REGISTER) {
        set_data_register(cpu, size, to.reg, set_logic_flags(cpu, size, source.value));
        prefetch(cpu);
    } else if (to.mode == ADDRESS_REGISTER) {
        cpu->r[A0 + to.reg] = sign_extend(size, source.value);
        prefetch(cpu);
    } else if (to.mode == PREDECREMENT) {
        move_downwards(cpu, size, from.mode, to.reg, source.value);
    } else if (to.mode == ABSOLUTE_LONG && is_memory(from.mode)) {
        move_memory_to_absolute(cpu, size, from.mode, source.value);
    } else {
        move_to_memory(cpu, size, from.mode, to, source.value);
    }
}

// MOVEQ
GENERIC void move_quick(M68k *cpu, unsigned data, unsigned dn)
{
    cpu->r[dn] = set_logic_flags(cpu, LONG, sign_extend(BYTE, data));
    prefetch(cpu);
}

#endif
