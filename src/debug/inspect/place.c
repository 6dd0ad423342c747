#include "debug/inspect/place.h"

#include <stdarg.h>
#include <string.h>

void append_text(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): version 14 overlooks the va_start
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

NamedAddress view_address(const Debugger *debugger, uint32_t address)
{
    Location at = symbols_locate(&debugger->symbols, address);
    NamedAddress view = {address, at.symbol, at.offset, at.source, at.line, ""};
    APPEND(view.text, "%s", symbols_describe(&debugger->symbols, address).text);
    return view;
}

Author view_author(const Debugger *debugger, const Writer *writer)
{
    static const char *const names[] = {
        [WRITER_CPU] = "CPU", [WRITER_COPPER] = "copper", [WRITER_DEBUGGER] = "debugger"};
    Author view = {.who = names[writer->kind],
                   .at = view_address(debugger, writer->pc),
                   .beam = writer->place,
                   .clock = writer->clock};
    APPEND(view.name, "%s", writer_describe(writer, &debugger->symbols).text);
    APPEND(view.text, "in frame %lld at beam %d %d by %s", (long long)view.beam.frame,
           view.beam.vpos, view.beam.hpos, view.name);
    return view;
}

Author view_register_author(const Debugger *debugger, unsigned reg)
{
    return view_author(debugger, &debugger->last_writers.registers[reg / 2]);
}

Moment history_start(const Debugger *debugger)
{
    return debugger->snapshots.items[0].moment;
}
