// What commands say collects in the console, until its face takes it.
#include "front/console/views.h"

#include <stdarg.h>
#include <stdlib.h>

void say(const Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string_add_list(&call->console->said, format, arguments);
    va_end(arguments);
}

static void add_object(Console *console, const char *type, json_t *members)
{
    json_t *typed = json_pack("{ss}", "type", type);
    json_object_update_new(typed, members);
    char *line = json_dumps(typed, JSON_COMPACT | JSON_ENSURE_ASCII);
    string_add(&console->said, "%s\n", line);
    console->plain_from = console->said.length;
    free(line);
    json_decref(typed);
}

// What has no object of its own, such as help, still leaves every line JSON.
static void wrap_plain_text(Console *console)
{
    size_t from = console->plain_from;
    if (!console->json || from == console->said.length)
        return;
    json_t *object = json_pack("{so}", "text", json_of_text(console->said.text + from));
    console->said.length = from;
    add_object(console, "text", object);
}

void say_view(const Call *call, const char *name, json_t *object)
{
    wrap_plain_text(call->console);
    add_object(call->console, name, object);
}

const char *console_take_text(Console *console)
{
    wrap_plain_text(console);
    const char *text = console->said.length ? console->said.text : "";
    console->said.length = console->plain_from = 0;
    return text;
}

void console_free(Console *console)
{
    free(console->said.text);
    free(console->source);
    *console = (Console){0};
}
