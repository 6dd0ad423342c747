#include "debug/control/machine_names.h"

#include "core/base/register_table.h"
#include "debug/inspect/peek.h"
#include "util/strings.h"

#include <ctype.h>
#include <string.h>

static const char *const cpu_register_names[CPU_REGISTER_COUNT] = {
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0",  "a1",
    "a2", "a3", "a4", "a5", "a6", "a7", "sr", "pc", "usp", "ssp"};

static const char *const state_names[] = {"vpos", "hpos", "frame", "clock", "coppc"};

static int index_of(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (string_equal_any_case(names[i], name))
            return (int)i;
    return -1;
}

int cpu_register_named(const char *name)
{
    return string_equal_any_case(name, "sp")
               ? A7
               : index_of(cpu_register_names, CPU_REGISTER_COUNT, name);
}

uint32_t cpu_register_value(const ocs_machine *machine, unsigned number)
{
    switch (number) {
    case REGISTER_SR: return m68k_sr(&machine->cpu);
    case REGISTER_PC: return peek_pc(machine);
    case REGISTER_USP:
    case REGISTER_SSP: return peek_stack_pointer(machine, number == REGISTER_SSP);
    default: return machine->cpu.r[number];
    }
}

static uint32_t state_value(const ocs_machine *machine, unsigned index)
{
    BeamPlace beam = peek_beam(machine);
    const int64_t values[COUNT_OF(state_names)] = {beam.vpos, beam.hpos, beam.frame,
                                                   machine->agnus.clock, peek_copper_pc(machine)};
    return (uint32_t)values[index];
}

bool machine_name_value(ocs_machine *machine, const char *name, uint32_t *value)
{
    int found;
    if ((found = cpu_register_named(name)) >= 0)
        *value = cpu_register_value(machine, found);
    else if ((found = index_of(state_names, COUNT_OF(state_names), name)) >= 0)
        *value = state_value(machine, found);
    else if ((found = custom_register_named(name)) >= 0)
        *value = peek_custom(machine, found);
    else if ((found = custom_pointer_named(name)) >= 0)
        *value = peek_custom_long(machine, found);
    return found >= 0;
}

static void list_register(const char *name, NameVisitor *visit, void *context)
{
    char lower[16] = "";
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower(name[i]);
    visit(context, lower);
    lower[length - 1] = '\0';
    if (name[length - 1] == 'H' && custom_pointer_named(lower) >= 0)
        visit(context, lower);
}

void machine_names_list(NameVisitor *visit, void *context)
{
    for (size_t i = 0; i < CPU_REGISTER_COUNT; i++)
        visit(context, cpu_register_names[i]);
    for (size_t i = 0; i < COUNT_OF(state_names); i++)
        visit(context, state_names[i]);
    for (size_t i = 0; i < REGISTER_COUNT; i++)
        if (register_table[i].name)
            list_register(register_table[i].name, visit, context);
}
