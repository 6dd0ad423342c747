// The editor's debug console takes the commands of `ocsemu debug`, and expressions.
#include "front/dap/adapter.h"

#include <stdlib.h>
#include <string.h>

static json_t *take_result(Console *console)
{
    char *text = string_copy(console_take_text(console));
    size_t length = strlen(text);
    if (length > 0 && text[length - 1] == '\n')
        text[length - 1] = '\0';
    json_t *body = OBJECT({"result", json_of_text(text)}, {"variablesReference", json_integer(0)});
    free(text);
    return body;
}

void repl_tell_stop(Adapter *adapter)
{
    Console *console = &adapter->session->console;
    if (!console_is_waiting(console))
        return;
    console_finish(console);
    answer_deferred(adapter, &adapter->command, take_result(console), NULL);
}

// A command that runs the machine is answered where that ends, unless it need never end.
static bool execute(Request *request, const char *line)
{
    Console *console = &request->session->console;
    Debugger *debugger = request->debugger;
    if (console_is_waiting(console))
        return FAIL(request->error, "the last command is still running; pause it first");
    size_t edits = debugger->edits.done, files = debugger->symbols.count;
    uint32_t generation = debugger->symbols.generation;
    bool ok = console_execute(console, line, request->error);
    request->session->loop.quitting |= console->quitting;
    bool has_new_symbols =
        files != debugger->symbols.count || generation != debugger->symbols.generation;
    if (has_new_symbols)
        handles_forget(request->adapter);
    if (has_new_symbols || edits != debugger->edits.done)
        running_tell_edit(request->adapter);
    if (console_is_waiting(console) && debugger_has_goal(debugger))
        return defer(request, &request->adapter->command);
    console_stop_waiting(console);
    return answer(request, take_result(console)) && ok;
}

// Hovering over the word "step" must not take one.
static bool evaluate(Request *request)
{
    const char *line = text_at(request->arguments, "expression");
    const char *context = text_at(request->arguments, "context");
    if (!context || strcmp(context, "repl") != 0)
        return evaluate_expression(request, line);
    if (console_has_command(line))
        return execute(request, line);
    return evaluate_expression(request, line) ||
           FAIL(request->error, "%s; 'help' lists the commands", request->error->text);
}

// Columns count UTF-16's units.
static size_t bytes_of_units(const char *text, json_int_t units)
{
    const char *at = text;
    for (uint32_t character; units > 0 && *at; units -= 1 + (character > 0xFFFF))
        at += text_decode(at, &character);
    return (size_t)(at - text);
}

static bool completions(Request *request)
{
    const char *text = text_at(request->arguments, "text");
    json_int_t line = number_at(request->arguments, "line") - first_line(request->adapter);
    for (; line > 0 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    size_t end = bytes_of_units(text, number_at(request->arguments, "column") -
                                          first_column(request->adapter));
    size_t start = end;
    while (start > 0 && (unsigned char)text[start - 1] < 0x80 &&
           !strchr(" \t([+*,=", text[start - 1]))
        start--;
    char *before = string_slice(text, start), *word = string_slice(text + start, end - start);
    Console *console = &request->session->console;
    StringList words = console_complete(console, before, word);
    if (word[0] && !console_has_command(before)) {
        StringList names = console_complete(console, "print ", word);
        for (size_t i = 0; i < names.count; i++)
            string_list_add(&words, names.items[i]);
        free(names.items);
    }
    json_t *list = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(list, OBJECT({"label", json_of_text(words.items[i])},
                                           {"length", json_integer((json_int_t)(end - start))}));
    string_list_free(&words);
    free(before);
    free(word);
    return answer(request, OBJECT({"targets", list}));
}

const RequestKind repl_requests[] = {
    {"evaluate", evaluate, NEEDS_SESSION, "expression:s frameId:i? context:s?",
     "EvaluateForHovers"},
    {"completions", completions, NEEDS_SESSION, "text:s column:i line:i?", "CompletionsRequest"},
    {0},
};
