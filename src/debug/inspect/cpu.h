// The CPU's registers and code.
#ifndef OCS_DEBUG_INSPECT_CPU_H
#define OCS_DEBUG_INSPECT_CPU_H

#include "debug/inspect/place.h"

enum { MOST_INSTRUCTION_WORDS = 5 };

typedef struct {
    NamedAddress at;
    uint16_t words[MOST_INSTRUCTION_WORDS];
    unsigned word_count;
    uint32_t next; // the address after it
    bool is_current;
    char text[200];
    char notes[256]; // the symbols and custom registers that its operands stand for
} InstructionView;

typedef struct {
    uint32_t d[8], a[8];
    uint32_t pc, usp, ssp;
    uint16_t sr;
    char flags[16]; // "-S I3 X-Z--"
    InstructionView instruction;
} CpuView;

typedef struct {
    InstructionView *items;
    size_t count;
} CodeView;

typedef struct {
    BeamPlace beam; // as it began
    InstructionView instruction;
} PastInstruction;

typedef struct {
    PastInstruction *items; // the oldest is first
    size_t count;
} PastInstructions;

CpuView view_cpu(const Debugger *debugger);
InstructionView view_instruction(const Debugger *debugger, uint32_t address);
CodeView view_code(const Debugger *debugger, uint32_t address, size_t count);

// An address up to `words` before this one, from which a listing leads to it.
uint32_t code_start_before(const Debugger *debugger, uint32_t address, unsigned words);

// The instruction that leads to this even address above 0. If none does, the word before it.
uint32_t instruction_before(const Debugger *debugger, uint32_t address);

// When the CPU first begins the instruction at the address, or MOMENT_NEVER. It leaves the machine
// at `to`.
Moment first_visit(Debugger *debugger, uint32_t address, Moment from, Moment to);

// As many of the last `count` as are remembered, without one that has yet to begin.
PastInstructions view_past_instructions(Debugger *debugger, size_t count);

#endif
