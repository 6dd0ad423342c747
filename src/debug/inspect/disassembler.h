// 68000 instructions as text, by Capstone.
#ifndef OCS_DEBUG_DISASSEMBLER_H
#define OCS_DEBUG_DISASSEMBLER_H

#include "debug/control/expression.h"

typedef struct {
    char text[200]; // "dc.w $xxxx" for what is no instruction
    unsigned size;
} Disassembly;

Disassembly disassemble(const ocs_machine *machine, uint32_t address);

// The symbols and custom registers that its operands stand for, such as "BLTSIZE" for $58(a6)
// while a6 holds $DFF000. It may be empty.
AddressText disassembly_notes(const Disassembly *instruction, Scope scope);

#endif
