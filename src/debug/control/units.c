#include "debug/control/units.h"

#include "debug/inspect/blit.h"
#include "debug/inspect/copper.h"

#include <string.h>

// ---- Steps

static Goal cpu_step(const Debugger *debugger, UnitStep step)
{
    Scope scope = debugger_scope(debugger);
    bool has_line = symbols_locate(scope.symbols, peek_pc(scope.machine)).source;
    Goal goal;
    if (step.kind == STEP_OUT)
        goal = goal_leave(scope, &debugger->calls);
    else if (has_line && !step.by_instruction)
        goal =
            goal_lines(scope, &debugger->calls, step.kind == STEP_IN ? INTO_CALLS : OVER_CALLS, 1);
    else if (step.kind == STEP_OVER)
        goal = goal_same_level(scope, &debugger->calls);
    else
        return step.backwards ? goal_reverse_step() : goal_instructions(1);
    return step.backwards ? goal_backwards(goal) : goal;
}

Goal goal_of_step(const Debugger *debugger, UnitStep step)
{
    static const SlotEvent blit_events[] = {
        [STEP_IN] = SLOT_BLIT_WORD, [STEP_OVER] = SLOT_BLIT_ROW, [STEP_OUT] = SLOT_BLIT_ENDED};
    if (step.unit == UNIT_CPU)
        return cpu_step(debugger, step);
    Goal goal = step.unit == UNIT_BLITTER ? goal_blitter(blit_events[step.kind], 1)
                : step.kind == STEP_OUT   ? goal_copper_wait(debugger->machine)
                                          : goal_copper_instructions(debugger->machine, 1);
    return step.backwards ? goal_backwards(goal) : goal;
}

// ---- Frames

static void give_title(BacktraceFrame *frame)
{
    frame->text[0] = '\0';
    if (frame->at.symbol)
        APPEND(frame->text, "%s", frame->at.symbol);
    else
        APPEND(frame->text, "$%06X", frame->at.address);
    if (frame->at.symbol && frame->at.offset && !frame->at.source)
        APPEND(frame->text, "+$%X", frame->at.offset);
    if (strcmp(frame->entered_by, "inlining") == 0)
        APPEND(frame->text, " (inlined)");
    else if (frame->entered_by[0] && strcmp(frame->entered_by, "call") != 0)
        APPEND(frame->text, " (%s)", frame->entered_by);
}

static BacktraceFrame copper_frame(const Debugger *debugger)
{
    CopperView copper = view_copper(debugger);
    BacktraceFrame frame = {.at = copper.pc};
    APPEND(frame.text, "%s; it %s", copper.instruction.text, copper.state);
    return frame;
}

static BacktraceFrame blitter_frame(const Debugger *debugger)
{
    BlitterView blitter = view_blitter(debugger);
    BacktraceFrame frame = {0};
    if (blitter.starter.who)
        frame.at = blitter.starter.at;
    if (blitter.progress.running)
        APPEND(frame.text, "%s; %s", blitter.progress.text, blitter.job.text);
    else
        APPEND(frame.text, "idle%s", blitter.starter.who ? " since this blit" : "");
    return frame;
}

Backtrace view_unit_frames(const Debugger *debugger, Unit unit)
{
    Backtrace frames = {0};
    if (unit == UNIT_CPU) {
        frames = view_backtrace(debugger);
        for (size_t i = 0; i < frames.count; i++)
            give_title(&frames.items[i]);
        return frames;
    }
    BacktraceFrame frame = unit == UNIT_COPPER ? copper_frame(debugger) : blitter_frame(debugger);
    frame.state = frame_of(debugger_scope(debugger));
    LIST_APPEND(&frames, frame);
    return frames;
}
