// elf2hunk [--strip] INPUT.elf OUTPUT.exe
//
// Turns a 68000 ELF program, linked with --emit-relocs, into an AmigaDOS hunk executable. Each
// loaded section becomes a hunk, in chip memory if its name ends in _c. Symbols and source lines
// become HUNK_SYMBOL and "LINE" HUNK_DEBUG blocks, unless --strip leaves them out.
#include "cross/tool.h"
#include "debug/symbols/files/elf_file.h"

#include <string.h>

static Bytes read_whole(const char *path)
{
    Bytes bytes = {0};
    FILE *input = tool_open(path, "rb");
    uint8_t block[0x10000];
    for (size_t size; (size = fread(block, 1, sizeof block, input)) > 0;)
        bytes_append(&bytes, block, size);
    tool_close(input);
    return bytes;
}

// Only whole addresses can be relocated; a relative reference must stay inside its hunk.
static void check_relocation(const char *path, const ElfRelocation *entry)
{
    const ElfSection *section = entry->section, *target = entry->symbol.section;
    bool has_target = target && target->loaded != NOT_LOADED;
    bool relative = entry->type >= RELOCATE_PC32 && entry->type <= RELOCATE_PC8;
    if (section->loaded == NOT_LOADED || (relative ? target == section : !has_target))
        return;
    if (entry->type != RELOCATE_32 || entry->offset % 2 || !section->bytes ||
        (uint64_t)entry->offset + 4 > section->size)
        tool_fail("%s: %s+$%x refers to %s in %s, but not by an aligned 32-bit address", path,
                  section->name, entry->offset,
                  entry->symbol.name[0] ? entry->symbol.name : "a label",
                  has_target ? target->name : "no section");
}

static void check_program(const char *path, Bytes bytes)
{
    ElfFile elf;
    Error error;
    if (!elf_open(&elf, bytes, &error) || elf.is_object)
        tool_fail("%s: not a linked 68000 ELF program", path);
    if (!elf.symbols)
        tool_fail("%s: no symbol table", path);
    ElfRelocation entry;
    for (ElfWalk walk = {0}; elf_next_relocation(&elf, &walk, &entry);)
        check_relocation(path, &entry);
    elf_close(&elf);
}

int main(int argc, char **argv)
{
    bool strip = argc > 1 && strcmp(argv[1], "--strip") == 0;
    if (argc != 3 + strip)
        tool_fail("usage: elf2hunk [--strip] INPUT.elf OUTPUT.exe");
    const char *path = argv[argc - 2];
    Bytes elf = read_whole(path);
    check_program(path, elf);
    SymbolFile file = {0};
    Error error;
    if (!elf_symbols_parse(&file, elf, &error))
        tool_fail("%s: %s", path, error.text);
    Bytes hunks = symbol_file_as_hunks(&file, strip ? HUNKS_STRIPPED : HUNKS_WITH_SYMBOLS);
    FILE *output = tool_open(argv[argc - 1], "wb");
    fwrite(hunks.data, 1, hunks.size, output);
    tool_close(output);
    bytes_free(&hunks);
    symbol_file_free(&file);
    bytes_free(&elf);
    return 0;
}
