// Takes requests in, checks them, hands them to their files, and sends what comes of them.
#include "front/dap/adapter.h"

#include "os/signals.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

enum { IDLE_MS = 20, MOST_QUEUED = 1000 };

// ---- JSON

json_t *object_of(const JsonMember *members)
{
    json_t *object = json_object();
    for (; members->key; members++)
        if (members->value)
            json_object_set_new(object, members->key, members->value);
    return object;
}

static bool check_member(const json_t *object, const char *key, const char *type, Error *error)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return type[1] == '?' || FAIL(error, "\"%s\" is missing", key);
    switch (type[0]) {
    case 's': return json_is_string(value) || FAIL(error, "\"%s\" must be a string", key);
    case 'b': return json_is_boolean(value) || FAIL(error, "\"%s\" must be true or false", key);
    case 'a': return json_is_array(value) || FAIL(error, "\"%s\" must be an array", key);
    case 'o': return json_is_object(value) || FAIL(error, "\"%s\" must be an object", key);
    default:
        return (json_is_integer(value) && json_integer_value(value) >= INT32_MIN &&
                json_integer_value(value) <= UINT32_MAX) ||
               FAIL(error, "\"%s\" must be a whole number of at most 32 bits", key);
    }
}

bool check_shape(const json_t *object, const char *shape, Error *error)
{
    char *copy = string_copy(shape ? shape : ""), *rest = copy;
    bool ok = true;
    for (char *type; ok && (type = string_next_word(&rest, " "));) {
        const char *key = string_next_field(&type, ":");
        ok = check_member(object, key, type, error);
    }
    free(copy);
    return ok;
}

const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_int_t number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

int first_line(const Adapter *adapter)
{
    return !json_is_false(json_object_get(adapter->client, "linesStartAt1"));
}

int first_column(const Adapter *adapter)
{
    return !json_is_false(json_object_get(adapter->client, "columnsStartAt1"));
}

// ---- Sending

static void send_message(Adapter *adapter, json_t *message)
{
    json_object_set_new(message, "seq", json_integer(++adapter->seq));
    wire_write(adapter->output, message);
}

static void post_event(Adapter *adapter, const char *name, json_t *body)
{
    json_t *event =
        OBJECT({"type", json_string("event")}, {"event", json_string(name)}, {"body", body});
    if (adapter->held_events)
        json_array_append_new(adapter->held_events, event);
    else
        send_message(adapter, event);
}

static void post_text(Adapter *adapter)
{
    if (adapter->text.length > 0)
        post_event(adapter, "output",
                   OBJECT({"category", json_string(adapter->category)},
                          {"output", json_of_text(adapter->text.text)}));
    adapter->text.length = 0;
}

void send_event(Adapter *adapter, const char *name, json_t *body)
{
    post_text(adapter);
    post_event(adapter, name, body);
}

// A guest may log a character at a time, so a tick's worth goes as one event.
void send_output(Adapter *adapter, const char *category, const char *text)
{
    if (adapter->text.length > 0 && strcmp(category, adapter->category) != 0)
        post_text(adapter);
    adapter->category = category;
    string_add(&adapter->text, "%s", text);
}

void send_line(Adapter *adapter, const char *category, const char *text)
{
    send_output(adapter, category, text);
    send_output(adapter, category, "\n");
}

static void show_report(void *adapter, const char *line)
{
    send_line(adapter, "console", line);
}

// Editors pop up only an error that has `showUser`, which is wanted when nothing else shows it.
static json_t *error_body(const char *command, const char *failure)
{
    bool is_loud = strcmp(command, "launch") == 0 || strcmp(command, "restart") == 0;
    return json_pack("{s{si so sb}}", "error", "id", 1, "format", json_of_text(failure), "showUser",
                     is_loud);
}

static void respond(Adapter *adapter, const json_t *request, json_t *body, const char *failure)
{
    const char *command = text_at(request, "command") ? text_at(request, "command") : "";
    if (failure) {
        json_decref(body);
        body = error_body(command, failure);
    }
    send_message(adapter,
                 OBJECT({"type", json_string("response")},
                        {"request_seq", json_integer(number_at(request, "seq"))},
                        {"command", json_string(command)}, {"success", json_boolean(!failure)},
                        {"message", failure ? json_of_text(failure) : NULL}, {"body", body}));
}

bool answer(Request *request, json_t *body)
{
    request->body = body;
    return true;
}

bool defer(Request *request, json_t **place)
{
    *place = json_incref(request->message);
    return request->is_deferred = true;
}

void answer_deferred(Adapter *adapter, json_t **place, json_t *body, const char *failure)
{
    post_text(adapter);
    if (*place)
        respond(adapter, *place, body, failure);
    else
        json_decref(body);
    json_decref(*place);
    *place = NULL;
}

// ---- The requests

static bool initialize(Request *request);

static bool cancel(Request *request)
{
    Adapter *adapter = request->adapter;
    json_int_t seq = number_at(request->arguments, "requestId");
    for (size_t i = json_array_size(adapter->queue); i-- > 0;) {
        if (number_at(json_array_get(adapter->queue, i), "seq") == seq) {
            respond(adapter, json_array_get(adapter->queue, i), NULL, "cancelled");
            json_array_remove(adapter->queue, i);
        }
    }
    if (adapter->command && number_at(adapter->command, "seq") == seq) {
        answer_deferred(adapter, &adapter->command, NULL, "cancelled");
        debugger_pause(request->debugger);
    }
    if (adapter->starting && number_at(adapter->starting, "seq") == seq) {
        answer_deferred(adapter, &adapter->starting, NULL, "cancelled");
        request->session->loop.quitting = true;
    }
    return true;
}

static const RequestKind own_requests[] = {
    {"initialize", initialize, 0, "linesStartAt1:b? columnsStartAt1:b? pathFormat:s?", NULL},
    {"cancel", cancel, IS_URGENT, "requestId:i?", "CancelRequest"},
    {0},
};

static const RequestKind *const tables[] = {own_requests,        launch_requests, running_requests,
                                            breakpoint_requests, stack_requests,  variable_requests,
                                            memory_requests,     repl_requests,   extra_requests};

static void add_capabilities(json_t *capabilities, const RequestKind *kind)
{
    char *copy = string_copy(kind->capabilities ? kind->capabilities : ""), *rest = copy;
    for (const char *word; (word = string_next_word(&rest, " "));) {
        char *name = string_format("supports%s", word);
        json_object_set_new(capabilities, name, json_true());
        free(name);
    }
    free(copy);
}

// Breakpoints are taken before "launch" as well as after it, so any client's order will do.
static bool initialize(Request *request)
{
    Adapter *adapter = request->adapter;
    const char *format = text_at(request->arguments, "pathFormat");
    if (adapter->client)
        return FAIL(request->error, "\"initialize\" has come twice");
    if (format && strcmp(format, "path") != 0)
        return FAIL(request->error, "\"pathFormat\" must be \"path\"");
    adapter->client = request->arguments ? json_incref(request->arguments) : json_object();
    json_t *capabilities = OBJECT({"exceptionBreakpointFilters", exception_filters()});
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const RequestKind *kind = tables[i]; kind->name; kind++)
            add_capabilities(capabilities, kind);
    send_event(adapter, "initialized", NULL);
    return answer(request, capabilities);
}

static const RequestKind *kind_of(const json_t *message)
{
    const char *name = text_at(message, "command");
    for (size_t i = 0; name && i < COUNT_OF(tables); i++)
        for (const RequestKind *kind = tables[i]; kind->name; kind++)
            if (strcmp(kind->name, name) == 0)
                return kind;
    return NULL;
}

static bool check_and_serve(Request *request)
{
    Error *error = request->error;
    const RequestKind *kind = kind_of(request->message);
    if (!check_shape(request->message, "seq:i type:s command:s arguments:o?", error))
        return false;
    if (strcmp(text_at(request->message, "type"), "request") != 0)
        return FAIL(error, "the message's \"type\" must be \"request\"");
    if (!kind)
        return FAIL(error, "unknown request \"%.40s\"", text_at(request->message, "command"));
    if (!check_shape(request->arguments, kind->shape, error))
        return FAIL(error, "%s: %s", kind->name, error->text);
    if (kind->needs & NEEDS_SESSION && !request->session)
        return FAIL(error, "%s: no program has been launched", kind->name);
    if ((kind->needs & NEEDS_STOP) == NEEDS_STOP && debugger_is_running(request->debugger))
        return FAIL(error, "%s: the machine is running; pause it first", kind->name);
    return kind->serve(request);
}

static void serve(Adapter *adapter, json_t *message)
{
    Error error = {""};
    Session *session = adapter->session;
    Request request = {.adapter = adapter,
                       .session = session,
                       .debugger = session ? session->debugger : NULL,
                       .message = message,
                       .arguments = json_object_get(message, "arguments"),
                       .error = &error};
    post_text(adapter);
    json_t *events = adapter->held_events = json_array();
    bool ok = check_and_serve(&request);
    adapter->held_events = NULL;
    if (!request.is_deferred)
        respond(adapter, message, request.body, ok ? NULL : error.text);
    for (size_t i = 0; i < json_array_size(events); i++)
        send_message(adapter, json_incref(json_array_get(events, i)));
    json_decref(events);
}

// ---- The queue

static void read_requests(Adapter *adapter)
{
    for (size_t room = MOST_QUEUED - json_array_size(adapter->queue);
         room > 0 && !adapter->input_has_ended; room--) {
        json_t *message;
        Error error;
        WireNews news = wire_read(&adapter->reader, &message, &error);
        if (news == WIRE_WAITING)
            return;
        if (news == WIRE_MESSAGE)
            json_array_append(adapter->queue, message);
        else if (news != WIRE_ENDED)
            respond(adapter, message, NULL, error.text);
        if (news == WIRE_CUT_OFF)
            adapter->failure = error;
        adapter->input_has_ended = news == WIRE_ENDED || news == WIRE_CUT_OFF;
        json_decref(message);
    }
}

static bool is_under_way(const Session *session)
{
    return session &&
           (session->phase == PHASE_SEEKING || debugger_is_travelling(session->debugger));
}

static bool serve_next(Adapter *adapter)
{
    for (size_t i = 0; i < json_array_size(adapter->queue); i++) {
        json_t *message = json_array_get(adapter->queue, i);
        const RequestKind *kind = kind_of(message);
        if (kind && !(kind->needs & IS_URGENT) && is_under_way(adapter->session))
            continue;
        json_incref(message);
        json_array_remove(adapter->queue, i);
        serve(adapter, message);
        json_decref(message);
        return true;
    }
    return false;
}

// ---- As a face

static void tell_changes(Adapter *adapter)
{
    if (!adapter->session || adapter->session->loop.quitting)
        return;
    session_follow(adapter);
    if (adapter->session->phase != PHASE_SEEKING)
        running_follow(adapter);
    if (!is_under_way(adapter->session)) {
        wishes_follow(adapter);
        findings_follow(adapter);
    }
}

static void flush(Adapter *adapter)
{
    post_text(adapter);
    adapter->has_ended |= fflush(adapter->output) != 0 || ferror(adapter->output);
}

static bool poll(Face *face)
{
    Adapter *adapter = (Adapter *)face;
    tell_changes(adapter);
    read_requests(adapter);
    bool has_served = !(adapter->session && adapter->session->loop.quitting) && serve_next(adapter);
    if (has_served)
        tell_changes(adapter);
    adapter->has_ended |=
        adapter->input_has_ended && !has_served && json_array_size(adapter->queue) == 0;
    flush(adapter);
    face->holds_loop = !adapter->has_ended;
    return has_served;
}

static void stopped(Face *face)
{
    Adapter *adapter = (Adapter *)face;
    if (adapter->session->phase == PHASE_SEEKING)
        return;
    tell_changes(adapter);
    repl_tell_stop(adapter);
    if (!adapter->session->loop.quitting && face->holds_loop && !signals_interrupted())
        running_tell_stop(adapter);
    flush(adapter);
}

bool dap_serve(Channel *input, FILE *output, WindowOpener *open_window, Error *error)
{
    Adapter adapter = {.face = {.poll = poll, .stopped = stopped, .holds_loop = true},
                       .reader.channel = input,
                       .output = output,
                       .open_window = open_window,
                       .first_folder = path_real("."),
                       .queue = json_array(),
                       .first_handle = 1};
    report_redirect(show_report, &adapter);
    while (adapter.session || (!adapter.has_ended && !signals_interrupted())) {
        if (adapter.session) {
            loop_run(&adapter.session->loop);
            session_end(&adapter);
            flush(&adapter);
        } else if (!poll(&adapter.face) && !adapter.has_ended) {
            channels_wait(IDLE_MS);
        }
    }
    report_redirect(NULL, NULL);
    wishes_free(&adapter);
    wire_free(&adapter.reader);
    json_decref(adapter.queue);
    json_decref(adapter.client);
    free(adapter.text.text);
    free(adapter.first_folder);
    return !adapter.failure.text[0] || FAIL(error, "%s", adapter.failure.text);
}
