// Marks, and the hooks that need more than a call.
#include "core/machine/machine.h"

#include <stdlib.h>
#include <string.h>

static void follow_marks(ocs_machine *machine)
{
    const Marks *marks = machine->marks;
    bool concern_chips = marks && marks->kinds & ~MARK_PC;
    agnus_catch_up_plans(&machine->agnus, machine->agnus.clock);
    machine->agnus.copper_is_watched = concern_chips || machine->observer.cpu_access;
    probe_attach(&machine->agnus, machine->observer.chip_event,
                 concern_chips ? marks->words : NULL);
    memory_find_shortcuts(machine);
    machine->cpu.attention = true;
}

void machine_observe(ocs_machine *machine, Observer observer)
{
    if (!machine->observer.slot)
        machine->observed = machine->agnus.clock;
    machine->observer = observer;
    machine->agnus.write_hook = observer.register_write;
    machine->agnus.hook_context = observer.context;
    follow_marks(machine);
    machine_plan(machine);
}

static void mark_word(Marks *marks, uint32_t address, unsigned kinds)
{
    marks->words[address / 2] |= kinds;
    marks->pages[page_of(address)] |= kinds;
}

bool machine_mark(ocs_machine *machine, unsigned kinds, uint32_t first, uint32_t count)
{
    Marks *marks = machine->marks = machine->marks ? machine->marks : calloc(1, sizeof *marks);
    if (!marks)
        return false;
    marks->kinds |= kinds;
    uint32_t chip_size = machine->config.chip_size, reach = machine->agnus.wiring.address_mask + 2;
    for (uint32_t done = 0; done < MIN(count, ADDRESS_MASK) + first % 2; done += 2) {
        uint32_t address = memory_usual_address(machine, (first & ~1U) + done);
        mark_word(marks, address, kinds);
        // An instruction is announced by the fetch of the word after it.
        marks->pages[page_of(memory_usual_address(machine, address + 2))] |= kinds & MARK_PC;
        // An Agnus that reaches past chip RAM finds slow RAM there.
        if (address - SLOW_RAM_START < reach - chip_size)
            mark_word(marks, address - SLOW_RAM_START + chip_size, kinds);
    }
    follow_marks(machine);
    return true;
}

void machine_clear_marks(ocs_machine *machine)
{
    Marks *marks = machine->marks;
    if (!marks || !marks->kinds)
        return;
    for (unsigned page = 0; page < PAGE_COUNT; page++)
        if (marks->pages[page])
            memset(marks->words + page * PAGE_BYTES / 2, 0, PAGE_BYTES / 2);
    memset(marks->pages, 0, sizeof marks->pages);
    marks->kinds = 0;
    follow_marks(machine);
}

void machine_want_instruction(ocs_machine *machine)
{
    machine->instruction_wanted = true;
    machine->cpu.attention = true;
}

static bool is_marked(const ocs_machine *machine, uint32_t address, unsigned kind)
{
    return machine->marks &&
           machine->marks->words[memory_usual_address(machine, address) / 2] & kind;
}

void observer_check_marks(ocs_machine *machine, CpuAccess access)
{
    const Observer *observer = &machine->observer;
    if (access.kind == ACCESS_FETCH)
        machine->cpu.attention |= is_marked(machine, access.address - 2, MARK_PC);
    else if (observer->marked_access &&
             is_marked(machine, access.address,
                       access.kind == ACCESS_READ ? MARK_READ : MARK_WRITE))
        observer->marked_access(observer->context, access);
}

// An instruction's last bus cycle may lie up to a DIVS before the next one begins.
bool observer_is_near_stop(const ocs_machine *machine)
{
    return machine->stop_at - machine->agnus.clock < 2 * LONG_LINE;
}

bool observer_instruction_is_marked(const ocs_machine *machine)
{
    return machine->instruction_wanted || observer_is_near_stop(machine) ||
           is_marked(machine, m68k_next_pc(&machine->cpu), MARK_PC);
}

void observer_tell_slot(ocs_machine *machine)
{
    const Observer *observer = &machine->observer;
    agnus_catch_up_plans(&machine->agnus, machine->agnus.clock);
    if (observer->slot && machine->agnus.clock > machine->observed) {
        machine->observed = machine->agnus.clock;
        observer->slot(observer->context);
    }
    unsigned events = machine->agnus.probe.events;
    machine->agnus.probe.events = 0;
    if (events)
        observer->chip_event(observer->context, events);
}

void observer_tell_wait(ocs_machine *machine, Clock until)
{
    const Agnus *agnus = &machine->agnus;
    Clock from = MAX(machine->wait.since, agnus->beam.line_start);
    if (from >= until)
        return;
    machine->observer.cpu_wait(
        machine->observer.context,
        machine->wait.is_for_e_clock ? NULL : agnus->owner + agnus_hpos(agnus, from),
        (unsigned)(until - from));
}
