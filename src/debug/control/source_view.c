#include "debug/control/source_view.h"

#include <stdlib.h>
#include <string.h>

static Location locate(const Debugger *debugger, uint32_t address)
{
    unsigned level = address == peek_pc(debugger->machine) ? debugger->frame.level : 0;
    return symbols_locate_frame(&debugger->symbols, address, level);
}

SourceLine view_source_line(const Debugger *debugger, uint32_t address)
{
    Location at = locate(debugger, address);
    const SourceText *text = at.source ? symbols_source_text(&debugger->symbols, at.source) : NULL;
    return (SourceLine){at.line, source_line(text, at.line), address == peek_pc(debugger->machine)};
}

static bool is_line_number(const char *text)
{
    return text[0] && strlen(text) < 10 && !text[strspn(text, "0123456789")];
}

static bool place_of_address(const Debugger *debugger, uint32_t address, SourcePlace *place,
                             Error *error)
{
    Location at = locate(debugger, address & ADDRESS_MASK);
    *place = (SourcePlace){at.source, at.line};
    return at.source || FAIL(error, "no source line is known for %s",
                             symbols_describe(&debugger->symbols, address & ADDRESS_MASK).text);
}

bool source_place_named(const Debugger *debugger, const char *text, const char *near,
                        SourcePlace *place, Error *error)
{
    uint32_t address = peek_pc(debugger->machine);
    if (!text)
        return place_of_address(debugger, address, place, error);
    const char *colon = strrchr(text, ':'), *number = colon ? colon + 1 : text;
    if (!is_line_number(number)) {
        place->source = symbols_source_named(&debugger->symbols, text);
        place->line = 1;
        if (expression_evaluate(debugger_scope(debugger), text, HEXADECIMAL, &address, error))
            return place_of_address(debugger, address, place, error);
        return place->source;
    }
    place->source = near;
    if (colon) {
        char *name = string_slice(text, (size_t)(colon - text));
        place->source = symbols_source_named(&debugger->symbols, name);
        if (!place->source)
            error_set(error, "no source file is called '%s'", name);
        free(name);
    } else if (!near) {
        place_of_address(debugger, address, place, error);
    }
    place->line = (uint32_t)strtoul(number, NULL, 10);
    return place->source;
}

bool view_listing(const Debugger *debugger, SourcePlace first, uint32_t count, Listing *view,
                  Error *error)
{
    const SourceText *text = symbols_source_text(&debugger->symbols, first.source);
    if (!text)
        return FAIL(error, "%s cannot be found; --source-map says where sources are now",
                    first.source);
    if (!source_line(text, first.line))
        return FAIL(error, "%s has %zu lines", source_short_name(first.source), text->lines.count);
    Location pc = locate(debugger, peek_pc(debugger->machine));
    bool holds_pc = pc.source && strcmp(pc.source, first.source) == 0;
    *view = (Listing){.source = first.source, .path = text->path};
    for (uint32_t number = first.line; view->count < count && source_line(text, number); number++) {
        SourceLine line = {number, source_line(text, number), holds_pc && number == pc.line};
        LIST_APPEND(view, line);
    }
    return true;
}

SERIALISER(source_line_json, SourceLine, KEY(number), KEY(text), KEY(is_current))
SERIALISER(listing_json, Listing, KEY(source), KEY(path), ITEMS(source_line_json))
