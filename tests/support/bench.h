// The A500 on which the Copperline project made its measurements, and a way to repeat them.
//
// It is PAL, with 512K + 512K and an 8372A. Its programs mostly ran from ROM; ours run from fast
// RAM, which is as quick. A test names its page: one marked (P) is in docs/ of
// github.com/HakatomOy/amiga-hardware-probes, and any other in docs/internals/ of
// github.com/CopperlineHQ/Copperline. The figures are theirs. Times are colour clocks, and a beam
// position is what VHPOSR reads.
#ifndef OCS_TESTS_SUPPORT_BENCH_H
#define OCS_TESTS_SUPPORT_BENCH_H

#include "support/rig_io.h"

enum { OFF_THE_BUS = FAST_RAM_START, BENCH_HANDLER = FAST_RAM_START + 0x8000 };

ocs_machine *bench_create(void);
int bench_set_up(void **state);
#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, bench_set_up, rig_tear_down)

// Registers and their values, in turn.
void bench_poke(ocs_machine *machine, const uint16_t *pairs, size_t count);

typedef struct {
    ocs_machine *machine;
    uint32_t start, end;
} Program;

// Turns DMA and interrupts off, and begins a program. A6 is at the chips, and the rest are zero.
// An interrupt reads the beam into D6, leaves the PC that it came from in D5, and ends the program.
Program program_at(ocs_machine *machine, uint32_t address);
void program_add(Program *program, const uint16_t *words, size_t count);
void program_repeat(Program *program, uint16_t opcode, int count);

// Starts it with interrupts unmasked, at the moment at which a READ of VHPOSR as its first
// instruction gives `beam` on a free bus. Returns when it has ended.
void program_run(Program *program, uint16_t beam);

uint16_t program_result(const Program *program, unsigned dn);
int clocks_between(uint16_t earlier_beam, uint16_t later_beam);

#define WORDS(...)                                                                                 \
    (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t)
#define POKE(machine, ...) bench_poke(machine, WORDS(__VA_ARGS__))
#define ADD(program, ...)  program_add(program, WORDS(__VA_ARGS__))

// clang-format off
enum { NOP = 0x4E71, EXG = 0xC141 }; // exg d0,d1 takes 3 clocks, and nop 2
#define STOP                 0x4E72, 0x2000
#define READ(reg, dn)        (0x302E | (dn) << 9), reg // move.w reg(a6),dn
#define WRITE(reg, value)    0x3D7C, value, reg        // move.w #value,reg(a6)
#define LAUNCH               READ(VHPOSR, 7), 0x3284   // and at once move.w d4,(a1)
#define STORE_BEAM           0x396E, VHPOSR, STORED_BEAM // move.w vhposr(a6),STORED_BEAM(a4)
#define AWAIT_BLITTER        0x082E, 6, DMACONR, 0x66F8 // btst #6,dmaconr(a6); bne.s
#define TWO_PLANES           BPLCON0, 0x2200, DIWSTRT, 0x2C81, DIWSTOP, 0xF4C1, DDFSTRT, 0x38, DDFSTOP, 0xD0
// Channels A, C and D, straight down.
#define TEST_LINE(minterm, bsh) \
    BLTCON0, 0x0B00 | (minterm), BLTCON1, (bsh) << 12 | 1, BLTAPTL, 0xFFB0, BLTAMOD, 0xFEE8, \
    BLTCMOD, 80, BLTDMOD, 80, BLTAFWM, 0xFFFF, BLTALWM, 0xFFFF, \
    MOVE_LONG(BLTCPTH, LINE_C), MOVE_LONG(BLTDPTH, BLIT_D)
// clang-format on
enum { STORED_BEAM = 0x3000, BLIT_D = 0x10000, LINE_C = 0x11000, BLIT_SOURCE = 0x15000 };

// What LAUNCH writes, and where.
void program_launches(Program *program, unsigned reg, uint16_t value);

// Starts the copper on a list, which needs no end.
void bench_start_copper(ocs_machine *machine, const uint16_t *words, size_t count);
#define START_COPPER(machine, ...) bench_start_copper(machine, WORDS(__VA_ARGS__))

#endif
