#include "debug/control/call_stack.h"

#include "debug/inspect/peek.h"

enum {
    LARGEST_FRAME = 0x8000, // as LINK can make. A7 further below a frame is on another stack
    SMALL_FRAME = 128,      // two stacks' pointers are never as close as this
    OLDEST_KEPT = 64,
    ADDRESS_ERROR_EXTRA = 8,
};

static uint32_t read_long(const ocs_machine *machine, uint32_t address)
{
    uint8_t bytes[4];
    ocs_read_memory(machine, address & ADDRESS_MASK, bytes, sizeof bytes);
    return load_be32(bytes);
}

static uint32_t stack_pointer(const ocs_machine *machine)
{
    return machine->cpu.r[A7] & ADDRESS_MASK;
}

// Where an exception has stacked SR, which the PC follows.
static uint32_t status_slot(const CallFrame *frame)
{
    return frame->sp + (frame->vector <= M68K_VECTOR_ADDRESS_ERROR ? ADDRESS_ERROR_EXTRA : 0);
}

static const CallFrame *frame_at(const CallStack *calls, unsigned link)
{
    while (link && calls->frames[link - 1].kind == CALL_GONE)
        link = calls->frames[link - 1].outer;
    return link ? &calls->frames[link - 1] : NULL;
}

static uint16_t link_to(const CallStack *calls, const CallFrame *frame)
{
    return frame ? (uint16_t)(frame - calls->frames + 1) : 0;
}

const CallFrame *call_stack_outer(const CallStack *calls, const CallFrame *frame)
{
    return frame_at(calls, frame->outer);
}

// ---- Which frame the CPU is in

// A7 is seen only at calls and returns, so it may have been above a frame meanwhile. Then something
// else has been pushed in place of the return address. But a routine may also change that itself,
// and is then still running its own code, which ends before its caller's.
static bool is_alive(const CallStack *calls, const CallFrame *frame, const ocs_machine *machine,
                     uint32_t pc)
{
    bool has_status = frame->kind == CALL_EXCEPTION || frame->kind == CALL_INTERRUPT;
    uint32_t slot = has_status ? status_slot(frame) + 2 : frame->sp;
    bool is_intact = (read_long(machine, slot) & ADDRESS_MASK) == frame->return_pc;
    if (is_intact || frame->kind == CALL_TASK)
        return is_intact;
    const CallFrame *outer = call_stack_outer(calls, frame);
    uint32_t into = pc - frame->routine;
    return pc >= frame->routine && into < frame->from - frame->routine &&
           (!outer || outer->routine == frame->routine || into < outer->routine - frame->routine);
}

static const CallFrame *frame_around(const CallStack *calls, const ocs_machine *machine,
                                     uint32_t sp, uint32_t pc)
{
    const CallFrame *nearest = frame_at(calls, calls->top);
    if (nearest && nearest->sp - sp < SMALL_FRAME && is_alive(calls, nearest, machine, pc))
        return nearest;
    nearest = NULL;
    for (const CallFrame *frame = calls->frames + calls->count; frame-- > calls->frames;)
        if (frame->kind != CALL_GONE &&
            frame->sp - sp < (nearest ? nearest->sp - sp : LARGEST_FRAME) &&
            is_alive(calls, frame, machine, pc))
            nearest = frame;
    return nearest;
}

const CallFrame *call_stack_top(const CallStack *calls, const ocs_machine *machine)
{
    return frame_around(calls, machine, stack_pointer(machine), peek_pc(machine));
}

// ---- Keeping it

// The frames on the way are over if the way leads there, or out of the same stack. Otherwise they
// are another task's now.
static void move_to(CallStack *calls, const CallFrame *target, uint32_t sp)
{
    const CallFrame *frame = frame_at(calls, calls->top), *last = NULL;
    for (; frame && frame != target; frame = call_stack_outer(calls, frame))
        last = frame;
    bool unwound = target ? frame == target : last && sp - last->sp + SMALL_FRAME < 2 * SMALL_FRAME;
    for (frame = frame_at(calls, calls->top); unwound && frame != target;
         frame = call_stack_outer(calls, frame))
        calls->frames[frame - calls->frames].kind = CALL_GONE;
    calls->top = link_to(calls, target);
}

static void make_room(CallStack *calls)
{
    while (calls->count > 0 && calls->frames[calls->count - 1].kind == CALL_GONE)
        calls->count--;
    if (calls->count < MOST_CALL_FRAMES)
        return;
    uint16_t links[MOST_CALL_FRAMES + 1] = {0};
    int surplus = -MOST_CALL_FRAMES * 3 / 4;
    for (unsigned i = 0; i < MOST_CALL_FRAMES; i++)
        surplus += calls->frames[i].kind != CALL_GONE;
    calls->count = 0;
    for (unsigned i = 0; i < MOST_CALL_FRAMES; i++) {
        CallFrame frame = calls->frames[i];
        links[i + 1] = frame.outer = links[frame.outer];
        if (frame.kind == CALL_GONE)
            continue;
        if (calls->count >= OLDEST_KEPT && surplus-- > 0) {
            if (frame.outer)
                calls->frames[frame.outer - 1].has_forgotten = true;
            continue;
        }
        calls->frames[calls->count] = frame;
        links[i + 1] = ++calls->count;
    }
    calls->top = links[calls->top];
}

static void push(CallStack *calls, const ocs_machine *machine, CallFrame frame)
{
    make_room(calls);
    frame.entered = machine->cpu.clock >> 1;
    frame.routine = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    frame.outer = calls->top;
    calls->frames[calls->count] = frame;
    calls->top = ++calls->count;
}

static void enter(CallStack *calls, const ocs_machine *machine, CallFrame frame)
{
    move_to(calls, frame_around(calls, machine, frame.outer_sp, frame.from), frame.outer_sp);
    push(calls, machine, frame);
}

static void note_call(CallStack *calls, const ocs_machine *machine)
{
    uint32_t sp = stack_pointer(machine);
    enter(calls, machine,
          (CallFrame){.kind = CALL_SUBROUTINE,
                      .from = machine->cpu.instruction_pc & ADDRESS_MASK,
                      .return_pc = read_long(machine, sp) & ADDRESS_MASK,
                      .sp = sp,
                      .outer_sp = sp + 4});
}

static void note_handler(CallStack *calls, const ocs_machine *machine)
{
    enum { SR_SUPERVISOR = 0x2000 };
    bool is_interrupt = calls->vector >= M68K_VECTOR_SPURIOUS && calls->vector < M68K_VECTOR_TRAP_0;
    CallFrame frame = {.kind = is_interrupt ? CALL_INTERRUPT : CALL_EXCEPTION,
                       .vector = calls->vector,
                       .sp = stack_pointer(machine)};
    uint32_t slot = status_slot(&frame);
    bool was_supervisor = read_long(machine, slot) >> 16 & SR_SUPERVISOR;
    frame.return_pc = read_long(machine, slot + 2) & ADDRESS_MASK;
    frame.from = is_interrupt ? frame.return_pc : machine->cpu.instruction_pc & ADDRESS_MASK;
    frame.outer_sp = was_supervisor ? slot + 6 : machine->cpu.other_sp & ADDRESS_MASK;
    enter(calls, machine, frame);
}

// A scheduler may have moved the return address, so only A7 is sure to be as it was. A return that
// ends no frame is a jump, perhaps to a new task.
static void note_return(CallStack *calls, const ocs_machine *machine)
{
    uint32_t sp = stack_pointer(machine), pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    for (CallFrame *frame = calls->frames + calls->count; frame-- > calls->frames;) {
        if (frame->kind != CALL_GONE && frame->kind != CALL_TASK && frame->outer_sp == sp) {
            move_to(calls, frame, sp);
            frame->kind = CALL_GONE;
            calls->top = link_to(calls, call_stack_outer(calls, frame));
            return;
        }
    }
    const CallFrame *around = frame_around(calls, machine, sp, pc);
    bool is_new_task = around && !around->has_forgotten && around->sp - sp >= SMALL_FRAME;
    move_to(calls, around, sp);
    if (is_new_task) {
        calls->top = 0;
        push(calls, machine,
             (CallFrame){
                 .kind = CALL_TASK, .return_pc = read_long(machine, sp) & ADDRESS_MASK, .sp = sp});
    }
}

void call_stack_note_exception(CallStack *calls, unsigned vector)
{
    calls->vector = (uint8_t)vector;
}

void call_stack_note_flow(CallStack *calls, const ocs_machine *machine, M68kFlow flow)
{
    switch (flow) {
    case FLOW_CALL: note_call(calls, machine); break;
    case FLOW_EXCEPTION: note_handler(calls, machine); break;
    case FLOW_RETURN: note_return(calls, machine); break;
    }
}
