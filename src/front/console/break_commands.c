// Setting, listing and deleting breakpoints. The copper's and the blitter's are set in their files.
#include "debug/control/stop_view.h"
#include "front/console/views.h"

#include <string.h>

enum { MOST_WATCH_SLOTS = 255 };

// With WinUAE's name for each. Those with several members also take a number.
static const struct {
    const char *name, *short_name;
    SlotOwner first;
    unsigned count;
} channels[] = {
    {"cpu", "cpud", OWNER_CPU, 1},          {"copper", "cop", OWNER_COPPER, 1},
    {"blitter", "blt", OWNER_BLITTER_A, 4}, {"bitplane", "bpl", OWNER_BITPLANE, 6},
    {"sprite", "spr", OWNER_SPRITE, 8},     {"audio", "aud", OWNER_AUDIO, 4},
    {"disk", "dsk", OWNER_DISK, 1},
};

// ---- Listing

static void say_breakpoint(const Call *call, const BreakpointView *view)
{
    say(call, "%s\n", view->text);
}

static void show_breakpoint(const Call *call, const Breakpoint *breakpoint)
{
    BreakpointView view = view_breakpoint(call->debugger, breakpoint);
    SHOW(call, breakpoint, &view);
}

static bool list(Call *call)
{
    const Breakpoints *breakpoints = &call->debugger->breakpoints;
    if (!no_more_arguments(call))
        return false;
    bool any = false;
    for (size_t i = 0; i < breakpoints->count; i++) {
        if (breakpoints->items[i].owner == SET_BY_CONSOLE) {
            show_breakpoint(call, &breakpoints->items[i]);
            any = true;
        }
    }
    if (!any && !call->console->json)
        say(call, "There are no breakpoints.\n");
    return true;
}

// ---- Setting and deleting

static bool take_options(Call *call, Breakpoint *breakpoint)
{
    for (char *message;;) {
        if (accept_word(call, "hits")) {
            if (!take_number(call, 1, MOST_AWAITED_HITS, &breakpoint->from_hit))
                return false;
        } else if (accept_word(call, "print")) {
            if (!take_word(call, &message))
                return false;
            breakpoint->message = message;
        } else if (accept_word(call, "if")) {
            breakpoint->condition = call->rest;
            return true;
        } else {
            return no_more_arguments(call);
        }
    }
}

bool add_breakpoint(Call *call, Breakpoint breakpoint)
{
    if (!take_options(call, &breakpoint))
        return false;
    breakpoint.owner = SET_BY_CONSOLE;
    const Breakpoint *added = breakpoints_add(&call->debugger->breakpoints, breakpoint,
                                              debugger_scope(call->debugger), call->error);
    if (added)
        show_breakpoint(call, added);
    return added;
}

static bool break_at(Call *call)
{
    char *place;
    return take_place(call, &place) &&
           add_breakpoint(call, (Breakpoint){.kinds = BREAK_PC, .place = place});
}

static bool break_on_log(Call *call)
{
    char *text;
    if (!has_argument(call)) // then "log" is a symbol
        return add_breakpoint(call, (Breakpoint){.kinds = BREAK_PC, .place = "log"});
    bool is_quoted = call->rest[0] == '"' || call->rest[0] == '\'';
    return (is_quoted ? take_word(call, &text) : take_place(call, &text)) &&
           add_breakpoint(call, (Breakpoint){.kinds = BREAK_LOG, .text = text});
}

static bool break_on_exception(Call *call)
{
    Breakpoint breakpoint = {.kinds = BREAK_EXCEPTION, .first = FIRST_FAULT};
    breakpoint.count = has_argument(call) ? 1 : FAULT_COUNT;
    return take_optional_number(call, FIRST_FAULT, UINT8_MAX, &breakpoint.first) &&
           add_breakpoint(call, breakpoint);
}

static bool break_on_interrupt(Call *call)
{
    uint32_t level = 1, count = has_argument(call) ? 1 : INTERRUPT_LEVELS;
    return take_optional_number(call, 1, INTERRUPT_LEVELS, &level) &&
           add_breakpoint(call, (Breakpoint){.kinds = BREAK_EXCEPTION,
                                             .first = M68K_VECTOR_SPURIOUS + level,
                                             .count = count});
}

static bool break_on_finding(Call *call)
{
    HazardKind kind = 0;
    char *name = NULL;
    if (has_argument(call) && !(take_word(call, &name) && hazard_named(name, &kind, call->error)))
        return false;
    return add_breakpoint(
        call,
        (Breakpoint){.kinds = BREAK_FINDING, .first = kind, .count = name ? 1 : HAZARD_KINDS});
}

static bool delete_breakpoints(Call *call)
{
    Breakpoints *breakpoints = &call->debugger->breakpoints;
    uint32_t number = 0;
    if (!take_optional_number(call, 1, INT32_MAX, &number) || !no_more_arguments(call))
        return false;
    const Breakpoint *found = breakpoints_find(breakpoints, SET_BY_CONSOLE, number);
    if (found)
        breakpoints_remove(breakpoints, found);
    else if (!number)
        breakpoints_clear(breakpoints, SET_BY_CONSOLE);
    return found || !number || FAIL(call->error, "there is no breakpoint %u", number);
}

// ---- Watches

static unsigned accept_access(Call *call)
{
    if (accept_word(call, "rw") || accept_word(call, "r/w"))
        return BREAK_WATCH;
    if (accept_word(call, "r"))
        return BREAK_READ;
    return accept_word(call, "w") ? BREAK_WRITE : 0;
}

static bool accept_member(Call *call, const char *name, SlotOwner owner)
{
    const char *owner_name = slot_owner_name(owner);
    char word[16];
    snprintf(word, sizeof word, "%s%c", name, owner_name[strlen(owner_name) - 1]);
    return accept_word(call, word);
}

static uint32_t accept_channel(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        SlotOwner first = channels[i].first;
        if (accept_word(call, channels[i].name) || accept_word(call, channels[i].short_name))
            return OWNERS(first, channels[i].count);
        for (SlotOwner owner = first; owner < first + channels[i].count; owner++)
            if (accept_member(call, channels[i].name, owner) ||
                accept_member(call, channels[i].short_name, owner))
                return OWNERS(owner, 1);
    }
    return accept_word(call, "all") ? UINT32_MAX : 0;
}

static bool accept_option(Call *call, Breakpoint *watch)
{
    unsigned kinds = accept_access(call);
    uint32_t owners = kinds ? 0 : accept_channel(call);
    watch->kinds |= kinds;
    watch->channels |= owners;
    return kinds || owners;
}

// A register's name means its address here, not its value.
static bool take_watched_address(Call *call, Breakpoint *watch)
{
    char name[16] = "";
    sscanf(call->rest, "%15s", name);
    int reg = custom_register_named(name);
    watch->first = CUSTOM_START + reg;
    watch->count = 2;
    if (reg >= 0)
        return accept_word(call, name);
    char *word;
    Scope scope = debugger_scope(call->debugger);
    if (!take_word(call, &word) ||
        !expression_evaluate(scope, word, HEXADECIMAL, &watch->first, call->error))
        return false;
    uint32_t size = expression_size(scope, word);
    watch->count = size ? size : watch->count;
    return true;
}

static bool take_watch(Call *call, Breakpoint *watch)
{
    if (!take_watched_address(call, watch) ||
        (has_argument(call) && !accept_option(call, watch) && !take_value(call, &watch->count)))
        return false;
    while (accept_option(call, watch))
        continue;
    watch->kinds = watch->kinds ? watch->kinds : BREAK_WRITE;
    return true;
}

static bool watch(Call *call)
{
    Breakpoint watch = {0};
    return take_watch(call, &watch) && add_breakpoint(call, watch);
}

// WinUAE keeps its watches in numbered places.
static bool watch_in_place(Call *call)
{
    Breakpoints *breakpoints = &call->debugger->breakpoints;
    size_t earlier = breakpoints->count;
    uint32_t place;
    if (!call->rest[0])
        return list(call);
    if (!take_number(call, 0, MOST_WATCH_SLOTS, &place))
        return false;
    Breakpoint watch = {.tag = place + 1};
    if (call->rest[0] && !(take_watch(call, &watch) && add_breakpoint(call, watch)))
        return false;
    while (earlier-- > 0)
        if (breakpoints->items[earlier].tag == watch.tag)
            breakpoints_remove(breakpoints, &breakpoints->items[earlier]);
    return true;
}

const ConsoleCommand break_commands[] = {
    {"break", "f", "ADDR [if EXPR]", break_at,
     "Break before the CPU runs the instruction at ADDR. Before its 'if', any breakpoint takes\n"
     "        'hits N', to pass over those before the Nth, and 'print \"d0 is {d0}\"', to go on."},
    {"break exception", "il", "[N] [if EXPR]", break_on_exception,
     "Break at the handler of vector N, or of any fault: vectors 2 to 11."},
    {"break interrupt", NULL, "[N] [if EXPR]", break_on_interrupt,
     "Break at the handler of a level N interrupt, or of any."},
    {"break finding", NULL, "[NAME] [if EXPR]", break_on_finding,
     "Break on a finding of 'ocsemu check' with that name, or on any."},
    {"break log", NULL, "TEXT [if EXPR]", break_on_log, "Break when the program has logged TEXT."},
    {"watch", NULL,
     "ADDR [LENGTH] [r|w|rw] [cpu|copper|blitter|bitplane|sprite|audio|disk]... [if EXPR]", watch,
     "Break on an access, and say who made it. By default: any write to the variable or word."},
    {"", "w", "[N [ADDR LENGTH r|w|rw [CHANNEL]...]]", watch_in_place,
     "Set watch N as 'watch' would, or delete it, or list them."},
    {"breaks", "fl", "", list, "List the breakpoints and watches."},
    {"delete", "fd", "[N]", delete_breakpoints, "Delete breakpoint or watch N, or all of them."},
    {0},
};
