// Expressions and symbols.
#include "front/console/command.h"

#include <stdlib.h>

static bool print(Call *call)
{
    uint32_t value;
    if (!take_expression(call, &value) || !no_more_arguments(call))
        return false;
    say(call, "$%X %u\n", value, value);
    return true;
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
                section->address + section->size, section->symbols.count, section->lines.count);
        else
            say(call, "  $%X bytes that match no hunk of the running program\n", section->size);
    }
}

static bool load_symbols(Call *call)
{
    Symbols *symbols = &call->debugger->symbols;
    Placement placement = PLACE_WITH_PROGRAM;
    uint32_t address = 0;
    char *path;
    if (!take_path(call, &path))
        return false;
    if (accept_word(call, "linked") ||
        (!has_argument(call) && !call->machine->host_port.hunk_count))
        placement = PLACE_AS_LINKED;
    else if (has_argument(call))
        placement = PLACE_AT_ADDRESS;
    if ((placement == PLACE_AT_ADDRESS && !take_expression(call, &address)) ||
        !no_more_arguments(call) ||
        !symbols_add_file(symbols, path, placement, address, call->error))
        return false;
    symbols_follow(symbols, call->machine);
    say_symbol_file(call, &symbols->items[symbols->count - 1]);
    return true;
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

const ConsoleCommand symbol_commands[] = {
    {"print", "?", "EXPR", print, "Print a value in hexadecimal and in decimal."},
    {"where", NULL, "[ADDR]", where, "Give the symbol and source line of ADDR, or of the PC."},
    {"symbols", NULL, "[FILE [ADDR|linked]]", symbols,
     "Read a hunk or ELF file's symbols, for the program or for code at ADDR; or list the files."},
    {0},
};
