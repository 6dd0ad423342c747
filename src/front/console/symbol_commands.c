// Expressions, variables and symbols.
#include "front/console/command.h"
#include "os/file.h"

#include <stdlib.h>

// A number is shown as ever. A label of data also has what it stands before.
static bool print(Call *call)
{
    Scope scope = debugger_scope(call->debugger);
    Value value, data;
    if (!call->rest[0])
        return complain_of_usage(call);
    if (!expression_value(scope, call->rest, HEXADECIMAL, &value, call->error))
        return false;
    uint32_t number;
    if (value.file || !value_number(scope, &value, &number, call->error)) {
        say(call, "%s = %s\n", call->rest, value_text(scope, &value).text);
        return true;
    }
    say(call, value.is_signed ? "$%X %d" : "$%X %u", number, number);
    if (expression_label_value(scope, call->rest, &data))
        say(call, " (%s there: %s)", value_type_text(&data).text, value_text(scope, &data).text);
    say(call, "\n");
    return true;
}

static bool say_values(Call *call, ValueList (*list_of)(Scope), const char *if_none)
{
    if (!no_more_arguments(call))
        return false;
    Scope scope = debugger_scope(call->debugger);
    ValueList values = list_of(scope);
    for (const Value *value = values.items; value < TABLE_END(&values); value++)
        say(call, "  %s: %s = %s\n", value->name, value_type_text(value).text,
            value_text(scope, value).text);
    if (values.count == 0)
        say(call, "%s\n", if_none);
    free(values.items);
    return true;
}

static bool locals(Call *call)
{
    return say_values(call, values_local, "No variables are known here.");
}

static bool globals(Call *call)
{
    return say_values(call, values_global, "No variables are known.");
}

static bool where(Call *call)
{
    uint32_t address = peek_pc(call->machine);
    if ((has_argument(call) && !take_expression(call, &address)) || !no_more_arguments(call))
        return false;
    say(call, "At %s\n", describe(call, address & ADDRESS_MASK).text);
    return true;
}

static void say_symbol_file(const Call *call, const PlacedFile *placed)
{
    char *path = string_copy(placed->path);
    text_make_printable(path);
    say(call, "Symbols from %s\n", path);
    free(path);
    for (size_t i = 0; i < placed->file.sections.count; i++) {
        const Section *section = &placed->file.sections.items[i];
        if (section->placed)
            say(call, "  %06X to %06X: %zu symbols, %zu lines\n", section->address,
                section->address + section->size, section->labels.count, section->lines.count);
        else
            say(call, "  $%X bytes that are not in memory\n", section->size);
    }
}

static bool load_symbols(Call *call)
{
    Symbols *symbols = &call->debugger->symbols;
    SymbolInput input = {0};
    if (!take_path(call, &input.path))
        return false;
    if (accept_word(call, "linked"))
        input.placement = PLACE_AS_LINKED;
    else if (has_argument(call))
        input.placement = PLACE_AT_ADDRESS;
    if ((input.placement == PLACE_AT_ADDRESS && !take_expression(call, &input.address)) ||
        !no_more_arguments(call))
        return false;
    bool is_read = file_read(input.path, &input.bytes, call->error);
    const PlacedFile *added = is_read ? symbols_add(symbols, &input, call->error) : NULL;
    bytes_free(&input.bytes);
    if (added) {
        symbols_follow(symbols, call->machine);
        say_symbol_file(call, added);
    }
    return added != NULL;
}

static bool symbols(Call *call)
{
    const Symbols *known = &call->debugger->symbols;
    if (call->rest[0])
        return load_symbols(call);
    for (size_t i = 0; i < known->count; i++)
        say_symbol_file(call, &known->items[i]);
    if (known->count == 0)
        say(call, "No symbols have been read.\n");
    return true;
}

static bool map_sources(Call *call)
{
    char *from, *to;
    if (!take_word(call, &from) || !take_word(call, &to) || !no_more_arguments(call))
        return false;
    sources_map(call->debugger->symbols.sources, from, to);
    return true;
}

const ConsoleCommand symbol_commands[] = {
    {"print", "?", "EXPR", print,
     "Print a number in hexadecimal and in decimal, or a C variable by its type."},
    {"locals", NULL, "", locals, "Print the arguments and local variables of a C function."},
    {"globals", NULL, "", globals, "Print the global variables, and the labels of data."},
    {"where", NULL, "[ADDR]", where, "Give the symbol and source line of ADDR, or of the PC."},
    {"symbols", NULL, "[FILE [ADDR|linked]]", symbols,
     "Read a hunk file, an ELF file or a vasm listing, and find it or place it; or list the "
     "files."},
    {"source-map", NULL, "FROM TO", map_sources,
     "Look in the folder TO for the sources that were in FROM at the build."},
    {0},
};
