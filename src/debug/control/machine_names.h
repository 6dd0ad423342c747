// What an expression calls the machine's registers and its state.
#ifndef OCS_DEBUG_MACHINE_NAMES_H
#define OCS_DEBUG_MACHINE_NAMES_H

#include "debug/symbols/symbols.h"

// The CPU's registers after d0 to d7 and a0 to a7, which are 0 to 15.
enum { REGISTER_SR = 16, REGISTER_PC, REGISTER_USP, REGISTER_SSP, CPU_REGISTER_COUNT };

int cpu_register_named(const char *name); // or -1
uint32_t cpu_register_value(const ocs_machine *machine, unsigned number);

// In either case.
bool machine_name_value(ocs_machine *machine, const char *name, uint32_t *value);
void machine_names_list(NameVisitor *visit, void *context);

#endif
