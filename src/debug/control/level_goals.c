// Goals that go by the call stack: out of a routine, over a call, and from line to line.
#include "core/m68k/decoder/forms.h"
#include "debug/control/goals.h"

static void add_level(Goal *goal, const CallFrame *frame, uint32_t pc)
{
    goal->levels[goal->level_count++] =
        (GoalLevel){frame ? frame->entered : 0, pc, symbols_inlined_depth(goal->symbols, pc)};
}

static Goal level_goal(Scope scope, const CallStack *calls,
                       bool (*test)(Goal *goal, ocs_machine *machine))
{
    Goal goal = goal_none();
    goal.at_instruction = test;
    goal.calls = calls;
    goal.symbols = scope.symbols;
    const CallFrame *frame = call_stack_top(calls, scope.machine);
    add_level(&goal, frame, peek_pc(scope.machine));
    goal.levels[0].inlined -= MIN(goal.levels[0].inlined, frame_of(scope).level);
    for (; frame && goal.level_count < MOST_GOAL_LEVELS; frame = call_stack_outer(calls, frame))
        add_level(&goal, call_stack_outer(calls, frame), frame->from);
    return goal;
}

// NULL unless the goal was made in that frame, or further in.
static GoalLevel *level_of(Goal *goal, const CallFrame *frame)
{
    for (unsigned i = 0; i < goal->level_count; i++)
        if (goal->levels[i].entered == (frame ? frame->entered : 0))
            return &goal->levels[i];
    return NULL;
}

// How many of the level's inlined calls the address still lies in.
static unsigned shared_inlining(const Goal *goal, const GoalLevel *level, uint32_t pc)
{
    const Symbols *symbols = goal->symbols;
    unsigned here = symbols_inlined_depth(symbols, pc), shared = 0;
    unsigned there = symbols_inlined_depth(symbols, level->pc);
    while (shared < MIN(here, level->inlined) &&
           symbols_locate_frame(symbols, pc, here - shared).line ==
               symbols_locate_frame(symbols, level->pc, there - shared).line)
        shared++;
    return shared;
}

// A routine that takes its return address off the stack has lost its frame, but has yet to jump.
static bool has_come_out(Goal *goal, const ocs_machine *machine, bool is_outside)
{
    uint16_t last = machine->cpu.ird;
    bool has_jumped =
        m68k_opcode_has(last, RETURNS) || (last & 0xFFC0) == 0x4EC0 || last >> 12 == 6;
    goal->inside = !is_outside || (goal->inside && !has_jumped);
    return !goal->inside;
}

// ---- Routines

static bool is_further_out(Goal *goal, ocs_machine *machine)
{
    const GoalLevel *level = level_of(goal, call_stack_top(goal->calls, machine));
    if (has_come_out(goal, machine, level && level != goal->levels))
        return true;
    return level == goal->levels && level->inlined > 0 &&
           shared_inlining(goal, level, peek_pc(machine)) < level->inlined;
}

Goal goal_leave(Scope scope, const CallStack *calls)
{
    Goal goal = level_goal(scope, calls, is_further_out);
    goal.inside = true;
    // The call may be older than the debugger.
    return goal.level_count > 1 || goal.levels[0].inlined > 0 ? goal : goal_return();
}

static bool is_no_further_in(Goal *goal, ocs_machine *machine)
{
    return has_come_out(goal, machine, level_of(goal, call_stack_top(goal->calls, machine)));
}

Goal goal_same_level(Scope scope, const CallStack *calls)
{
    return level_goal(scope, calls, is_no_further_in);
}

// ---- Lines

static bool comes_to_line(Goal *goal, Location at, const CallFrame *frame)
{
    GoalLine line = {at.source, at.line, frame ? frame->entered : 0}, last = goal->line;
    goal->line = line;
    if (!last.source) // a search does not know what came before its start
        return goal->way == WAY_FORWARDS;
    return line.source != last.source || line.number != last.number || line.entered != last.entered;
}

static bool is_in_own_calls(Goal *goal, const CallFrame *frame)
{
    for (; !level_of(goal, frame); frame = call_stack_outer(goal->calls, frame))
        if (!frame || frame->kind == CALL_INTERRUPT || frame->kind == CALL_TASK)
            return false;
    return true;
}

static bool has_stepped_line(Goal *goal, ocs_machine *machine)
{
    Location at = symbols_locate(goal->symbols, peek_pc(machine));
    if (!at.source || !at.starts_statement)
        return false;
    const CallFrame *frame = call_stack_top(goal->calls, machine);
    return is_in_own_calls(goal, frame) && comes_to_line(goal, at, frame);
}

// What has been inlined further in counts as the line of its call.
static bool has_passed_line(Goal *goal, ocs_machine *machine)
{
    const CallFrame *frame = call_stack_top(goal->calls, machine);
    GoalLevel *level = level_of(goal, frame);
    goal->is_busy = !has_come_out(goal, machine, level);
    uint32_t pc = peek_pc(machine);
    if (!level || goal->is_busy || !symbols_locate(goal->symbols, pc).starts_statement)
        return false;
    unsigned shared = shared_inlining(goal, level, pc);
    if (goal->way == WAY_FORWARDS)
        level->inlined = shared;
    goal->unentered = symbols_inlined_depth(goal->symbols, pc) - shared;
    Location at = symbols_locate_frame(goal->symbols, pc, goal->unentered);
    return at.source && comes_to_line(goal, at, frame);
}

Goal goal_lines(Scope scope, const CallStack *calls, LineStep step, int64_t count)
{
    Goal goal = level_goal(scope, calls, step == INTO_CALLS ? has_stepped_line : has_passed_line);
    unsigned unentered = frame_of(scope).level;
    if (step == INTO_CALLS && unentered > 0 && count == 1) {
        goal.until = peek_moment(scope.machine);
        goal.unentered = unentered - 1;
    }
    Location at = symbols_locate_frame(scope.symbols, peek_pc(scope.machine), unentered);
    goal.line = (GoalLine){at.source, at.line, goal.levels[0].entered};
    goal.count = count;
    goal.awaited = "The CPU has come to no other source line";
    return goal;
}
