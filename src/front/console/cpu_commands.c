// The CPU's registers and code, expressions and symbols.
#include "debug/inspect/disassembler.h"
#include "front/console/command.h"

#include <stdlib.h>

enum { LISTED_INSTRUCTIONS = 10, MOST_LISTED = 100000, INSTRUCTION_WORDS = 5 };

uint32_t say_instruction(const Call *call, uint32_t address)
{
    Disassembly instruction = disassemble(call->machine, address);
    AddressText notes = disassembly_notes(&instruction, debugger_scope(call->debugger));
    say(call, "%c %06X ", address == peek_pc(call->machine) ? '*' : ' ', address);
    for (unsigned i = 0; i < INSTRUCTION_WORDS; i++)
        say(call, 2 * i < instruction.size ? " %04X" : "     ",
            peek_memory(call->machine, address + 2 * i, 2));
    say(call, notes.text[0] ? "  %-31s ; %s\n" : "  %s%s\n", instruction.text, notes.text);
    return (address + instruction.size) & ADDRESS_MASK;
}

static bool set(Call *call)
{
    char *name;
    uint32_t value;
    if (!take_word(call, &name))
        return false;
    accept_word(call, "=");
    if (!take_expression(call, &value) || !no_more_arguments(call))
        return false;
    int cpu = cpu_register_named(name), pointer = custom_pointer_named(name);
    int reg = pointer >= 0 ? pointer : custom_register_named(name);
    if (cpu >= 0)
        return debugger_edit(call->debugger,
                             (Edit){.kind = EDIT_CPU_REGISTER, .target = cpu, .value = value},
                             call->error);
    if (reg < 0)
        return FAIL(call->error, "no register is called '%s'", name);
    if (pointer < 0 && value > UINT16_MAX && value < (uint32_t)INT16_MIN)
        return FAIL(call->error, "$%X does not fit in %s", value, name);
    uint8_t bytes[4];
    store_be32(bytes, value);
    Bytes written = pointer >= 0 ? (Bytes){bytes, 4} : (Bytes){bytes + 2, 2};
    return debugger_edit(
        call->debugger, (Edit){.kind = EDIT_MEMORY, .target = CUSTOM_START + reg, .bytes = written},
        call->error);
}

static bool registers(Call *call)
{
    const M68k *cpu = &call->machine->cpu;
    if (call->rest[0])
        return set(call);
    for (unsigned i = 0; i < COUNT_OF(cpu->r); i++)
        say(call, "  %c%u %08X%s", i < 8 ? 'D' : 'A', i % 8, cpu->r[i], i % 4 == 3 ? "\n" : " ");
    say(call, "  PC %08X  USP %08X  SSP %08X   SR %04X  %c%c I%u %c%c%c%c%c\n",
        peek_pc(call->machine), peek_stack_pointer(call->machine, false),
        peek_stack_pointer(call->machine, true), m68k_sr(cpu), "-T"[cpu->trace],
        "-S"[cpu->supervisor], cpu -> interrupt_mask, "-X"[cpu->x], "-N"[cpu->n], "-Z"[cpu->z],
        "-V"[cpu->v], "-C"[cpu->c]);
    say_instruction(call, peek_pc(call->machine));
    return true;
}

// A label, and the source line where a new one begins.
static void say_heading(const Call *call, uint32_t address, Location *last)
{
    Location at = symbols_locate(&call->debugger->symbols, address);
    if (at.symbol && at.offset == 0)
        say(call, "%s:\n", at.symbol);
    if (at.source && (at.source != last->source || at.symbol != last->symbol))
        say(call, "  ; %s:%u\n", at.source, at.line);
    *last = at;
}

static bool list_code(Call *call)
{
    Console *console = call->console;
    Moment now = peek_moment(call->machine);
    uint32_t address = console->listed_at == now ? console->next_code : peek_pc(call->machine);
    uint32_t count = LISTED_INSTRUCTIONS;
    console->may_repeat = !has_argument(call);
    if ((has_argument(call) && !take_address(call, &address)) ||
        !take_optional_number(call, 1, MOST_LISTED, &count) || !no_more_arguments(call))
        return false;
    address &= ~1U;
    for (Location last = {0}; count > 0; count--) {
        say_heading(call, address, &last);
        address = say_instruction(call, address);
    }
    console->next_code = address;
    console->listed_at = now;
    return true;
}

static bool list_history(Call *call)
{
    uint32_t count = LISTED_INSTRUCTIONS;
    if (!take_optional_number(call, 1, HISTORY_LENGTH - 1, &count) || !no_more_arguments(call))
        return false;
    const Recorder *recorder = debugger_recall(call->debugger);
    for (unsigned newest = peek_is_before_instruction(call->machine); count-- > 0;) {
        const InstructionRecord *record = recorder_instruction(recorder, newest + count);
        if (!record)
            continue;
        AddressText name = symbols_name(&call->debugger->symbols, record->pc);
        say(call,
            name.text[0] ? "  beam %3d %3d  %06X  %-31s ; %s\n" : "  beam %3d %3d  %06X  %s%s\n",
            record->place.vpos, record->place.hpos, record->pc,
            disassemble(call->machine, record->pc).text, name.text);
    }
    return true;
}

static bool print(Call *call)
{
    uint32_t value;
    if (!take_expression(call, &value) || !no_more_arguments(call))
        return false;
    say(call, "$%X %u\n", value, value);
    return true;
}

static bool where(Call *call)
{
    uint32_t address = peek_pc(call->machine);
    if ((has_argument(call) && !take_expression(call, &address)) || !no_more_arguments(call))
        return false;
    say(call, "At %s\n", describe(call, address & ADDRESS_MASK).text);
    return true;
}

static void say_symbol_file(const Call *call, const PlacedFile *placed)
{
    char *path = string_copy(placed->path);
    text_make_printable(path);
    say(call, "Symbols from %s\n", path);
    free(path);
    for (size_t i = 0; i < placed->file.sections.count; i++) {
        const Section *section = &placed->file.sections.items[i];
        if (section->placed)
            say(call, "  %06X to %06X: %zu symbols, %zu lines\n", section->address,
                section->address + section->size, section->symbols.count, section->lines.count);
        else
            say(call, "  $%X bytes that match no hunk of the running program\n", section->size);
    }
}

static bool load_symbols(Call *call)
{
    Symbols *symbols = &call->debugger->symbols;
    Placement placement = PLACE_WITH_PROGRAM;
    uint32_t address = 0;
    char *path;
    if (!take_word(call, &path))
        return false;
    if (accept_word(call, "linked") ||
        (!has_argument(call) && !call->machine->host_port.hunk_count))
        placement = PLACE_AS_LINKED;
    else if (has_argument(call))
        placement = PLACE_AT_ADDRESS;
    if ((placement == PLACE_AT_ADDRESS && !take_expression(call, &address)) ||
        !no_more_arguments(call) ||
        !symbols_add_file(symbols, path, placement, address, call->error))
        return false;
    symbols_follow(symbols, call->machine);
    say_symbol_file(call, &symbols->items[symbols->count - 1]);
    return true;
}

static bool symbols(Call *call)
{
    const Symbols *known = &call->debugger->symbols;
    if (call->rest[0])
        return load_symbols(call);
    for (size_t i = 0; i < known->count; i++)
        say_symbol_file(call, &known->items[i]);
    if (known->count == 0)
        say(call, "No symbols have been read.\n");
    return true;
}

const ConsoleCommand cpu_commands[] = {
    {"registers", "r", "[REGISTER EXPR]", registers, "Show the CPU's registers, or set one."},
    {"set", NULL, "REGISTER EXPR", set,
     "Set a CPU register, or write a custom register or pointer."},
    {"disassemble", "d", "[ADDR [N]]", list_code,
     "List N instructions from ADDR, from the PC, or from where the last list ended."},
    {"history", "H", "[N]", list_history, "List the last N instructions, and when each began."},
    {"print", "?", "EXPR", print, "Print a value in hexadecimal and in decimal."},
    {"where", NULL, "[ADDR]", where, "Give the symbol and source line of ADDR, or of the PC."},
    {"symbols", NULL, "[FILE [ADDR|linked]]", symbols,
     "Read a hunk or ELF file's symbols, for the program or for code at ADDR; or list the files."},
    {0},
};
