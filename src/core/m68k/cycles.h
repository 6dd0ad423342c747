// The steps that take time: idle clocks, the prefetch queue, and reads and writes of memory.
// An instruction calls them in the order in which the chip does them; there is no table of timings.
//
// When an instruction begins, `irc` already holds the word after its opcode and `pc` is that word's
// address. Taking a word from the queue fetches the one after it. Each instruction ends by moving
// the next opcode to `ir`, with prefetch() or jump().
#ifndef OCS_M68K_CYCLES_H
#define OCS_M68K_CYCLES_H

#include "core/m68k/bus.h"
#include "core/m68k/exceptions.h"
#include "core/m68k/types.h"

GENERIC void idle(M68k *cpu, unsigned clocks)
{
    cpu->clock += clocks;
}

// ---- The interrupt pins. An instruction's last sample decides whether an interrupt follows it.

GENERIC void sample_ipl_now(M68k *cpu)
{
    cpu->ipl_sampled_at = cpu->clock;
}

GENERIC void sample_ipl_in_next_cycle(M68k *cpu)
{
    cpu->ipl_sampled_at = cpu->clock + 2;
}

// ---- The prefetch queue

GENERIC void start_fetching_at(M68k *cpu, uint32_t address)
{
    cpu->pc = address;
    cpu->irc = m68k_bus_fetch(cpu, address);
}

GENERIC uint16_t next_word(M68k *cpu)
{
    uint16_t word = cpu->irc;
    start_fetching_at(cpu, cpu->pc + 2);
    return word;
}

GENERIC uint32_t next_long(M68k *cpu)
{
    uint32_t high = next_word(cpu);
    return high << 16 | next_word(cpu);
}

// For the few instructions that sample the interrupt pins earlier.
GENERIC void prefetch_unsampled(M68k *cpu)
{
    cpu->ir = cpu->irc;
    start_fetching_at(cpu, cpu->pc + 2);
}

GENERIC void prefetch(M68k *cpu)
{
    sample_ipl_in_next_cycle(cpu);
    prefetch_unsampled(cpu);
}

GENERIC void refill_queue(M68k *cpu, uint32_t address)
{
    start_fetching_at(cpu, address);
    prefetch(cpu);
}

// ---- Alignment. The PC that an address error stacks is wherever the microcode happens to have
// moved it, so each caller names it.

// Returns true after taking an address error. The instruction must then return.
GENERIC bool faults(M68k *cpu, Access access, Size size, uint32_t address, uint32_t stacked_pc)
{
    if (!is_misaligned(size, address))
        return false;
    m68k_address_error(cpu, access, address, stacked_pc);
    return true;
}

GENERIC void jump(M68k *cpu, uint32_t target)
{
    if (!faults(cpu, PROGRAM_READ, WORD, target, cpu->instruction_pc + 2))
        refill_queue(cpu, target);
}

GENERIC void return_to(M68k *cpu, uint32_t target)
{
    jump(cpu, target);
    if (!is_odd(target))
        m68k_bus_flow(cpu, FLOW_RETURN);
}

// ---- Memory, at addresses known to be aligned

typedef enum {
    HIGH_WORD_FIRST = 0,
    LOW_WORD_FIRST = 1,
    SAMPLING_IPL = 2, // in the last cycle
} WriteStyle;

GENERIC uint32_t read_memory(M68k *cpu, Size size, uint32_t address)
{
    if (size == BYTE)
        return m68k_bus_read_byte(cpu, address);
    uint32_t first = m68k_bus_read_word(cpu, address);
    return size == WORD ? first : first << 16 | m68k_bus_read_word(cpu, address + 2);
}

GENERIC void write_memory(M68k *cpu, Size size, uint32_t address, uint32_t value, WriteStyle style)
{
    if (size == LONG && (style & LOW_WORD_FIRST)) {
        m68k_bus_write_word(cpu, address + 2, value);
        value >>= 16;
    } else if (size == LONG) {
        m68k_bus_write_word(cpu, address, value >> 16);
        address += 2;
    }
    if (style & SAMPLING_IPL)
        sample_ipl_in_next_cycle(cpu);
    if (size == BYTE)
        m68k_bus_write_byte(cpu, address, value);
    else
        m68k_bus_write_word(cpu, address, value);
}

// ---- The stack

// Returns false after an address error.
GENERIC bool push_long(M68k *cpu, uint32_t value)
{
    cpu->r[SP] -= LONG;
    if (faults(cpu, DATA_WRITE, LONG, cpu->r[SP], cpu->pc))
        return false;
    write_memory(cpu, LONG, cpu->r[SP], value, HIGH_WORD_FIRST);
    return true;
}

GENERIC bool pop_faults(M68k *cpu)
{
    return faults(cpu, DATA_READ, WORD, cpu->r[SP], cpu->pc);
}

GENERIC uint32_t pop(M68k *cpu, Size size)
{
    uint32_t value = read_memory(cpu, size, cpu->r[SP]);
    cpu->r[SP] += size;
    return value;
}

#endif
