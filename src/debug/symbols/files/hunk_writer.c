// Writes a symbol file as a hunk executable. A section goes to chip memory if its name ends in _c.
#include "core/base/hunk_ids.h"
#include "debug/symbols/files/symbol_file.h"

#include <stdio.h>
#include <string.h>

enum { MOST_RELOCATIONS_IN_BLOCK = 0xFFFF }; // AmigaDOS counts them in a word

typedef struct {
    const SymbolFile *file;
    HunkDetail detail;
    TABLE_OF(uint8_t) out;
} HunkWriter;

static uint32_t longs(size_t bytes)
{
    return (uint32_t)(bytes + 3) / 4;
}

// Returns where it is, for a count that is only known later.
static size_t put_long(HunkWriter *writer, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        TABLE_ADD(&writer->out, (uint8_t)(value >> shift));
    return writer->out.count - 4;
}

static void put_counted(HunkWriter *writer, const void *bytes, size_t size)
{
    put_long(writer, longs(size));
    for (size_t i = 0; i < 4 * (size_t)longs(size); i++)
        TABLE_ADD(&writer->out, i < size ? ((const uint8_t *)bytes)[i] : 0);
}

static void put_name(HunkWriter *writer, const char *name)
{
    put_counted(writer, name, strlen(name));
}

static size_t begin_debug_block(HunkWriter *writer, uint32_t tag)
{
    put_long(writer, HUNK_DEBUG);
    size_t length_at = put_long(writer, 0);
    put_long(writer, 0);
    put_long(writer, tag);
    return length_at;
}

static void end_debug_block(HunkWriter *writer, size_t length_at)
{
    store_be32(writer->out.items + length_at, longs(writer->out.count - length_at) - 1);
}

static void put_header(HunkWriter *writer)
{
    const SymbolFile *file = writer->file;
    uint32_t count = (uint32_t)file->sections.count;
    const uint32_t fields[] = {HUNK_HEADER, 0, count, 0, count - 1};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        put_long(writer, fields[i]);
    for (size_t i = 0; i < count; i++) {
        const Section *section = &file->sections.items[i];
        const char *suffix = strrchr(symbol_file_name(file, section->name), '_');
        bool in_chip = suffix && (strcmp(suffix, "_c") == 0 || strcmp(suffix, "_CHIP") == 0);
        put_long(writer, longs(section->size) | (in_chip ? HUNK_IN_CHIP << HUNK_MEMORY_SHIFT : 0));
    }
}

static void put_relocations(HunkWriter *writer, const Section *section, size_t content_at)
{
    put_long(writer, HUNK_RELOC32);
    for (uint32_t target = 0; target < writer->file->sections.count; target++) {
        size_t count_at = 0, written = 0;
        for (size_t i = 0; i < section->relocations.count; i++) {
            const Relocation *relocation = &section->relocations.items[i];
            if (relocation->target != target)
                continue;
            if (written % MOST_RELOCATIONS_IN_BLOCK == 0) {
                count_at = put_long(writer, 0);
                put_long(writer, target);
            }
            put_long(writer, relocation->offset);
            store_be32(writer->out.items + count_at, written++ % MOST_RELOCATIONS_IN_BLOCK + 1);
            store_be32(writer->out.items + content_at + relocation->offset, relocation->addend);
        }
    }
    put_long(writer, 0);
}

static void put_labels(HunkWriter *writer, const Section *section)
{
    put_long(writer, HUNK_SYMBOL);
    for (size_t i = 0; i < section->labels.count; i++) {
        const Label *label = &section->labels.items[i];
        char name[1100];
        snprintf(name, sizeof name, writer->detail == HUNKS_WITH_ALL ? "%s@%x" : "%s",
                 symbol_file_name(writer->file, label->name), label->size & 0xFFFFFF);
        put_name(writer, name);
        put_long(writer, label->offset);
    }
    for (size_t i = 0; writer->detail == HUNKS_WITH_ALL && i < section->local_labels.count; i++) {
        const Label *label = &section->local_labels.items[i];
        put_name(writer, strrchr(symbol_file_name(writer->file, label->name), '.'));
        put_long(writer, label->offset);
    }
    put_long(writer, 0);
}

// A block for each run of rows from one source.
static void put_lines(HunkWriter *writer, const Section *section)
{
    bool whole = writer->detail == HUNKS_WITH_ALL;
    size_t length_at = 0;
    uint32_t source = UINT32_MAX;
    for (size_t i = 0; i < section->lines.count; i++) {
        const LineRow *row = &section->lines.items[i];
        if (row->line == 0 && !whole)
            continue;
        if (row->source != source) {
            source = row->source;
            length_at = begin_debug_block(writer, whole ? DEBUG_ROWS : DEBUG_LINE);
            put_name(writer, writer->file->sources.items[source].written);
        }
        put_long(writer, row->line);
        put_long(writer, row->offset);
        if (whole)
            put_long(writer, (uint32_t)row->column << 16 | row->is_statement);
        end_debug_block(writer, length_at);
    }
}

static void put_facts(HunkWriter *writer, const Section *section)
{
    const SymbolFile *file = writer->file;
    size_t length_at = begin_debug_block(writer, DEBUG_FACTS);
    const uint32_t facts[] = {section->linked_at, section->size, file->has_relocations,
                              file->has_gaps};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        put_long(writer, facts[i]);
    end_debug_block(writer, length_at);
    if (section != file->sections.items)
        return;
    length_at = begin_debug_block(writer, DEBUG_EQUATES);
    for (size_t i = 0; i < file->definitions.count; i++) {
        const Definition *equate = &file->definitions.items[i];
        if (equate->section == EQUATE) {
            put_name(writer, symbol_file_name(file, equate->name));
            put_long(writer, equate->value);
        }
    }
    end_debug_block(writer, length_at);
}

static void put_hunk(HunkWriter *writer, const Section *section)
{
    static const uint32_t ids[] = {
        [SECTION_CODE] = HUNK_CODE, [SECTION_DATA] = HUNK_DATA, [SECTION_BSS] = HUNK_BSS};
    size_t content_at = put_long(writer, ids[section->kind]) + 8;
    if (section->kind == SECTION_BSS)
        put_long(writer, longs(section->size));
    else
        put_counted(writer, section->content.data, section->content.size);
    if (section->relocations.count > 0)
        put_relocations(writer, section, content_at);
    if (writer->detail != HUNKS_STRIPPED) {
        put_labels(writer, section);
        put_lines(writer, section);
    }
    if (writer->detail == HUNKS_WITH_ALL)
        put_facts(writer, section);
    put_long(writer, HUNK_END);
}

Bytes symbol_file_as_hunks(const SymbolFile *file, HunkDetail detail)
{
    HunkWriter writer = {.file = file, .detail = detail};
    put_header(&writer);
    for (size_t i = 0; i < file->sections.count; i++)
        put_hunk(&writer, &file->sections.items[i]);
    return (Bytes){writer.out.items, writer.out.count};
}
