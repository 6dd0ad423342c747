// 68000 instructions as text, from the patterns that also make the CPU's handlers.
#ifndef OCS_DEBUG_DISASSEMBLER_H
#define OCS_DEBUG_DISASSEMBLER_H

#include "debug/control/expression.h"

enum { LONGEST_INSTRUCTION = 10 };

// A number in an instruction that may stand for an address.
typedef struct {
    enum { REFERENCE_ADDRESS, REFERENCE_IMMEDIATE, REFERENCE_DISPLACEMENT } kind;
    uint32_t value;
    unsigned base; // of a displacement, as an index into M68k.r
} Reference;

typedef struct {
    char text[80]; // "dc.w $xxxx" for what is no instruction
    unsigned size;
    Reference references[2];
    unsigned reference_count;
} Disassembly;

Disassembly disassemble(const ocs_machine *machine, uint32_t address);
Disassembly disassemble_bytes(const uint8_t bytes[LONGEST_INSTRUCTION], uint32_t address);

// The symbols and custom registers that its operands stand for, such as "BLTSIZE" for $58(a6)
// while a6 holds $DFF000. It may be empty.
AddressText disassembly_notes(const Disassembly *instruction, Scope scope);

#endif
