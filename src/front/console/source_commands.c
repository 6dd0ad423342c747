// The call stack and the source text.
#include "debug/control/backtrace.h"
#include "front/console/views.h"

#include <stdlib.h>

enum { LISTED_LINES = 10 };

static void say_backtrace(const Call *call, const Backtrace *view)
{
    for (size_t i = 0; i < view->count; i++)
        say(call, "#%-2zu %s\n", i, view->items[i].text);
}

void show_backtrace(const Call *call)
{
    Backtrace view = view_backtrace(call->debugger);
    SHOW(call, backtrace, &view);
    free(view.items);
}

static bool backtrace(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    show_backtrace(call);
    return true;
}

void say_source_line(const Call *call, const SourceLine *view)
{
    if (view->text)
        say(call, "%c %6u%s%s\n", view->is_current ? '>' : ' ', view->number,
            view->text[0] ? "  " : "", view->text);
}

static void say_listing(const Call *call, const Listing *view)
{
    for (size_t i = 0; i < view->count; i++)
        say_source_line(call, &view->items[i]);
}

static bool list(Call *call)
{
    Console *console = call->console;
    const Symbols *symbols = &call->debugger->symbols;
    Moment now = peek_moment(call->machine);
    SourcePlace first = {.line = console->next_line};
    if (console->source_listed_at == now && console->source)
        first.source = symbols_source_named(symbols, console->source);
    char *text = NULL;
    if ((has_argument(call) && !take_place(call, &text)) || !no_more_arguments(call))
        return false;
    if (text || !first.source) {
        if (!source_place_named(call->debugger, text, first.source, &first, call->error))
            return false;
        first.line = first.line > LISTED_LINES / 2 ? first.line - (LISTED_LINES / 2 - 1) : 1;
    }
    Listing view;
    if (!view_listing(call->debugger, first, LISTED_LINES, &view, call->error))
        return false;
    SHOW(call, listing, &view);
    free(view.items);
    free(console->source);
    console->source = string_copy(first.source);
    console->next_line = first.line + (uint32_t)view.count;
    console->source_listed_at = now;
    console->may_repeat = !text;
    return true;
}

const ConsoleCommand source_commands[] = {
    {"backtrace", "bt", "", backtrace,
     "List the calls and interrupts that led here, the last first."},
    {"list", NULL, "[PLACE]", list,
     "Show the source around the PC, FILE:LINE, a line or an address, or go on from the last "
     "list."},
    {0},
};
