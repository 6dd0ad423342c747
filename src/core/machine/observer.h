// Hooks for debuggers, checkers and tests. Each may be NULL, and then costs nothing. None changes
// what the machine does. They run on the machine's stack, and may call machine_pause().
#ifndef OCS_MACHINE_OBSERVER_H
#define OCS_MACHINE_OBSERVER_H

#include "core/base/base.h"
#include "ocsemu/ocsemu.h"

typedef enum { ACCESS_FETCH, ACCESS_READ, ACCESS_WRITE } AccessKind;

typedef struct {
    uint32_t address;
    uint16_t value;
    uint8_t size; // 1 or 2
    uint8_t kind; // an AccessKind
} CpuAccess;

typedef struct {
    // Between two colour clocks. The slot before agnus.clock is in agnus.owner, and a DMA access in
    // it is in agnus.bus_address and bus_data. The line has not been advanced yet.
    void (*slot)(void *context);
    // At the end of a line, while agnus.owner has all its slots.
    void (*line)(void *context);
    // Before each instruction, with the chips brought up to the CPU's time.
    void (*instruction)(void *context);
    // After each of the CPU's bus cycles.
    void (*cpu_access)(void *context, CpuAccess access);
    // Before the CPU stacks anything for an exception or an interrupt.
    void (*exception)(void *context, unsigned vector);
    // Before a custom register takes a write. agnus.owner has who makes it, in the slot `now`.
    // This one comes from inside Agnus's loop, so it may only take notes.
    void (*register_write)(void *context, unsigned reg, uint16_t value, Clock now);
    // After ocs_write_memory, by which the built-in ROM reads the host's files.
    void (*host_write)(void *context, uint32_t address, uint32_t size);
    void *context;
} Observer;

// Between runs, or from a hook.
void machine_observe(ocs_machine *machine, Observer observer);

#endif
