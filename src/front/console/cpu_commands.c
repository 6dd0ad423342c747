// The CPU's registers and code.
#include "debug/inspect/registers.h"
#include "front/console/views.h"

#include <stdlib.h>

enum { LISTED_INSTRUCTIONS = 10, MOST_LISTED = 100000 };

static void say_with_note(const Call *call, const char *text, const char *note)
{
    say(call, note[0] ? "  %-31s ; %s\n" : "  %s%s\n", text, note);
}

void say_instruction(const Call *call, const InstructionView *view)
{
    say(call, "%c %06X ", view->is_current ? '*' : ' ', view->at.address);
    for (unsigned i = 0; i < MOST_INSTRUCTION_WORDS; i++)
        say(call, i < view->word_count ? " %04X" : "     ", view->words[i]);
    say_with_note(call, view->text, view->notes);
}

static bool set(Call *call)
{
    char *name;
    uint32_t value;
    if (!take_word(call, &name))
        return false;
    accept_word(call, "=");
    return take_expression(call, &value) && no_more_arguments(call) &&
           debugger_set_register(call->debugger, name, value, call->error);
}

static void say_cpu(const Call *call, const CpuView *view)
{
    for (unsigned i = 0; i < 16; i++)
        say(call, "  %c%u %08X%s", i < 8 ? 'D' : 'A', i % 8, (i < 8 ? view->d : view->a)[i % 8],
            i % 4 == 3 ? "\n" : " ");
    say(call, "  PC %08X  USP %08X  SSP %08X   SR %04X  %s\n", view->pc, view->usp, view->ssp,
        view->sr, view->flags);
    say_instruction(call, &view->instruction);
}

void show_registers(const Call *call)
{
    CpuView view = view_cpu(call->debugger);
    SHOW(call, cpu, &view);
}

static bool registers(Call *call)
{
    if (call->rest[0])
        return set(call);
    show_registers(call);
    return true;
}

// With labels, and the source line where a new one begins.
static void say_code(const Call *call, const CodeView *view)
{
    const NamedAddress *last = &(NamedAddress){0};
    for (size_t i = 0; i < view->count; last = &view->items[i++].at) {
        const NamedAddress *at = &view->items[i].at;
        if (at->symbol && at->offset == 0)
            say(call, "%s:\n", at->symbol);
        if (at->source && (at->source != last->source || at->symbol != last->symbol))
            say(call, "  ; %s:%u\n", at->source, at->line);
        say_instruction(call, &view->items[i]);
    }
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
    CodeView view = view_code(call->debugger, address, count);
    SHOW(call, code, &view);
    console->next_code = view.items[view.count - 1].next;
    console->listed_at = now;
    free(view.items);
    return true;
}

static void say_past_instructions(const Call *call, const PastInstructions *view)
{
    for (const PastInstruction *past = view->items; past < view->items + view->count; past++) {
        const NamedAddress *at = &past->instruction.at;
        say(call, "  beam %3d %3d  %06X", past->beam.vpos, past->beam.hpos, at->address);
        say_with_note(call, past->instruction.text,
                      symbols_name(&call->debugger->symbols, at->address).text);
    }
}

static bool list_history(Call *call)
{
    uint32_t count = LISTED_INSTRUCTIONS;
    if (!take_optional_number(call, 1, HISTORY_LENGTH - 1, &count) || !no_more_arguments(call))
        return false;
    PastInstructions view = view_past_instructions(call->debugger, count);
    SHOW(call, past_instructions, &view);
    free(view.items);
    return true;
}

const ConsoleCommand cpu_commands[] = {
    {"registers", "r", "[REGISTER EXPR]", registers, "Show the CPU's registers, or set one."},
    {"set", NULL, "REGISTER EXPR", set,
     "Set a CPU register, or write a custom register or pointer."},
    {"disassemble", "d", "[ADDR [N]]", list_code,
     "List N instructions from ADDR, from the PC, or from where the last list ended."},
    {"history", "H", "[N]", list_history, "List the last N instructions, and when each began."},
    {0},
};
