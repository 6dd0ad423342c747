// The copper and its lists.
#ifndef OCS_DEBUG_INSPECT_COPPER_H
#define OCS_DEBUG_INSPECT_COPPER_H

#include "debug/inspect/place.h"

enum { COPPER_INSTRUCTION_BYTES = 4, MOST_COPPER_INSTRUCTIONS = 20000 };

typedef struct {
    uint32_t address;
    uint16_t first, second;
    const char *kind;   // "MOVE", "WAIT" or "SKIP"
    const char *target; // the register of a MOVE, if it has a name
    char text[200];     // "MOVE BPLCON0 = $2200 BPU=2 COLOR"
    bool is_current;
    // Only a list has these: the slot in which the second word was last fetched, within two frames.
    bool has_run;
    BeamPlace last_ran;
} CopperInstruction;

typedef struct {
    NamedAddress start;
    CopperInstruction *items;
    size_t count;
} CopperList;

typedef struct {
    const char *state; // "waits for the beam"
    bool danger;
    NamedAddress locations[2], pc;
    CopperInstruction instruction;
} CopperView;

CopperView view_copper(const Debugger *debugger);
CopperInstruction view_copper_instruction(const Debugger *debugger, uint32_t address);

// From the words that the copper fetched, which memory may no longer hold.
CopperInstruction view_copper_words(const Debugger *debugger, uint32_t address, uint16_t first,
                                    uint16_t second);

// With a count of 0, up to the list's end.
CopperList view_copper_list(Debugger *debugger, uint32_t address, size_t count);

// A break before the instruction at an address, or after a write to the custom register there.
bool copper_breakpoint(const Debugger *debugger, uint32_t address, Breakpoint *breakpoint,
                       Error *error);

#endif
