// Time: lines and fields, deadlines, and where a run ends.
#include "core/machine/machine.h"

static Clock deadline(const ocs_machine *machine)
{
    return MIN(machine->paula.deadline, machine->peripherals.deadline);
}

static void plan(ocs_machine *machine, Clock earliest)
{
    Agnus *agnus = &machine->agnus;
    if (machine->paula.level_changed) {
        machine->paula.level_changed = false;
        machine->cpu.attention = true;
    }
    Clock horizon = MIN(MAX(deadline(machine), earliest), machine->stop_at);
    if (UNLIKELY(machine->observer.slot))
        horizon = MIN(horizon, machine->observed + 1);
    if (UNLIKELY(agnus->probe.events))
        horizon = agnus->clock;
    agnus_set_horizon(agnus, MIN(horizon, beam_line_end(&agnus->beam)));
}

void machine_plan(ocs_machine *machine)
{
    plan(machine, machine->agnus.clock);
}

static void end_field(ocs_machine *machine)
{
    screen_end_field(machine);
    peripherals_end_field(&machine->peripherals, machine->agnus.clock);
    machine->frame++;
    machine->field_ended = true;
    machine->stop_at = machine->agnus.clock;
}

static void next_line(ocs_machine *machine)
{
    Agnus *agnus = &machine->agnus;
    if (UNLIKELY(machine->observer.cpu_wait))
        observer_tell_wait(machine, agnus->clock);
    if (UNLIKELY(machine->observer.marked_instruction))
        machine->cpu.attention |= observer_is_near_stop(machine);
    if (UNLIKELY(machine->observer.line)) {
        agnus_catch_up_plans(agnus, agnus->clock);
        machine->observer.line(machine->observer.context);
    }
    if (UNLIKELY(!machine->host_port.began) && machine->config.rom)
        executable_watch_for_start(machine);
    agnus_next_line(agnus);
    peripherals_begin_line(&machine->peripherals, agnus->beam.vcount, agnus->clock);
    if (agnus->beam.vpos == 0)
        end_field(machine);
    else if (agnus->beam.vpos == beam_first_drawn_line(&agnus->beam))
        screen_begin_field(machine);
}

void machine_attend(ocs_machine *machine)
{
    Clock now = machine->agnus.clock;
    if (UNLIKELY(machine->observer.slot || machine->agnus.probe.events))
        observer_tell_slot(machine);
    if (now >= deadline(machine))
        peripherals_run(&machine->peripherals, now);
    if (now >= beam_line_end(&machine->agnus.beam))
        next_line(machine);
    if (now >= machine->stop_at)
        longjmp(machine->way_out, 1);
    machine->cpu.attention |= machine->journal.count > JOURNAL_STRETCH;
    plan(machine, now + 1);
}

void machine_run_chips(ocs_machine *machine, Clock until)
{
    for (agnus_run(&machine->agnus, until); machine->agnus.clock < until;
         agnus_run(&machine->agnus, until))
        machine_attend(machine);
}

void machine_pause(ocs_machine *machine)
{
    machine->paused = true;
    machine_end_run(machine);
}

void machine_end_run(ocs_machine *machine)
{
    machine->stop_at = machine->agnus.clock;
    machine_plan(machine);
}

// False if the run jumped out. On its own, setjmp has no variables to spoil.
static bool run_cpu_to_the_end(ocs_machine *machine)
{
    if (setjmp(machine->way_out))
        return false;
    machine_run_cpu(machine);
    return true;
}

void machine_run_until(ocs_machine *machine, Clock stop_at)
{
    machine->stop_at = stop_at;
    machine->field_ended = machine->paused = false;
    machine_plan(machine);
    // No slot is quiet for the journal's calls to the bus, nor for one that has been waiting.
    machine->agnus.next_event = 0;
    bool has_ended = run_cpu_to_the_end(machine);
    agnus_catch_up_plans(&machine->agnus, machine->agnus.clock);
    if (has_ended)
        return;
    machine->agnus.next_event = 0;
    machine->wait.since = CLOCK_NEVER;
    if (machine->journal.step != STEP_NONE)
        journal_trim(&machine->journal, &machine->cpu, machine->agnus.clock);
}

ocs_status ocs_run_clocks(ocs_machine *machine, int64_t count)
{
    if (count > 0)
        machine_run_until(machine, machine->agnus.clock + MIN(count, CLOCK_NEVER));
    return machine->status;
}

// More than the built-in ROM can need, whatever an executable holds. Only code that has survived a
// reset can keep it from its program for longer.
static int64_t most_start_up_fields(const ocs_machine *machine)
{
    enum { FOR_A_BOOT_BLOCK = 250, TO_CLEAR_ALL_RAM = 1000, LEAST_BYTES_A_FIELD = 16 };
    const HostPort *port = &machine->host_port;
    if (!port->executable)
        return FOR_A_BOOT_BLOCK;
    return TO_CLEAR_ALL_RAM + (int64_t)port->executable_size / LEAST_BYTES_A_FIELD;
}

ocs_status ocs_run_frame(ocs_machine *machine)
{
    do
        machine_run_until(machine, CLOCK_NEVER);
    while (machine->awaits_program && machine->frame < most_start_up_fields(machine) &&
           !machine->paused && machine->status == OCS_RUNNING);
    return machine->status;
}

int64_t ocs_frame_count(const ocs_machine *machine)
{
    return machine->frame;
}

int64_t ocs_clock(const ocs_machine *machine)
{
    return machine->agnus.clock;
}
