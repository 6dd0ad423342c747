// From a source line to all the places of its code.
#include "debug/symbols/files/assembly.h"
#include "debug/symbols/table.h"
#include "util/path.h"
#include "util/strings.h"

#include <string.h>

enum { LONGEST_MACRO = 500 }; // lines

// ---- Which sources a name means

// How many bytes of whole names two paths end with alike, in any case. 0 if not even the last.
static size_t common_end(const char *path, const char *other)
{
    size_t length = strlen(path), other_length = strlen(other), common = 0;
    for (size_t count = 1; count <= MIN(length, other_length); count++) {
        const char *a = path + length - count, *b = other + other_length - count;
        if (string_compare_any_case(a, b, 1) != 0)
            break;
        if ((a == path || strchr("/:", a[-1])) && (b == other || strchr("/:", b[-1])))
            common = count;
    }
    return common;
}

typedef struct {
    const Symbols *symbols;
    char *typed;
    size_t least; // that a source must have in common with it
} SourceChoice;

static const char *source_name(const PlacedFile *placed, size_t source)
{
    return symbol_file_name(&placed->file, placed->file.sources.items[source].name);
}

// A whole path is of this host, where the sources may be in another folder than at the build: it
// means those that have most in common with it.
static SourceChoice choose_sources(const Symbols *symbols, const char *typed)
{
    SourceChoice choice = {symbols, path_with_slashes(typed), 1};
    for (const PlacedFile *placed = symbols->items; placed < TABLE_END(symbols); placed++)
        for (size_t i = 0; i < placed->file.sources.count; i++) {
            size_t common = common_end(source_name(placed, i), choice.typed);
            choice.least = MAX(choice.least, common);
        }
    return choice;
}

static bool is_chosen(const SourceChoice *choice, const PlacedFile *placed, size_t source)
{
    const char *name = source_name(placed, source), *typed = choice->typed;
    size_t common = common_end(name, typed);
    bool may_differ = typed[0] == '/' || typed[0] == '.' || strchr(typed, ':');
    if (common == 0 || (common < choice->least && common < strlen(name)))
        return false;
    if (may_differ || common == strlen(name) || common == strlen(typed))
        return true;
    const SourceText *text = placed_file_source(choice->symbols, placed, (uint32_t)source);
    return text && common_end(text->path, typed) == strlen(typed);
}

const char *symbols_source_named(const Symbols *symbols, const char *source)
{
    SourceChoice choice = choose_sources(symbols, source);
    const char *name = NULL;
    bool is_in_memory = false;
    for (size_t i = symbols->count; !is_in_memory && i-- > 0;) {
        const PlacedFile *placed = &symbols->items[i];
        for (size_t j = 0; !is_in_memory && j < placed->file.sources.count; j++) {
            if (!is_chosen(&choice, placed, j))
                continue;
            is_in_memory = placed_file_is_in_memory(placed);
            name = name && !is_in_memory ? name : source_name(placed, j);
        }
    }
    free(choice.typed);
    return name;
}

// Parts may have sources of one name, so a string of the table's own tells which is meant.
const SourceText *symbols_source_text(const Symbols *symbols, const char *source)
{
    for (int by_text = 0; source && by_text < 2; by_text++)
        for (const PlacedFile *placed = symbols->items; placed < TABLE_END(symbols); placed++)
            for (uint32_t i = 0; i < placed->file.sources.count; i++)
                if (by_text ? strcmp(source_name(placed, i), source) == 0
                            : source_name(placed, i) == source)
                    return placed_file_source(symbols, placed, i);
    return NULL;
}

// ---- A macro's call
//
// vasm gives a macro's code the lines of its body, and the call none. So the call's code is among
// the rows that lie just before the next line's, and come from elsewhere. The text tells which of
// them.

typedef struct {
    const Symbols *symbols;
    const PlacedFile *placed;
    const Section *section;
    uint32_t source, line;
    const SourceText *text; // or NULL
    uint32_t before, after; // the nearest lines that have rows, or 0 and UINT32_MAX
} LineSearch;

// The name of the macro whose body has the line.
static AssemblyWord macro_around(const SourceText *text, uint32_t line)
{
    for (uint32_t at = line; source_line(text, at) && line - at < LONGEST_MACRO; at--) {
        AssemblyLine statement = assembly_line(source_line(text, at));
        if (assembly_macro_defined(statement).length)
            return assembly_macro_defined(statement);
        if (at < line && assembly_word_is(statement.mnemonic, "endm"))
            break;
    }
    return (AssemblyWord){0};
}

static AssemblyWord macro_of_row(const LineSearch *search, const LineRow *row)
{
    return macro_around(placed_file_source(search->symbols, search->placed, row->source),
                        row->line);
}

static bool is_from_elsewhere(const LineSearch *search, const LineRow *row)
{
    if (row->line == 0)
        return false;
    if (row->source != search->source)
        return true;
    if (!search->text)
        return row->line < search->before;
    AssemblyWord own = macro_around(search->text, search->line), its = macro_of_row(search, row);
    return its.length > 0 && its.text != own.text;
}

// Which expansion, of those in the rows from `first` to `end`, the line makes.
static const LineRow *expansion_of(const LineSearch *search, const LineRow *first,
                                   const LineRow *end)
{
    const LineRow *previous = first > search->section->lines.items ? first - 1 : NULL;
    bool follows = previous && previous->source == search->source && previous->line < search->line;
    AssemblyWord macro = assembly_line(source_line(search->text, search->line)).mnemonic;
    uint32_t earlier_calls = 0, earlier_code = 0, last_line = UINT32_MAX;
    for (uint32_t line = search->line - 1; line > (follows ? previous->line : search->before);
         line--) {
        AssemblyLine statement = assembly_line(source_line(search->text, line));
        if (assembly_word_is(statement.mnemonic, "endm"))
            break;
        earlier_calls += assembly_words_equal(statement.mnemonic, macro);
        earlier_code += assembly_makes_bytes(statement);
    }
    if (earlier_code == 0)
        return first;
    // A macro may begin with the call of another, whose rows then follow the last of an earlier
    // one.
    const LineRow *after_earlier = first;
    for (const LineRow *row = first; row < end; row++) {
        if (!assembly_words_equal(macro_of_row(search, row), macro))
            continue;
        if (row->line <= last_line && earlier_calls-- == 0)
            return after_earlier > first && earlier_code == 1 ? after_earlier : row;
        last_line = row->line;
        after_earlier = row + 1;
    }
    return first;
}

// `end` is the row of the next line, or the end of the section's.
static const LineRow *call_before(const LineSearch *search, const LineRow *end)
{
    const LineRow *rows = search->section->lines.items, *first = end;
    while (first > rows && is_from_elsewhere(search, first - 1))
        first--;
    if (first == end || !search->text)
        return first > rows && first < end && first[-1].source == search->source &&
                       first[-1].line == search->before
                   ? first
                   : NULL;
    LineSearch call = *search;
    for (; call.line < search->after && source_line(call.text, call.line); call.line++)
        if (assembly_makes_bytes(assembly_line(source_line(call.text, call.line))))
            return expansion_of(&call, first, end);
    return NULL;
}

// ---- The rows of a line

static bool is_compiled(const PlacedFile *placed, uint32_t source)
{
    const char *suffix = path_suffix(source_name(placed, source));
    return suffix[0] && suffix[1] && strchr("cChH", suffix[1]);
}

static bool is_row_of(const LineRow *row, const LineSearch *search, uint32_t line)
{
    return row->source == search->source && row->line == line && row->is_statement;
}

// In an assembler's rows, each is an instruction, and the same again is a repetition. A compiler
// has several for a line: each copy of a statement has the column that the first in its routine
// has.
static bool begins_line(const LineSearch *search, const LineRow *row, const LineRow **first)
{
    const Section *section = search->section;
    const LineRow *previous = row > section->lines.items ? row - 1 : NULL;
    bool goes_on = previous && previous->source == row->source && previous->line == row->line;
    if (!is_compiled(search->placed, search->source)) {
        const uint8_t *code = section->content.data;
        *first = goes_on && *first ? *first : row;
        return !goes_on || (row->offset < section->content.size &&
                            (code[row->offset] ^ code[(*first)->offset]) >> 4 == 0);
    }
    const CInfo *info = &search->placed->file.c;
    uint32_t routine =
        c_info_routine_of(info, c_info_block_at(info, section->debug_base + row->offset));
    if (!*first || routine != c_info_routine_of(info, c_info_block_at(info, section->debug_base +
                                                                                (*first)->offset)))
        if (!*first || !goes_on)
            *first = row;
    return row == *first || (!goes_on && row->column == (*first)->column && row->column != 0);
}

static void add_place(const LineSearch *search, const LineRow *row, AddressList *addresses)
{
    if (search->section->placed)
        address_list_add(addresses, search->section->address + row->offset);
}

// Adds the calls that lie before the next line's rows, or else those rows. False if there are none.
static bool add_next_line(const LineSearch *search, bool its_calls, AddressList *addresses)
{
    const LineRow *rows = search->section->lines.items, *first = NULL;
    bool found = false;
    for (size_t i = 0; i < search->section->lines.count; i++) {
        if (!is_row_of(&rows[i], search, search->after) || !begins_line(search, &rows[i], &first))
            continue;
        const LineRow *row = its_calls ? call_before(search, &rows[i]) : &rows[i];
        if (row)
            add_place(search, row, addresses);
        found |= row != NULL;
    }
    return found;
}

// A call that is the last code of its file or section has no next line to look back from.
static bool add_last_call(const LineSearch *search, AddressList *addresses)
{
    const LineRow *rows = search->section->lines.items;
    size_t count = search->section->lines.count;
    bool found = false;
    for (size_t i = 0; search->text && i < count; i++) {
        if (!is_row_of(&rows[i], search, search->before))
            continue;
        size_t end = i + 1;
        while (end < count && is_from_elsewhere(search, &rows[end]))
            end++;
        const LineRow *call =
            end == count || !rows[end].line ? call_before(search, rows + end) : NULL;
        if (call)
            add_place(search, call, addresses);
        found |= call != NULL;
    }
    return found;
}

static uint32_t add_source_places(LineSearch search, AddressList *addresses, bool *is_guess)
{
    const SymbolFile *file = &search.placed->file;
    const Section *end = TABLE_END(&file->sections);
    for (const Section *section = file->sections.items; section < end; section++) {
        for (size_t i = 0; i < section->lines.count; i++) {
            const LineRow *row = &section->lines.items[i];
            if (!is_row_of(row, &search, row->line) || row->line == 0)
                continue;
            search.after = row->line >= search.line ? MIN(search.after, row->line) : search.after;
            search.before = row->line < search.line ? MAX(search.before, row->line) : search.before;
        }
    }
    bool may_be_call = search.after > search.line && !is_compiled(search.placed, search.source);
    search.text =
        may_be_call ? placed_file_source(search.symbols, search.placed, search.source) : NULL;
    bool is_call = false;
    for (search.section = file->sections.items; may_be_call && search.section < end;
         search.section++) {
        is_call |= add_last_call(&search, addresses);
        is_call |= add_next_line(&search, true, addresses);
    }
    for (search.section = file->sections.items; !is_call && search.section < end; search.section++)
        add_next_line(&search, false, addresses);
    *is_guess = is_call && !search.text;
    return is_call ? search.line : search.after;
}

uint32_t symbols_line_addresses(const Symbols *symbols, const char *source, uint32_t line,
                                AddressList *addresses)
{
    SourceChoice choice = choose_sources(symbols, source);
    uint64_t best = UINT64_MAX; // twice the line, and 1 more for a guess that a listing may better
    size_t old_count = addresses->count;
    for (const PlacedFile *placed = symbols->items; placed < TABLE_END(symbols); placed++) {
        for (uint32_t i = 0; i < placed->file.sources.count; i++) {
            if (!is_chosen(&choice, placed, i))
                continue;
            AddressList places = {0};
            bool is_guess = false;
            LineSearch search = {symbols, placed, NULL, i, MAX(line, 1), NULL, 0, UINT32_MAX};
            uint64_t rank = 2ULL * add_source_places(search, &places, &is_guess);
            rank += is_guess;
            addresses->count = rank < best ? old_count : addresses->count;
            best = MIN(best, rank);
            for (size_t j = 0; rank == best && j < places.count; j++)
                address_list_add(addresses, places.items[j]);
            free(places.items);
        }
    }
    free(choice.typed);
    address_list_sort(addresses);
    return best / 2 >= UINT32_MAX ? 0 : (uint32_t)(best / 2);
}
