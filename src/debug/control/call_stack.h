// A shadow of the guest's stacks: the calls and exceptions that have not returned. It needs no
// symbols, and is plain bytes that may be copied. Feed it from two of the observer's hooks:
//
//     exception:  call_stack_note_exception(&calls, vector);
//     flow:       call_stack_note_flow(&calls, machine, flow);
//
//     for (const CallFrame *frame = call_stack_top(&calls, machine); frame;
//          frame = call_stack_outer(&calls, frame))
//         ...
//
// The frames of all tasks are kept together, each with its caller, and A7 says which is the
// innermost now. So a frame goes when A7 is back at its level, however the code got there, and a
// switch of stacks is a switch of tasks.
#ifndef OCS_DEBUG_CALL_STACK_H
#define OCS_DEBUG_CALL_STACK_H

#include "core/machine/observer.h"

// Beyond this, some are forgotten: neither the first nor the last.
enum { MOST_CALL_FRAMES = 512 };

typedef enum {
    CALL_GONE,
    CALL_SUBROUTINE,
    CALL_EXCEPTION,
    CALL_INTERRUPT,
    CALL_TASK, // nothing called it: a return led to a stack that had not been seen
} CallKind;

typedef struct {
    Clock entered;      // no two frames share it, and a replay gives the same
    uint32_t routine;   // where it was entered
    uint32_t from;      // the call, the instruction at fault, or the one that was to run next
    uint32_t return_pc; // as it was stacked
    uint32_t sp;        // A7 on entering
    uint32_t outer_sp;  // and after its return
    uint16_t outer;     // the caller's index plus 1, or 0
    uint8_t kind;       // a CallKind
    uint8_t vector;
    bool has_forgotten; // frames lay further in than this one
} CallFrame;

// All zero is empty.
typedef struct {
    uint16_t count, top; // `top` is as `outer`, and as of the last call or return
    uint8_t vector;
    CallFrame frames[MOST_CALL_FRAMES];
} CallStack;

void call_stack_note_exception(CallStack *calls, unsigned vector);
void call_stack_note_flow(CallStack *calls, const ocs_machine *machine, M68kFlow flow);

// NULL at the outermost level. Both are cheap enough for every instruction.
const CallFrame *call_stack_top(const CallStack *calls, const ocs_machine *machine);
const CallFrame *call_stack_outer(const CallStack *calls, const CallFrame *frame);

#endif
