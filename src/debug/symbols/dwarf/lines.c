#include "debug/symbols/dwarf/reader.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { LONGEST_PADDING = 3 }; // between two pieces of code

// The library joins paths in static buffers, so threads must take turns at those brief calls.
static atomic_flag path_buffers_in_use = ATOMIC_FLAG_INIT;

static void take_path_buffers(void)
{
    while (atomic_flag_test_and_set(&path_buffers_in_use))
        continue;
}

static bool release_path_buffers(int result)
{
    atomic_flag_clear(&path_buffers_in_use);
    return result == DW_DLV_OK;
}

static void read_sources(DwarfReader *reader, Dwarf_Die unit)
{
    char **paths;
    Dwarf_Signed count;
    take_path_buffers();
    if (!release_path_buffers(dwarf_srcfiles(unit, &paths, &count, reader->fault)))
        return;
    for (Dwarf_Signed i = 0; i < count; i++) {
        uint32_t source = symbol_file_add_source(reader->file, paths[i], SIZE_MAX);
        TABLE_ADD(&reader->sources, source);
        dwarf_dealloc(reader->debug, paths[i], DW_DLA_STRING);
    }
    dwarf_dealloc(reader->debug, (void *)paths, DW_DLA_LIST);
}

uint32_t unit_source(DwarfReader *reader, uint64_t number)
{
    return number < reader->sources.count ? reader->sources.items[number]
                                          : symbol_file_add_source(reader->file, "?", SIZE_MAX);
}

// The library lists no files for vbcc's units, whose link to their lines has an odd form.
static uint32_t source_of_line(DwarfReader *reader, Dwarf_Line line, uint64_t number)
{
    if (number < reader->sources.count)
        return unit_source(reader, number);
    char *path;
    take_path_buffers();
    if (!release_path_buffers(dwarf_linesrc(line, &path, reader->fault)))
        return unit_source(reader, number);
    uint32_t source = symbol_file_add_source(reader->file, path, SIZE_MAX);
    dwarf_dealloc(reader->debug, path, DW_DLA_STRING);
    return source;
}

static void read_rows(DwarfReader *reader, Dwarf_Line *lines, size_t count)
{
    size_t first = reader->rows.count;
    for (size_t i = 0; i < count && reader->work++ < MOST_RECORDS; i++) {
        Dwarf_Addr address = 0;
        Dwarf_Unsigned line = 0, column = 0, source = 0;
        Dwarf_Bool ends = false, is_statement = false;
        dwarf_lineaddr(lines[i], &address, reader->fault);
        dwarf_lineno(lines[i], &line, reader->fault);
        dwarf_lineoff_b(lines[i], &column, reader->fault);
        dwarf_line_srcfileno(lines[i], &source, reader->fault);
        dwarf_lineendsequence(lines[i], &ends, reader->fault);
        dwarf_linebeginstatement(lines[i], &is_statement, reader->fault);
        LineRow row = {.offset = (uint32_t)address,
                       .line = ends ? 0 : (uint32_t)line,
                       .source = source_of_line(reader, lines[i], source),
                       .column = (uint16_t)column,
                       .is_statement = is_statement && !ends};
        // A row at the very end has no code of its own.
        while (ends && reader->rows.count > first &&
               reader->rows.items[reader->rows.count - 1].offset == row.offset)
            reader->rows.count--;
        TABLE_ADD(&reader->rows, row);
        if (ends || i + 1 == count) {
            Slice rows = {(uint32_t)first, (uint32_t)(reader->rows.count - first)};
            TABLE_ADD(&reader->sequences,
                      (Sequence){reader->rows.items[first].offset, row.offset, rows});
            first = reader->rows.count;
        }
    }
}

bool read_unit_lines(DwarfReader *reader, Dwarf_Die unit)
{
    Dwarf_Unsigned version;
    Dwarf_Small tables;
    Dwarf_Line_Context context;
    reader->sources.count = 0;
    int found = dwarf_srclines_b(unit, &version, &tables, &context, reader->fault);
    if (found != DW_DLV_OK)
        return found == DW_DLV_NO_ENTRY;
    if (version < 5) { // counts files from 1
        uint32_t none = symbol_file_add_source(reader->file, "?", SIZE_MAX);
        TABLE_ADD(&reader->sources, none);
    }
    read_sources(reader, unit);
    Dwarf_Line *lines;
    Dwarf_Signed count;
    if (dwarf_srclines_from_linecontext(context, &lines, &count, reader->fault) == DW_DLV_OK)
        read_rows(reader, lines, (size_t)count);
    dwarf_srclines_dealloc_b(context);
    return true;
}

// ---- Discarded code

// Of the sequences that begin at 0, one at most is of code that is really there. It ends where a
// label, another sequence or the section does, and before any other sequence begins.
static const Sequence *live_sequence_at_0(const DwarfReader *reader)
{
    const Section *section = reader->section_at_0;
    if (!section)
        return NULL;
    uint32_t limit = section->size;
    for (size_t i = 0; i < reader->sequences.count; i++)
        if (reader->sequences.items[i].from > 0)
            limit = MIN(limit, reader->sequences.items[i].from);
    bool *is_border = memory_allocate(limit + 1 + LONGEST_PADDING);
    is_border[limit] = true;
    for (size_t i = 0; i < section->labels.count; i++)
        is_border[MIN(section->labels.items[i].offset, limit)] = true;
    const Sequence *best = NULL;
    for (size_t i = 0; i < reader->sequences.count; i++) {
        const Sequence *sequence = &reader->sequences.items[i];
        if (sequence->from > 0 || sequence->to > limit || (best && best->to >= sequence->to))
            continue;
        for (uint32_t padding = 0; padding <= LONGEST_PADDING; padding++)
            if (is_border[sequence->to + padding] && lives_at_0(reader, "", sequence->to))
                best = sequence;
    }
    free(is_border);
    return best;
}

void keep_live_lines(DwarfReader *reader)
{
    const Sequence *at_0 = live_sequence_at_0(reader);
    Section *section = NULL;
    for (size_t i = 0; i < reader->sequences.count; i++) {
        const Sequence *sequence = &reader->sequences.items[i];
        for (size_t j = 0; (sequence->from > 0 || sequence == at_0) && j < sequence->rows.count;
             j++) {
            LineRow row = reader->rows.items[sequence->rows.first + j];
            if (!section || row.offset - section->debug_base >= section->size)
                section = symbol_file_debug_section(reader->file, row.offset);
            if (!section)
                break;
            row.offset -= section->debug_base;
            section_add_line(section, row);
        }
    }
}
