#include "front/start.h"

#include "os/signals.h"
#include "util/strings.h"

#include <string.h>

bool start_parse(void *field, const char *text, Error *error)
{
    Start *start = field;
    *start = (Start){0};
    if (string_starts_any_case(text, "log:"))
        return option_parse_text(&start->log, text + strlen("log:"), error);
    if (strchr("0123456789$-+", text[0]) && !strchr(text, ':'))
        return parse_number(text, 0, INT32_MAX, &start->frame, error);
    start->place = text;
    return true;
}

bool start_check_end(int64_t first, int64_t frames, Error *error)
{
    return frames == 0 || first < frames ||
           FAIL(error, "--from is frame %lld, but --frames %lld ends before it", (long long)first,
                (long long)frames);
}

// Its breakpoint is the last in the list, and gives its number back.
bool start_seek(const Start *start, Debugger *debugger, Error *error)
{
    Breakpoint breakpoint = {
        .kinds = start->log ? BREAK_LOG : BREAK_PC, .place = start->place, .text = start->log};
    if (!breakpoints_add(&debugger->breakpoints, breakpoint, debugger_scope(debugger), error))
        return FAIL(error, "--from: %s", error->text);
    debugger_continue(debugger, error);
    return true;
}

void start_keep_seeking(Debugger *debugger)
{
    if (debugger->emulation->frame > MOST_FRAMES_UNASKED)
        debugger_interrupt(debugger);
    else if (!debugger_is_running(debugger) && debugger->stop.kind == STOP_CALLED)
        debugger_start(debugger, goal_none());
}

bool start_check_found(const Start *start, Debugger *debugger, Error *error)
{
    Breakpoints *list = &debugger->breakpoints;
    breakpoints_remove(list, &list->items[list->count - 1]);
    list->last_numbers[SET_BY_CONSOLE]--;
    if (debugger->stop.kind == STOP_BREAK) {
        debugger->stop = (Stop){.kind = STOP_GOAL};
        return true;
    }
    bool has_ended = ocs_current_status(debugger->machine) != OCS_RUNNING;
    return FAIL(error, "--from: the program has not %s '%s' by frame %lld%s%s",
                start->log ? "logged" : "come to", start->log ? start->log : start->place,
                (long long)debugger->emulation->frame - 1, has_ended ? ": " : "",
                has_ended ? ocs_status_text(debugger->machine) : "");
}

bool start_find_frame(const Start *start, Emulation *emulation, int64_t *frame, Error *error)
{
    *frame = start->frame;
    if (!start_is_sought(start))
        return true;
    Debugger *debugger = debugger_attach(emulation, (TextSink){0});
    bool ok = symbols_check(&debugger->symbols, error) && start_seek(start, debugger, error);
    while (ok && debugger_is_running(debugger)) {
        if (signals_interrupted())
            debugger_interrupt(debugger);
        debugger_tick(debugger);
        start_keep_seeking(debugger);
    }
    ok = ok && start_check_found(start, debugger, error);
    *frame = emulation->frame - 1;
    debugger_detach(debugger);
    return ok && emulation_restart(emulation, error);
}
