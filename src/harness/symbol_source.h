// A file of symbols that the user names, for a program that has none of its own.
#ifndef OCS_HARNESS_SYMBOL_SOURCE_H
#define OCS_HARNESS_SYMBOL_SOURCE_H

#include "debug/symbols/symbols.h"
#include "util/option.h"

// All zero is none.
typedef struct {
    const char *path; // borrowed
    Placement placement;
    uint32_t address;
} SymbolSource;

OptionParser symbol_source_parse_place; // an address or "linked", into a SymbolSource
bool symbol_source_load(const SymbolSource *source, Symbols *symbols, Error *error);

#endif
