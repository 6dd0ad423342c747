// The editor's breakpoints. Each request gives a whole group anew; those that are as they were keep
// their numbers and their hits.
#include "front/dap/adapter.h"

#include "debug/inspect/variables.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WISHES = 10000 };

// A crash always ends a run, so the first is no breakpoint.
static const struct {
    const char *id, *label, *description;
    Breakpoint breakpoint;
} filters[] = {
    {"crash", "Crashes", "Stop before the instruction that crashes the program.", {0}},
    {"fault",
     "CPU faults",
     "Stop at the handler of any of vectors 2 to 11.",
     {.kinds = BREAK_EXCEPTION, .first = FIRST_FAULT, .count = FAULT_COUNT}},
    {"finding",
     "Findings",
     "Stop at whatever 'ocsemu check' would report.",
     {.kinds = BREAK_FINDING, .count = HAZARD_KINDS}},
    {"blit", "Blits", "Stop at the start of each blit.", {.kinds = BREAK_BLIT_START}},
};

json_t *exception_filters(void)
{
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        json_array_append_new(list,
                              json_pack("{ss ss ss sb sb}", "filter", filters[i].id, "label",
                                        filters[i].label, "description", filters[i].description,
                                        "default", i == 0, "supportsCondition", i > 0));
    return list;
}

// ---- From a wish to a breakpoint

static const char *text_if_any(const json_t *object, const char *key)
{
    const char *text = text_at(object, key);
    return text && text[strspn(text, " \t")] ? text : NULL;
}

static uint32_t line_of(const Adapter *adapter, const Wish *wish)
{
    return (uint32_t)MAX(number_at(wish->asked, "line") + 1 - first_line(adapter), 1);
}

static bool parse_hits(const char *text, uint32_t *from_hit, Error *error)
{
    text += strspn(text, " ");
    bool is_after = text[0] == '>' && text[1] != '=';
    int64_t count;
    if (!parse_number(text + (text[0] == '>' ? strspn(text, ">= ") : 0), 0, INT32_MAX, &count,
                      error))
        return FAIL(error, "a hit count is N, >= N or > N: it stops from that hit on");
    *from_hit = (uint32_t)count + is_after;
    return true;
}

static bool aim_at_code(const json_t *asked, Breakpoint *breakpoint, Error *error)
{
    int64_t address;
    if (!parse_reference(text_at(asked, "instructionReference"), number_at(asked, "offset"),
                         &address, error))
        return false;
    breakpoint->first = (uint32_t)address;
    return (address >= 0 && address <= ADDRESS_MASK) || FAIL(error, "addresses end at $FFFFFF");
}

// A dataId is "LENGTH@ADDRESS".
static bool aim_at_data(Scope scope, const json_t *asked, Breakpoint *breakpoint, Error *error)
{
    const char *id = text_at(asked, "dataId"), *access = text_at(asked, "accessType");
    char *end;
    breakpoint->count = (uint32_t)MIN(strtoull(id, &end, 10), UINT32_MAX);
    breakpoint->kinds = !access || strcmp(access, "write") == 0 ? BREAK_WRITE
                        : strcmp(access, "read") == 0           ? BREAK_READ
                                                                : BREAK_WATCH;
    return *end == '@' ? expression_evaluate(scope, end + 1, DECIMAL, &breakpoint->first, error)
                       : FAIL(error, "'%.40s' does not come from dataBreakpointInfo", id);
}

static bool aim_by_filter(const char *id, Breakpoint *breakpoint, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (strcmp(id, filters[i].id) == 0) {
            *breakpoint = filters[i].breakpoint;
            return true;
        }
    }
    return FAIL(error, "there is no filter \"%.40s\"", id);
}

// `place` gets what the caller must free.
static bool aim(const Adapter *adapter, const Wish *wish, Breakpoint *breakpoint, char **place,
                Error *error)
{
    const Debugger *debugger = adapter->session->debugger;
    const json_t *asked = wish->asked;
    *breakpoint = (Breakpoint){.kinds = BREAK_ARRIVAL};
    switch (wish->group) {
    case GROUP_LINES:
        breakpoint->place = *place =
            string_format("\"%s\":%u", text_at(asked, "path"), line_of(adapter, wish));
        return check_source(debugger, text_at(asked, "path"), error);
    case GROUP_FUNCTIONS: breakpoint->place = text_at(asked, "name"); return true;
    case GROUP_CODE: return aim_at_code(asked, breakpoint, error);
    case GROUP_DATA: return aim_at_data(debugger_scope(debugger), asked, breakpoint, error);
    default: return aim_by_filter(text_at(asked, "filterId"), breakpoint, error);
    }
}

static bool try_to_plant(Adapter *adapter, Wish *wish, Error *error)
{
    Session *session = adapter->session;
    if (!session)
        return FAIL(error, "no program has been launched");
    if (session->settings.no_debug)
        return FAIL(error, "the program runs without debugging");
    Breakpoint breakpoint;
    char *place = NULL;
    const char *hits = text_if_any(wish->asked, "hitCondition");
    bool ok = aim(adapter, wish, &breakpoint, &place, error) &&
              (!hits || parse_hits(hits, &breakpoint.from_hit, error));
    if (ok && breakpoint.kinds) {
        breakpoint.owner = SET_BY_EDITOR;
        breakpoint.condition = text_if_any(wish->asked, "condition");
        breakpoint.message = text_if_any(wish->asked, "logMessage");
        const Breakpoint *added = breakpoints_add(&session->debugger->breakpoints, breakpoint,
                                                  debugger_scope(session->debugger), error);
        wish->number = added ? added->number : 0;
        ok = added;
    }
    free(place);
    return ok;
}

static void plant(Adapter *adapter, Wish *wish)
{
    Error error;
    free(wish->failure);
    wish->number = 0;
    wish->failure = try_to_plant(adapter, wish, &error) ? NULL : string_copy(error.text);
}

static const Breakpoint *planted(const Adapter *adapter, const Wish *wish)
{
    return wish->number ? breakpoints_find(&adapter->session->debugger->breakpoints, SET_BY_EDITOR,
                                           wish->number)
                        : NULL;
}

// ---- Telling

// The line with code that the wish has come to. A macro's call keeps its own, and not its body's.
static void add_line(const Adapter *adapter, const Wish *wish, json_t *object)
{
    const char *path = text_at(wish->asked, "path");
    AddressList addresses = {0};
    uint32_t line = wish->number ? symbols_line_addresses(&adapter->session->debugger->symbols,
                                                          path, line_of(adapter, wish), &addresses)
                                 : 0;
    free(addresses.items);
    line = line ? line : line_of(adapter, wish);
    json_object_set_new(object, "line", json_integer(line - 1LL + first_line(adapter)));
    json_object_set_new(
        object, "source",
        OBJECT({"name", json_of_text(source_short_name(path))}, {"path", json_string(path)}));
}

static json_t *wish_json(const Adapter *adapter, const Wish *wish)
{
    const Breakpoint *breakpoint = planted(adapter, wish);
    bool is_pending = breakpoint && breakpoint->place && breakpoint->addresses.count == 0;
    const char *why = is_pending ? "its part is not in memory now" : wish->failure;
    const char *reason = is_pending || !adapter->session ? "pending" : "failed";
    json_t *object = OBJECT({"id", json_integer(wish->id)}, {"verified", json_boolean(!why)},
                            {"message", why ? json_of_text(why) : NULL},
                            {"reason", why ? json_string(reason) : NULL});
    if (wish->group == GROUP_LINES)
        add_line(adapter, wish, object);
    if (breakpoint && !is_pending && breakpoint->kinds == BREAK_ARRIVAL) {
        NamedAddress at =
            view_address(adapter->session->debugger,
                         breakpoint->place ? breakpoint->addresses.items[0] : breakpoint->first);
        json_object_set_new(object, "instructionReference", reference_to(at.address));
        if (wish->group != GROUP_LINES)
            add_source(adapter, object, "source", &at);
    }
    return object;
}

// Returns whether it is news.
static bool update_told(const Adapter *adapter, Wish *wish)
{
    json_t *was = wish->told;
    wish->told = wish_json(adapter, wish);
    bool has_changed = !json_equal(was, wish->told);
    json_decref(was);
    return has_changed;
}

static void tell_changed_wishes(Adapter *adapter)
{
    Session *session = adapter->session;
    for (size_t i = 0; i < adapter->wishes.count; i++) {
        Wish *wish = &adapter->wishes.items[i];
        if (update_told(adapter, wish))
            send_event(adapter, "breakpoint",
                       json_pack("{ss sO}", "reason", "changed", "breakpoint", wish->told));
    }
    session->breakpoint_changes = session->debugger->breakpoints.changes;
    session->generation = session->debugger->symbols.generation;
}

void wishes_plant(Adapter *adapter)
{
    if (adapter->session)
        breakpoints_clear(&adapter->session->debugger->breakpoints, SET_BY_EDITOR);
    for (size_t i = 0; i < adapter->wishes.count; i++)
        plant(adapter, &adapter->wishes.items[i]);
    if (adapter->session)
        tell_changed_wishes(adapter);
}

// With new symbols, one that made no sense may do.
void wishes_follow(Adapter *adapter)
{
    Debugger *debugger = adapter->session->debugger;
    bool has_new_symbols = adapter->session->generation != debugger->symbols.generation;
    breakpoints_follow(&debugger->breakpoints, debugger_scope(debugger));
    for (size_t i = 0; has_new_symbols && i < adapter->wishes.count; i++)
        if (adapter->wishes.items[i].failure)
            plant(adapter, &adapter->wishes.items[i]);
    if (has_new_symbols || adapter->session->breakpoint_changes != debugger->breakpoints.changes)
        tell_changed_wishes(adapter);
}

const Wish *wish_numbered(const Adapter *adapter, unsigned number)
{
    for (size_t i = 0; number && i < adapter->wishes.count; i++)
        if (adapter->wishes.items[i].number == number)
            return &adapter->wishes.items[i];
    return NULL;
}

// ---- Requests

static void free_wish(Wish *wish)
{
    json_decref(wish->asked);
    json_decref(wish->told);
    free(wish->failure);
}

void wishes_free(Adapter *adapter)
{
    for (size_t i = 0; i < adapter->wishes.count; i++)
        free_wish(&adapter->wishes.items[i]);
    free(adapter->wishes.items);
}

static bool holds(const json_t *list, const json_t *item)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item))
            return true;
    return false;
}

// On Windows, one editor may spell a path in several ways.
static bool is_same_path(const char *path, const char *other)
{
    return strcmp(path, other) == 0 || file_is_same(path, other);
}

static void drop_unwanted(Adapter *adapter, WishGroup group, const char *path, const json_t *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < adapter->wishes.count; i++) {
        Wish *wish = &adapter->wishes.items[i];
        if (wish->group != group || (path && !is_same_path(path, text_at(wish->asked, "path"))) ||
            holds(list, wish->asked)) {
            adapter->wishes.items[kept++] = *wish;
            continue;
        }
        const Breakpoint *breakpoint = planted(adapter, wish);
        if (breakpoint)
            breakpoints_remove(&adapter->session->debugger->breakpoints, breakpoint);
        free_wish(wish);
    }
    adapter->wishes.count = kept;
}

static Wish *find_or_add(Adapter *adapter, WishGroup group, json_t *asked)
{
    for (size_t i = 0; i < adapter->wishes.count; i++)
        if (adapter->wishes.items[i].group == group &&
            json_equal(adapter->wishes.items[i].asked, asked))
            return &adapter->wishes.items[i];
    Wish wish = {.id = ++adapter->last_id, .group = group, .asked = json_incref(asked)};
    plant(adapter, &wish);
    LIST_APPEND(&adapter->wishes, wish);
    return &adapter->wishes.items[adapter->wishes.count - 1];
}

// `path` is that of a group of lines, or NULL.
static bool set_group(Request *request, WishGroup group, const char *path, const json_t *list)
{
    static const char *const shapes[] = {[GROUP_LINES] = "line:i",
                                         [GROUP_FUNCTIONS] = "name:s",
                                         [GROUP_CODE] = "instructionReference:s offset:i?",
                                         [GROUP_DATA] = "dataId:s accessType:s?",
                                         [GROUP_FILTERS] = "filterId:s"};
    Adapter *adapter = request->adapter;
    if (json_array_size(list) > MOST_WISHES)
        return FAIL(request->error, "at most %d breakpoints can be set at once", MOST_WISHES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *asked = json_array_get(list, i);
        if (!check_shape(asked, shapes[group], request->error) ||
            !check_shape(asked, "condition:s? hitCondition:s? logMessage:s?", request->error))
            return FAIL(request->error, "breakpoint %zu: %s", i + 1, request->error->text);
        if (path)
            json_object_set_new(asked, "path", json_string(path));
    }
    drop_unwanted(adapter, group, path, list);
    json_t *told = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        Wish *wish = find_or_add(adapter, group, json_array_get(list, i));
        update_told(adapter, wish);
        json_array_append(told, wish->told);
    }
    return answer(request, OBJECT({"breakpoints", told}));
}

static json_t *listed(const Request *request)
{
    return json_object_get(request->arguments, "breakpoints");
}

// Each item of the array becomes an object with that key.
static json_t *wrap_each(const json_t *array, const char *key)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(array); i++)
        json_array_append_new(list, OBJECT({key, json_incref(json_array_get(array, i))}));
    return list;
}

static bool set_lines(Request *request)
{
    const json_t *source = json_object_get(request->arguments, "source");
    const char *path = text_at(source, "path") ? text_at(source, "path") : text_at(source, "name");
    if (!path)
        return FAIL(request->error, "the \"source\" has no \"path\"");
    json_t *lines = wrap_each(json_object_get(request->arguments, "lines"), "line");
    bool ok = set_group(request, GROUP_LINES, path, listed(request) ? listed(request) : lines);
    json_decref(lines);
    return ok;
}

static bool set_functions(Request *request)
{
    return set_group(request, GROUP_FUNCTIONS, NULL, listed(request));
}

static bool set_code(Request *request)
{
    return set_group(request, GROUP_CODE, NULL, listed(request));
}

static bool set_data(Request *request)
{
    return set_group(request, GROUP_DATA, NULL, listed(request));
}

static bool set_filters(Request *request)
{
    json_t *list = wrap_each(json_object_get(request->arguments, "filters"), "filterId");
    json_array_extend(list, json_object_get(request->arguments, "filterOptions"));
    bool ok = set_group(request, GROUP_FILTERS, NULL, list), stops = false;
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        stops |= strcmp(text_at(json_array_get(list, i), "filterId"), filters[0].id) == 0;
    if (ok)
        request->adapter->passes_crashes = !stops;
    json_decref(list);
    return ok;
}

const RequestKind breakpoint_requests[] = {
    {"setBreakpoints", set_lines, 0, "source:o breakpoints:a? lines:a?",
     "ConditionalBreakpoints HitConditionalBreakpoints LogPoints"},
    {"setFunctionBreakpoints", set_functions, 0, "breakpoints:a", "FunctionBreakpoints"},
    {"setInstructionBreakpoints", set_code, 0, "breakpoints:a", "InstructionBreakpoints"},
    {"setDataBreakpoints", set_data, 0, "breakpoints:a", "DataBreakpoints"},
    {"setExceptionBreakpoints", set_filters, 0, "filters:a? filterOptions:a?",
     "ExceptionFilterOptions"},
    {0},
};
