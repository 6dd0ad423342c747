#include "front/console/views.h"

#include <stdlib.h>
#include <string.h>

static void say_words(const Call *call, const CopperInstruction *view)
{
    say(call, "%c %06X  %04X %04X  ", view->is_current ? '*' : ' ', view->address, view->first,
        view->second);
}

void say_copper_instruction(const Call *call, const CopperInstruction *view)
{
    say_words(call, view);
    say(call, "%s\n", view->text);
}

static void say_copper_list(const Call *call, const CopperList *list)
{
    say(call, "Copper list at %s, with the beam [V H] when each instruction last ran:\n",
        list->start.text);
    for (const CopperInstruction *item = list->items; item < list->items + list->count; item++) {
        say_words(call, item);
        say(call, item->has_run ? "[%3d %3d]" : "[       ]", item->last_ran.vpos,
            item->last_ran.hpos);
        say(call, "  %s\n", item->text);
    }
}

static bool take_list(Call *call, uint32_t *address)
{
    Resource named;
    bool second = accept_word(call, "2");
    *address = view_copper(call->debugger).locations[second].address;
    if (second || accept_word(call, "1") || !has_argument(call))
        return true;
    if (!accept_resource(call, RESOURCE_COPPER_LIST, &named))
        return take_address(call, address);
    *address = named.at.address;
    return true;
}

static bool list(Call *call)
{
    uint32_t address, count = 0;
    if (!take_list(call, &address))
        return false;
    if (!take_optional_number(call, 1, MOST_COPPER_INSTRUCTIONS, &count) ||
        !no_more_arguments(call))
        return false;
    CopperList view = view_copper_list(call->debugger, address, count);
    SHOW(call, copper_list, &view);
    free(view.items);
    return true;
}

static void say_copper(const Call *call, const CopperView *view)
{
    say(call, "The copper %s%s.\n", view->state, view->danger ? ", with CDANG" : "");
    for (int i = 0; i < 2; i++)
        say(call, "  COP%dLC %s\n", i + 1, view->locations[i].text);
    say_copper_instruction(call, &view->instruction);
}

static bool show(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    CopperView view = view_copper(call->debugger);
    SHOW(call, copper, &view);
    return true;
}

static bool step(Call *call)
{
    uint32_t count = 1;
    return take_optional_number(call, 1, INT32_MAX, &count) && no_more_arguments(call) &&
           run_to(call, goal_copper_instructions(call->machine, count));
}

static bool set_break(Call *call)
{
    char name[16] = "", after[8] = "if";
    sscanf(call->rest, "%15s %7s", name, after);
    bool stands_alone =
        strcmp(after, "if") == 0 || strcmp(after, "hits") == 0 || strcmp(after, "print") == 0;
    int reg = custom_register_named(name);
    uint32_t address = CUSTOM_START + reg;
    if (!(reg >= 0 && stands_alone ? accept_word(call, name) : take_expression(call, &address)))
        return false;
    Breakpoint breakpoint;
    return copper_breakpoint(call->debugger, address, &breakpoint, call->error) &&
           add_breakpoint(call, breakpoint);
}

const ConsoleCommand copper_commands[] = {
    {"copper", NULL, "", show, "Show what the copper is doing."},
    {"copper list", "o", "[1|2|NAME|ADDR] [N]", list,
     "List the first or second copper list, or N instructions at ADDR."},
    {"copper step", "ot", "[N]", step, "Run N copper instructions, to the colour clock."},
    {"copper break", "ob", "ADDR|REGISTER [if EXPR]", set_break,
     "Break before the instruction at ADDR, or just after a write to the register."},
    {0},
};
