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

typedef enum { FAULT_MISUSE, FAULT_NEEDS_KICKSTART_2 } SystemFault;

typedef struct {
    uint32_t address, size; // the size that was asked for: exec rounds it up to eight
    uint32_t caller;        // as for system_fault
    bool taken;             // or else freed
} Allocation;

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
    // The built-in ROM lets pass what Kickstart 1.3 would not. `caller` is the return address of
    // the program's call, or 0. `what` is a sentence without its full stop, and does not last.
    void (*system_fault)(void *context, SystemFault kind, uint32_t caller, const char *what);
    // The built-in ROM has handed out memory, and not yet cleared it, or has taken some back.
    void (*allocation)(void *context, Allocation allocation);
    void *context;
} Observer;

// Between runs, or from a hook.
void machine_observe(ocs_machine *machine, Observer observer);

#endif
