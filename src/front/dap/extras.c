// What the protocol has no words for: findings, each line's cost, and the inspector's page.
#include "front/dap/adapter.h"

#include "debug/profile/exports.h"
#include "debug/profile/recent.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_FRAMES = 50, MOST_FRAMES = 500 };

// ---- Findings

static json_t *place_json(const Adapter *adapter, const FindingPlace *place)
{
    const char *source =
        place->source ? symbols_source_named(&adapter->session->debugger->symbols, place->source)
                      : NULL;
    char *path = source ? editors_path(adapter, source) : NULL;
    json_t *object =
        OBJECT({"at", json_of_text(place->text.text)}, {"path", path ? json_of_text(path) : NULL},
               {"line", path ? json_integer(place->line - 1LL + first_line(adapter)) : NULL});
    free(path);
    return object;
}

static json_t *finding_object(const Adapter *adapter, const Finding *finding)
{
    HazardKind kind = finding->first.kind;
    json_t *object = place_json(adapter, &finding->where), *callers = json_array();
    for (unsigned i = 0; i < finding->first.trace.count; i++)
        json_array_append_new(callers, place_json(adapter, &finding->callers[i]));
    json_object_update_new(object, OBJECT({"name", json_string(hazard_name(kind))},
                                          {"what", json_of_text(finding->what.text)},
                                          {"consequence", json_string(hazard_consequence(kind))},
                                          {"remedy", json_string(hazard_remedy(kind))},
                                          {"count", json_integer(finding->count)},
                                          {"frame", json_integer(finding->first.beam.frame)},
                                          {"callers", callers}));
    return object;
}

static json_t *findings_body(const Adapter *adapter)
{
    const Findings *findings = &adapter->session->findings;
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++)
        json_array_append_new(list, finding_object(adapter, &findings->items[i]));
    return OBJECT({"findings", list});
}

// A new one is told at once, and its repeats at the next stop.
void findings_follow(Adapter *adapter)
{
    Session *session = adapter->session;
    const Findings *findings = &session->findings;
    int64_t repeats = 0;
    for (size_t i = 0; i < findings->count; i++)
        repeats += findings->items[i].count;
    if (findings->count == session->findings_told &&
        (repeats == session->repeats_told || debugger_is_running(session->debugger)))
        return;
    for (size_t i = session->findings_told; i < findings->count; i++) {
        char *text = finding_describe(&findings->items[i], true);
        send_line(adapter, "stderr", text);
        free(text);
    }
    session->findings_told = findings->count;
    session->repeats_told = repeats;
    send_event(adapter, "ocsemu/findings", findings_body(adapter));
}

static bool list_findings(Request *request)
{
    return answer(request, findings_body(request->adapter));
}

// ---- Costs

static void use_editors_paths(const Adapter *adapter, json_t *totals)
{
    json_t *known = json_object();
    for (size_t i = 0; i < json_array_size(totals); i++) {
        json_t *total = json_array_get(totals, i);
        const char *source = text_at(total, "source");
        if (!source)
            continue;
        if (!json_object_get(known, source)) {
            char *path = editors_path(adapter, source);
            json_object_set_new(known, source, json_of_text(path ? path : source));
            free(path);
        }
        json_object_set(total, "path", json_object_get(known, source));
    }
    json_decref(known);
}

static bool profile(Request *request)
{
    json_int_t frames = number_at(request->arguments, "frames");
    if (frames < 0 || frames > MOST_FRAMES)
        return FAIL(request->error, "\"frames\" must be from 1 to %d", MOST_FRAMES);
    Profiler *profiler =
        profile_recent_frames(request->debugger, frames ? frames : USUAL_FRAMES, request->error);
    if (!profiler)
        return false;
    json_t *body = profile_json(profiler);
    profiler_free(profiler);
    use_editors_paths(request->adapter, json_object_get(body, "lines"));
    use_editors_paths(request->adapter, json_object_get(body, "routines"));
    return answer(request, body);
}

// ---- The page

static bool inspect(Request *request)
{
    const char *path = text_at(request->arguments, "path");
    if (strchr(path, '"'))
        return FAIL(request->error, "the \"path\" must not hold a double quote");
    char *line =
        string_format("inspect \"%s\"%s", path, flag_at(request->arguments, "rom") ? " rom" : "");
    Console console = {.debugger = request->debugger};
    bool ok = console_execute(&console, line, request->error);
    answer(request, OBJECT({"text", json_of_text(console_take_text(&console))}));
    console_free(&console);
    free(line);
    return ok;
}

const RequestKind extra_requests[] = {
    {"ocsemu/findings", list_findings, NEEDS_SESSION, NULL, NULL},
    {"ocsemu/profile", profile, NEEDS_SESSION, "frames:i?", NULL},
    {"ocsemu/inspect", inspect, NEEDS_SESSION, "path:s rom:b?", NULL},
    {0},
};
