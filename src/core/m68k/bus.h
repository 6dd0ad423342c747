// What the 68000 needs from the machine around it. The machine defines these functions, so the
// calls are direct; the vector tests link the same CPU to a bus that records.
//
// Each access starts at cpu->clock and adds its own length: four clocks and any wait states.
// Addresses have all 32 bits. A word address is even: the CPU takes address errors itself.
#ifndef OCS_M68K_BUS_H
#define OCS_M68K_BUS_H

#include "core/m68k/m68k.h"

uint16_t m68k_bus_fetch(M68k *cpu, uint32_t address); // a word for the prefetch queue
uint16_t m68k_bus_read_word(M68k *cpu, uint32_t address);
uint8_t m68k_bus_read_byte(M68k *cpu, uint32_t address);
void m68k_bus_write_word(M68k *cpu, uint32_t address, uint16_t value);
void m68k_bus_write_byte(M68k *cpu, uint32_t address, uint8_t value);

// The level on the interrupt pins at a recent moment, and the last level that is on its way.
unsigned m68k_bus_interrupt_level(M68k *cpu, int64_t clock);
unsigned m68k_bus_coming_interrupt_level(M68k *cpu);

// The interrupt acknowledge cycle. Returns the vector number.
uint8_t m68k_bus_acknowledge(M68k *cpu, unsigned level);

// STOP begins, which has no bus cycle. Takes no time.
void m68k_bus_stop(M68k *cpu);

// The RESET instruction pulses the reset line. Takes no time.
void m68k_bus_reset(M68k *cpu);

// Tells that exception processing begins, before anything is stacked. Takes no time.
void m68k_bus_exception(M68k *cpu, unsigned vector);

// Tells that a call, a return or an exception is complete, with the queue full. Takes no time.
void m68k_bus_flow(M68k *cpu, M68kFlow flow);

#endif
