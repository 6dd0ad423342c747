#include "debug/symbols/files/elf_file.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 52, SECTION_SIZE = 40, SYMBOL_SIZE = 16, RELOCATION_SIZE = 12 };
enum { TYPE_OBJECT = 1, TYPE_LINKED, MACHINE_68K = 4 };
enum { MOST_LOADED = 4096 }; // a section is found by walking them

// Offsets in the file's header.
enum { AT_TYPE = 16, AT_MACHINE = 18, AT_ENTRY = 24, AT_SECTIONS = 32, AT_SEGMENT_COUNT = 44 };
enum { AT_SECTION_COUNT = 48, AT_SECTION_NAMES = 50 };

bool elf_has_magic(Bytes bytes)
{
    return bytes.size >= 4 && memcmp(bytes.data, "\177ELF", 4) == 0;
}

static const ElfSection *section_numbered(const ElfFile *elf, uint32_t number)
{
    return number > 0 && number < elf->sections.count ? &elf->sections.items[number] : NULL;
}

// The copy ends in a zero, so every string ends.
static const char *string_at(const ElfFile *elf, uint32_t table, uint32_t offset)
{
    const ElfSection *strings = section_numbered(elf, table);
    return strings && strings->bytes && offset < strings->size
               ? (const char *)strings->bytes + offset
               : "";
}

static bool read_section(ElfFile *elf, uint8_t *header, int *loaded, Error *error)
{
    uint32_t offset = load_be32(header + 16);
    ElfSection section = {.header = header,
                          .type = load_be32(header + 4),
                          .flags = load_be32(header + 8),
                          .address = load_be32(header + 12),
                          .size = load_be32(header + 20),
                          .link = load_be32(header + 24),
                          .info = load_be32(header + 28),
                          .loaded = NOT_LOADED};
    if (section.type != ELF_NO_BITS && section.type != 0) {
        if ((uint64_t)offset + section.size > elf->bytes.size)
            return FAIL(error, "the ELF file is damaged: section %zu lies past its end",
                        elf->sections.count);
        section.bytes = elf->bytes.data + offset;
    }
    if (section.flags & ELF_TAKES_MEMORY && section.size > 0 && section.type != ELF_NOTE) {
        if (section.size > LARGEST_SECTION || *loaded == MOST_LOADED)
            return FAIL(error, "the ELF file has a section of over 16 MB, or over %d sections",
                        MOST_LOADED);
        section.loaded = (*loaded)++;
    }
    TABLE_ADD(&elf->sections, section);
    return true;
}

bool elf_open(ElfFile *elf, Bytes bytes, Error *error)
{
    *elf = (ElfFile){.bytes = {memory_allocate(bytes.size + 1), bytes.size}};
    uint8_t *data = memcpy(elf->bytes.data, bytes.data, bytes.size);
    if (!elf_has_magic(bytes) || bytes.size < HEADER_SIZE)
        return FAIL(error, "not an ELF file, or one that is cut short");
    if (data[4] != 1 || data[5] != 2 || load_be16(data + AT_MACHINE) != MACHINE_68K)
        return FAIL(error, "an ELF file, but not for the 68000");
    uint64_t table = load_be32(data + AT_SECTIONS), count = load_be16(data + AT_SECTION_COUNT);
    if (table + count * SECTION_SIZE > bytes.size)
        return FAIL(error, "the ELF file is cut short");
    int loaded = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        if (!read_section(elf, data + table + i * SECTION_SIZE, &loaded, error))
            return false;
    elf->has_relocations = elf->is_object = load_be16(data + AT_TYPE) == TYPE_OBJECT;
    for (size_t i = 0; i < elf->sections.count; i++) {
        ElfSection *section = &elf->sections.items[i];
        section->name =
            string_at(elf, load_be16(data + AT_SECTION_NAMES), load_be32(section->header));
        elf->symbols = section->type == ELF_SYMBOLS ? section : elf->symbols;
        elf->has_relocations |= section->type == ELF_RELOCATIONS;
        total += section->bytes ? section->size : 0;
    }
    if (total > bytes.size)
        return FAIL(error, "the ELF file is damaged: its sections overlap");
    return loaded > 0 || FAIL(error, "an ELF file without code or data");
}

void elf_close(ElfFile *elf)
{
    bytes_free(&elf->bytes);
    free(elf->sections.items);
}

bool elf_symbol(const ElfFile *elf, size_t number, ElfSymbol *symbol)
{
    *symbol = (ElfSymbol){.name = ""};
    if (!elf->symbols || number >= elf->symbols->size / SYMBOL_SIZE)
        return false;
    const uint8_t *entry = elf->symbols->bytes + number * SYMBOL_SIZE;
    *symbol = (ElfSymbol){.name = string_at(elf, elf->symbols->link, load_be32(entry)),
                          .value = load_be32(entry + 4),
                          .size = load_be32(entry + 8),
                          .type = entry[12] & 0xF,
                          .index = load_be16(entry + 14),
                          .section = section_numbered(elf, load_be16(entry + 14))};
    return true;
}

bool elf_next_relocation(const ElfFile *elf, ElfWalk *walk, ElfRelocation *relocation)
{
    for (; walk->table < elf->sections.count; walk->table++, walk->entry = 0) {
        const ElfSection *table = &elf->sections.items[walk->table];
        const ElfSection *changed = section_numbered(elf, table->info);
        if (table->type != ELF_RELOCATIONS || !changed ||
            walk->entry >= table->size / RELOCATION_SIZE)
            continue;
        const uint8_t *entry = table->bytes + walk->entry++ * RELOCATION_SIZE;
        *relocation = (ElfRelocation){.section = changed,
                                      .offset = load_be32(entry) - changed->address,
                                      .type = entry[7],
                                      .addend = load_be32(entry + 8)};
        elf_symbol(elf, load_be32(entry + 4) >> 8, &relocation->symbol);
        return true;
    }
    return false;
}

static uint32_t distance_moved(const ElfSection *section, const uint32_t *addresses)
{
    return section && section->loaded != NOT_LOADED ? addresses[section->loaded] - section->address
                                                    : 0;
}

static void apply(const ElfFile *elf, const ElfRelocation *relocation, const uint32_t *addresses)
{
    const ElfSection *section = relocation->section;
    bool is_relative = relocation->type == RELOCATE_PC32;
    if ((relocation->type != RELOCATE_32 && !is_relative) || !section->bytes ||
        (uint64_t)relocation->offset + 4 > section->size)
        return;
    uint8_t *field = section->bytes + relocation->offset;
    uint32_t value = load_be32(field);
    if (elf->is_object)
        value =
            relocation->symbol.value + relocation->addend - (is_relative ? relocation->offset : 0);
    store_be32(field, value + distance_moved(relocation->symbol.section, addresses) -
                          (is_relative ? distance_moved(section, addresses) : 0));
}

void elf_move(ElfFile *elf, const uint32_t *addresses)
{
    ElfRelocation relocation;
    for (ElfWalk walk = {0}; elf_next_relocation(elf, &walk, &relocation);)
        apply(elf, &relocation, addresses);
    ElfSymbol symbol;
    for (size_t i = 0; elf_symbol(elf, i, &symbol); i++)
        store_be32(elf->symbols->bytes + i * SYMBOL_SIZE + 4,
                   symbol.value + distance_moved(symbol.section, addresses));
    uint32_t entry = load_be32(elf->bytes.data + AT_ENTRY);
    for (size_t i = 0; i < elf->sections.count; i++) {
        ElfSection *section = &elf->sections.items[i];
        if (section->loaded != NOT_LOADED && entry - section->address < section->size)
            store_be32(elf->bytes.data + AT_ENTRY, entry + distance_moved(section, addresses));
        section->address += distance_moved(section, addresses);
        section->type = section->type == ELF_RELOCATIONS ? 0 : section->type;
        store_be32(section->header + 4, section->type);
        store_be32(section->header + 12, section->address);
    }
    store_be16(elf->bytes.data + AT_TYPE, TYPE_LINKED);
    store_be16(elf->bytes.data + AT_SEGMENT_COUNT, 0);
}
