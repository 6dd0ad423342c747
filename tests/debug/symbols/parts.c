#include "debug/symbols/parts.h"

#include "debug/control/expression.h"

#include <stdio.h>

void build_part(const char *name, const char *flags, const char *source)
{
    char *path = string_format("%s.s", name);
    scratch_write_text(path, source);
    free(path);
    expect_status(0, shell("n=%s; m68k-linux-gnu-as --mri -m68000 -g -o $n.o $n.s &&"
                           " m68k-linux-gnu-ld -e 0 %s -o $n.elf $n.o &&"
                           " " OCS_BINARY_DIR "/effects/elf2hunk --strip $n.elf $n.exe",
                           name, flags));
}

bool add_file(Symbols *symbols, const char *path, Placement placement, Error *error)
{
    SymbolInput input = {.path = (char *)path, .placement = placement};
    bool added = file_read(path, &input.bytes, error) && symbols_add(symbols, &input, error);
    bytes_free(&input.bytes);
    return added;
}

const char *places_of(const char *place, uint32_t base)
{
    static char text[256];
    AddressList places = {0};
    Error error;
    if (!expression_addresses(debugger_scope(bench_debugger()), place, &places, &error))
        fail_msg("%s: %s", place, error.text);
    text[0] = '\0';
    for (size_t i = 0, length = 0; i < places.count; i++)
        length +=
            snprintf(text + length, sizeof text - length, i ? " %X" : "%X", places.items[i] - base);
    free(places.items);
    return text;
}
