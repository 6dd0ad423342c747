// A machine on the bench: a ROM that only stops the CPU, and direct ways to drive the chips.
#ifndef OCS_TESTS_SUPPORT_RIG_H
#define OCS_TESTS_SUPPORT_RIG_H

#include "core/machine/machine.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { RIG_STACK = 0x7F000, RIG_COPPER_LIST = 0x800, RIG_CODE = 0x70000 };

// Returns at line 0 of a field, with the overlay off and the CPU in STOP at mask 7.
ocs_machine *rig_create(void);
ocs_machine *rig_create_with(ocs_config config);

void rig_run_clocks(ocs_machine *machine, Clock count); // across fields
void rig_run_to(ocs_machine *machine, int vpos, int hpos);

// Writes a custom register as if in the next slot, and lets that slot pass.
void rig_poke(ocs_machine *machine, unsigned reg, uint16_t value);
void rig_poke_long(ocs_machine *machine, unsigned reg, uint32_t value);
uint16_t rig_peek(ocs_machine *machine, unsigned reg); // a readable register

void rig_store(ocs_machine *machine, uint32_t address, const uint16_t *words, size_t count);
void rig_fill(ocs_machine *machine, uint32_t address, uint16_t word, size_t count);
uint16_t rig_word(const ocs_machine *machine, uint32_t address);

// Lets the CPU go, in supervisor mode with mask 7.
void rig_jump(ocs_machine *machine, uint32_t address);

// Runs to the start of the next field, in which the copper begins this list.
void rig_use_copper(ocs_machine *machine, uint32_t address);

// The 12-bit colour of a pixel of the last field.
unsigned rig_pixel(const ocs_machine *machine, int x, int y);

#define RIG_STORE(machine, address, ...)                                                           \
    rig_store(machine, address, (const uint16_t[]){__VA_ARGS__},                                   \
              sizeof((const uint16_t[]){__VA_ARGS__}) / 2)
#define RIG_COPPER(machine, ...)                                                                   \
    (RIG_STORE(machine, RIG_COPPER_LIST, __VA_ARGS__, 0xFFFF, 0xFFFE),                             \
     rig_use_copper(machine, RIG_COPPER_LIST))
#define RIG_RUN_CODE(machine, ...)                                                                 \
    (RIG_STORE(machine, RIG_CODE, __VA_ARGS__), rig_jump(machine, RIG_CODE))

// For copper lists.
#define WAIT(vpos, hpos)   (uint16_t)((vpos) << 8 | (hpos) | 1), 0xFFFE
#define MOVE_LONG(reg, at) reg, (uint16_t)((at) >> 16), (reg) + 2, (uint16_t)(at)

// A standard 320 x 256 window. Plane n, from 0, is at RIG_PLANE(n), with no modulo.
#define RIG_PLANE(n) (0x10000 + 0x8000 * (n))
#define RIG_SCREEN(bplcon0)                                                                        \
    BPLCON0, bplcon0, DIWSTRT, 0x2C81, DIWSTOP, 0x2CC1, DDFSTRT, 0x38, DDFSTOP, 0xD0, DMACON,      \
        0x8000 | DMACON_BPLEN, MOVE_LONG(BPL1PTH, RIG_PLANE(0)),                                   \
        MOVE_LONG(BPL1PTH + 4, RIG_PLANE(1)), MOVE_LONG(BPL1PTH + 8, RIG_PLANE(2)),                \
        MOVE_LONG(BPL1PTH + 12, RIG_PLANE(3)), MOVE_LONG(BPL1PTH + 16, RIG_PLANE(4)),              \
        MOVE_LONG(BPL1PTH + 20, RIG_PLANE(5))

// The field's position of that window's first pixel, and its row for a line.
enum { RIG_LEFT = 74, RIG_TOP = 18 };
#define RIG_ROW(vpos) ((vpos)-26)

// For cmocka: each test finds a new machine in *state.
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

// A seeded stream of numbers below `limit`.
uint32_t rig_random(uint64_t *seed, uint32_t limit);

#endif
