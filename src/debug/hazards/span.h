// A stretch of the guest's memory.
#ifndef OCS_DEBUG_HAZARDS_SPAN_H
#define OCS_DEBUG_HAZARDS_SPAN_H

#include "core/machine/machine.h"

typedef struct {
    uint32_t start, size;
} Span;

static inline bool span_holds(Span span, uint32_t address)
{
    return address - span.start < span.size;
}

static inline uint32_t span_end(Span span)
{
    return span.start + span.size;
}

static inline bool is_ram(const ocs_machine *machine, uint32_t address)
{
    PageKind kind = machine->memory.kind[page_of(address)];
    return kind >= PAGE_CHIP && kind <= PAGE_FAST;
}

static inline bool is_rom(const ocs_machine *machine, uint32_t address)
{
    return machine->memory.kind[page_of(address)] == PAGE_ROM;
}

static inline size_t ram_size(const ocs_machine *machine)
{
    return machine->config.chip_size + machine->config.slow_size + machine->config.fast_size;
}

// Below ram_size(), for an address in RAM. For chip RAM it is also Agnus's address.
static inline uint32_t ram_offset(const ocs_machine *machine, uint32_t address)
{
    const Memory *memory = &machine->memory;
    return (uint32_t)(memory->bytes[page_of(address)] - memory->chip) + address % PAGE_BYTES;
}

#endif
