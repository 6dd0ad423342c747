// Going and stepping, and telling the editor what the machine does.
#include "front/dap/adapter.h"

#include <string.h>

enum { CRASH_STATUS = 3 }; // as the program's own

// ---- Telling

static void note_run(Adapter *adapter)
{
    adapter->session->phase = PHASE_RUNNING;
    handles_forget(adapter);
}

static void send_stopped(Adapter *adapter, const char *reason, Unit unit, json_t *more)
{
    Session *session = adapter->session;
    session->phase = PHASE_STOPPED;
    session->moment = peek_moment(session->debugger->machine);
    handles_forget(adapter);
    json_t *body = json_pack("{ss si sb}", "reason", reason, "threadId", thread_of(unit),
                             "allThreadsStopped", true);
    if (more)
        json_object_update_new(body, more);
    send_event(adapter, "stopped", body);
}

static void end_program(Adapter *adapter, int32_t code)
{
    send_event(adapter, "exited", OBJECT({"exitCode", json_integer(code)}));
    adapter->session->loop.quitting = true;
}

// As elsewhere, to go on from a crash ends the program.
static void go_on(Adapter *adapter)
{
    Debugger *debugger = adapter->session->debugger;
    bool has_exited = ocs_current_status(debugger->machine) == OCS_EXITED;
    note_run(adapter);
    if (!debugger_continue(debugger, &(Error){0}))
        end_program(adapter, has_exited ? ocs_return_code(debugger->machine) : CRASH_STATUS);
}

void running_begin(Adapter *adapter)
{
    Session *session = adapter->session;
    for (Unit unit = 0; unit < (Unit)UNIT_COUNT; unit++)
        session->last_steps[unit] = STEP_OVER;
    if (session->settings.stop_on_entry && !session->settings.no_debug) {
        send_stopped(adapter, "entry", UNIT_CPU, NULL);
        return;
    }
    if (session->builds > 0)
        send_event(adapter, "continued",
                   json_pack("{si sb}", "threadId", 1, "allThreadsContinued", true));
    go_on(adapter);
}

static const char *reason_of(const Stop *stop, const Wish *wish)
{
    if (stop->kind == STOP_BREAK && stop->trigger.kind & (BREAK_EXCEPTION | BREAK_FINDING))
        return "exception";
    if (stop->kind == STOP_BREAK && stop->trigger.kind & BREAK_WATCH)
        return "data breakpoint";
    if (wish && wish->group == GROUP_FUNCTIONS)
        return "function breakpoint";
    if (wish && wish->group == GROUP_CODE)
        return "instruction breakpoint";
    switch (stop->kind) {
    case STOP_BREAK:
    case STOP_CALLED: return "breakpoint";
    case STOP_CRASHED: return "exception";
    case STOP_INTERRUPTED: return "pause";
    case STOP_HISTORY_BEGINS: return "entry";
    default: return "step";
    }
}

void running_tell_stop(Adapter *adapter)
{
    Session *session = adapter->session;
    const Stop *stop = &session->debugger->stop;
    Error words = stop_describe(stop, &session->debugger->symbols);
    const Wish *wish = wish_numbered(adapter, stop->numbers[SET_BY_EDITOR]);
    bool is_plain = !words.text[0] || stop->kind == STOP_INTERRUPTED ||
                    (wish && stop->trigger.kind & BREAK_ARRIVAL);
    if (stop->kind == STOP_CALLED && session->settings.no_debug) {
        go_on(adapter);
        return;
    }
    if (!is_plain)
        send_line(adapter, stop->kind == STOP_CRASHED ? "stderr" : "console", words.text);
    if (stop->kind == STOP_EXITED)
        end_program(adapter, stop->return_code);
    else if (stop->kind == STOP_CRASHED && (adapter->passes_crashes || session->settings.no_debug))
        end_program(adapter, CRASH_STATUS);
    else
        send_stopped(adapter, reason_of(stop, wish), stop->unit,
                     OBJECT({"description", is_plain ? NULL : json_of_text(words.text)},
                            {"text", is_plain ? NULL : json_of_text(words.text)},
                            {"hitBreakpointIds", wish ? json_pack("[i]", wish->id) : NULL}));
}

void running_follow(Adapter *adapter)
{
    Session *session = adapter->session;
    const Debugger *debugger = session->debugger;
    if (session->phase != PHASE_STOPPED)
        return;
    if (debugger_is_running(debugger)) {
        note_run(adapter);
        send_event(adapter, "continued",
                   json_pack("{si sb}", "threadId", 1, "allThreadsContinued", true));
    } else if (session->moment != peek_moment(debugger->machine)) {
        send_stopped(adapter, "goto", UNIT_CPU, NULL);
    }
}

void running_tell_edit(Adapter *adapter)
{
    if (flag_at(adapter->client, "supportsInvalidatedEvent"))
        send_event(adapter, "invalidated", json_pack("{s[ss]}", "areas", "stacks", "variables"));
}

// ---- Requests

static bool resume(Request *request)
{
    if (!debugger_is_running(request->debugger))
        go_on(request->adapter);
    return answer(request, OBJECT({"allThreadsContinued", json_true()}));
}

static bool pause_machine(Request *request)
{
    if (request->session->phase == PHASE_SEEKING)
        return FAIL(request->error, "the program is on its way to \"from\"");
    debugger_pause(request->debugger);
    return true;
}

static bool start(Request *request, Goal goal)
{
    note_run(request->adapter);
    debugger_start(request->debugger, goal);
    return true;
}

static bool take_step(Request *request, Stride kind, bool backwards)
{
    const char *granularity = text_at(request->arguments, "granularity");
    UnitStep step = {.by_instruction = granularity && strcmp(granularity, "instruction") == 0,
                     .backwards = backwards};
    if (!take_unit(request, &step.unit))
        return false;
    Stride *last = &request->session->last_steps[step.unit];
    step.kind = backwards ? *last : kind;
    *last = step.kind == STEP_OUT ? STEP_OVER : step.kind;
    return start(request, goal_of_step(request->debugger, step));
}

static bool step_in(Request *request)
{
    return take_step(request, STEP_IN, false);
}

static bool step_over(Request *request)
{
    return take_step(request, STEP_OVER, false);
}

static bool step_out(Request *request)
{
    return take_step(request, STEP_OUT, false);
}

static bool step_back(Request *request)
{
    return take_step(request, STEP_OVER, true);
}

static bool reverse_continue(Request *request)
{
    return start(request, goal_reverse_continue());
}

static bool exception_info(Request *request)
{
    const Stop *stop = &request->debugger->stop;
    BreakKind kind = stop->kind == STOP_BREAK ? stop->trigger.kind : BREAK_PC;
    AddressText name = {"crash"};
    if (kind == BREAK_EXCEPTION)
        name = exception_name(stop->trigger.first);
    else if (kind != BREAK_FINDING && stop->kind != STOP_CRASHED)
        return FAIL(request->error, "the machine has not stopped for an exception");
    Error story = stop_describe(stop, &request->debugger->symbols);
    if (kind == BREAK_FINDING)
        APPEND(story.text, " %s %s", hazard_consequence(stop->trigger.first),
               hazard_remedy(stop->trigger.first));
    return answer(
        request,
        OBJECT({"exceptionId",
                json_string(kind == BREAK_FINDING ? hazard_name(stop->trigger.first) : name.text)},
               {"description", json_of_text(story.text)},
               {"breakMode", json_string(stop->kind == STOP_CRASHED ? "unhandled" : "always")}));
}

#define STEP_SHAPE "threadId:i granularity:s?"

const RequestKind running_requests[] = {
    {"continue", resume, NEEDS_SESSION, NULL, NULL},
    {"pause", pause_machine, NEEDS_SESSION | IS_URGENT, NULL, NULL},
    {"stepIn", step_in, NEEDS_STOP, STEP_SHAPE, "SteppingGranularity"},
    {"next", step_over, NEEDS_STOP, STEP_SHAPE, NULL},
    {"stepOut", step_out, NEEDS_STOP, STEP_SHAPE, NULL},
    {"stepBack", step_back, NEEDS_STOP, STEP_SHAPE, "StepBack"},
    {"reverseContinue", reverse_continue, NEEDS_STOP, NULL, NULL},
    {"exceptionInfo", exception_info, NEEDS_STOP, NULL, "ExceptionInfoRequest"},
    {0},
};
