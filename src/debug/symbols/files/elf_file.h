// The tables of a 32-bit, big-endian ELF file for the 68000, as the System V ABI lays them out.
#ifndef OCS_DEBUG_ELF_FILE_H
#define OCS_DEBUG_ELF_FILE_H

#include "debug/symbols/files/symbol_file.h"

enum { ELF_SYMBOLS = 2, ELF_RELOCATIONS = 4, ELF_NOTE = 7, ELF_NO_BITS = 8 }; // types of section
enum { ELF_TAKES_MEMORY = 2, ELF_EXECUTABLE = 4, ELF_COMPRESSED = 0x800 };    // their flags
enum { ELF_SECTION_SYMBOL = 3, ELF_FILE_SYMBOL = 4 };                         // types of symbol
enum { ELF_ABSOLUTE = 0xFFF1 };                                               // a symbol's section
enum { RELOCATE_NOTHING, RELOCATE_32, RELOCATE_PC32 = 4, RELOCATE_PC8 = 6 };
enum { NOT_LOADED = -1 };

typedef struct {
    const char *name;
    uint32_t type, flags, address, size, link, info;
    uint8_t *header, *bytes; // in the file's copy; `bytes` is NULL if it has none
    int loaded;              // which of the sections that take memory it is, or NOT_LOADED
} ElfSection;

typedef struct {
    Bytes bytes; // a copy
    bool is_object, has_relocations;
    TABLE_OF(ElfSection) sections;
    const ElfSection *symbols; // or NULL
} ElfFile;

typedef struct {
    const char *name;
    uint32_t value, size;
    unsigned type, index;
    const ElfSection *section; // or NULL
} ElfSymbol;

typedef struct {
    const ElfSection *section; // that it changes
    uint32_t offset;           // in there
    unsigned type;
    uint32_t addend;
    ElfSymbol symbol;
} ElfRelocation;

// Where a walk over all relocations has got to. It begins all zero.
typedef struct {
    size_t table, entry;
} ElfWalk;

bool elf_has_magic(Bytes bytes);

// On failure it must still be closed.
bool elf_open(ElfFile *elf, Bytes bytes, Error *error);
void elf_close(ElfFile *elf);

// False past the last.
bool elf_symbol(const ElfFile *elf, size_t number, ElfSymbol *symbol);
bool elf_next_relocation(const ElfFile *elf, ElfWalk *walk, ElfRelocation *relocation);

// Makes the copy a file that was linked with the loaded sections at these addresses, as far as its
// relocations allow. References to code that the linker has discarded have none, and stay near 0.
void elf_move(ElfFile *elf, const uint32_t *addresses);

// Adds the lines and what a compiler has recorded. The ELF file has been moved to the debug_bases.
bool dwarf_read(SymbolFile *file, const ElfFile *elf, Error *error);

#endif
