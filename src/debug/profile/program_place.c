#include "debug/profile/program_place.h"

#include "core/machine/machine.h"

ProgramPlace program_place(const ocs_machine *machine)
{
    return (ProgramPlace){m68k_next_pc(&machine->cpu) & ADDRESS_MASK,
                          machine->host_port.programs_started, !machine->awaits_program};
}
