// Names and source lines for guest addresses, from hunk executables and ELF files.
//
//     Symbols symbols = {0};
//     symbols_add_program(&symbols, &emulation->program);
//     ...
//     symbols_follow(&symbols, machine);
//     puts(symbols_describe(&symbols, pc).text); // "$C01234 draw+$12 (roto.c:40)"
//     symbols_free(&symbols);
#ifndef OCS_DEBUG_SYMBOLS_H
#define OCS_DEBUG_SYMBOLS_H

#include "debug/symbols/symbol_file.h"
#include "session/program.h"

typedef enum {
    PLACE_WITH_PROGRAM, // section n is wherever the ROM loads the program's hunk n
    PLACE_AT_ADDRESS,   // the first section is at an address, and the others follow as linked
    PLACE_AS_LINKED,
} Placement;

typedef struct {
    SymbolFile file;
    char *path;
    Placement placement;
} PlacedFile;

// All zero is an empty table. Where files overlap, the one that was added last counts.
typedef struct {
    PlacedFile *items;
    size_t count;
} Symbols;

// The strings belong to the table, and are safe to print.
typedef struct {
    const char *symbol; // the nearest at or before the address, or NULL
    uint32_t offset;
    const char *source; // or NULL
    uint32_t line;
} Location;

typedef struct {
    char text[256];
} AddressText;

// Reads a hunk executable or an ELF file. One that was added under the same path is replaced.
bool symbols_add_file(Symbols *symbols, const char *path, Placement placement, uint32_t address,
                      Error *error);

// Takes what the program's executable holds, and the ELF file beside it if there is one: roto.elf
// for roto.exe or roto. A program without symbols is no error.
void symbols_add_program(Symbols *symbols, const Program *program);
void symbols_free(Symbols *symbols);

// Call it before a look-up if the machine may have started a program since. It is cheap.
void symbols_follow(Symbols *symbols, const ocs_machine *machine);

// Also finds "_main" for "main".
bool symbols_find(const Symbols *symbols, const char *name, uint32_t *address);

// The first code at or after the line. `source` may leave out folders.
bool symbols_find_line(const Symbols *symbols, const char *source, uint32_t line,
                       uint32_t *address);

void symbols_list(const Symbols *symbols, void (*visit)(void *context, const char *name),
                  void *context);

Location symbols_locate(const Symbols *symbols, uint32_t address);

// "draw+$12", or "" where no symbol is known.
AddressText symbols_name(const Symbols *symbols, uint32_t address);

// "$C01234 draw+$12 (roto.c:40)", or as much of that as is known.
AddressText symbols_describe(const Symbols *symbols, uint32_t address);

#endif
