// Looks at a machine without changing it: no read clears a flag or takes a slot, and registers that
// the CPU can only write give what they hold.
#ifndef OCS_DEBUG_PEEK_H
#define OCS_DEBUG_PEEK_H

#include "core/machine/machine.h"

enum { CUSTOM_START = 0xDFF000, CUSTOM_BYTES = 0x200, MOST_LINES = 313, A7 = 15 };

// Where a run can end. A colour clock has two moments: an even one if an instruction is about to
// begin in it, and then an odd one, at which the CPU has done all that it can without more time.
typedef int64_t Moment;
#define MOMENT_NEVER (2 * CLOCK_NEVER)

typedef struct {
    int64_t frame;
    int vpos, hpos;
} BeamPlace;

static inline Moment moment_of_clock(Clock clock)
{
    return 2 * clock + 1;
}

Moment peek_moment(const ocs_machine *machine);
bool peek_is_before_instruction(const ocs_machine *machine);

// Of the slot that comes next.
BeamPlace peek_beam(const ocs_machine *machine);

// Of the instruction that is running, or that is next if none is.
uint32_t peek_pc(const ocs_machine *machine);
uint32_t peek_copper_pc(const ocs_machine *machine);
bool copper_is_inside_instruction(const Copper *copper);

uint32_t peek_stack_pointer(const ocs_machine *machine, bool supervisor);

// `size` is 1, 2 or 4. Any address will do, the chips' too.
uint32_t peek_memory(ocs_machine *machine, uint32_t address, unsigned size);

// A write that is still on its way counts as done.
uint16_t peek_custom(ocs_machine *machine, unsigned reg);
uint32_t peek_custom_long(ocs_machine *machine, unsigned reg);

// A copy that has been brought up to the present.
Cia peek_cia(const ocs_machine *machine, unsigned which);
uint8_t peek_cia_register(const ocs_machine *machine, unsigned which, unsigned reg);

// The offset of the register with that name, in either case, or -1.
int custom_register_named(const char *name);

// The same for a pointer, such as "bltdpt", which is the name of its halves without the H or L.
int custom_pointer_named(const char *name);

// The first hunk of the executable that the ROM has started, or 0.
uint32_t peek_program_start(const ocs_machine *machine);

#endif
