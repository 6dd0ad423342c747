#include "debug/control/backtrace.h"

#include <string.h>

static bool is_in_rom(const Debugger *debugger, uint32_t address)
{
    return debugger->machine->memory.kind[page_of(address)] == PAGE_ROM &&
           !symbols_locate(&debugger->symbols, address).symbol;
}

NamedAddress view_frame_address(const Debugger *debugger, uint32_t pc, unsigned level)
{
    bool is_inlined = level < symbols_inlined_depth(&debugger->symbols, pc);
    NamedAddress name = view_address(debugger, pc);
    if (level == 0 && !is_inlined)
        return name;
    Location at = symbols_locate_frame(&debugger->symbols, pc, level);
    name = (NamedAddress){pc, at.symbol, is_inlined ? 0 : at.offset, at.source, at.line, ""};
    APPEND(name.text, "$%06X %s", pc, at.symbol ? at.symbol : "?");
    if (name.offset)
        APPEND(name.text, "+$%X", name.offset);
    if (at.source)
        APPEND(name.text, " (%s:%u)", source_short_name(at.source), at.line);
    return name;
}

static void describe_entry(const Debugger *debugger, BacktraceFrame *view, const CallFrame *frame)
{
    view->has_routine = frame;
    view->routine = frame ? frame->routine : 0;
    if (is_in_rom(debugger, view->at.address))
        APPEND(view->text, ", in the ROM");
    else if (frame && !view->at.symbol)
        APPEND(view->text, ", in the routine at $%06X", frame->routine);
    if (frame && frame->has_forgotten)
        APPEND(view->text, ", by way of calls that are forgotten");
    if (!frame || frame->kind == CALL_TASK)
        return;
    bool is_call = frame->kind == CALL_SUBROUTINE;
    APPEND(view->entered_by, "%s", is_call ? "call" : exception_name(frame->vector).text);
    if (!is_call)
        APPEND(view->text, ", entered by %s", view->entered_by);
}

// `frame` is how the routine around `pc` was entered. Returns the last state that it added.
static FrameState add_frames(Backtrace *trace, const Debugger *debugger, uint32_t pc,
                             FrameState state, const CallFrame *frame)
{
    unsigned depth = symbols_inlined_depth(&debugger->symbols, pc);
    for (unsigned level = state.level; level <= depth; level++) {
        state.level = level;
        BacktraceFrame view = {.at = view_frame_address(debugger, pc, level), .state = state};
        APPEND(view.text, "%s", view.at.text);
        if (level < depth) {
            strcpy(view.entered_by, "inlining");
            APPEND(view.text, ", inlined");
        } else {
            describe_entry(debugger, &view, frame);
        }
        LIST_APPEND(trace, view);
    }
    return state;
}

Backtrace view_backtrace(const Debugger *debugger)
{
    Backtrace trace = {0};
    Scope scope = debugger_scope(debugger);
    const CallFrame *frame = call_stack_top(&debugger->calls, debugger->machine);
    FrameState state =
        add_frames(&trace, debugger, peek_pc(debugger->machine), frame_of(scope), frame);
    scope.frame = &state;
    while (frame && frame->kind != CALL_TASK) {
        const CallFrame *outer = call_stack_outer(&debugger->calls, frame);
        bool was_interrupted = frame->kind != CALL_SUBROUTINE;
        state = add_frames(&trace, debugger, frame->from,
                           frame_outside(scope, was_interrupted ? frame->from : frame->return_pc,
                                         frame->outer_sp, was_interrupted),
                           outer);
        frame = outer;
    }
    size_t count = trace.count;
    while (count > 0 && is_in_rom(debugger, trace.items[count - 1].at.address))
        count--;
    trace.count = count ? count : trace.count;
    return trace;
}

static SERIALISER(backtrace_frame_json, BacktraceFrame, PART(at, address_json),
                  KEY_IF(entered_by[0], entered_by), KEY_IF(has_routine, routine), KEY(text))
    SERIALISER(backtrace_json, Backtrace, ITEMS(backtrace_frame_json))
