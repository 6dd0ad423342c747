// With -flto, gcc may mark no statement at all in a function that it has inlined. Where several
// lines in a row have code but no statement, each one's first code in a routine is taken for its
// start.
#include "debug/symbols/files/symbol_file.h"

#include <stdlib.h>

enum { LEAST_UNMARKED_LINES = 4 }; // fewer are braces, or the rest of a long statement

typedef struct {
    uint64_t line; // with its source
    uint32_t routine, address;
    LineRow *row;
} Entry;

typedef TABLE_OF(Entry) EntryTable;

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    return a->line != b->line ? compare_numbers(a->line, b->line)
                              : compare_numbers((uint64_t)a->routine << 32 | a->address,
                                                (uint64_t)b->routine << 32 | b->address);
}

static EntryTable rows_by_line(SymbolFile *file)
{
    EntryTable entries = {0};
    for (Section *section = file->sections.items; section < TABLE_END(&file->sections); section++) {
        for (LineRow *row = section->lines.items; row < TABLE_END(&section->lines); row++) {
            uint32_t address = section->debug_base + row->offset;
            uint32_t routine = c_info_routine_of(&file->c, c_info_block_at(&file->c, address));
            if (row->line && routine)
                TABLE_ADD(&entries,
                          (Entry){(uint64_t)row->source << 32 | row->line, routine, address, row});
        }
    }
    TABLE_SORT(&entries, compare_entries);
    return entries;
}

static void mark(Entry *entries, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        entries[i].row->is_statement = i == first || entries[i].line != entries[i - 1].line ||
                                       entries[i].routine != entries[i - 1].routine;
}

void symbol_file_mark_statements(SymbolFile *file)
{
    EntryTable entries = rows_by_line(file);
    size_t first = 0, lines = 0;
    for (size_t start = 0, end; start <= entries.count; start = MAX(end, start + 1)) {
        bool is_marked = start == entries.count;
        for (end = start;
             end < entries.count && entries.items[end].line == entries.items[start].line; end++)
            is_marked |= entries.items[end].row->is_statement;
        if (is_marked && lines >= LEAST_UNMARKED_LINES)
            mark(entries.items, first, start);
        lines = is_marked ? 0 : lines + 1;
        first = is_marked ? end : first;
    }
    free(entries.items);
}
