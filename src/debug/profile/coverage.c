#include "debug/profile/coverage.h"

#include "debug/profile/exports.h"
#include "debug/profile/totals.h"
#include "debug/symbols/files/assembly.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static SourceCoverage *find_source(Coverage *coverage, const char *path, bool is_found)
{
    for (size_t i = coverage->count; i-- > 0;)
        if (strcmp(coverage->items[i].path, path) == 0)
            return &coverage->items[i];
    TABLE_ADD(coverage, (SourceCoverage){.path = string_copy(path), .is_found = is_found});
    return TABLE_END(coverage) - 1;
}

// Lines come in runs of one source, which is looked up once for each.
typedef struct {
    Coverage *coverage;
    const Symbols *symbols;
    const char *source;
    const SourceText *text;
    SourceCoverage *file;
} Cursor;

static void move_to(Cursor *cursor, const char *source)
{
    if (cursor->file && source == cursor->source)
        return;
    cursor->source = source;
    cursor->text = symbols_source_text(cursor->symbols, source);
    cursor->file =
        find_source(cursor->coverage, source_path(cursor->symbols, source), cursor->text);
}

// An assembler gives lines to data too.
static bool is_data(const char *text)
{
    AssemblyLine line = assembly_line(text);
    static const char *const fillers[] = {"incbin", "cnop", "even", "align"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (assembly_word_is(line.mnemonic, fillers[i]))
            return true;
    return assembly_data_unit(line) != 0;
}

static void add_section(Cursor *cursor, const SymbolFile *file, const Section *section)
{
    for (const LineRow *row = section->lines.items; row < TABLE_END(&section->lines); row++) {
        bool is_empty = row + 1 < TABLE_END(&section->lines) ? row[1].offset == row->offset
                                                             : row->offset >= section->size;
        if (!row->line || is_empty)
            continue;
        move_to(cursor, symbol_file_name(file, file->sources.items[row->source].name));
        const char *text = source_line(cursor->text, row->line);
        if (!text || !is_data(text))
            TABLE_ADD(&cursor->file->lines, (LineCount){row->line, 0});
    }
}

static int earlier_first(const void *left, const void *right)
{
    return compare_numbers(((const LineCount *)left)->line, ((const LineCount *)right)->line);
}

static int by_path(const void *left, const void *right)
{
    return strcmp(((const SourceCoverage *)left)->path, ((const SourceCoverage *)right)->path);
}

static void put_in_order(Coverage *coverage)
{
    TABLE_SORT(coverage, by_path);
    for (SourceCoverage *file = coverage->items; file < TABLE_END(coverage); file++) {
        TABLE_SORT(&file->lines, earlier_first);
        LineCount *lines = file->lines.items;
        size_t kept = 0;
        for (size_t i = 0; i < file->lines.count; i++)
            if (kept && lines[kept - 1].line == lines[i].line)
                lines[kept - 1].count += lines[i].count;
            else
                lines[kept++] = lines[i];
        file->lines.count = kept;
    }
}

void coverage_add(Coverage *coverage, const CallTree *tree)
{
    const Symbols *symbols = tree->symbols;
    Cursor cursor = {.coverage = coverage, .symbols = symbols};
    for (size_t i = 0; i < symbols->count; i++) {
        const SymbolFile *file = &symbols->items[i].file;
        for (size_t k = 0; k < file->sections.count; k++)
            if (file->sections.items[k].kind == SECTION_CODE)
                add_section(&cursor, file, &file->sections.items[k]);
    }
    Totals totals = profile_totals(tree, BY_LINE);
    for (const Total *total = totals.items; total < TABLE_END(&totals); total++) {
        if (!total->is_code)
            continue;
        move_to(&cursor, total->source);
        TABLE_ADD(&cursor.file->lines, (LineCount){total->line, total->count});
    }
    free(totals.items);
    put_in_order(coverage);
}

void coverage_merge(Coverage *coverage, const Coverage *other)
{
    for (const SourceCoverage *from = other->items; from < TABLE_END(other); from++) {
        SourceCoverage *file = find_source(coverage, from->path, from->is_found);
        for (size_t i = 0; i < from->lines.count; i++)
            TABLE_ADD(&file->lines, from->lines.items[i]);
    }
    put_in_order(coverage);
}

void coverage_free(Coverage *coverage)
{
    for (SourceCoverage *file = coverage->items; file < TABLE_END(coverage); file++) {
        free(file->path);
        free(file->lines.items);
    }
    free(coverage->items);
    *coverage = (Coverage){0};
}

static void write_record(const SourceCoverage *file, StringBuilder *text)
{
    string_add(text, "TN:\nSF:");
    size_t start = text->length, hit = 0;
    string_add(text, "%s", file->path);
    text_make_printable(text->text + start);
    for (const LineCount *line = file->lines.items; line < TABLE_END(&file->lines); line++) {
        string_add(text, "\nDA:%" PRIu32 ",%" PRIu64, line->line, line->count);
        hit += line->count > 0;
    }
    string_add(text, "\nLF:%" PRIu64 "\nLH:%" PRIu64 "\nend_of_record\n",
               (uint64_t)file->lines.count, (uint64_t)hit);
}

void coverage_write_lcov(const Coverage *coverage, StringBuilder *text)
{
    bool any_is_found = false;
    for (size_t i = 0; i < coverage->count; i++)
        any_is_found |= coverage->items[i].is_found;
    for (const SourceCoverage *file = coverage->items; file < TABLE_END(coverage); file++)
        if (file->lines.count > 0 && (file->is_found || !any_is_found))
            write_record(file, text);
}

void export_lcov(const Profiler *profiler, const char *program, StringBuilder *text)
{
    (void)program;
    Coverage coverage = {0};
    coverage_add(&coverage, &profiler->tree);
    coverage_write_lcov(&coverage, text);
    coverage_free(&coverage);
}
