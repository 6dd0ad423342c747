// Branches, jumps, calls and returns. One that is taken never fetches past its last extension
// word: the queue is about to be refilled anyway.
#ifndef OCS_M68K_INSTRUCTIONS_FLOW_H
#define OCS_M68K_INSTRUCTIONS_FLOW_H

#include "core/m68k/operands.h"
#include "core/m68k/status.h"

// The displacement is a byte in the opcode, or the word after it.
GENERIC uint32_t branch_target(const M68k *cpu, Size size)
{
    return cpu->pc + sign_extend(size, size == BYTE ? cpu->ir : cpu->irc);
}

GENERIC void fall_through(M68k *cpu, Size size)
{
    if (size == WORD)
        next_word(cpu);
    prefetch(cpu);
}

// Bcc, BRA
GENERIC void branch(M68k *cpu, Condition condition, Size size)
{
    if (holds(cpu, condition)) {
        idle(cpu, 2);
        jump(cpu, branch_target(cpu, size));
    } else {
        idle(cpu, 4);
        fall_through(cpu, size);
    }
}

// BSR
GENERIC void branch_to_subroutine(M68k *cpu, Size size)
{
    uint32_t target = branch_target(cpu, size);
    idle(cpu, 2);
    if (!push_long(cpu, size == WORD ? cpu->pc + 2 : cpu->pc))
        return;
    if (faults(cpu, PROGRAM_READ, WORD, target, target))
        return;
    refill_queue(cpu, target);
    m68k_bus_flow(cpu, FLOW_CALL);
}

// DBcc fetches from its target before it knows whether the count has run out.
GENERIC void decrement_and_branch(M68k *cpu, Condition condition, unsigned dn)
{
    if (holds(cpu, condition)) {
        idle(cpu, 4);
        fall_through(cpu, WORD);
        return;
    }
    uint32_t target = branch_target(cpu, WORD);
    idle(cpu, 2);
    if (faults(cpu, PROGRAM_READ, WORD, target, cpu->pc + 2))
        return;
    uint32_t count = clip(WORD, cpu->r[dn]);
    set_data_register(cpu, WORD, dn, count - 1);
    if (count != 0) {
        refill_queue(cpu, target);
    } else {
        m68k_bus_fetch(cpu, target);
        fall_through(cpu, WORD);
    }
}

GENERIC uint32_t jump_target(M68k *cpu, Ea ea)
{
    if (ea.mode == INDIRECT)
        return cpu->r[A0 + ea.reg];
    if (ea.mode == ABSOLUTE_LONG)
        return peek_long_address(cpu);
    idle(cpu, is_indexed(ea.mode) ? 6 : 2);
    return peek_address(cpu, ea);
}

// JMP
GENERIC void jump_to(M68k *cpu, Ea ea)
{
    jump(cpu, jump_target(cpu, ea));
}

// JSR pushes between its two fetches, so an odd target leaves the stack alone.
GENERIC void jump_to_subroutine(M68k *cpu, Ea ea)
{
    uint32_t target = jump_target(cpu, ea);
    uint32_t return_pc = ea.mode == INDIRECT ? cpu->pc : cpu->pc + 2;
    if (faults(cpu, PROGRAM_READ, WORD, target, return_pc))
        return;
    start_fetching_at(cpu, target);
    if (!push_long(cpu, return_pc))
        return;
    prefetch(cpu);
    m68k_bus_flow(cpu, FLOW_CALL);
}

// RTS
GENERIC void return_from_subroutine(M68k *cpu)
{
    if (!pop_faults(cpu))
        return_to(cpu, pop(cpu, LONG));
}

// RTR
GENERIC void return_and_restore(M68k *cpu)
{
    if (pop_faults(cpu))
        return;
    set_ccr(cpu, pop(cpu, WORD));
    return_to(cpu, pop(cpu, LONG));
}

#endif
