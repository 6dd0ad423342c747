// Tells an observer what the built-in ROM has let pass, and Kickstart 1.3 would not have.
#include "core/machine/host_services.h"

#include <stdio.h>

// In the order of Leniency. Each takes two numbers.
static const char *const MISUSES[] = {
    "it frees $%06X (%u bytes), of which some is free already: it was freed twice, never "
    "allocated, or is smaller. Kickstart 1.3 ends in an alert",
    "it frees $%06X (%u bytes), which is not in any RAM that exec hands out. Kickstart 1.3 ends in "
    "an alert",
    "it gives trackdisk.device the buffer $%06X (%u bytes), which Kickstart 1.3 needs at an even "
    "address in chip RAM",
    "it asks trackdisk.device for offset %u and length %u, and Kickstart 1.3 moves only whole "
    "sectors of 512 bytes",
    "it asks TD_FORMAT for offset %u and length %u, and Kickstart 1.3 formats only whole tracks",
    "it calls OwnBlitter while it owns the blitter, and Kickstart 1.3 then waits for ever",
    "it calls DisownBlitter without owning the blitter, which spoils Kickstart 1.3's count",
    "it calls CloseLibrary with no library, which crashes Kickstart 1.3",
};
static const char *const LATER_USES[] = {
    "it loads an executable with block $%X, which Kickstart 1.3 refuses; give vasm -kick1hunks",
    "it names PROGDIR:, which Kickstart 1.3 lacks",
};
_Static_assert(COUNT_OF(MISUSES) == LATER_HUNK_BLOCK, "one for each");

// The place of the return address is kept too, to tell whether the call is still going on.
void system_note_caller(ocs_machine *machine, uint32_t stack_pointer)
{
    uint32_t caller = guest_long(machine, stack_pointer);
    if (machine->memory.kind[page_of(caller)] == PAGE_ROM)
        return;
    machine->host_port.caller = caller;
    machine->host_port.caller_at = stack_pointer;
}

uint32_t system_caller(const ocs_machine *machine)
{
    const HostPort *port = &machine->host_port;
    return guest_long(machine, port->caller_at) == port->caller ? port->caller & ADDRESS_MASK : 0;
}

static void tell(ocs_machine *machine, SystemFault kind, uint32_t caller, const char *what)
{
    if (machine->observer.system_fault)
        machine->observer.system_fault(machine->observer.context, kind, caller, what);
}

void system_note_leniency(ocs_machine *machine, uint32_t leniency, uint32_t first, uint32_t second)
{
    if (leniency >= COUNT_OF(MISUSES) + COUNT_OF(LATER_USES))
        return;
    bool later = leniency >= COUNT_OF(MISUSES);
    char what[256];
    (void)snprintf(what, sizeof what,
                   later ? LATER_USES[leniency - COUNT_OF(MISUSES)] : MISUSES[leniency], first,
                   second);
    tell(machine, later ? FAULT_NEEDS_KICKSTART_2 : FAULT_MISUSE, system_caller(machine), what);
}

void system_note_later_call(ocs_machine *machine, uint32_t library, uint32_t function,
                            uint32_t caller)
{
    char library_name[32], name[32], what[128];
    (void)snprintf(what, sizeof what, "it calls %s's %s, which Kickstart 1.3 lacks",
                   guest_string(machine, library, library_name, sizeof library_name),
                   guest_string(machine, function, name, sizeof name));
    tell(machine, FAULT_NEEDS_KICKSTART_2, caller & ADDRESS_MASK, what);
}

void system_note_allocation(ocs_machine *machine, uint32_t address, uint32_t size, bool taken)
{
    if (machine->observer.allocation)
        machine->observer.allocation(machine->observer.context,
                                     (Allocation){address, size, system_caller(machine), taken});
}
