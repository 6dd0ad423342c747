// The CPU's outer loop. Outside a step, all that it knows is in the machine's state, so each run
// starts it afresh.
#include "core/machine/machine.h"

enum { WAKE_DELAY = M68K_WAKE_CLOCKS / 2 };

// In STOP, time skips to the next moment at which the interrupt level may have changed.
static void idle(ocs_machine *machine)
{
    Agnus *agnus = &machine->agnus;
    Clock now = machine->cpu.clock >> 1;
    if (agnus->clock >= agnus->horizon)
        machine_attend(machine);
    agnus_run(agnus, paula_next_level_change(&machine->paula, now - WAKE_DELAY) + WAKE_DELAY);
    machine->cpu.clock = 2 * agnus->clock;
}

void machine_hand_over(ocs_machine *machine)
{
    machine->hand_over = HAND_OVER_AWAITS_BLANK;
    machine->cpu.attention = true;
}

// A vertical blank passes first, so that the copper has restarted whatever the ROM's timing was.
static void hold_for_hand_over(ocs_machine *machine)
{
    const Beam *beam = &machine->agnus.beam;
    HandOverPhase phase = seed_hand_over_phase(&machine->config);
    while (machine->hand_over != HAND_OVER_AWAITS_LINE || beam->vpos != phase.vpos) {
        // To just after the first slot of a line.
        Clock now = machine->agnus.clock;
        machine_run_chips(machine, now == beam->line_start ? now + 1 : beam_line_end(beam) + 1);
        now = machine->agnus.clock;
        // An earlier program may have switched the 8372A to the shorter fields.
        phase.vpos = MIN(phase.vpos, beam_long_frame_last_line(beam) - 2);
        if (beam->vpos == 0 && !beam->long_line)
            machine->hand_over = HAND_OVER_AWAITS_LINE;
        if (machine->hand_over == HAND_OVER_AWAITS_LINE && beam->vpos == 1)
            paula_write(&machine->paula, INTREQ, INT_VERTB, now);
    }
    machine_run_chips(machine, beam->line_start + 1 + phase.hpos);
    machine->hand_over = HAND_OVER_NONE;
    seed_leave_registers(machine);
    peripherals_hand_over(&machine->peripherals, &phase, machine->agnus.clock);
    machine->cpu.clock = machine->cpu.ipl_sampled_at = 2 * machine->agnus.clock;
    if (machine->awaits_program)
        machine->frame = 0;
    machine->awaits_program = false;
    machine_plan(machine);
}

static void tell_of_instruction(ocs_machine *machine)
{
    const Observer *observer = &machine->observer;
    if (machine->agnus.clock < machine->cpu.clock >> 1)
        machine_pass_time(machine, machine->cpu.clock >> 1);
    if (UNLIKELY(observer->slot || machine->agnus.probe.events))
        observer_tell_slot(machine);
    machine->journal.step = STEP_INSTRUCTION;
    if (observer->instruction)
        observer->instruction(observer->context);
    if (observer->marked_instruction && observer_instruction_is_marked(machine)) {
        machine->instruction_wanted = false;
        agnus_catch_up_plans(&machine->agnus, machine->agnus.clock);
        observer->marked_instruction(observer->context);
    }
}

static bool instruction_is_observed(const ocs_machine *machine)
{
    return machine->observer.instruction ||
           (machine->observer.marked_instruction && observer_instruction_is_marked(machine));
}

// Until the CPU needs attention. False if a hook has paused it before an instruction.
static bool run_instructions(ocs_machine *machine)
{
    Journal *journal = &machine->journal;
    M68k *cpu = &machine->cpu;
    while (UNLIKELY(instruction_is_observed(machine))) {
        tell_of_instruction(machine);
        if (machine->paused)
            return false;
        journal_begin_step(journal, STEP_INSTRUCTION, cpu);
        m68k_step(cpu);
        journal_end_step(journal);
        if (cpu->attention)
            return true;
    }
    journal_begin_step(journal, STEP_INSTRUCTION, cpu);
    m68k_run(cpu);
    journal_end_step(journal);
    return true;
}

static void take_exceptions(ocs_machine *machine)
{
    if (UNLIKELY(machine->hand_over))
        hold_for_hand_over(machine);
    // STOP looks at the pins later than any bus cycle has brought the chips.
    if (machine->cpu.state != M68K_RUNNING)
        machine_run_chips(machine, machine->cpu.clock >> 1);
    journal_begin_step(&machine->journal, STEP_EXCEPTIONS, &machine->cpu);
    m68k_attend(&machine->cpu);
    journal_end_step(&machine->journal);
}

// Finishes the step that the journal describes.
static void resume_step(ocs_machine *machine)
{
    CpuStep step = machine->journal.step;
    journal_begin_replay(&machine->journal, &machine->cpu);
    machine->cpu.attention = true;
    if (step == STEP_RESET)
        m68k_reset(&machine->cpu);
    else if (step == STEP_INSTRUCTION)
        m68k_run(&machine->cpu);
    else if (step == STEP_EXCEPTIONS)
        m68k_attend(&machine->cpu);
    journal_end_replay(&machine->journal, &machine->cpu);
    if (step == STEP_INSTRUCTION || machine->hand_over || machine->cpu.state != M68K_RUNNING)
        take_exceptions(machine);
}

void machine_run_cpu(ocs_machine *machine)
{
    const M68k *cpu = &machine->cpu;
    for (resume_step(machine);; take_exceptions(machine)) {
        if (cpu->state == M68K_HALTED)
            machine_report(machine, OCS_CRASHED, "the CPU halted on a double fault at PC $%06X",
                           cpu->instruction_pc & ADDRESS_MASK);
        if (cpu->state != M68K_RUNNING)
            idle(machine);
        else if (!run_instructions(machine))
            return;
    }
}

void machine_restart_cpu(ocs_machine *machine, bool reset)
{
    Journal *journal = &machine->journal;
    journal->step = reset ? STEP_RESET : STEP_NONE;
    journal->count = journal->inside_call = 0;
    machine->cpu.clock =
        reset ? 2 * machine->agnus.clock : MAX(machine->cpu.clock, 2 * machine->agnus.clock - 2);
}
