// Running, forwards and backwards.
#include "front/console/views.h"

#include <stdlib.h>

void say_place(const Call *call)
{
    BeamPlace beam = peek_beam(call->machine);
    say(call, "Frame %lld, beam %d %d", (long long)beam.frame, beam.vpos, beam.hpos);
}

static const char *cpu_doing(const ocs_machine *machine)
{
    if (machine->cpu.state != M68K_RUNNING)
        return machine->cpu.state == M68K_STOPPED ? ", the CPU is stopped" : ", the CPU has halted";
    return peek_is_before_instruction(machine) ? "" : ", inside this instruction";
}

static Focus focus_of_stop(const Stop *stop, Focus otherwise)
{
    if (stop->kind != STOP_BREAK)
        return otherwise;
    if (stop->trigger.owner == OWNER_COPPER)
        return SHOW_COPPER;
    bool by_blitter = stop->trigger.owner >= OWNER_BLITTER_A ||
                      stop->trigger.kind & (BREAK_BLIT_START | BREAK_BLIT_END);
    return by_blitter ? SHOW_BLITTER : SHOW_CPU;
}

void say_stop(const Call *call, Focus focus)
{
    const Stop *stop = &call->debugger->run.stop;
    if (stop->reason.text[0])
        say(call, "%s\n", stop->reason.text);
    say_place(call);
    switch (focus_of_stop(stop, focus)) {
    case SHOW_CPU: {
        CpuView cpu = view_cpu(call->debugger);
        say(call, "%s: %s\n", cpu_doing(call->machine), cpu.instruction.at.text);
        say_instruction(call, &cpu.instruction);
        break;
    }
    case SHOW_COPPER: {
        CopperView copper = view_copper(call->debugger);
        say(call, ": the copper is at %s\n", copper.pc.text);
        say_copper_instruction(call, &copper.instruction);
        break;
    }
    case SHOW_BLITTER: {
        BlitterView blitter = view_blitter(call->debugger);
        say(call, ": ");
        say_blit_progress(call, &blitter);
        break;
    }
    }
}

bool run_to(Call *call, Goal goal, Focus focus)
{
    debugger_run(call->debugger, goal);
    say_stop(call, focus);
    call->console->may_repeat = true;
    return true;
}

static bool report_arrival(Call *call)
{
    say_stop(call, SHOW_CPU);
    call->console->may_repeat = true;
    return true;
}

static bool take_count(Call *call, uint32_t *count)
{
    *count = 1;
    return take_optional_number(call, 1, INT32_MAX, count) && no_more_arguments(call);
}

static bool go(Call *call)
{
    Edit jump = {.kind = EDIT_CPU_REGISTER, .target = REGISTER_PC};
    bool jumps = has_argument(call);
    if ((jumps && !take_expression(call, &jump.value)) || !no_more_arguments(call) ||
        (jumps && !debugger_edit(call->debugger, jump, call->error)))
        return false;
    if (call->machine->status == OCS_RUNNING || jumps) {
        debugger_continue(call->debugger);
        return report_arrival(call);
    }
    char *status = string_copy(ocs_status_text(call->machine));
    text_make_printable(status);
    say(call, "Not running: %s. 'frame' runs the chips on, and 'back' goes back.\n", status);
    free(status);
    return true;
}

static bool step(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && run_to(call, goal_instructions(count), SHOW_CPU);
}

static bool next(Call *call)
{
    return no_more_arguments(call) && run_to(call, goal_step_over(call->machine), SHOW_CPU);
}

static bool finish(Call *call)
{
    return no_more_arguments(call) && run_to(call, goal_return(), SHOW_CPU);
}

static bool until_opcode(Call *call)
{
    uint32_t opcode;
    if (!call->rest[0])
        return run_to(call, goal_any_return_opcode(), SHOW_CPU);
    return take_value(call, &opcode) && no_more_arguments(call) &&
           (opcode <= UINT16_MAX || FAIL(call->error, "an opcode is one word")) &&
           run_to(call, goal_opcode((uint16_t)opcode), SHOW_CPU);
}

static bool frame(Call *call)
{
    uint32_t count;
    if (!take_count(call, &count))
        return false;
    // Before an instruction at a frame's very end, that frame already counts as over.
    bool already_over = peek_beam(call->machine).frame != call->machine->frame;
    return run_to(call, goal_frames((int64_t)count + already_over), SHOW_CPU);
}

static bool beam(Call *call)
{
    const Beam *counters = &call->machine->agnus.beam;
    uint32_t vpos, hpos = 0;
    return take_number(call, 0, beam_long_frame_last_line(counters), &vpos) &&
           take_optional_number(call, 0, SHORT_LINE - 1 + counters->ntsc, &hpos) &&
           no_more_arguments(call) && run_to(call, goal_beam((int)vpos, (int)hpos), SHOW_CPU);
}

static bool cycles(Call *call)
{
    uint32_t count;
    return take_count(call, &count) &&
           run_to(call, goal_moment(moment_of_clock(call->machine->agnus.clock + count)), SHOW_CPU);
}

static bool back(Call *call)
{
    uint32_t count;
    return take_count(call, &count) && debugger_back(call->debugger, count, call->error) &&
           report_arrival(call);
}

static bool reverse_continue(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    debugger_reverse_continue(call->debugger);
    return report_arrival(call);
}

static bool reverse_step(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    debugger_reverse_step(call->debugger);
    return report_arrival(call);
}

const ConsoleCommand run_commands[] = {
    {"continue", "g", "[ADDR]", go, "Run until something breaks, from ADDR if it is given."},
    {"step", "t", "[N]", step, "Run N CPU instructions, into calls and interrupts."},
    {"next", "z", "", next, "Run one CPU instruction, over calls and interrupts."},
    {"finish", NULL, "", finish, "Run until this subroutine or handler has returned."},
    {"opcode", "fi", "[WORD]", until_opcode, "Run to the next such opcode, or to a return."},
    {"frame", NULL, "[N]", frame, "Run to the start of the Nth frame from now."},
    {"beam", "fs", "V [H]", beam, "Run until the beam is next at line V, before slot H."},
    {"cycles", "fc", "[N]", cycles, "Run N colour clocks."},
    {"back", NULL, "[N]", back, "Undo the last N commands that ran the machine."},
    {"reverse-continue", NULL, "", reverse_continue, "Run back to the last break or watch."},
    {"reverse-step", NULL, "", reverse_step, "Run back one CPU instruction."},
    {0},
};
