// Threads, their frames, and the files that those lie in.
#include "front/dap/adapter.h"

#include <stdlib.h>
#include <string.h>

// ---- Sources

static bool has_same_bytes(const char *path, const char *other)
{
    Bytes bytes = {0}, other_bytes = {0};
    Error error;
    bool is_same = file_peek(path, &bytes, &error) && file_peek(other, &other_bytes, &error) &&
                   bytes_equal(bytes, other_bytes);
    bytes_free(&bytes);
    bytes_free(&other_bytes);
    return is_same;
}

// An editor sends the breakpoints of all its files, and many projects have a main.s.
bool check_source(const Debugger *debugger, const char *path, Error *error)
{
    const char *source = symbols_source_named(&debugger->symbols, path);
    if (!source)
        return FAIL(error,
                    "the program has no lines of %s; vasm gives them with -linedebug, gcc with -g",
                    source_short_name(path));
    const SourceText *text = symbols_source_text(&debugger->symbols, source);
    return !text || file_info(path).kind != ENTRY_FILE || file_is_same(text->path, path) ||
           has_same_bytes(text->path, path) ||
           FAIL(error, "the program was built from %s; \"source-map\" can say otherwise",
                text->path);
}

// To an editor, another spelling is another file, so that of its own breakpoints comes first.
char *editors_path(const Adapter *adapter, const char *source)
{
    const Symbols *symbols = &adapter->session->debugger->symbols;
    const char *tried = "";
    for (size_t i = 0; i < adapter->wishes.count; i++) {
        const Wish *wish = &adapter->wishes.items[i];
        const char *path = text_at(wish->asked, "path");
        if (wish->group != GROUP_LINES || !wish->number || strcmp(path, tried) == 0)
            continue;
        const char *named = symbols_source_named(symbols, tried = path);
        if (named && strcmp(named, source) == 0 && path_is_absolute(path) && path_exists(path))
            return string_copy(path);
    }
    const SourceText *text = symbols_source_text(symbols, source);
    return text ? path_real(text->path) : NULL;
}

void add_source(const Adapter *adapter, json_t *object, const char *key, const NamedAddress *at)
{
    if (!at->source)
        return;
    char *path = editors_path(adapter, at->source);
    json_object_set_new(object, key,
                        OBJECT({"name", json_of_text(source_short_name(at->source))},
                               {"path", json_of_text(path ? path : at->source)},
                               {"presentationHint", path ? NULL : json_string("deemphasize")}));
    json_object_set_new(object, "line", json_integer(at->line - 1LL + first_line(adapter)));
    free(path);
}

static bool source(Request *request)
{
    const char *path = text_at(json_object_get(request->arguments, "source"), "path");
    return FAIL(request->error, "%s cannot be found; \"source-map\" says where sources are now",
                path ? path : "the source");
}

// ---- Threads and frames. A frame's number holds its thread and its depth.

int thread_of(Unit unit)
{
    return (int)unit + 1;
}

Unit unit_of_frame(json_int_t id)
{
    return id > 0 ? (Unit)((id - 1) % UNIT_COUNT) : UNIT_CPU;
}

bool take_unit(Request *request, Unit *unit)
{
    json_int_t thread = number_at(request->arguments, "threadId");
    *unit = unit_of_frame(thread);
    return thread == thread_of(*unit) ||
           FAIL(request->error, "there is no thread %lld", (long long)thread);
}

bool frame_scope(Request *request, json_int_t id, FrameState *state, Scope *scope)
{
    *scope = debugger_scope(request->debugger);
    if (id >= 0 && id <= UNIT_COUNT)
        return true;
    Backtrace frames = view_unit_frames(request->debugger, unit_of_frame(id));
    size_t depth = (size_t)((id - 1) / UNIT_COUNT);
    bool exists = id > 0 && depth < frames.count;
    if (exists) {
        *state = frames.items[depth].state;
        scope->frame = state;
    }
    free(frames.items);
    return exists || FAIL(request->error, "there is no frame %lld", (long long)id);
}

static bool threads(Request *request)
{
    static const char *const names[UNIT_COUNT] = {"CPU", "Copper", "Blitter"};
    json_t *list = json_array();
    for (Unit unit = 0; unit < (Unit)UNIT_COUNT; unit++)
        json_array_append_new(list,
                              json_pack("{si ss}", "id", thread_of(unit), "name", names[unit]));
    return answer(request, OBJECT({"threads", list}));
}

static json_t *frame_object(const Adapter *adapter, const BacktraceFrame *frame, Unit unit,
                            size_t depth)
{
    bool is_code = unit == UNIT_CPU || (unit == UNIT_BLITTER && frame->at.text[0]);
    json_t *object =
        OBJECT({"id", json_integer((json_int_t)depth * UNIT_COUNT + thread_of(unit))},
               {"name", json_of_text(frame->text)}, {"line", json_integer(0)},
               {"column", json_integer(frame->at.source ? first_column(adapter) : 0)},
               {"instructionPointerReference", is_code ? reference_to(frame->at.address) : NULL});
    add_source(adapter, object, "source", &frame->at);
    return object;
}

static bool stack_trace(Request *request)
{
    Unit unit;
    if (!take_unit(request, &unit))
        return false;
    Backtrace frames = view_unit_frames(request->debugger, unit);
    json_int_t first = MAX(number_at(request->arguments, "startFrame"), 0);
    json_int_t levels = number_at(request->arguments, "levels"), total = (json_int_t)frames.count;
    json_t *list = json_array();
    for (json_int_t i = first; i < total && (levels <= 0 || i < first + levels); i++)
        json_array_append_new(list,
                              frame_object(request->adapter, &frames.items[i], unit, (size_t)i));
    free(frames.items);
    return answer(request, OBJECT({"stackFrames", list}, {"totalFrames", json_integer(total)}));
}

const RequestKind stack_requests[] = {
    {"threads", threads, IS_URGENT, NULL, NULL},
    {"stackTrace", stack_trace, NEEDS_SESSION, "threadId:i startFrame:i? levels:i?",
     "DelayedStackTraceLoading"},
    {"source", source, 0, NULL, NULL},
    {0},
};
