// Exception processing. Each function stacks its frame and leaves the CPU at the handler with a
// full prefetch queue, or halted after a double fault. Nothing unwinds the C stack: an instruction
// that raises an exception just returns.
#ifndef OCS_M68K_EXCEPTIONS_H
#define OCS_M68K_EXCEPTIONS_H

#include "core/m68k/m68k.h"

#define COLD __attribute__((cold))

// The access that failed, as bits of an address error's status word.
typedef enum {
    ACCESS_DATA = 0x01,
    ACCESS_PROGRAM = 0x02,
    ACCESS_SUPERVISOR = 0x04,
    ACCESS_OUTSIDE_INSTRUCTION = 0x08,
    ACCESS_READ = 0x10,
    DATA_WRITE = ACCESS_DATA,
    DATA_READ = ACCESS_DATA | ACCESS_READ,
    PROGRAM_READ = ACCESS_PROGRAM | ACCESS_READ,
} Access;

// An exception that is the instruction's result, such as TRAP. A trace may follow it.
void m68k_trap(M68k *cpu, unsigned vector, uint32_t return_pc);

// TRAPV still does its prefetch, already as supervisor (vectors TRAPV).
void m68k_trap_overflow(M68k *cpu);

// An illegal or privileged instruction does not run, so it is not traced either.
void m68k_refuse(M68k *cpu, unsigned vector);

COLD void m68k_address_error(M68k *cpu, Access access, uint32_t address, uint32_t stacked_pc);
void m68k_trace(M68k *cpu);
void m68k_interrupt(M68k *cpu, unsigned level);

#endif
