// Reads a symbol file of any format, and asks it all that a debugger would.
#include "core/machine/machine.h"
#include "debug/control/expression.h"
#include "fuzz/targets.h"
#include "support/rig.h"

#include <string.h>

enum { ADDRESS = 0x1000, MOST_ASKED = 8 };

static bool read_source(void *context, const char *path, Bytes *text)
{
    static const char source[] = "M macro\n nop\n endm\nA: M\n M\n rts\nB: dc.w 1\n M\n";
    (void)context;
    *text = path[0] == '/' ? bytes_copy(source, sizeof source - 1) : (Bytes){0};
    return text->data != NULL;
}

static void show_values(Scope scope, ValueList values)
{
    for (size_t i = 0; i < MIN(values.count, MOST_ASKED); i++) {
        Value value = values.items[i];
        for (int depth = 0; depth < 3; depth++, value = value_child(scope, &value, depth % 2)) {
            value_text(scope, &value);
            value_type_text(&value);
            value_plan_write(scope, &value, 1, &(ValueWrite){0}, &(Error){0});
        }
        value_member(scope, &values.items[i], "x", &value, &(Error){0});
    }
    free(values.items);
}

static void ask_about(Scope scope, uint32_t address)
{
    FrameState frame = frame_of(scope);
    frame.pc = address;
    scope.frame = &frame;
    symbols_describe(scope.symbols, address);
    frame_outside(scope, address, 0x2000, false);
    show_values(scope, values_local(scope));
    Location at =
        symbols_locate_frame(scope.symbols, address, symbols_inlined_depth(scope.symbols, address));
    AddressList places = {0};
    if (at.source)
        symbols_line_addresses(scope.symbols, at.source, at.line - address / 2 % 2, &places);
    if (at.symbol)
        expression_addresses(scope, at.symbol, &places, &(Error){0});
    free(places.items);
}

void fuzz_symbols(const uint8_t *data, size_t size)
{
    static ocs_machine *machine;
    machine = machine ? machine : rig_create();
    Symbols symbols = {.sources = sources_create((SourceReader){read_source, NULL})};
    SymbolInput input = {"placed", {(uint8_t *)data, size}, PLACE_AT_ADDRESS, ADDRESS, false};
    Error error;
    if (symbols_add(&symbols, &input, &error)) {
        Scope scope = {.machine = machine, .symbols = &symbols};
        for (uint32_t i = 0; i < MOST_ASKED; i++)
            ask_about(scope, ADDRESS + 42 * i);
        show_values(scope, values_global(scope));

        const SymbolFile *file = &symbols.items[0].file;
        Bytes code = file->sections.count ? file->sections.items[0].content : (Bytes){0};
        if (code.size > 0)
            memcpy(machine->memory.chip + ADDRESS, code.data, MIN(code.size, ADDRESS));
        Bytes hunks = symbol_file_as_hunks(file, HUNKS_WITH_ALL);
        if (size % 2)
            symbol_file_parse(&symbols.program, hunks, &error);
        bytes_free(&hunks);
        input.placement = PLACE_BY_CONTENT;
        symbols_add(&symbols, &input, &error);
        symbols_notice(&symbols, machine, ADDRESS);
    } else if (strchr(error.text, '\n')) {
        abort();
    }
    symbols_free(&symbols);
}
