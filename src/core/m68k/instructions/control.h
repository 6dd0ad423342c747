// System control: the status register, privileged instructions, and traps.
#ifndef OCS_M68K_INSTRUCTIONS_CONTROL_H
#define OCS_M68K_INSTRUCTIONS_CONTROL_H

#include "core/m68k/alu.h"
#include "core/m68k/operands.h"

typedef enum { CCR, SR } StatusRegister;

// Returns true after a privilege violation.
GENERIC bool lacks_privilege(M68k *cpu)
{
    if (cpu->supervisor)
        return false;
    m68k_refuse(cpu, M68K_VECTOR_PRIVILEGE);
    return true;
}

// The queue is fetched again, since the address space may have changed with the S bit.
GENERIC void write_status(M68k *cpu, StatusRegister which, uint16_t value)
{
    if (which == SR)
        m68k_set_sr(cpu, value);
    else
        set_ccr(cpu, value);
    refill_queue(cpu, cpu->pc);
}

// ANDI, ORI, EORI to CCR or SR
GENERIC void combine_into_status(M68k *cpu, BinaryOperation operation, StatusRegister which)
{
    if (which == SR && lacks_privilege(cpu))
        return;
    uint16_t value = next_word(cpu);
    idle(cpu, 8);
    write_status(cpu, which, compute(cpu, operation, WORD, m68k_sr(cpu), value));
}

// MOVE to CCR or SR
GENERIC void move_to_status(M68k *cpu, Ea ea, StatusRegister which)
{
    if (which == SR && lacks_privilege(cpu))
        return;
    Operand source = load(cpu, WORD, ea);
    if (source.faulted)
        return;
    idle(cpu, 4);
    write_status(cpu, which, source.value);
}

// MOVE from SR needs no privilege on the 68000, and reads its destination first.
GENERIC void move_from_status(M68k *cpu, Ea ea)
{
    Operand operand = load(cpu, WORD, ea);
    if (operand.faulted)
        return;
    operand.value = m68k_sr(cpu);
    prefetch_and_store(cpu, WORD, ea, operand, 2, SAMPLING_IPL);
}

GENERIC void move_to_usp(M68k *cpu, unsigned an)
{
    if (lacks_privilege(cpu))
        return;
    cpu->other_sp = cpu->r[A0 + an];
    prefetch(cpu);
}

GENERIC void move_from_usp(M68k *cpu, unsigned an)
{
    if (lacks_privilege(cpu))
        return;
    cpu->r[A0 + an] = cpu->other_sp;
    prefetch(cpu);
}

// RTE
GENERIC void return_from_exception(M68k *cpu)
{
    if (lacks_privilege(cpu) || pop_faults(cpu))
        return;
    uint16_t sr = pop(cpu, WORD);
    uint32_t target = pop(cpu, LONG);
    m68k_set_sr(cpu, sr);
    return_to(cpu, target);
}

// STOP fetches nothing: only an exception ends it, and that refills the queue.
GENERIC void stop(M68k *cpu)
{
    if (lacks_privilege(cpu))
        return;
    m68k_bus_stop(cpu);
    m68k_set_sr(cpu, cpu->irc);
    idle(cpu, 4);
    sample_ipl_now(cpu);
    cpu->pc += 4;
    cpu->state = M68K_STOPPED;
    cpu->attention = true;
}

// RESET holds the line for 124 clocks. The next opcode is already in the queue, which is how a
// program survives resetting the memory map under itself.
GENERIC void reset_devices(M68k *cpu)
{
    if (lacks_privilege(cpu))
        return;
    idle(cpu, 4);
    m68k_bus_reset(cpu);
    idle(cpu, 124);
    prefetch(cpu);
}

// TRAP
GENERIC void trap(M68k *cpu, unsigned number)
{
    idle(cpu, 4);
    m68k_trap(cpu, M68K_VECTOR_TRAP_0 + number, cpu->pc);
}

// TRAPV
GENERIC void trap_on_overflow(M68k *cpu)
{
    if (cpu->v)
        m68k_trap_overflow(cpu);
    else
        prefetch(cpu);
}

// CHK subtracts from the bound first and tests the sign second. A negative value is caught by the
// first test too if the difference looks negative (vectors CHK).
GENERIC void check_bounds(M68k *cpu, Ea ea, unsigned dn)
{
    Operand operand = load(cpu, WORD, ea);
    if (operand.faulted)
        return;
    int32_t value = sign_extend(WORD, cpu->r[dn]);
    int32_t bound = sign_extend(WORD, operand.value);
    set_logic_flags(cpu, WORD, value);
    if (value >= 0 && value <= bound) {
        idle(cpu, 6);
        prefetch(cpu);
    } else {
        idle(cpu, value > bound || sign_of(WORD, bound - value) ? 8 : 10);
        m68k_trap(cpu, M68K_VECTOR_CHK, cpu->pc);
    }
}

#endif
