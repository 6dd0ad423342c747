#include "test_bus.h"

#include "core/base/base.h"
#include "core/m68k/bus.h"
#include "core/m68k/m68k.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int bus_setup(void **state)
{
    TestBus *bus = calloc(1, sizeof *bus + ADDRESS_MASK + 1);
    if (!bus)
        return -1;
    bus->memory = (uint8_t *)(bus + 1);
    *state = bus;
    return 0;
}

int bus_teardown(void **state)
{
    free(*state);
    return 0;
}

void bus_clear(TestBus *bus)
{
    *bus = (TestBus){.memory = bus->memory};
}

uint16_t bus_peek(const TestBus *bus, uint32_t address)
{
    return load_be16(&bus->memory[address & ADDRESS_MASK]);
}

uint32_t bus_peek_long(const TestBus *bus, uint32_t address)
{
    return (uint32_t)bus_peek(bus, address) << 16 | bus_peek(bus, address + 2);
}

void bus_poke(TestBus *bus, uint32_t address, uint16_t word)
{
    store_be16(&bus->memory[address & ADDRESS_MASK], word);
}

void bus_poke_long(TestBus *bus, uint32_t address, uint32_t value)
{
    bus_poke(bus, address, value >> 16);
    bus_poke(bus, address + 2, value);
}

const char *bus_describe(TestBus *bus)
{
    char *out = bus->description;
    const char *end = out + sizeof bus->description - 1;
    unsigned next = 0;
    for (int64_t clock = 0; clock < bus->cpu.clock && out < end;) {
        bool in_cycle = next < bus->cycle_count && bus->cycles[next].start == clock;
        *out++ = in_cycle ? (char)bus->cycles[next++].kind : 'n';
        clock += in_cycle ? 4 : 2;
    }
    *out = '\0';
    return bus->description;
}

static TestBus *bus_of(M68k *cpu)
{
    return (TestBus *)cpu;
}

static void log_cycle(M68k *cpu, CycleKind kind, uint32_t address, uint16_t data, bool is_byte)
{
    TestBus *bus = bus_of(cpu);
    if (bus->cycle_count == MAX_CYCLES)
        abort();
    bus->cycles[bus->cycle_count++] =
        (Cycle){kind, cpu->clock, address & ADDRESS_MASK, data, is_byte, cpu->supervisor};
}

static uint16_t run_cycle(M68k *cpu, CycleKind kind, uint32_t address, uint16_t data, bool is_byte)
{
    log_cycle(cpu, kind, address, data, is_byte);
    cpu->clock += 4;
    return data;
}

uint16_t m68k_bus_fetch(M68k *cpu, uint32_t address)
{
    return run_cycle(cpu, CYCLE_FETCH, address, bus_peek(bus_of(cpu), address), false);
}

uint16_t m68k_bus_read_word(M68k *cpu, uint32_t address)
{
    return run_cycle(cpu, CYCLE_READ, address, bus_peek(bus_of(cpu), address), false);
}

uint8_t m68k_bus_read_byte(M68k *cpu, uint32_t address)
{
    return run_cycle(cpu, CYCLE_READ, address, bus_of(cpu)->memory[address & ADDRESS_MASK], true);
}

void m68k_bus_write_word(M68k *cpu, uint32_t address, uint16_t value)
{
    bus_poke(bus_of(cpu), address, run_cycle(cpu, CYCLE_WRITE, address, value, false));
}

void m68k_bus_write_byte(M68k *cpu, uint32_t address, uint8_t value)
{
    bus_of(cpu)->memory[address & ADDRESS_MASK] = run_cycle(cpu, CYCLE_WRITE, address, value, true);
}

unsigned m68k_bus_interrupt_level(M68k *cpu, int64_t clock)
{
    const TestBus *bus = bus_of(cpu);
    return clock >= bus->level_changes_at ? bus->level : bus->old_level;
}

unsigned m68k_bus_coming_interrupt_level(M68k *cpu)
{
    return bus_of(cpu)->level;
}

uint8_t m68k_bus_acknowledge(M68k *cpu, unsigned level)
{
    return run_cycle(cpu, CYCLE_ACKNOWLEDGE, 0, M68K_VECTOR_SPURIOUS + level, true);
}

void m68k_bus_reset(M68k *cpu)
{
    bus_of(cpu)->reset_count++;
}

// The cycle that takes an address error has no strobe, so this is all that a bus hears of it.
void m68k_bus_exception(M68k *cpu, unsigned vector)
{
    bus_of(cpu)->last_vector = vector;
    if (vector == M68K_VECTOR_ADDRESS_ERROR)
        log_cycle(cpu, CYCLE_ADDRESS_ERROR, 0, 0, false);
}

void m68k_bus_flow(M68k *cpu, M68kFlow flow)
{
    (void)cpu, (void)flow;
}

void m68k_bus_stop(M68k *cpu)
{
    (void)cpu;
}
