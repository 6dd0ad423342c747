#include "debug/control/breakpoints.h"

#include "core/m68k/m68k.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Breakpoint *breakpoints_add(Breakpoints *list, Breakpoint breakpoint)
{
    breakpoint.number = ++list->last_number;
    breakpoint.condition = breakpoint.condition ? string_copy(breakpoint.condition) : NULL;
    list->kinds |= breakpoint.kinds;
    LIST_APPEND(list, breakpoint);
    return &list->items[list->count - 1];
}

void breakpoints_remove(Breakpoints *list, size_t index)
{
    Breakpoint *gone = &list->items[index];
    free(gone->condition);
    memmove(gone, gone + 1, (--list->count - index) * sizeof *gone);
    list->kinds = 0;
    for (size_t i = 0; i < list->count; i++)
        list->kinds |= list->items[i].kinds;
}

void breakpoints_clear(Breakpoints *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].condition);
    free(list->items);
    *list = (Breakpoints){.last_number = list->last_number};
}

static bool covers(const Breakpoint *breakpoint, Trigger trigger)
{
    return breakpoint->kinds & trigger.kind && trigger.first + trigger.count > breakpoint->first &&
           trigger.first < breakpoint->first + breakpoint->count &&
           (!(trigger.kind & BREAK_WATCH) || breakpoint->owners >> trigger.owner & 1);
}

static bool condition_holds(const char *condition, Scope scope)
{
    Error error;
    uint32_t value;
    return !condition || !expression_evaluate(scope, condition, HEXADECIMAL, &value, &error) ||
           value;
}

const Breakpoint *breakpoints_match(const Breakpoints *list, Trigger trigger, Scope scope)
{
    for (size_t i = 0; i < list->count; i++)
        if (covers(&list->items[i], trigger) && condition_holds(list->items[i].condition, scope))
            return &list->items[i];
    return NULL;
}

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
