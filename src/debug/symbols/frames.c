// Works out where things are in a frame: the caller's registers, and variables.
#include "debug/symbols/frames.h"

#include "debug/inspect/peek.h"
#include "debug/symbols/table.h"
#include "debug/symbols/values.h"

#include <string.h>

enum { ALL_REGISTERS = 0xFFFF, KEPT_BY_CALLS = 0x7CFC }; // D2 to D7, and A2 to A6
enum { STACK_DEPTH = 32, MOST_STEPS_RUN = 1000 };

FrameState frame_of(Scope scope)
{
    if (scope.frame)
        return *scope.frame;
    FrameState frame = {.pc = peek_pc(scope.machine), .known = ALL_REGISTERS};
    memcpy(frame.registers, scope.machine->cpu.r, sizeof frame.registers);
    return frame;
}

// A return address may be past the end of the function that makes the call.
uint32_t frame_code(const FrameState *frame)
{
    return (frame->pc - frame->is_in_call) & ADDRESS_MASK;
}

static bool is_known(const FrameState *frame, uint32_t number)
{
    return number < FRAME_REGISTERS && frame->known >> number & 1;
}

// The stack pointer as it was before the call. NULL if that cannot be told.
static const CUnwinding *find_call_frame(Recorded at, const FrameState *frame, uint32_t *address)
{
    size_t count = at.file ? TABLE_COUNT_UP_TO(&at.file->c.unwindings, at.address) : 0;
    const CUnwinding *rule = count ? &at.file->c.unwindings.items[count - 1] : NULL;
    if (!rule || at.address >= rule->to || !is_known(frame, rule->base))
        return NULL;
    *address = frame->registers[rule->base] + rule->offset;
    return rule;
}

// Nothing is known of what an assembler's routine has saved, unless it has only just begun.
FrameState frame_outside(Scope scope, uint32_t pc, uint32_t sp, bool was_interrupted)
{
    FrameState inner = frame_of(scope), outer = inner;
    uint32_t call_frame, code = frame_code(&inner);
    const CUnwinding *rule =
        find_call_frame(symbols_recorded_at(scope.symbols, code), &inner, &call_frame);
    Location at = symbols_locate(scope.symbols, code);
    if (!(at.symbol && at.offset == 0 && inner.registers[A7] + 4 == sp))
        outer.known &= rule ? KEPT_BY_CALLS : 0;
    for (unsigned i = 0; rule && i < FRAME_REGISTERS; i++) {
        if (!rule->saved[i])
            continue;
        outer.saved_at[i] = call_frame + rule->saved[i];
        outer.registers[i] = peek_memory(scope.machine, outer.saved_at[i], 4);
        outer.known |= 1 << i;
    }
    outer.pc = pc;
    outer.is_in_call = !was_interrupted;
    outer.level = 0;
    outer.registers[A7] = sp;
    outer.known |= 1 << A7;
    return outer;
}

// ---- The stack machine of CStep

typedef struct {
    Scope scope;
    FrameState frame;
    Recorded at; // of the frame's code
    const SymbolFile *file;
    bool is_for_frame_base, failed;
    uint32_t stack[STACK_DEPTH];
    size_t depth;

    // What the steps since the last piece have come to, if not an address on the stack.
    Home home;
    uint64_t bits; // or the register's number
} Evaluation;

static void push(Evaluation *run, uint32_t number)
{
    run->failed |= run->depth == STACK_DEPTH;
    if (!run->failed)
        run->stack[run->depth++] = number;
}

static uint32_t pop(Evaluation *run)
{
    run->failed |= run->depth == 0;
    return run->failed ? 0 : run->stack[--run->depth];
}

static uint32_t register_value(Evaluation *run, uint32_t number)
{
    run->failed |= !is_known(&run->frame, number);
    return run->failed ? 0 : run->frame.registers[number];
}

static uint32_t combine(Evaluation *run, uint32_t sign, uint32_t a, uint32_t b)
{
    int64_t left = (int32_t)a, right = (int32_t)b;
    switch (sign) {
    case '&': return a & b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case 'l': return b < 32 ? a << b : 0;
    case 'r': return b < 32 ? a >> b : 0;
    case 's': return (uint32_t)(left >> MIN(b, 32));
    case '=': return a == b;
    case '!': return a != b;
    case '<': return left < right;
    case '>': return left > right;
    case '[': return left <= right;
    case ']': return left >= right;
    default: break;
    }
    run->failed |= b == 0;
    if (b == 0)
        return 0;
    return sign == '/' ? (uint32_t)(left / right) : a % b;
}

static uint32_t frame_base(const Evaluation *outer, bool *failed);

static void take_step(Evaluation *run, CStep step)
{
    uint32_t a = 0, b, c;
    switch (step.kind) {
    case STEP_NUMBER: push(run, step.a); break;
    case STEP_ADDRESS:
        run->failed |= !symbol_file_in_memory(run->file, step.a, &a);
        push(run, a);
        break;
    case STEP_FROM_REGISTER: push(run, register_value(run, step.a) + step.b); break;
    case STEP_FROM_FRAME: push(run, frame_base(run, &run->failed) + step.a); break;
    case STEP_CALL_FRAME:
        run->failed |= !find_call_frame(run->at, &run->frame, &a);
        push(run, a);
        break;
    case STEP_LOAD:
        run->failed |= step.a != 1 && step.a != 2 && step.a != 4;
        a = pop(run);
        push(run, run->failed ? 0 : peek_memory(run->scope.machine, a, step.a));
        break;
    case STEP_PICK:
        run->failed |= step.a >= run->depth;
        push(run, run->failed ? 0 : run->stack[run->depth - 1 - step.a]);
        break;
    case STEP_DROP: pop(run); break;
    case STEP_SWAP:
    case STEP_ROTATE:
        a = pop(run);
        b = pop(run);
        c = step.kind == STEP_ROTATE ? pop(run) : 0;
        push(run, a);
        if (step.kind == STEP_ROTATE)
            push(run, c);
        push(run, b);
        break;
    case STEP_UNARY:
        a = pop(run);
        b = step.a == '-' || (int32_t)a < 0 ? -a : a;
        push(run, step.a == '~' ? ~a : b);
        break;
    case STEP_BINARY:
        b = pop(run);
        push(run, combine(run, step.a, pop(run), b));
        break;
    case STEP_ADD: push(run, pop(run) + step.a); break;
    case STEP_IN_REGISTER:
        register_value(run, step.a);
        run->home = HOME_REGISTER;
        run->bits = step.a;
        break;
    case STEP_IS_VALUE:
    case STEP_LITERAL:
        run->home = HOME_COMPUTED;
        run->bits = step.kind == STEP_LITERAL ? (uint64_t)step.a << 32 | step.b : pop(run);
        break;
    default: run->failed = true; break;
    }
}

// Runs up to a piece or the end, and returns where that is.
static uint32_t run_steps(Evaluation *run, Slice steps, uint32_t next)
{
    run->home = HOME_MEMORY;
    run->failed = false;
    run->depth = 0;
    for (int taken = 0; next < steps.count; taken++) {
        CStep step = run->file->c.steps.items[steps.first + next];
        if (step.kind == STEP_PIECE)
            break;
        run->failed |= taken > MOST_STEPS_RUN;
        next++;
        if (step.kind != STEP_JUMP)
            take_step(run, step);
        else if ((!step.b || pop(run)) && !run->failed)
            next = step.a;
    }
    if (run->home == HOME_MEMORY)
        run->bits = pop(run);
    run->home = run->failed ? HOME_NOWHERE : run->home;
    return next;
}

static Slice steps_here(const Evaluation *run, Slice places)
{
    for (size_t i = 0; i < places.count; i++) {
        const CPlace *place = &run->file->c.places.items[places.first + i];
        if (place->to == UINT32_MAX ||
            (run->at.file == run->file && place->from <= run->at.address &&
             run->at.address < place->to))
            return place->steps;
    }
    return (Slice){0};
}

static uint32_t frame_base(const Evaluation *outer, bool *failed)
{
    Evaluation run = *outer;
    const CInfo *info = &run.file->c;
    uint32_t block = run.at.file == run.file ? c_info_block_at(info, run.at.address) : 0;
    while (block && info->blocks.items[block].kind != BLOCK_FUNCTION)
        block = info->blocks.items[block].parent;
    run.is_for_frame_base = true;
    run_steps(&run,
              outer->is_for_frame_base ? (Slice){0}
                                       : steps_here(&run, info->blocks.items[block].frame_base),
              0);
    *failed |= run.home == HOME_NOWHERE;
    return run.home == HOME_REGISTER ? run.frame.registers[run.bits] : (uint32_t)run.bits;
}

// What is smaller than a register or a number is at its low end.
static void store_piece(const Evaluation *run, Value *value, uint32_t offset, uint32_t size)
{
    uint64_t bits = run->home == HOME_REGISTER ? run->frame.registers[run->bits] : run->bits;
    for (uint32_t i = 0; i < size && offset + i < COMPUTED_BYTES; i++) {
        uint32_t from_end = size - 1 - i;
        if (run->home == HOME_MEMORY)
            value->bytes[offset + i] = peek_memory(run->scope.machine, (uint32_t)bits + i, 1);
        else
            value->bytes[offset + i] = from_end < 8 ? (uint8_t)(bits >> 8 * from_end) : 0;
        if (run->home != HOME_NOWHERE)
            value->missing &= ~(1U << (offset + i));
    }
}

static void store_whole(Evaluation *run, Value *value)
{
    bool is_register = run->home == HOME_REGISTER;
    if (is_register && value->size == 8 && is_known(&run->frame, (uint32_t)run->bits + 1)) {
        const uint32_t *pair = &run->frame.registers[run->bits];
        run->bits = (uint64_t)pair[0] << 32 | pair[1];
        run->home = HOME_COMPUTED;
    } else if (is_register && run->frame.saved_at[run->bits] && value->size <= 4) {
        run->bits = run->frame.saved_at[run->bits] + 4 - value->size;
        run->home = HOME_MEMORY;
    }
    value->home = run->home;
    value->address = (uint32_t)run->bits;
    if (run->home != HOME_MEMORY)
        store_piece(run, value, 0, value->size);
}

void frame_find_variable(Scope scope, const CVariable *variable, Value *value)
{
    Evaluation run = {.scope = scope, .frame = frame_of(scope), .file = value->file};
    run.at = symbols_recorded_at(scope.symbols, frame_code(&run.frame));
    Slice steps = steps_here(&run, variable->places);
    value->missing = UINT32_MAX;
    uint32_t next = run_steps(&run, steps, 0), offset = 0;
    if (next == steps.count) {
        store_whole(&run, value);
        return;
    }
    value->home = HOME_COMPUTED;
    for (; next < steps.count && offset < COMPUTED_BYTES; next = run_steps(&run, steps, next + 1)) {
        uint32_t size = MIN(run.file->c.steps.items[steps.first + next].a, COMPUTED_BYTES);
        store_piece(&run, value, offset, size);
        offset += MAX(size, 1);
    }
}
