// A session's beginning and end. It ends only outside its loop, which the other faces are in too.
#include "front/dap/adapter.h"

#include <stdlib.h>
#include <string.h>

// ---- Opening and closing

static void show_text(void *adapter, TextSource source, const char *text)
{
    send_output(adapter, source == TEXT_FROM_GUEST ? "stdout" : "console", text);
}

static void close_session(Adapter *adapter)
{
    Session *session = adapter->session;
    handles_forget(adapter);
    face_close(session->window);
    if (session->debugger)
        director_free(&session->director);
    console_free(&session->console);
    debugger_detach(session->debugger);
    findings_free(&session->findings);
    if (session->emulation) {
        if (!emulation_save_disks(session->emulation, &adapter->failure))
            send_line(adapter, "important", adapter->failure.text);
        emulation_close(session->emulation);
    }
    launch_settings_free(&session->settings);
    json_decref(session->arguments);
    free(session);
    adapter->session = NULL;
    wishes_plant(adapter);
}

static bool check_program(const Debugger *debugger, Error *error)
{
    if (debugger->stop.kind == STOP_GOAL)
        return symbols_check(&debugger->symbols, error);
    if (debugger->stop.kind == STOP_GAVE_UP)
        return FAIL(error, "%s: %s", emulation_name(debugger->emulation),
                    stop_describe(&debugger->stop, &debugger->symbols).text);
    emulation_describe_status(debugger->emulation, error);
    return false;
}

// The director goes by ticks while nobody attends it, so that requests are still heard.
static bool set_out(Session *session, Error *error)
{
    Director *director = &session->director;
    const Symbols *symbols = &session->debugger->symbols;
    if (!check_program(session->debugger, error))
        return false;
    for (size_t i = 0; i < symbols->notes.count; i++)
        report("%s", symbols->notes.items[i]);
    breakpoints_clear(&session->debugger->breakpoints, SET_BY_EDITOR);
    session->phase = PHASE_SEEKING;
    director_attend(director, false);
    director->is_paused = true;
    director->start = session->settings.from;
    return director_begin(director, error);
}

// Where there is no display, only a window that was asked for is missed enough to fail.
static bool open_window(Adapter *adapter, Session *session, Error *error)
{
    if (!session->settings.window ||
        (session->window = adapter->open_window(&session->director, error)))
        return true;
    if (json_object_get(session->arguments, "window"))
        return FAIL(error, "%s; \"window\": false does without", error->text);
    report("Going on without a window: %s", error->text);
    return true;
}

static bool enter_folder(const Adapter *adapter, const json_t *arguments, Error *error)
{
    if (!check_shape(arguments, "cwd:s?", error))
        return false;
    const char *cwd = text_at(arguments, "cwd");
    char *folder = path_join(adapter->first_folder ? adapter->first_folder : ".", cwd ? cwd : ".");
    bool ok = folder_enter(folder, error) || FAIL(error, "\"cwd\": %s", error->text);
    free(folder);
    return ok;
}

static bool fill_session(Adapter *adapter, Session *session, Error *error)
{
    LaunchSettings *settings = &session->settings;
    if (!enter_folder(adapter, session->arguments, error) ||
        !launch_settings_read(settings, session->arguments, error) ||
        !(session->emulation = emulation_open(settings->program, &settings->machine, error)))
        return false;
    Debugger *debugger = debugger_attach(session->emulation, (TextSink){show_text, adapter});
    session->debugger = session->loop.debugger = session->console.debugger = debugger;
    session->findings.suppressions = debugger->suppressions = &settings->suppressions;
    session->findings.symbols = &debugger->symbols;
    debugger->findings = settings->check ? &session->findings : NULL;
    director_init(&session->director, debugger, settings->program);
    if (!set_out(session, error) || !open_window(adapter, session, error))
        return false;
    loop_add(&session->loop, &session->director.face);
    loop_add(&session->loop, &adapter->face);
    loop_add(&session->loop, session->window);
    return true;
}

static bool open_session(Adapter *adapter, json_t *arguments, Error *error)
{
    adapter->session = memory_allocate(sizeof *adapter->session);
    adapter->session->arguments = json_incref(arguments);
    if (fill_session(adapter, adapter->session, error))
        return true;
    close_session(adapter);
    return false;
}

// ---- Following it

static void note_new_program(Adapter *adapter)
{
    Session *session = adapter->session;
    Findings *findings = &session->findings;
    session->builds = session->director.builds;
    handles_forget(adapter);
    findings_free(findings);
    findings->suppressions = &session->settings.suppressions;
    findings->symbols = &session->debugger->symbols;
}

void session_follow(Adapter *adapter)
{
    Session *session = adapter->session;
    Director *director = &session->director;
    if (session->builds != director->builds) {
        note_new_program(adapter);
        session->phase = PHASE_SEEKING;
    }
    if (session->phase == PHASE_SEEKING && !director->errand) {
        session->loop.quitting |= director->has_failed;
        if (director->has_failed)
            return;
        director_attend(director, true);
        session->phase = PHASE_CONFIGURING;
        answer_deferred(adapter, &adapter->starting, NULL, NULL);
        wishes_plant(adapter);
    }
    if (session->phase == PHASE_CONFIGURING && adapter->is_configured)
        running_begin(adapter);
}

static json_t *arguments_of_restart(const json_t *message)
{
    json_t *arguments = json_object_get(json_object_get(message, "arguments"), "arguments");
    return json_is_object(arguments) ? arguments : NULL;
}

void session_end(Adapter *adapter)
{
    const Director *director = &adapter->session->director;
    answer_deferred(adapter, &adapter->starting, NULL,
                    director->has_failed ? director->notice.text : "cancelled");
    close_session(adapter);
    Error error;
    const char *failure = NULL;
    if (adapter->ending && strcmp(text_at(adapter->ending, "command"), "restart") == 0) {
        if (open_session(adapter, arguments_of_restart(adapter->ending), &error)) {
            adapter->starting = adapter->ending;
            adapter->ending = NULL;
            return;
        }
        failure = error.text;
    }
    send_event(adapter, "terminated", NULL);
    answer_deferred(adapter, &adapter->ending, NULL, failure);
}

// ---- Requests

static bool launch(Request *request)
{
    if (request->session)
        return FAIL(request->error, "a program has been launched already");
    return open_session(request->adapter, request->arguments, request->error) &&
           defer(request, &request->adapter->starting);
}

static bool attach(Request *request)
{
    return FAIL(request->error, "ocsemu has nothing to attach to; use \"request\": \"launch\"");
}

static bool configuration_done(Request *request)
{
    return request->adapter->is_configured = true;
}

static bool terminate(Request *request)
{
    if (!request->session)
        return true;
    request->session->loop.quitting = true;
    return defer(request, &request->adapter->ending);
}

static bool disconnect(Request *request)
{
    request->adapter->has_ended = true;
    return terminate(request);
}

// With the same settings, the window and the console's breakpoints stay.
static bool restart(Request *request)
{
    Session *session = request->session;
    const json_t *arguments = arguments_of_restart(request->message);
    if (arguments && !json_equal(arguments, session->arguments))
        return terminate(request);
    debugger_interrupt(request->debugger);
    debugger_tick(request->debugger);
    repl_tell_stop(request->adapter);
    if (!director_open(&session->director, session->settings.program))
        return FAIL(request->error, "%s", session->director.notice.text);
    note_new_program(request->adapter);
    if (!set_out(session, request->error)) {
        session->loop.quitting = true;
        return false;
    }
    return defer(request, &request->adapter->starting);
}

const RequestKind launch_requests[] = {
    {"launch", launch, 0, NULL, NULL},
    {"attach", attach, 0, NULL, NULL},
    {"configurationDone", configuration_done, 0, NULL, "ConfigurationDoneRequest"},
    {"restart", restart, NEEDS_SESSION, "arguments:o?", "RestartRequest"},
    {"terminate", terminate, IS_URGENT, NULL, "TerminateRequest"},
    {"disconnect", disconnect, IS_URGENT, NULL, NULL},
    {0},
};
