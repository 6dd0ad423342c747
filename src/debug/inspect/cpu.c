#include "debug/inspect/cpu.h"

#include "debug/inspect/disassembler.h"

#include <string.h>

InstructionView view_instruction(const Debugger *debugger, uint32_t address)
{
    ocs_machine *machine = debugger->machine;
    Disassembly instruction = disassemble(machine, address);
    InstructionView view = {.at = view_address(debugger, address),
                            .word_count = MIN(instruction.size / 2, MOST_INSTRUCTION_WORDS),
                            .next = (address + instruction.size) & ADDRESS_MASK,
                            .is_current = address == peek_pc(machine)};
    for (unsigned i = 0; i < view.word_count; i++)
        view.words[i] = (uint16_t)peek_memory(machine, address + 2 * i, 2);
    APPEND(view.text, "%s", instruction.text);
    APPEND(view.notes, "%s", disassembly_notes(&instruction, debugger_scope(debugger)).text);
    return view;
}

CpuView view_cpu(const Debugger *debugger)
{
    const ocs_machine *machine = debugger->machine;
    const M68k *cpu = &machine->cpu;
    CpuView view = {.pc = peek_pc(machine),
                    .usp = peek_stack_pointer(machine, false),
                    .ssp = peek_stack_pointer(machine, true),
                    .sr = m68k_sr(cpu),
                    .instruction = view_instruction(debugger, peek_pc(machine))};
    memcpy(view.d, cpu->r, sizeof view.d);
    memcpy(view.a, cpu->r + 8, sizeof view.a);
    APPEND(view.flags, "%c%c I%u ", "-T"[cpu->trace], "-S"[cpu->supervisor], view.sr >> 8 & 7U);
    for (int bit = 4; bit >= 0; bit--)
        APPEND(view.flags, "%c", view.sr >> bit & 1 ? "CVZNX"[bit] : '-');
    return view;
}

CodeView view_code(const Debugger *debugger, uint32_t address, size_t count)
{
    CodeView view = {memory_allocate(count * sizeof *view.items), count};
    address &= ~1U;
    for (size_t i = 0; i < count; address = view.items[i++].next)
        view.items[i] = view_instruction(debugger, address);
    return view;
}

uint32_t code_start_before(const Debugger *debugger, uint32_t address, unsigned words)
{
    address &= ~1U;
    for (uint32_t start = address - MIN(address, 2 * words);; start += 2) {
        uint32_t at = start;
        while (at < address)
            at += disassemble(debugger->machine, at).size;
        if (at == address)
            return start;
    }
}

uint32_t instruction_before(const Debugger *debugger, uint32_t address)
{
    enum { WORDS_TO_FALL_IN_STEP = 32 };
    uint32_t last = address - 2;
    for (uint32_t at = code_start_before(debugger, address, WORDS_TO_FALL_IN_STEP); at < address;
         at += disassemble(debugger->machine, at).size)
        last = at;
    return last;
}

typedef struct {
    const ocs_machine *machine;
    uint32_t address;
    Moment found;
} Visit;

static void note_visit(void *context)
{
    Visit *visit = context;
    if (peek_pc(visit->machine) == visit->address)
        visit->found = MIN(visit->found, peek_moment(visit->machine));
}

Moment first_visit(Debugger *debugger, uint32_t address, Moment from, Moment to)
{
    Visit visit = {debugger->machine, address, MOMENT_NEVER};
    debugger_replay(debugger, from, to, (Observer){.instruction = note_visit, .context = &visit});
    return visit.found;
}

PastInstructions view_past_instructions(Debugger *debugger, size_t count)
{
    PastInstructions view = {memory_allocate(count * sizeof *view.items), 0};
    const BusTrace *bus_trace = debugger_recall(debugger);
    for (unsigned newest = peek_is_before_instruction(debugger->machine); count-- > 0;) {
        const InstructionRecord *record = bus_trace_instruction(bus_trace, newest + count);
        if (record)
            view.items[view.count++] =
                (PastInstruction){record->place, view_instruction(debugger, record->pc)};
    }
    return view;
}
