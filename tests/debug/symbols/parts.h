// Makes the files of the tests of symbols.
#ifndef OCS_TESTS_SYMBOLS_PARTS_H
#define OCS_TESTS_SYMBOLS_PARTS_H

#include "debug/bench.h"

#define SHIPS(way, suffix) PROGRAMS "/symbols/ships-" way suffix

// Assembles Motorola syntax into NAME.elf, linked with `flags`, and NAME.exe, which has no symbols.
void build_part(const char *name, const char *flags, const char *source);

bool add_file(Symbols *symbols, const char *path, Placement placement, Error *error);

// What a breakpoint on `place` would cover, less `base`, as in "10 22".
const char *places_of(const char *place, uint32_t base);

#endif
