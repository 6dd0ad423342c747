// A stack pointer that is pushed below its stack. exec knows the bounds of the system's stacks. One
// that the program sets up reaches down to the label before it, or else to the start of its hunk.
#include "core/m68k/decoder/forms.h"
#include "debug/hazards/families.h"

enum { KICKSTART_SUPERVISOR_STACK = 6144, LEAST_STACK = 32, LAST_VECTOR_END = 0xC0 };

// The pointer of an empty stack is just past it.
static Stack stack_between(uint32_t lower, uint32_t upper, int owner)
{
    return (Stack){{lower, upper - lower + 1}, owner};
}

static Stack system_stack(const ocs_machine *machine, bool supervisor)
{
    uint32_t exec = exec_base(machine), task = guest_long(machine, exec + EXEC_THIS_TASK);
    uint32_t upper =
        guest_long(machine, supervisor ? exec + EXEC_STACK_UPPER : task + TASK_STACK_UPPER);
    uint32_t lower = supervisor ? upper - KICKSTART_SUPERVISOR_STACK
                                : guest_long(machine, task + TASK_STACK_LOWER);
    return exec && lower < upper ? stack_between(lower, upper, STACK_OF_SYSTEM) : (Stack){0};
}

static uint32_t bottom_of_own_stack(const Checker *checker, uint32_t top)
{
    const HostPort *port = &checker->machine->host_port;
    symbols_follow(checker->symbols, checker->machine);
    uint32_t inside = top - LEAST_STACK;
    Location label = symbols_locate(checker->symbols, inside);
    if (label.symbol)
        return inside - label.offset;
    for (uint32_t i = 0; i < port->hunk_count; i++)
        if (span_holds((Span){port->hunks[i].address, port->hunks[i].size}, inside))
            return port->hunks[i].address;
    if (top > FAST_RAM_START)
        return top > SLOW_RAM_START ? SLOW_RAM_START : FAST_RAM_START;
    return top > LAST_VECTOR_END ? LAST_VECTOR_END : 0;
}

static Stack stack_around(const Checker *checker, uint32_t sp)
{
    for (int supervisor = 0; supervisor < 2; supervisor++) {
        Stack stack = system_stack(checker->machine, supervisor);
        if (span_holds(stack.span, sp))
            return stack;
    }
    return stack_between(bottom_of_own_stack(checker, sp), sp, STACK_OF_PROGRAM);
}

// Whether it gives A7 a new value, rather than moving it.
static bool loads_stack_pointer(uint16_t opcode)
{
    static const uint16_t patterns[][2] = {
        {0xEFC0, 0x2E40}, // MOVEA to A7
        {0xFFF8, 0x4E58}, // UNLK
        {0xFFFF, 0x4E6F}, // MOVE USP,A7
        {0xF1C7, 0xC147}, // EXG with A7 as its second register
        {0xF1FF, 0xC18F}, // EXG Dn,A7
        {0xFFF8, 0xCF48}, // EXG A7,An
        {0xFF80, 0x4C80}, // MOVEM to registers
        {0xFFC0, 0x46C0}, // MOVE to SR
        {0xF5FF, 0x007C}, // ANDI, EORI or ORI to SR
        {0xFFFF, OPCODE_RTE},
    };
    enum { LEA_TO_A7 = 0x4FC0, LEA_FROM_A7 = 0x4FEF };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if ((opcode & patterns[i][0]) == patterns[i][1])
            return true;
    return (opcode & 0xFFC0) == LEA_TO_A7 && opcode != LEA_FROM_A7;
}

static bool pushes(uint16_t opcode)
{
    enum { PREDECREMENT_A7 = 0x27 };
    bool is_move = opcode >> 12 >= 1 && opcode >> 12 <= 3;
    return m68k_opcode_has(opcode, CALLS) || (opcode & 0xFFC0) == 0x4840 ||
           (opcode & 0xFFF8) == 0x4E50 ||
           (is_move ? (opcode & 0x0FC0) == 0x0F00 : (opcode & 0x3F) == PREDECREMENT_A7);
}

// The CPU is seen only at its bus cycles, so what moved the pointer may be the instruction before.
void stack_left(Checker *checker)
{
    const M68k *cpu = &checker->machine->cpu;
    Knowledge *known = checker->known;
    Stack *stack = &known->stacks[cpu->supervisor];
    uint32_t sp = cpu->r[A7];
    bool was_loaded =
        loads_stack_pointer(known->last_on_bus.opcode) || loads_stack_pointer(cpu->ird);
    if (stack->owner == STACK_UNKNOWN || sp > stack->span.start || was_loaded) {
        *stack = stack_around(checker, sp);
        return;
    }
    // A7 is also a fast pointer for clearing memory, but then nothing is called.
    if (stack->owner == STACK_OF_PROGRAM && !m68k_opcode_has(cpu->ird, CALLS) &&
        !known->entering_handler)
        return;
    Hazard hazard = hazard_of_cpu(checker, HAZARD_STACK_OVERFLOW, stack->span.start & ADDRESS_MASK);
    if (!pushes(cpu->ird) && !known->entering_handler)
        hazard.place = hazard.culprit.pc = known->last_on_bus.pc & ADDRESS_MASK;
    RAISE(checker, &hazard, "The %s stack pointer is $%06X, below the %u bytes of stack at %s.",
          cpu->supervisor ? "supervisor" : "user", sp & ADDRESS_MASK, stack->span.size - 1,
          checker_describe(checker, stack->span.start).text);
    stack->span = (Span){0, stack->span.start + 1}; // until it is back
}
