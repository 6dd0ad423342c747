#include "core/m68k/exceptions.h"

#include "core/m68k/bus.h"
#include "core/m68k/cycles.h"
#include "core/m68k/m68k.h"
#include "core/m68k/status.h"

#include <stdbool.h>
#include <stdint.h>

enum { SHORT_FRAME_BYTES = 6, ACCESS_BITS = 0x1F };

static void halt(M68k *cpu)
{
    cpu->state = M68K_HALTED;
    cpu->attention = true;
}

// Returns the status register as it was.
static uint16_t enter_supervisor_state(M68k *cpu)
{
    uint16_t sr = m68k_sr(cpu);
    m68k_set_sr(cpu, (sr | SR_SUPERVISOR) & ~SR_TRACE);
    cpu->state = M68K_RUNNING;
    return sr;
}

// An odd stack pointer is a double fault: the address error could not be stacked either.
static bool check_stack(M68k *cpu)
{
    if (is_odd(cpu->r[SP]))
        halt(cpu);
    return cpu->state != M68K_HALTED;
}

// Frames go out three words at a time, in the order last, first, middle.
static void push_last_word(M68k *cpu, uint32_t long_word)
{
    cpu->r[SP] -= SHORT_FRAME_BYTES;
    m68k_bus_write_word(cpu, cpu->r[SP] + 4, long_word);
}

static void push_first_words(M68k *cpu, uint16_t word, uint32_t long_word)
{
    m68k_bus_write_word(cpu, cpu->r[SP], word);
    m68k_bus_write_word(cpu, cpu->r[SP] + 2, long_word >> 16);
}

static void push_frame(M68k *cpu, uint16_t word, uint32_t long_word)
{
    push_last_word(cpu, long_word);
    push_first_words(cpu, word, long_word);
}

static void enter_handler(M68k *cpu, uint32_t handler)
{
    start_fetching_at(cpu, handler);
    idle(cpu, 2);
    prefetch(cpu);
    m68k_bus_flow(cpu, FLOW_EXCEPTION);
}

static void follow_vector(M68k *cpu, unsigned vector)
{
    uint32_t handler = read_memory(cpu, LONG, vector * 4);
    if (is_odd(handler))
        m68k_address_error(cpu, PROGRAM_READ | ACCESS_OUTSIDE_INSTRUCTION, handler, vector * 4);
    else
        enter_handler(cpu, handler);
}

// For the two exceptions that have no earlier state to return to: reset and address error.
static void enter_handler_or_halt(M68k *cpu, uint32_t handler)
{
    if (is_odd(handler))
        halt(cpu);
    else
        enter_handler(cpu, handler);
}

static void finish_trap(M68k *cpu, unsigned vector, uint16_t sr, uint32_t return_pc)
{
    if (!check_stack(cpu))
        return;
    push_frame(cpu, sr, return_pc);
    follow_vector(cpu, vector);
}

void m68k_trap(M68k *cpu, unsigned vector, uint32_t return_pc)
{
    m68k_bus_exception(cpu, vector);
    finish_trap(cpu, vector, enter_supervisor_state(cpu), return_pc);
}

void m68k_trap_overflow(M68k *cpu)
{
    m68k_bus_exception(cpu, M68K_VECTOR_TRAPV);
    uint16_t sr = enter_supervisor_state(cpu);
    prefetch(cpu);
    finish_trap(cpu, M68K_VECTOR_TRAPV, sr, m68k_next_pc(cpu));
}

void m68k_refuse(M68k *cpu, unsigned vector)
{
    cpu->trace_due = false;
    idle(cpu, 4);
    m68k_trap(cpu, vector, cpu->instruction_pc);
}

void m68k_trace(M68k *cpu)
{
    cpu->trace_due = false;
    idle(cpu, 4);
    m68k_trap(cpu, M68K_VECTOR_TRACE, m68k_next_pc(cpu));
}

void m68k_interrupt(M68k *cpu, unsigned level)
{
    m68k_bus_exception(cpu, M68K_VECTOR_SPURIOUS + level);
    uint16_t sr = enter_supervisor_state(cpu);
    cpu->interrupt_mask = level;
    idle(cpu, 6);
    if (!check_stack(cpu))
        return;
    push_last_word(cpu, m68k_next_pc(cpu));
    unsigned vector = m68k_bus_acknowledge(cpu, level);
    idle(cpu, 4);
    push_first_words(cpu, sr, m68k_next_pc(cpu));
    follow_vector(cpu, vector);
}

// The bits of the status word that the manual leaves undefined come from the opcode.
static uint16_t fault_status(const M68k *cpu, Access access)
{
    return (cpu->ird & ~ACCESS_BITS) | access | (cpu->supervisor ? ACCESS_SUPERVISOR : 0);
}

void m68k_address_error(M68k *cpu, Access access, uint32_t address, uint32_t stacked_pc)
{
    m68k_bus_exception(cpu, M68K_VECTOR_ADDRESS_ERROR);
    uint16_t status = fault_status(cpu, access);
    uint16_t sr = enter_supervisor_state(cpu);
    cpu->trace_due = false;
    idle(cpu, 4); // the failed cycle, which has no strobe
    idle(cpu, 8);
    if (!check_stack(cpu))
        return;
    push_frame(cpu, sr, stacked_pc);
    cpu->r[SP] -= 2;
    m68k_bus_write_word(cpu, cpu->r[SP], cpu->ird);
    push_frame(cpu, status, address);
    enter_handler_or_halt(cpu, read_memory(cpu, LONG, M68K_VECTOR_ADDRESS_ERROR * 4));
}

void m68k_reset(M68k *cpu)
{
    enter_supervisor_state(cpu);
    cpu->interrupt_mask = 7;
    cpu->trace_due = false;
    idle(cpu, 14);
    cpu->r[SP] = read_memory(cpu, LONG, 0);
    cpu->instruction_pc = read_memory(cpu, LONG, 4);
    enter_handler_or_halt(cpu, cpu->instruction_pc);
}
