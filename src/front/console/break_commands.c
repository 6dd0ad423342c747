// Setting, listing and deleting breakpoints. The copper's and the blitter's are set in their files.
#include "core/base/register_table.h"
#include "front/console/command.h"

#include <string.h>

enum { FIRST_FAULT = 2, FAULT_COUNT = 10, INTERRUPT_LEVELS = 7, MOST_WATCH_SLOTS = 255 };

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

static void say_watch(const Call *call, const Breakpoint *watch)
{
    static const char *const accesses[] = {"reads", "writes", "reads and writes"};
    say(call, "Watch %u: %s of $%X bytes at %s", watch->number,
        accesses[watch->kinds / BREAK_READ - 1], watch->count, describe(call, watch->first).text);
    const char *gap = " by ";
    for (unsigned owner = 0; watch->owners != UINT32_MAX && owner < OWNER_BLITTER_IDLE; owner++) {
        if (watch->owners >> owner & 1) {
            say(call, "%s%s", gap, slot_owner_name(owner));
            gap = ", ";
        }
    }
}

static void say_exceptions(const Call *call, const Breakpoint *breakpoint)
{
    if (breakpoint->count == 1)
        say(call, "%s", exception_name(breakpoint->first).text);
    else
        say(call, breakpoint->first == FIRST_FAULT ? "any fault" : "any interrupt");
}

static void say_breakpoint(const Call *call, const Breakpoint *breakpoint)
{
    AddressText address = describe(call, breakpoint->first);
    if (!(breakpoint->kinds & BREAK_WATCH))
        say(call, "Breakpoint %u: ", breakpoint->number);
    switch (breakpoint->kinds) {
    case BREAK_PC: say(call, "the CPU at %s", address.text); break;
    case BREAK_EXCEPTION: say_exceptions(call, breakpoint); break;
    case BREAK_COPPER_PC: say(call, "the copper at %s", address.text); break;
    case BREAK_COPPER_MOVE:
        say(call, "the copper writing %s", register_info(breakpoint->first)->name);
        break;
    case BREAK_BLIT_START: say(call, "the start of a blit"); break;
    case BREAK_BLIT_END: say(call, "the end of a blit"); break;
    case BREAK_FINDING:
        say(call, "%s", breakpoint->count == 1 ? hazard_name(breakpoint->first) : "any finding");
        break;
    default: say_watch(call, breakpoint); break;
    }
    say(call, breakpoint->condition ? " if %s\n" : "\n", breakpoint->condition);
}

static bool list(Call *call)
{
    const Breakpoints *breakpoints = &call->debugger->breakpoints;
    if (!no_more_arguments(call))
        return false;
    for (size_t i = 0; i < breakpoints->count; i++)
        say_breakpoint(call, &breakpoints->items[i]);
    if (breakpoints->count == 0)
        say(call, "There are no breakpoints.\n");
    return true;
}

// ---- Setting and deleting

bool add_breakpoint(Call *call, Breakpoint breakpoint)
{
    if (!take_condition(call, &breakpoint.condition))
        return false;
    say_breakpoint(call, breakpoints_add(&call->debugger->breakpoints, breakpoint));
    return true;
}

static bool break_at(Call *call)
{
    uint32_t address;
    return take_expression(call, &address) &&
           (address % 2 == 0 || FAIL(call->error, "no instruction begins at an odd address")) &&
           add_breakpoint(
               call, (Breakpoint){.kinds = BREAK_PC, .first = address & ADDRESS_MASK, .count = 1});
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
    for (size_t i = 0; i < breakpoints->count; i++) {
        if (breakpoints->items[i].number == number) {
            breakpoints_remove(breakpoints, i);
            return true;
        }
    }
    if (number)
        return FAIL(call->error, "there is no breakpoint %u", number);
    breakpoints_clear(breakpoints);
    return true;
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
    watch->owners |= owners;
    return kinds || owners;
}

// A register's name means its address here, not its value.
static bool take_watched_address(Call *call, uint32_t *address)
{
    char name[16] = "";
    sscanf(call->rest, "%15s", name);
    int reg = custom_register_named(name);
    *address = CUSTOM_START + reg;
    return reg >= 0 ? accept_word(call, name) : take_address(call, address);
}

static bool take_watch(Call *call, Breakpoint *watch)
{
    watch->count = 2;
    if (!take_watched_address(call, &watch->first) ||
        (has_argument(call) && !accept_option(call, watch) && !take_value(call, &watch->count)))
        return false;
    while (accept_option(call, watch))
        continue;
    watch->kinds = watch->kinds ? watch->kinds : BREAK_WRITE;
    watch->owners = watch->owners ? watch->owners : UINT32_MAX;
    return watch->count - 1 <= ADDRESS_MASK ||
           FAIL(call->error, "the length must be between 1 and $1000000");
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
            breakpoints_remove(breakpoints, earlier);
    return true;
}

const ConsoleCommand break_commands[] = {
    {"break", "f", "ADDR [if EXPR]", break_at,
     "Break before the CPU runs the instruction at ADDR."},
    {"break exception", "il", "[N] [if EXPR]", break_on_exception,
     "Break at the handler of vector N, or of any fault: vectors 2 to 11."},
    {"break interrupt", NULL, "[N] [if EXPR]", break_on_interrupt,
     "Break at the handler of a level N interrupt, or of any."},
    {"break finding", NULL, "[NAME] [if EXPR]", break_on_finding,
     "Break on a finding of 'ocsemu check' with that name, or on any."},
    {"watch", NULL,
     "ADDR [LENGTH] [r|w|rw] [cpu|copper|blitter|bitplane|sprite|audio|disk]... [if EXPR]", watch,
     "Break on an access, and say who made it. By default: a write to one word by anyone."},
    {"", "w", "[N [ADDR LENGTH r|w|rw [CHANNEL]...]]", watch_in_place,
     "Set watch N as 'watch' would, or delete it, or list them."},
    {"breaks", "fl", "", list, "List the breakpoints and watches."},
    {"delete", "fd", "[N]", delete_breakpoints, "Delete breakpoint or watch N, or all of them."},
    {0},
};
