// elf2hunk [--strip] INPUT.elf OUTPUT.exe
//
// Turns a 68000 ELF program, linked with --emit-relocs, into an AmigaDOS hunk executable. Each
// loaded section becomes a hunk, in chip memory if its name ends in _c. Symbols and source lines
// become HUNK_SYMBOL and "LINE" HUNK_DEBUG blocks, unless --strip leaves them out.
#include "core/base/hunk_ids.h"
#include "cross/tool.h"

#include <elfutils/libdw.h>
#include <gelf.h>
#include <stdbool.h>
#include <string.h>

enum {
    LINE_TAG = 0x4C494E45,
    MAX_HUNKS = 64,
    MAX_RELOCATIONS_PER_BLOCK = 0xFFFF, // AmigaDOS counts them in a word
};

typedef struct {
    uint32_t offset;
    int target;
} Relocation;

typedef struct {
    const char *name;
    size_t section;
    uint32_t type, address, size;
    uint8_t *bytes;
    Relocation *relocations;
    size_t relocation_count;
} Hunk;

typedef struct {
    const char *path;
    Elf *elf;
    Dwarf *dwarf;
    Elf_Data *symbols;
    size_t symbol_names;
    Hunk hunks[MAX_HUNKS];
    int hunk_count;
    FILE *out;
} Program;

static uint32_t longs(size_t bytes)
{
    return (uint32_t)(bytes + 3) / 4;
}

// ---- Reading

static GElf_Shdr header_of(const Program *program, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        tool_fail("%s: %s", program->path, elf_errmsg(-1));
    return header;
}

static Elf_Data *data_of(const Program *program, Elf_Scn *section)
{
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data)
        tool_fail("%s: %s", program->path, elf_errmsg(-1));
    return data;
}

static const char *string_at(const Program *program, size_t table, size_t offset)
{
    const char *text = elf_strptr(program->elf, table, offset);
    return text ? text : "";
}

static int hunk_of_section(const Program *program, size_t section)
{
    for (int i = 0; i < program->hunk_count; i++)
        if (program->hunks[i].section == section)
            return i;
    return -1;
}

static void add_hunk(Program *program, Elf_Scn *section, const GElf_Shdr *header)
{
    size_t names = 0;
    elf_getshdrstrndx(program->elf, &names);
    if (program->hunk_count == MAX_HUNKS)
        tool_fail("%s: more than %d sections", program->path, MAX_HUNKS);
    Hunk *hunk = &program->hunks[program->hunk_count++];
    *hunk = (Hunk){.name = string_at(program, names, header->sh_name),
                   .section = elf_ndxscn(section),
                   .type = HUNK_BSS,
                   .address = header->sh_addr,
                   .size = header->sh_size};
    if (header->sh_type == SHT_NOBITS)
        return;
    hunk->type = header->sh_flags & SHF_EXECINSTR ? HUNK_CODE : HUNK_DATA;
    const Elf_Data *data = data_of(program, section);
    hunk->bytes = memcpy(tool_allocate(longs(hunk->size), 4), data->d_buf, hunk->size);
}

static void read_sections(Program *program)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program->elf, section));) {
        GElf_Shdr header = header_of(program, section);
        if (header.sh_type == SHT_SYMTAB) {
            program->symbols = data_of(program, section);
            program->symbol_names = header.sh_link;
        } else if (header.sh_flags & SHF_ALLOC && header.sh_size) {
            add_hunk(program, section, &header);
        }
    }
    if (!program->hunk_count || !program->symbols)
        tool_fail("%s: no code, or no symbol table", program->path);
}

// Only whole addresses can be relocated; a relative reference must stay inside its hunk.
static void add_relocation(const Program *program, Hunk *hunk, const GElf_Rela *entry)
{
    GElf_Sym symbol = {0};
    gelf_getsym(program->symbols, (int)GELF_R_SYM(entry->r_info), &symbol);
    int target = hunk_of_section(program, symbol.st_shndx);
    unsigned type = GELF_R_TYPE(entry->r_info);
    uint32_t offset = entry->r_offset - hunk->address;
    bool relative = type == R_68K_PC32 || type == R_68K_PC16 || type == R_68K_PC8;
    if (relative ? target == hunk - program->hunks : target < 0)
        return;
    if (type != R_68K_32 || offset % 2 || !hunk->bytes || (uint64_t)offset + 4 > hunk->size)
        tool_fail("%s: %s+$%x refers to %s in %s, but not by an aligned 32-bit address",
                  program->path, hunk->name, offset,
                  symbol.st_name ? string_at(program, program->symbol_names, symbol.st_name)
                                 : "a label",
                  target < 0 ? "no section" : program->hunks[target].name);
    uint8_t *field = hunk->bytes + offset;
    store_long(field, load_long(field) - program->hunks[target].address);
    hunk->relocations[hunk->relocation_count++] = (Relocation){offset, target};
}

static void read_relocations(Program *program)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program->elf, section));) {
        GElf_Shdr header = header_of(program, section);
        int index = hunk_of_section(program, header.sh_info);
        if (header.sh_type != SHT_RELA || index < 0)
            continue;
        Hunk *hunk = &program->hunks[index];
        Elf_Data *data = data_of(program, section);
        hunk->relocations = tool_allocate(data->d_size / sizeof(Elf32_Rela), sizeof(Relocation));
        hunk->relocation_count = 0;
        GElf_Rela entry;
        for (int i = 0; gelf_getrela(data, i, &entry); i++)
            add_relocation(program, hunk, &entry);
    }
}

// ---- Writing

static void put_name(FILE *out, const char *name)
{
    size_t length = strlen(name);
    put_long(out, longs(length));
    for (size_t i = 0; i < 4 * (size_t)longs(length); i++)
        fputc(i < length ? name[i] : 0, out);
}

static void write_header(const Program *program)
{
    const uint32_t fields[] = {HUNK_HEADER, 0, program->hunk_count, 0, program->hunk_count - 1};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        put_long(program->out, fields[i]);
    for (int i = 0; i < program->hunk_count; i++) {
        const Hunk *hunk = &program->hunks[i];
        const char *suffix = strrchr(hunk->name, '_');
        bool in_chip = suffix && strcmp(suffix, "_c") == 0;
        put_long(program->out,
                 longs(hunk->size) | (in_chip ? HUNK_IN_CHIP << HUNK_MEMORY_SHIFT : 0));
    }
}

static void write_relocations_to(const Program *program, const Hunk *hunk, int target)
{
    size_t left = 0;
    for (size_t i = 0; i < hunk->relocation_count; i++)
        left += hunk->relocations[i].target == target;
    for (size_t i = 0, written = 0; left; i++) {
        if (hunk->relocations[i].target != target)
            continue;
        if (written++ % MAX_RELOCATIONS_PER_BLOCK == 0) {
            put_long(program->out,
                     left < MAX_RELOCATIONS_PER_BLOCK ? left : MAX_RELOCATIONS_PER_BLOCK);
            put_long(program->out, target);
        }
        put_long(program->out, hunk->relocations[i].offset);
        left--;
    }
}

static void write_relocations(const Program *program, const Hunk *hunk)
{
    if (!hunk->relocation_count)
        return;
    put_long(program->out, HUNK_RELOC32);
    for (int target = 0; target < program->hunk_count; target++)
        write_relocations_to(program, hunk, target);
    put_long(program->out, 0);
}

static void write_symbols(const Program *program, const Hunk *hunk)
{
    put_long(program->out, HUNK_SYMBOL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(program->symbols, i, &symbol); i++) {
        const char *name = string_at(program, program->symbol_names, symbol.st_name);
        if (symbol.st_shndx == hunk->section && *name && *name != '.') {
            put_name(program->out, name);
            put_long(program->out, symbol.st_value - hunk->address);
        }
    }
    put_long(program->out, 0);
}

typedef struct {
    const char *file; // NULL if the row is not in the hunk
    int number;
    uint32_t offset;
} Line;

static Line line_at(Dwarf_Lines *lines, size_t index, const Hunk *hunk)
{
    Dwarf_Line *row = dwarf_onesrcline(lines, index);
    Dwarf_Addr address = 0;
    bool ends_sequence = true;
    Line line = {0};
    dwarf_lineaddr(row, &address);
    dwarf_lineno(row, &line.number);
    dwarf_lineendsequence(row, &ends_sequence);
    line.offset = address - hunk->address;
    if (!ends_sequence && line.offset < hunk->size)
        line.file = dwarf_linesrc(row, NULL, NULL);
    return line;
}

// One block for the rows from `first` on that are in the same file. Returns the row after them.
static size_t write_line_block(const Program *program, const Hunk *hunk, Dwarf_Lines *lines,
                               size_t first)
{
    const char *file = line_at(lines, first, hunk).file;
    size_t end = first + 1;
    if (!file)
        return end;
    while (line_at(lines, end, hunk).file == file)
        end++;
    put_long(program->out, HUNK_DEBUG);
    put_long(program->out, 3 + longs(strlen(file)) + 2 * (end - first));
    put_long(program->out, 0);
    put_long(program->out, LINE_TAG);
    put_name(program->out, file);
    for (size_t i = first; i < end; i++) {
        Line line = line_at(lines, i, hunk);
        put_long(program->out, line.number);
        put_long(program->out, line.offset);
    }
    return end;
}

static void write_lines(const Program *program, const Hunk *hunk)
{
    Dwarf_Die unit_entry;
    Dwarf_CU *unit = NULL;
    while (dwarf_get_units(program->dwarf, unit, &unit, NULL, NULL, &unit_entry, NULL) == 0) {
        Dwarf_Lines *lines = NULL;
        size_t count = 0;
        if (dwarf_getsrclines(&unit_entry, &lines, &count) == 0)
            for (size_t i = 0; i < count;)
                i = write_line_block(program, hunk, lines, i);
    }
}

static void write_hunk(const Program *program, const Hunk *hunk, bool strip)
{
    put_long(program->out, hunk->type);
    put_long(program->out, longs(hunk->size));
    if (hunk->bytes)
        fwrite(hunk->bytes, 4, longs(hunk->size), program->out);
    write_relocations(program, hunk);
    if (!strip) {
        write_symbols(program, hunk);
        write_lines(program, hunk);
    }
    put_long(program->out, HUNK_END);
}

int main(int argc, char **argv)
{
    bool strip = argc > 1 && strcmp(argv[1], "--strip") == 0;
    if (argc != 3 + strip)
        tool_fail("usage: elf2hunk [--strip] INPUT.elf OUTPUT.exe");
    Program program = {.path = argv[argc - 2]};
    FILE *input = tool_open(program.path, "rb");
    elf_version(EV_CURRENT);
    program.elf = elf_begin(fileno(input), ELF_C_READ, NULL);
    GElf_Ehdr header;
    if (!gelf_getehdr(program.elf, &header) || header.e_machine != EM_68K ||
        header.e_type != ET_EXEC)
        tool_fail("%s: not a linked 68000 ELF program", program.path);
    program.dwarf = dwarf_begin_elf(program.elf, DWARF_C_READ, NULL);
    read_sections(&program);
    read_relocations(&program);

    program.out = tool_open(argv[argc - 1], "wb");
    write_header(&program);
    for (int i = 0; i < program.hunk_count; i++)
        write_hunk(&program, &program.hunks[i], strip);
    tool_close(program.out);
    dwarf_end(program.dwarf);
    elf_end(program.elf);
    tool_close(input);
    return 0;
}
