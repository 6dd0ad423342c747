#include "debug/control/goals.h"

#include "core/m68k/decoder/forms.h"
#include "debug/inspect/disassembler.h"

Stop goal_stop(const Goal *goal)
{
    return (Stop){.kind = goal->is_pause ? STOP_INTERRUPTED : STOP_GOAL,
                  .unit = goal->unit,
                  .unentered = goal->unentered};
}

Goal goal_none(void)
{
    return (Goal){.count = 1, .until = MOMENT_NEVER};
}

Goal goal_moment(Moment moment)
{
    return (Goal){.count = 1, .until = moment};
}

Goal goal_frames(int64_t count)
{
    return (Goal){.at_frame_end = true, .count = count, .until = MOMENT_NEVER};
}

Goal goal_frame_from_now(const ocs_machine *machine, int64_t count)
{
    // Before an instruction at a frame's very end, that frame already counts as over.
    return goal_frames(count + (peek_beam(machine).frame != machine->frame));
}

Goal goal_clocks(const ocs_machine *machine, int64_t count)
{
    return goal_moment(moment_of_clock(machine->agnus.clock + count));
}

// ---- The CPU

static Goal cpu_goal(bool (*test)(Goal *goal, ocs_machine *machine))
{
    return (Goal){.at_instruction = test, .count = 1, .until = MOMENT_NEVER};
}

static bool always(Goal *goal, ocs_machine *machine)
{
    (void)goal, (void)machine;
    return true;
}

Goal goal_instructions(int64_t count)
{
    Goal goal = cpu_goal(always);
    goal.count = count;
    goal.awaited = "The CPU has begun no instruction";
    return goal;
}

Goal goal_next_instruction_or_frame(void)
{
    Goal goal = goal_instructions(1);
    goal.at_frame_end = true;
    return goal;
}

static int follow_depth(Goal *goal, const M68k *cpu)
{
    return goal->depth += m68k_opcode_has(cpu->ird, CALLS) - m68k_opcode_has(cpu->ird, RETURNS);
}

// Calls and returns do not always pair up, as in exec's Supervisor(), so the place counts too.
static bool has_stepped_over(Goal *goal, ocs_machine *machine)
{
    return follow_depth(goal, &machine->cpu) <= 0 ||
           (peek_pc(machine) == goal->address &&
            peek_stack_pointer(machine, goal->supervisor) >= goal->stack);
}

Goal goal_step_over(ocs_machine *machine)
{
    Goal goal = cpu_goal(has_stepped_over);
    uint32_t pc = peek_pc(machine);
    goal.address = pc + disassemble(machine, pc).size;
    goal.supervisor = machine->cpu.supervisor;
    goal.stack = machine->cpu.r[A7];
    return goal;
}

static bool has_returned(Goal *goal, ocs_machine *machine)
{
    return follow_depth(goal, &machine->cpu) < 0;
}

Goal goal_return(void)
{
    return cpu_goal(has_returned);
}

static bool is_at_opcode(Goal *goal, ocs_machine *machine)
{
    return machine->cpu.ir == goal->wanted;
}

Goal goal_opcode(uint16_t opcode)
{
    Goal goal = cpu_goal(is_at_opcode);
    goal.wanted = opcode;
    return goal;
}

static bool is_at_return(Goal *goal, ocs_machine *machine)
{
    (void)goal;
    return m68k_opcode_has(machine->cpu.ir, RETURNS);
}

Goal goal_any_return_opcode(void)
{
    return cpu_goal(is_at_return);
}

static bool is_in_program(Goal *goal, ocs_machine *machine)
{
    (void)goal;
    PageKind kind = machine->memory.kind[page_of(peek_pc(machine))];
    return machine->config.rom || (!machine->awaits_program && kind != PAGE_ROM);
}

Goal goal_program_start(void)
{
    Goal goal = cpu_goal(is_in_program);
    goal.awaited = "No program has started";
    return goal;
}

// ---- The chips

static Goal chip_goal(bool (*test)(Goal *goal, const ocs_machine *machine, const Slot *slot),
                      int64_t count, const char *awaited)
{
    return (Goal){.at_slot = test, .count = count, .until = MOMENT_NEVER, .awaited = awaited};
}

static bool is_at_place(Goal *goal, const ocs_machine *machine, const Slot *slot)
{
    (void)slot;
    BeamPlace place = peek_beam(machine);
    return place.vpos == goal->place.vpos && place.hpos == goal->place.hpos;
}

Goal goal_beam(int vpos, int hpos)
{
    Goal goal = chip_goal(is_at_place, 1, "The beam has not been there");
    goal.place = (BeamPlace){.vpos = vpos, .hpos = hpos};
    return goal;
}

BeamPlace goal_beam_limits(const ocs_machine *machine)
{
    const Beam *beam = &machine->agnus.beam;
    return (BeamPlace){.vpos = beam_long_frame_last_line(beam),
                       .hpos = SHORT_LINE - 1 + beam->ntsc};
}

// Coming to the first instruction of a list finishes none.
static bool has_finished_instruction(Goal *goal, const ocs_machine *machine, const Slot *slot)
{
    bool finished = goal->inside && slot->events & SLOT_COPPER_READY;
    goal->inside =
        (goal->inside && !finished) || machine->agnus.copper.state == COPPER_FETCH_SECOND;
    return finished;
}

Goal goal_copper_instructions(const ocs_machine *machine, int64_t count)
{
    Goal goal =
        chip_goal(has_finished_instruction, count, "The copper has finished no instruction");
    goal.unit = UNIT_COPPER;
    goal.inside = copper_is_inside_instruction(&machine->agnus.copper);
    return goal;
}

static bool has_finished_waiting(Goal *goal, const ocs_machine *machine, const Slot *slot)
{
    return has_finished_instruction(goal, machine, slot) && machine->agnus.copper.ir1 & 1;
}

Goal goal_copper_wait(const ocs_machine *machine)
{
    Goal goal = goal_copper_instructions(machine, 1);
    goal.at_slot = has_finished_waiting;
    goal.awaited = "The copper has passed no WAIT";
    return goal;
}

static bool has_event(Goal *goal, const ocs_machine *machine, const Slot *slot)
{
    (void)machine;
    return slot->events & goal->wanted;
}

Goal goal_blitter(SlotEvent event, int64_t count)
{
    Goal goal = chip_goal(has_event, count, "The blitter has made no such step");
    goal.unit = UNIT_BLITTER;
    goal.wanted = event;
    return goal;
}

// ---- The past

Goal goal_backwards(Goal goal)
{
    if (!goal.calls && !goal.at_slot) // nothing in the history has called this
        return goal_reverse_continue();
    goal.way = WAY_BACKWARDS;
    goal.line = (GoalLine){0};
    goal.inside = false;
    goal.until = MOMENT_NEVER;
    goal.unentered = 0;
    return goal;
}

Goal goal_reverse_continue(void)
{
    return (Goal){.way = WAY_BACKWARDS, .until = MOMENT_NEVER};
}

Goal goal_reverse_step(void)
{
    Goal goal = cpu_goal(always);
    goal.way = WAY_BACKWARDS;
    goal.ignores_breaks = true;
    return goal;
}

Goal goal_travel(Moment moment)
{
    return (Goal){.way = WAY_DIRECT, .until = moment};
}

Goal goal_travel_to_frame(int64_t frame)
{
    return (Goal){.way = WAY_DIRECT, .until = MOMENT_NEVER, .to_frame = true, .frame = frame};
}
