// A bus for testing the CPU alone: 16 MB of memory without wait states, and a log of every cycle.
#ifndef OCS_TESTS_M68K_TEST_BUS_H
#define OCS_TESTS_M68K_TEST_BUS_H

#include "core/m68k/m68k.h"

enum { ADDRESS_MASK = 0xFFFFFF, MAX_CYCLES = 128 };

// Each is also the cycle's letter in bus_describe().
typedef enum {
    CYCLE_FETCH = 'p',
    CYCLE_READ = 'r',
    CYCLE_WRITE = 'w',
    CYCLE_ACKNOWLEDGE = 'i',
    CYCLE_ADDRESS_ERROR = '!',
} CycleKind;

typedef struct {
    CycleKind kind;
    int64_t start;
    uint32_t address;
    uint16_t data;
    bool is_byte, supervisor;
} Cycle;

typedef struct {
    M68k cpu;
    Cycle cycles[MAX_CYCLES];
    unsigned cycle_count;
    unsigned last_vector, reset_count;
    unsigned old_level, level; // the interrupt pins, before and from `level_changes_at`
    int64_t level_changes_at;
    uint8_t *memory;
    char description[512];
} TestBus;

// cmocka fixtures: the state is a TestBus.
int bus_setup(void **state);
int bus_teardown(void **state);

// Clears everything but memory.
void bus_clear(TestBus *bus);

uint16_t bus_peek(const TestBus *bus, uint32_t address);
uint32_t bus_peek_long(const TestBus *bus, uint32_t address);
void bus_poke(TestBus *bus, uint32_t address, uint16_t word);
void bus_poke_long(TestBus *bus, uint32_t address, uint32_t value);

// The time since clock 0: a letter for each cycle, and an n for every two idle clocks.
const char *bus_describe(TestBus *bus);

#endif
