// Breakpoints and stops in words, the same for every face.
#include "core/base/register_table.h"
#include "debug/control/stop.h"
#include "debug/hazards/hazard.h"
#include "util/text.h"

#include <stdio.h>

enum { MOST_WORDED_ADDRESSES = 8 };

#define ADD(line, format, ...) error_set(line, "%s" format, (line)->text, __VA_ARGS__)

AddressText exception_name(unsigned vector)
{
    static const char *const faults[] = {[2] = "bus error",
                                         "address error",
                                         "illegal instruction",
                                         "division by zero",
                                         "CHK",
                                         "TRAPV",
                                         "privilege violation",
                                         "trace",
                                         "line A",
                                         "line F"};
    AddressText name;
    unsigned level = vector - M68K_VECTOR_SPURIOUS, trap = vector - M68K_VECTOR_TRAP_0;
    if (vector < COUNT_OF(faults) && faults[vector])
        snprintf(name.text, sizeof name.text, "%s", faults[vector]);
    else if (level >= 1 && level <= 7)
        snprintf(name.text, sizeof name.text, "level %u interrupt", level);
    else if (trap < 16)
        snprintf(name.text, sizeof name.text, "TRAP #%u", trap);
    else
        snprintf(name.text, sizeof name.text, "exception %u", vector);
    return name;
}

const char *break_kind_name(unsigned kinds)
{
    static const char *const names[] = {"pc",        "exception",   "read",       "write",
                                        "copper-pc", "copper-move", "blit-start", "blit-end",
                                        "finding",   "log"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (kinds == 1U << i)
            return names[i];
    return "access";
}

// ---- Breakpoints

AddressText breakpoint_title(BreakOwner owner, unsigned kinds, unsigned number)
{
    static const char *const titles[BREAK_OWNERS][2] = {
        [SET_BY_CONSOLE] = {"Breakpoint", "Watch"},
        [SET_BY_GDB] = {"GDB's breakpoint", "GDB's watch"},
        [SET_BY_EDITOR] = {"The editor's breakpoint", "The editor's watch"},
    };
    AddressText title;
    snprintf(title.text, sizeof title.text, "%s %u", titles[owner][(kinds & BREAK_WATCH) != 0],
             number);
    return title;
}

static void add_watch(Error *line, const Breakpoint *watch, const Symbols *symbols)
{
    static const char *const accesses[] = {"reads", "writes", "reads and writes"};
    ADD(line, "%s of $%X bytes at %s", accesses[watch->kinds / BREAK_READ - 1], watch->count,
        symbols_describe(symbols, watch->first).text);
    const char *gap = " by ";
    for (unsigned owner = 0; watch->channels != UINT32_MAX && owner < OWNER_BLITTER_IDLE; owner++) {
        if (watch->channels >> owner & 1) {
            ADD(line, "%s%s", gap, slot_owner_name(owner));
            gap = ", ";
        }
    }
}

static void add_place(Error *line, const Breakpoint *breakpoint, const Symbols *symbols)
{
    size_t count = breakpoint->addresses.count;
    unsigned kinds = breakpoint->kinds;
    ADD(line, "the %s at ",
        kinds == BREAK_ARRIVAL ? "CPU or copper"
        : kinds == BREAK_PC    ? "CPU"
                               : "copper");
    if (!breakpoint->place)
        ADD(line, "%s", symbols_describe(symbols, breakpoint->first).text);
    else if (count == 0)
        ADD(line, "%s, once it has been loaded", breakpoint->place);
    else if (count > 1)
        ADD(line, "%zu places: ", count);
    for (size_t i = 0; i < MIN(count, MOST_WORDED_ADDRESSES); i++)
        ADD(line, "%s%s", i ? ", " : "",
            symbols_describe(symbols, breakpoint->addresses.items[i]).text);
    if (count > MOST_WORDED_ADDRESSES)
        ADD(line, " and %zu more", count - MOST_WORDED_ADDRESSES);
}

static void add_subject(Error *line, const Breakpoint *breakpoint, const Symbols *symbols)
{
    uint32_t first = breakpoint->first;
    bool is_one = breakpoint->count == 1;
    const char *any_exception = first == FIRST_FAULT ? "any fault" : "any interrupt";
    switch (breakpoint->kinds) {
    case BREAK_ARRIVAL:
    case BREAK_PC:
    case BREAK_COPPER_PC: add_place(line, breakpoint, symbols); break;
    case BREAK_EXCEPTION:
        ADD(line, "%s", is_one ? exception_name(first).text : any_exception);
        break;
    case BREAK_COPPER_MOVE: ADD(line, "the copper writing %s", register_info(first)->name); break;
    case BREAK_BLIT_START: ADD(line, "the %s of a blit", "start"); break;
    case BREAK_BLIT_END: ADD(line, "the %s of a blit", "end"); break;
    case BREAK_FINDING: ADD(line, "%s", is_one ? hazard_name(first) : "any finding"); break;
    case BREAK_LOG: ADD(line, "the program logging \"%s\"", breakpoint->text); break;
    default: add_watch(line, breakpoint, symbols); break;
    }
}

Error breakpoint_describe(const Breakpoint *breakpoint, const Symbols *symbols)
{
    Error line;
    error_set(&line, "%s: ",
              breakpoint_title(breakpoint->owner, breakpoint->kinds, breakpoint->number).text);
    add_subject(&line, breakpoint, symbols);
    if (breakpoint->from_hit > 1)
        ADD(&line, ", from hit %u on", breakpoint->from_hit);
    if (breakpoint->message)
        ADD(&line, ", to print \"%s\"", breakpoint->message);
    if (breakpoint->condition)
        ADD(&line, " if %s", breakpoint->condition);
    text_make_printable(line.text);
    return line;
}

// ---- Stops

static void add_actor(Error *line, const Stop *stop, const Symbols *symbols)
{
    SlotOwner channel = stop->trigger.channel;
    AddressText writer = writer_describe(&stop->by, symbols);
    if (channel == OWNER_CPU || channel == OWNER_COPPER)
        ADD(line, ": %s", writer.text);
    else if (channel >= OWNER_BLITTER_A)
        ADD(line, ": the blitter (channel %c, started by %s)",
            'A' + (int)(channel - OWNER_BLITTER_A), writer.text);
    else
        ADD(line, ": %s%s", channel == OWNER_DISK ? "the " : "", slot_owner_name(channel));
}

static void add_access(Error *line, const Stop *stop, const Symbols *symbols)
{
    const Trigger *trigger = &stop->trigger;
    uint32_t address = trigger->first + (trigger->kind == BREAK_COPPER_MOVE ? CUSTOM_START : 0);
    bool wrote = trigger->kind != BREAK_READ;
    const char *reg = address - CUSTOM_START < CUSTOM_BYTES ? register_info(address)->name : NULL;
    add_actor(line, stop, symbols);
    ADD(line, " %s $%0*X %s %s.", wrote ? "wrote" : "read", 2 * (int)trigger->count, trigger->value,
        wrote ? "to" : "from", reg ? reg : symbols_describe(symbols, address).text);
}

static void add_break(Error *line, const Stop *stop, const Symbols *symbols)
{
    uint32_t first = stop->trigger.first;
    AddressText by = writer_describe(&stop->by, symbols);
    Culprit culprit = {stop->by.pc, stop->by.kind == WRITER_COPPER};
    ADD(line, "%s",
        breakpoint_title(stop->owner, stop->trigger.kind, stop->numbers[stop->owner]).text);
    switch (stop->trigger.kind) {
    case BREAK_PC: ADD(line, " at %s.", symbols_describe(symbols, first).text); break;
    case BREAK_COPPER_PC:
        ADD(line, ": the copper is at %s.", symbols_describe(symbols, first).text);
        break;
    case BREAK_EXCEPTION:
        ADD(line, ": %s at %s.", exception_name(first).text,
            symbols_describe(symbols, stop->by.pc).text);
        break;
    case BREAK_BLIT_START: ADD(line, ": a blit has been started by %s.", by.text); break;
    case BREAK_BLIT_END: ADD(line, ": a blit has ended. It was started by %s.", by.text); break;
    case BREAK_FINDING:
        ADD(line, ": %s at %s. %s", hazard_name(first), culprit_describe(culprit, symbols).text,
            stop->detail.text);
        break;
    case BREAK_LOG: ADD(line, ": the program has logged \"%s\".", stop->detail.text); break;
    default: add_access(line, stop, symbols); break;
    }
}

Error stop_describe(const Stop *stop, const Symbols *symbols)
{
    Error line = {""};
    switch (stop->kind) {
    case STOP_NONE:
    case STOP_GOAL: break;
    case STOP_BREAK: add_break(&line, stop, symbols); break;
    case STOP_CALLED: error_set(&line, "The program has called the debugger."); break;
    case STOP_EXITED:
    case STOP_CRASHED: error_set(&line, "Stopped: %s.", stop->detail.text); break;
    case STOP_INTERRUPTED: error_set(&line, "Interrupted."); break;
    case STOP_GAVE_UP:
        error_set(&line, "%s in %d frames.", stop->detail.text, STEP_PATIENCE);
        break;
    case STOP_HISTORY_BEGINS: error_set(&line, "The history begins here."); break;
    }
    text_make_printable(line.text);
    return line;
}

const char *stop_kind_name(StopKind kind)
{
    static const char *const names[] = {"none",        "goal",    "break",
                                        "called",      "exited",  "crashed",
                                        "interrupted", "gave-up", "history-begins"};
    return names[kind];
}

const char *unit_name(Unit unit)
{
    static const char *const names[] = {"cpu", "copper", "blitter"};
    return names[unit];
}
