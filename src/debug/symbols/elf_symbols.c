// Reads a linked ELF file's symbol table and DWARF line tables. Each section that takes up memory
// becomes a Section, in the order of the file, which is the order of the hunks that are made of it.
#include "debug/symbols/symbol_file.h"

#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

static bool takes_memory(const GElf_Shdr *header)
{
    return header->sh_flags & SHF_ALLOC && header->sh_size > 0 && header->sh_type != SHT_NOTE;
}

static size_t add_section_name(SymbolFile *file, Elf *elf, const GElf_Shdr *header)
{
    size_t names;
    const char *name =
        elf_getshdrstrndx(elf, &names) ? NULL : elf_strptr(elf, names, header->sh_name);
    return symbol_file_add_name(file, name ? name : "", SIZE_MAX);
}

// A label may stand just past its section's last byte.
static bool holds(const GElf_Shdr *header, uint64_t address)
{
    return address - header->sh_addr <= header->sh_size;
}

// Absolute symbols are constants, and names with ".L" are the compiler's own.
static bool is_label(const GElf_Sym *symbol, const char *name)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    return name && name[0] && strncmp(name, ".L", 2) != 0 && type != STT_SECTION &&
           type != STT_FILE;
}

static void read_symbol_table(SymbolFile *file, Elf *elf, Elf_Scn *table, Elf_Scn *part)
{
    GElf_Shdr table_header, header;
    if (!gelf_getshdr(table, &table_header) || table_header.sh_type != SHT_SYMTAB ||
        !gelf_getshdr(part, &header))
        return;
    Section *section = &file->sections.items[file->sections.count - 1];
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, table_header.sh_link, symbol.st_name);
        if (symbol.st_shndx == elf_ndxscn(part) && is_label(&symbol, name) &&
            holds(&header, symbol.st_value))
            mark_list_add(&section->symbols, symbol.st_value - header.sh_addr, 0,
                          symbol_file_add_name(file, name, SIZE_MAX));
    }
}

static void read_unit_lines(SymbolFile *file, Dwarf_Lines *lines, size_t count)
{
    Section *section = &file->sections.items[file->sections.count - 1];
    const char *last_source = NULL;
    size_t name = 0;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        const char *source = dwarf_linesrc(line, NULL, NULL);
        Dwarf_Addr address;
        int number;
        bool ends;
        if (!source || dwarf_lineaddr(line, &address) || dwarf_lineno(line, &number) ||
            dwarf_lineendsequence(line, &ends) || address - section->linked_at >= section->size)
            continue;
        if (source != last_source)
            name = symbol_file_add_name(file, source, SIZE_MAX);
        last_source = source;
        mark_list_add(&section->lines, address - section->linked_at, ends ? 0 : number, name);
    }
}

static void read_lines(SymbolFile *file, Dwarf *dwarf)
{
    Dwarf_CU *unit = NULL;
    Dwarf_Lines *lines;
    size_t count;
    for (Dwarf_Off offset = 0;
         dwarf_next_lines(dwarf, offset, &offset, &unit, NULL, NULL, &lines, &count) == 0;)
        read_unit_lines(file, lines, count);
}

static void read_sections(SymbolFile *file, Elf *elf)
{
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    for (Elf_Scn *part = NULL; (part = elf_nextscn(elf, part));) {
        GElf_Shdr header;
        if (!gelf_getshdr(part, &header) || !takes_memory(&header))
            continue;
        Section section = {.linked_at = header.sh_addr,
                           .size = header.sh_size,
                           .name = add_section_name(file, elf, &header)};
        LIST_APPEND(&file->sections, section);
        for (Elf_Scn *table = NULL; (table = elf_nextscn(elf, table));)
            read_symbol_table(file, elf, table, part);
        if (dwarf && header.sh_flags & SHF_EXECINSTR)
            read_lines(file, dwarf);
    }
    dwarf_end(dwarf);
}

static bool check_header(Elf *elf, Error *error)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return FAIL(error, "a damaged ELF file: %s", elf_errmsg(-1));
    return header.e_machine == EM_68K || FAIL(error, "an ELF file, but not for the 68000");
}

bool elf_symbols_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    file->is_elf = true;
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)bytes.data, bytes.size);
    bool usable = check_header(elf, error);
    if (usable)
        read_sections(file, elf);
    elf_end(elf);
    return usable && (file->sections.count > 0 || FAIL(error, "an ELF file without sections"));
}
