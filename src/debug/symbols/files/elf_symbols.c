// Reads an ELF file, linked or not. Each section that takes up memory becomes a Section.
#include "debug/symbols/files/elf_file.h"

#include <stdlib.h>
#include <string.h>

// Far from 0, where the linker leaves the records of code that it has discarded.
enum { FIRST_DEBUG_BASE = 0x10000000 };

static void read_sections(SymbolFile *file, const ElfFile *elf)
{
    uint32_t next = 0;
    for (size_t i = 0; i < elf->sections.count; i++) {
        const ElfSection *from = &elf->sections.items[i];
        if (from->loaded == NOT_LOADED)
            continue;
        Section section = {.name = symbol_file_add_name(file, from->name, SIZE_MAX),
                           .kind = from->flags & ELF_EXECUTABLE ? SECTION_CODE : SECTION_DATA,
                           .linked_at = elf->is_object ? next : from->address,
                           .size = from->size};
        if (from->bytes)
            section.content = bytes_copy(from->bytes, from->size);
        else
            section.kind = SECTION_BSS;
        section.debug_base = section.linked_at;
        next += (from->size + 3) & ~3U;
        TABLE_ADD(&file->sections, section);
    }
}

// Names with ".L" are the compiler's own.
static void read_symbols(SymbolFile *file, const ElfFile *elf)
{
    ElfSymbol symbol;
    for (size_t i = 0; elf_symbol(elf, i, &symbol); i++) {
        if (symbol.type == ELF_SECTION_SYMBOL || symbol.type == ELF_FILE_SYMBOL ||
            strncmp(symbol.name, ".L", 2) == 0)
            continue;
        if (symbol.index == ELF_ABSOLUTE)
            symbol_file_add_equate(file, symbol.name, SIZE_MAX, symbol.value);
        else if (symbol.section && symbol.section->loaded != NOT_LOADED)
            symbol_file_add_label(
                file, &file->sections.items[symbol.section->loaded], symbol.name, SIZE_MAX,
                (Label){.offset = symbol.value - symbol.section->address, .size = symbol.size});
    }
}

// What an object file leaves to the linker is 0 in its contents, and so matches anything.
static void read_relocations(SymbolFile *file, const ElfFile *elf)
{
    ElfRelocation entry;
    for (ElfWalk walk = {0}; elf_next_relocation(elf, &walk, &entry);) {
        const ElfSection *target = entry.symbol.section;
        if (entry.type != RELOCATE_32 || entry.section->loaded == NOT_LOADED || !target ||
            target->loaded == NOT_LOADED)
            continue;
        Section *section = &file->sections.items[entry.section->loaded];
        if (elf->is_object && (uint64_t)entry.offset + 4 <= section->content.size)
            store_be32(section->content.data + entry.offset, entry.symbol.value + entry.addend);
        section_add_relocation(section, entry.offset, target->loaded, target->address);
    }
}

static bool relocates_debug_sections(const ElfFile *elf)
{
    for (size_t i = 0; i < elf->sections.count; i++) {
        const ElfSection *table = &elf->sections.items[i];
        if (table->type == ELF_RELOCATIONS && table->info < elf->sections.count &&
            strncmp(elf->sections.items[table->info].name, ".debug_", 7) == 0)
            return true;
    }
    return false;
}

// Sections may have been linked at one address, and discarded code at the first one's. Moving them
// apart leaves no doubt about what an address in the DWARF records means.
static void move_apart(SymbolFile *file, ElfFile *elf)
{
    uint32_t *bases = memory_allocate(file->sections.count * sizeof *bases);
    uint32_t next = FIRST_DEBUG_BASE;
    for (size_t i = 0; i < file->sections.count; i++) {
        bases[i] = file->sections.items[i].debug_base = next;
        next += (file->sections.items[i].size + 16) & ~7U;
    }
    elf_move(elf, bases);
    free(bases);
}

bool elf_symbols_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    ElfFile elf;
    bool usable = elf_open(&elf, bytes, error);
    if (usable) {
        file->format = FORMAT_ELF;
        file->has_relocations = elf.has_relocations;
        file->has_gaps = elf.is_object;
        read_sections(file, &elf);
        read_symbols(file, &elf);
        read_relocations(file, &elf);
        if (relocates_debug_sections(&elf))
            move_apart(file, &elf);
        usable = dwarf_read(file, &elf, error);
        symbol_file_finish(file);
    }
    elf_close(&elf);
    return usable;
}
