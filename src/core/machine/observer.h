// Hooks for debuggers, checkers and tests. Each may be NULL, and then costs nothing. None changes
// what the machine does, or where a run to a given clock leaves it. They may call machine_pause(),
// machine_end_run() and the functions below.
//
// `slot`, `instruction`, `cpu_access` and `data_access` slow every step of a run. The others cost
// only where they are called, and a mark costs a little in the 64K that it lies in.
#ifndef OCS_MACHINE_OBSERVER_H
#define OCS_MACHINE_OBSERVER_H

#include "core/agnus/probe.h"
#include "core/m68k/m68k.h"
#include "core/machine/memory.h"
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
    // The same, but only after a slot with a sum of ChipEvents.
    void (*chip_event)(void *context, unsigned events);
    // At the end of a line, while agnus.owner has all its slots.
    void (*line)(void *context);
    // Before each instruction, with the chips brought up to the CPU's time.
    void (*instruction)(void *context);
    // The same, but for sure only before one that has MARK_PC, the first after a call to the host
    // or machine_want_instruction(), and one that begins on the very clock that the run is to end
    // on.
    void (*marked_instruction)(void *context);
    // After each of the CPU's bus cycles.
    void (*cpu_access)(void *context, CpuAccess access);
    // The same, but not for fetches, which are most of them.
    void (*data_access)(void *context, CpuAccess access);
    // The same, but only for a read of a word that has MARK_READ, or a write to one with
    // MARK_WRITE.
    void (*marked_access)(void *context, CpuAccess access);
    // A bus cycle has been held up for `count` colour clocks. `owners` has the SlotOwner of each,
    // or is NULL for the E clock. It comes before `cpu_access`, and before `line` for the part so
    // far.
    void (*cpu_wait)(void *context, const uint8_t *owners, unsigned count);
    // After a call or a return, or on entering a handler: A7 and m68k_next_pc() are the new ones.
    void (*flow)(void *context, M68kFlow flow);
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

// Each of these works between runs, or from a hook.
void machine_observe(ocs_machine *machine, Observer observer);

// Adds a sum of MARK_ bits to the words that the range touches, and to their repeats. Marks stay
// when a state is loaded. False if memory runs out.
bool machine_mark(ocs_machine *machine, unsigned kinds, uint32_t first, uint32_t count);
void machine_clear_marks(ocs_machine *machine);

void machine_want_instruction(ocs_machine *machine);

// ---- For the machine

typedef struct {
    uint8_t kinds, pages[PAGE_COUNT];           // the sums of all the marks, and of each page's
    uint8_t words[PAGE_COUNT * PAGE_BYTES / 2]; // by usual address; most of it is never touched
} Marks;

typedef struct {
    Clock since; // the slot that the CPU wanted, or CLOCK_NEVER unless it is waiting and observed
    bool is_for_e_clock;
} CpuWait;

bool observer_is_near_stop(const ocs_machine *machine);
bool observer_instruction_is_marked(const ocs_machine *machine);
void observer_check_marks(ocs_machine *machine, CpuAccess access);
void observer_tell_slot(ocs_machine *machine);
void observer_tell_wait(ocs_machine *machine, Clock until);

#endif
