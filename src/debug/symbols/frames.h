// The registers that a routine would see if those that it has called returned now.
#ifndef OCS_DEBUG_FRAMES_H
#define OCS_DEBUG_FRAMES_H

#include "debug/symbols/symbols.h"

enum { FRAME_REGISTERS = 16 };

typedef struct {
    uint32_t pc;
    bool is_in_call; // `pc` is a return address
    unsigned level;  // which of the frames at `pc`, as for symbols_locate_frame
    uint32_t registers[FRAME_REGISTERS];
    uint32_t saved_at[FRAME_REGISTERS]; // in memory, or 0 while it is still in the CPU
    uint16_t known;                     // a bit for each register
} FrameState;

// What names refer to.
typedef struct {
    ocs_machine *machine;
    const Symbols *symbols;
    const FrameState *frame; // NULL for the innermost
} Scope;

// The scope's frame, or the CPU's present state.
FrameState frame_of(Scope scope);

// An address within the instruction that the frame is at.
uint32_t frame_code(const FrameState *frame);

// The frame that the scope's returns to, for which the call stack has the PC and the stack pointer
// after the return. Other registers are known as far as the compiler has recorded where it saves
// them.
FrameState frame_outside(Scope scope, uint32_t pc, uint32_t sp, bool was_interrupted);

#endif
