// What the files behind symbols.h share.
#ifndef OCS_DEBUG_SYMBOLS_TABLE_H
#define OCS_DEBUG_SYMBOLS_TABLE_H

#include "debug/symbols/symbols.h"

// Walks all sections, beginning with the file that was added last. It begins all zero.
typedef struct {
    const PlacedFile *file;
    const Section *section;
    size_t files_done, sections_done;
} SectionWalk;

bool symbols_next_section(const Symbols *symbols, SectionWalk *walk);

// The same for those that are in memory at the address.
bool symbols_next_section_at(const Symbols *symbols, uint32_t address, SectionWalk *walk);

// Where a compiler has recorded the code at an address.
typedef struct {
    const PlacedFile *placed; // NULL if none has
    const SymbolFile *file;
    uint32_t address; // as its records have it
} Recorded;

Recorded symbols_recorded_at(const Symbols *symbols, uint32_t address);

// The other way. False if that section is not in memory.
bool symbol_file_in_memory(const SymbolFile *file, uint32_t recorded, uint32_t *address);

// With a name as in a NameQuery.
bool placed_file_is_named(const PlacedFile *placed, const char *name);
bool placed_file_is_in_memory(const PlacedFile *placed);
const SourceText *placed_file_source(const Symbols *symbols, const PlacedFile *placed,
                                     uint32_t source);

// What a label of a file in the table stands before.
Meaning symbols_meaning(const Symbols *symbols, const PlacedFile *placed,
                        const Definition *definition);

// ---- builds.c

typedef enum {
    BUILD_SAME,
    BUILD_OTHER,     // of the same program, or the program has symbols of its own
    BUILD_UNRELATED, // or the program is packed
} BuildMatch;

bool is_padded_size(uint32_t size, uint32_t padded);

// For the same build, sets each section's `hunk`.
BuildMatch build_match(SymbolFile *file, const SymbolFile *program);

// ---- finder.c

Finder *finder_create(void);
void finder_destroy(Finder *finder);
void finder_want_scan(Finder *finder);
void finder_follow(Symbols *symbols, const ocs_machine *machine);
void finder_notice(Symbols *symbols, const ocs_machine *machine, uint32_t pc);

#endif
