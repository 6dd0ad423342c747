#include "core/m68k/m68k.h"

#include "core/m68k/bus.h"
#include "core/m68k/cycles.h"
#include "core/m68k/decoder/tables.h"
#include "core/m68k/exceptions.h"
#include "core/m68k/status.h"

#include <stdbool.h>
#include <stdint.h>

enum { NON_MASKABLE_LEVEL = 7 };

uint16_t m68k_sr(const M68k *cpu)
{
    return (cpu->trace ? SR_TRACE : 0) | (cpu->supervisor ? SR_SUPERVISOR : 0) |
           cpu->interrupt_mask << SR_MASK_SHIFT | get_ccr(cpu);
}

static void set_supervisor(M68k *cpu, bool supervisor)
{
    if (supervisor == cpu->supervisor)
        return;
    uint32_t sp = cpu->r[SP];
    cpu->r[SP] = cpu->other_sp;
    cpu->other_sp = sp;
    cpu->supervisor = supervisor;
}

void m68k_set_sr(M68k *cpu, uint16_t sr)
{
    unsigned mask = sr >> SR_MASK_SHIFT & 7;
    if (mask < cpu->interrupt_mask || (sr & SR_TRACE))
        cpu->attention = true;
    cpu->interrupt_mask = mask;
    cpu->trace = (sr & SR_TRACE) != 0;
    set_supervisor(cpu, sr & SR_SUPERVISOR);
    set_ccr(cpu, sr);
}

uint32_t m68k_next_pc(const M68k *cpu)
{
    return cpu->pc - 2;
}

ALWAYS_INLINE void execute(M68k *cpu)
{
    unsigned opcode = cpu->ird = cpu->ir;
    cpu->instruction_pc = m68k_next_pc(cpu);
    m68k_handlers[m68k_handler_of_opcode[opcode]](cpu, opcode);
}

void m68k_step(M68k *cpu)
{
    cpu->trace_due = cpu->trace;
    cpu->attention |= cpu->trace;
    execute(cpu);
}

void m68k_run(M68k *cpu)
{
    // Setting T ends the loop, so only its first instruction can be a traced one.
    for (m68k_step(cpu); !cpu->attention;)
        execute(cpu);
}

// Returns the level of the interrupt to take, or 0.
static unsigned poll_interrupt(M68k *cpu)
{
    int64_t moment =
        cpu->state == M68K_STOPPED ? cpu->clock - M68K_WAKE_CLOCKS : cpu->ipl_sampled_at;
    unsigned level = m68k_bus_interrupt_level(cpu, moment);
    bool rose_to_7 = level == NON_MASKABLE_LEVEL && !cpu->saw_level_7;
    cpu->saw_level_7 = level == NON_MASKABLE_LEVEL;
    return level > cpu->interrupt_mask || rose_to_7 ? level : 0;
}

static bool needs_attention(M68k *cpu)
{
    unsigned coming = m68k_bus_coming_interrupt_level(cpu);
    return cpu->trace || cpu->state != M68K_RUNNING || coming > cpu->interrupt_mask ||
           (coming == NON_MASKABLE_LEVEL) != cpu->saw_level_7;
}

// STOP runs again and again, and looks at the pins once each time (measured/interrupts_test).
static void finish_stop(M68k *cpu)
{
    enum { STOP_CLOCKS = 4 };
    idle(cpu, (unsigned)(cpu->ipl_sampled_at - cpu->clock) % STOP_CLOCKS);
}

void m68k_attend(M68k *cpu)
{
    if (cpu->trace_due && cpu->state != M68K_HALTED)
        m68k_trace(cpu);
    // Entering a handler samples the pins too: a higher level comes before its first instruction.
    while (cpu->state != M68K_HALTED) {
        unsigned level = poll_interrupt(cpu);
        if (level == 0)
            break;
        if (cpu->state == M68K_STOPPED)
            finish_stop(cpu);
        m68k_interrupt(cpu, level);
    }
    // STOP waits by running again and again, which it may not do once it has cleared S
    // (test stop_that_clears_s_violates_privilege).
    if (cpu->state == M68K_STOPPED && !cpu->supervisor)
        m68k_refuse(cpu, M68K_VECTOR_PRIVILEGE);
    cpu->attention = needs_attention(cpu);
}
