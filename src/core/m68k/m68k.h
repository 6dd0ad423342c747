// The MC68000, exact to the bus cycle. It knows a bus (bus.h) and nothing of the Amiga.
//
//     m68k_reset(&cpu);
//     for (;;) {
//         m68k_run(&cpu);      // whole instructions, until cpu.attention is set
//         m68k_attend(&cpu);   // trace and interrupts; clears attention when nothing is left
//     }
//
// Whoever changes the interrupt level, or wants control back, sets `attention`.
#ifndef OCS_M68K_M68K_H
#define OCS_M68K_M68K_H

#include "core/base/base.h"

typedef enum { M68K_RUNNING, M68K_STOPPED, M68K_HALTED } M68kState;

enum { M68K_WAKE_CLOCKS = 2 }; // in STOP, from a level on the pins to the start of its exception

typedef enum {
    M68K_VECTOR_ADDRESS_ERROR = 3,
    M68K_VECTOR_ILLEGAL = 4,
    M68K_VECTOR_ZERO_DIVIDE = 5,
    M68K_VECTOR_CHK = 6,
    M68K_VECTOR_TRAPV = 7,
    M68K_VECTOR_PRIVILEGE = 8,
    M68K_VECTOR_TRACE = 9,
    M68K_VECTOR_LINE_A = 10,
    M68K_VECTOR_LINE_F = 11,
    M68K_VECTOR_SPURIOUS = 24, // the autovector of a level is this plus the level
    M68K_VECTOR_TRAP_0 = 32,
} M68kVector;

// How the CPU has come to its next instruction. RTS, RTR and RTE all return.
typedef enum { FLOW_CALL, FLOW_RETURN, FLOW_EXCEPTION } M68kFlow;

typedef struct {
    int64_t clock;           // CPU clocks. The CPU adds its idle time; the bus adds bus cycles
    int64_t ipl_sampled_at;  // when the last instruction looked at the interrupt pins
    uint32_t r[16];          // d0-d7, then a0-a7
    uint32_t other_sp;       // USP in supervisor mode, SSP in user mode
    uint32_t pc;             // between instructions, the address of the word in `irc`
    uint32_t instruction_pc; // address of the instruction that runs now, or that ran last
    uint16_t ir, irc;        // the prefetch queue: next opcode and the word after it
    uint8_t state;           // M68kState
    uint8_t attention;
    uint16_t ird;          // the opcode at `instruction_pc`
    uint8_t c, v, z, n, x; // the condition codes, each 0 or 1
    uint8_t interrupt_mask, supervisor, trace;
    uint8_t trace_due;   // the last instruction began with T set
    uint8_t saw_level_7; // at the last look at the pins: level 7 interrupts on its edge
} M68k;

// Reads the stack pointer and PC from addresses 0 and 4, and fills the prefetch queue.
void m68k_reset(M68k *cpu);

// Runs instructions until `attention` is set, and at least one. The state must be M68K_RUNNING.
void m68k_run(M68k *cpu);

// The same for one instruction, whatever `attention` is.
void m68k_step(M68k *cpu);

// Takes a due trace exception or interrupt, which also ends STOP. It leaves `attention` set
// while tracing, stopped or halted, or while a level above the mask has yet to be taken.
// It spends no time in STOP: the caller moves `clock` on.
void m68k_attend(M68k *cpu);

uint16_t m68k_sr(const M68k *cpu);
void m68k_set_sr(M68k *cpu, uint16_t sr);

// Between instructions: the address of the opcode in `ir`.
uint32_t m68k_next_pc(const M68k *cpu);

#endif
