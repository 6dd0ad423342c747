// Running, forwards and backwards.
#include "front/console/command.h"

static void report_arrival(Call *call, void *context)
{
    (void)context;
    show_stop(call);
    call->console->may_repeat = true;
}

static bool await_stop(Call *call)
{
    call->console->then = report_arrival;
    return true;
}

bool run_then(Call *call, Goal goal, void (*then)(Call *call, void *context), void *context)
{
    debugger_start(call->debugger, goal);
    call->console->then = then;
    call->console->then_context = context;
    return true;
}

bool run_to(Call *call, Goal goal)
{
    return run_then(call, goal, report_arrival, NULL);
}

static bool take_count(Call *call, uint32_t *count)
{
    *count = 1;
    return take_optional_number(call, 1, INT32_MAX, count) && no_more_arguments(call);
}

static bool go(Call *call)
{
    uint32_t pc;
    if (has_argument(call))
        return take_expression(call, &pc) && no_more_arguments(call) &&
               debugger_continue_from(call->debugger, pc, call->error) && await_stop(call);
    if (!no_more_arguments(call))
        return false;
    Error status;
    if (debugger_continue(call->debugger, &status))
        return await_stop(call);
    say(call, "Not running: %s. 'frame' runs the chips on, and 'back' goes back.\n", status.text);
    return true;
}

static bool step(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && run_to(call, goal_instructions(count));
}

static bool next(Call *call)
{
    return no_more_arguments(call) && run_to(call, goal_step_over(call->machine));
}

static bool finish(Call *call)
{
    return no_more_arguments(call) &&
           run_to(call, goal_leave(debugger_scope(call->debugger), &call->debugger->calls));
}

static bool run_lines(Call *call, LineStep step, Way way)
{
    uint32_t count;
    if (!take_count(call, &count))
        return false;
    Goal goal = goal_lines(debugger_scope(call->debugger), &call->debugger->calls, step, count);
    return run_to(call, way == WAY_FORWARDS ? goal : goal_backwards(goal));
}

static bool step_line(Call *call)
{
    return run_lines(call, INTO_CALLS, WAY_FORWARDS);
}

static bool next_line(Call *call)
{
    return run_lines(call, OVER_CALLS, WAY_FORWARDS);
}

static bool until_opcode(Call *call)
{
    uint32_t opcode;
    if (!call->rest[0])
        return run_to(call, goal_any_return_opcode());
    return take_value(call, &opcode) && no_more_arguments(call) &&
           (opcode <= UINT16_MAX || FAIL(call->error, "an opcode is one word")) &&
           run_to(call, goal_opcode((uint16_t)opcode));
}

static bool frame(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && run_to(call, goal_frame_from_now(call->machine, count));
}

static bool beam(Call *call)
{
    BeamPlace last = goal_beam_limits(call->machine);
    uint32_t vpos, hpos = 0;
    return take_number(call, 0, last.vpos, &vpos) &&
           take_optional_number(call, 0, last.hpos, &hpos) && no_more_arguments(call) &&
           run_to(call, goal_beam((int)vpos, (int)hpos));
}

static bool cycles(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && run_to(call, goal_clocks(call->machine, count));
}

static bool back(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && debugger_undo(call->debugger, count, call->error) &&
           await_stop(call);
}

static bool travel(Call *call)
{
    uint32_t number;
    return take_number(call, 0, INT32_MAX, &number) && no_more_arguments(call) &&
           run_to(call, goal_travel_to_frame(number));
}

static bool reverse_continue(Call *call)
{
    return no_more_arguments(call) && run_to(call, goal_reverse_continue());
}

static bool reverse_step(Call *call)
{
    return no_more_arguments(call) && run_to(call, goal_reverse_step());
}

static bool reverse_next(Call *call)
{
    Goal goal = goal_same_level(debugger_scope(call->debugger), &call->debugger->calls);
    return no_more_arguments(call) && run_to(call, goal_backwards(goal));
}

static bool reverse_finish(Call *call)
{
    Goal goal = goal_leave(debugger_scope(call->debugger), &call->debugger->calls);
    return no_more_arguments(call) && run_to(call, goal_backwards(goal));
}

static bool reverse_step_line(Call *call)
{
    return run_lines(call, INTO_CALLS, WAY_BACKWARDS);
}

static bool reverse_next_line(Call *call)
{
    return run_lines(call, OVER_CALLS, WAY_BACKWARDS);
}

const ConsoleCommand run_commands[] = {
    {"continue", "g", "[ADDR]", go, "Run until something breaks, from ADDR if it is given."},
    {"step", "t", "[N]", step, "Run N CPU instructions, into calls and interrupts."},
    {"next", "z", "", next, "Run one CPU instruction, over calls and interrupts."},
    {"step line", NULL, "[N]", step_line, "Run N source lines, into calls but over interrupts."},
    {"next line", NULL, "[N]", next_line, "Run N source lines, over calls and interrupts."},
    {"finish", NULL, "", finish, "Run until this subroutine or handler has returned."},
    {"opcode", "fi", "[WORD]", until_opcode, "Run to the next such opcode, or to a return."},
    {"frame", NULL, "[N]", frame, "Run to the start of the Nth frame from now."},
    {"beam", "fs", "V [H]", beam, "Run until the beam is next at line V, before slot H."},
    {"cycles", "fc", "[N]", cycles, "Run N colour clocks."},
    {"back", NULL, "[N]", back, "Undo the last N commands that ran the machine."},
    {"travel", NULL, "N", travel, "Go to the start of frame N, past or future, over any breaks."},
    {"reverse-continue", NULL, "", reverse_continue, "Run back to the last break or watch."},
    {"reverse-step", NULL, "", reverse_step, "Run back one CPU instruction."},
    {"reverse-next", NULL, "", reverse_next,
     "Run back one CPU instruction, over calls and interrupts."},
    {"reverse-step line", NULL, "[N]", reverse_step_line, "Run back N source lines, into calls."},
    {"reverse-next line", NULL, "[N]", reverse_next_line, "Run back N source lines, over calls."},
    {"reverse-finish", NULL, "", reverse_finish, "Run back to the call of this subroutine."},
    {0},
};
