#include "harness/symbol_source.h"

#include "core/machine/memory.h"

#include <strings.h>

bool symbol_source_parse_place(void *field, const char *text, Error *error)
{
    SymbolSource *source = field;
    int64_t address = 0;
    source->placement = strcasecmp(text, "linked") == 0 ? PLACE_AS_LINKED : PLACE_AT_ADDRESS;
    if (source->placement == PLACE_AT_ADDRESS &&
        !parse_number(text, 0, ADDRESS_MASK, &address, error))
        return FAIL(error, "'%s' is neither an address nor 'linked'", text);
    source->address = (uint32_t)address;
    return true;
}

bool symbol_source_load(const SymbolSource *source, Symbols *symbols, Error *error)
{
    return !source->path ||
           symbols_add_file(symbols, source->path, source->placement, source->address, error);
}
