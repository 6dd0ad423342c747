// What the console shows where a run has ended.
#include "debug/control/stop_view.h"
#include "front/console/views.h"

static bool shows_all(const Call *call)
{
    return call->debugger->stop.kind == STOP_CRASHED && call->debugger->stop.unit == UNIT_CPU;
}

static void say_cpu_place(const Call *call, const StopView *view)
{
    static const char *const doings[] = {
        [CPU_BEFORE_INSTRUCTION] = "",
        [CPU_INSIDE_INSTRUCTION] = ", inside this instruction",
        [CPU_STOPPED] = ", the CPU is stopped",
        [CPU_HALTED] = ", the CPU has halted",
    };
    say(call, "%s: %s\n", doings[view->doing], view->instruction.at.text);
    say_source_line(call, &view->source);
    if (!shows_all(call))
        say_instruction(call, &view->instruction);
}

static void say_copper_place(const Call *call, const StopView *view)
{
    CopperView copper = view_copper(call->debugger);
    say(call, ": the copper is at %s\n", copper.pc.text);
    say_source_line(call, &view->source);
    say_copper_instruction(call, &copper.instruction);
}

static void say_blitter_place(const Call *call)
{
    BlitterView blitter = view_blitter(call->debugger);
    say(call, ": ");
    say_blit_progress(call, &blitter);
}

static void say_stop(const Call *call, const StopView *view)
{
    if (view->text[0])
        say(call, "%s\n", view->text);
    say(call, "Frame %lld, beam %d %d", (long long)view->beam.frame, view->beam.vpos,
        view->beam.hpos);
    switch (call->debugger->stop.unit) {
    case UNIT_CPU: say_cpu_place(call, view); break;
    case UNIT_COPPER: say_copper_place(call, view); break;
    case UNIT_BLITTER: say_blitter_place(call); break;
    }
}

void show_stop(const Call *call)
{
    StopView view = view_stop(call->debugger);
    const Stop *stop = &call->debugger->stop;
    SHOW(call, stop, &view);
    if (shows_all(call))
        show_registers(call);
    if (shows_all(call) || (stop->trigger.kind == BREAK_FINDING && stop->by.kind == WRITER_CPU))
        show_backtrace(call);
}
