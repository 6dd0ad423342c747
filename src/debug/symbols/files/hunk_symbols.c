// Reads a hunk executable's contents, relocations, HUNK_SYMBOL blocks and HUNK_DEBUG blocks.
#include "core/media/hunk.h"
#include "debug/symbols/files/cursor.h"
#include "debug/symbols/files/symbol_file.h"

static uint32_t read_long(Cursor *cursor)
{
    return cursor_number(cursor, 4);
}

// A count of longs, and that many.
static Cursor take_block(Cursor *cursor)
{
    return cursor_take(cursor, 4ULL * (read_long(cursor) & 0xFFFFFF));
}

// A byte; or 0 and a word; or 0, 0 and a long.
static uint32_t read_packed(Cursor *cursor)
{
    uint32_t number = 0;
    for (unsigned size = 1; size <= 4 && number == 0; size *= 2)
        number = cursor_number(cursor, size);
    return number;
}

static void read_lines(SymbolFile *file, Section *section, Cursor *block, uint32_t base,
                       uint32_t tag)
{
    Cursor path = take_block(block);
    LineRow row = {.source = symbol_file_add_source(file, (const char *)path.next, path.left),
                   .offset = base,
                   .is_statement = true};
    for (uint32_t count = tag == DEBUG_HCLN ? read_long(block) : UINT32_MAX; count > 0; count--) {
        row.line = tag == DEBUG_HCLN ? row.line + read_packed(block) : read_long(block) & 0xFFFFFF;
        row.offset = tag == DEBUG_HCLN ? row.offset + read_packed(block) : base + read_long(block);
        if (tag == DEBUG_ROWS) {
            row.column = cursor_number(block, 2);
            row.is_statement = cursor_number(block, 2);
        }
        if (block->overrun)
            break;
        section_add_line(section, row);
    }
}

static void read_debug_block(SymbolFile *file, Section *section, Cursor block)
{
    uint32_t base = read_long(&block), tag = read_long(&block);
    if (tag == DEBUG_LINE || tag == DEBUG_HCLN || tag == DEBUG_ROWS) {
        read_lines(file, section, &block, base, tag);
    } else if (tag == DEBUG_EQUATES) {
        for (Cursor name; (name = take_block(&block)).left > 0;)
            symbol_file_add_equate(file, (const char *)name.next, name.left, read_long(&block));
    } else if (tag == DEBUG_FACTS) {
        section->linked_at = read_long(&block);
        uint32_t size = read_long(&block);
        section->size = MIN(section->size, size);
        section->content.size = MIN(section->content.size, size);
        file->has_relocations = read_long(&block);
        file->has_gaps = read_long(&block);
    }
}

static void read_size(void *context, HunkSize size)
{
    SymbolFile *file = context;
    Section section = {.kind = SECTION_BSS, .size = MIN(size.size, LARGEST_SECTION)};
    size_t count = file->sections.count;
    if (count > 0)
        section.linked_at =
            file->sections.items[count - 1].linked_at + file->sections.items[count - 1].size;
    if (count < MOST_SECTIONS)
        TABLE_ADD(&file->sections, section);
}

static void read_block(void *context, const HunkBlock *block)
{
    SymbolFile *file = context;
    if (block->hunk >= file->sections.count)
        return;
    Section *section = &file->sections.items[block->hunk];
    Cursor body = {.next = block->body, .left = block->size};
    if (block->id == HUNK_DEBUG) {
        read_debug_block(file, section, take_block(&body));
    } else if (block->id == HUNK_CODE || block->id == HUNK_DATA) {
        section->kind = block->id == HUNK_CODE ? SECTION_CODE : SECTION_DATA;
        body = take_block(&body);
        section->content = bytes_copy(body.next, MIN(body.left, section->size));
    }
}

static void read_relocation(void *context, HunkRelocation relocation)
{
    SymbolFile *file = context;
    if (MAX(relocation.hunk, relocation.target) < file->sections.count)
        section_add_relocation(&file->sections.items[relocation.hunk], relocation.offset,
                               relocation.target, 0);
}

static void read_symbol(void *context, HunkSymbol symbol)
{
    SymbolFile *file = context;
    if (symbol.hunk < file->sections.count)
        symbol_file_add_label(file, &file->sections.items[symbol.hunk], symbol.name,
                              symbol.name_size, (Label){.offset = symbol.offset});
}

bool hunk_symbols_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    HunkFault fault;
    file->has_relocations = true;
    HunkVisitor visitor = {read_size, read_block, read_relocation, read_symbol, file};
    if (!hunk_parse(bytes.data, bytes.size, visitor, &fault))
        return FAIL(error, "%s", fault.text);
    symbol_file_finish(file);
    return true;
}
