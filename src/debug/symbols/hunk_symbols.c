// Reads a hunk executable's HUNK_SYMBOL blocks, and its HUNK_DEBUG blocks in the LINE format of
// vasm and SAS/C and the packed HCLN format of Devpac.
#include "core/base/base.h"
#include "core/base/hunk_ids.h"
#include "debug/symbols/symbol_file.h"

enum { DEBUG_LINE = 0x4C494E45, DEBUG_HCLN = 0x48434C4E };

// Past its end, a reader gives zeros and sets `overrun`.
typedef struct {
    const uint8_t *next;
    size_t left;
    bool overrun;
} Reader;

static Reader take(Reader *reader, uint64_t size)
{
    reader->overrun |= size > reader->left;
    Reader part = {.next = reader->next, .left = MIN(size, reader->left)};
    reader->next += part.left;
    reader->left -= part.left;
    return part;
}

static uint32_t read_number(Reader *reader, unsigned size)
{
    Reader part = take(reader, size);
    uint32_t number = 0;
    for (size_t i = 0; part.left == size && i < size; i++)
        number = number << 8 | part.next[i];
    return number;
}

static uint32_t read_long(Reader *reader)
{
    return read_number(reader, 4);
}

// A count of longs, and that many.
static Reader take_block(Reader *reader)
{
    return take(reader, 4ULL * (read_long(reader) & HUNK_VALUE_MASK));
}

static size_t add_name(SymbolFile *file, Reader name)
{
    return symbol_file_add_name(file, (const char *)name.next, name.left);
}

static void read_header(SymbolFile *file, Reader *reader)
{
    read_long(reader);
    while (take_block(reader).left > 0)
        continue;
    read_long(reader);
    uint32_t first = read_long(reader), last = read_long(reader), linked_at = 0;
    for (uint64_t hunk = first; hunk <= last && !reader->overrun; hunk++) {
        uint32_t longs = read_long(reader);
        if (longs >> HUNK_MEMORY_SHIFT == HUNK_HAS_FLAGS)
            read_long(reader);
        Section section = {.linked_at = linked_at, .size = longs * 4};
        linked_at += section.size;
        LIST_APPEND(&file->sections, section);
    }
}

static void skip_relocations(Reader *reader, unsigned size)
{
    size_t start = reader->left;
    for (uint32_t count; (count = read_number(reader, size)) != 0;)
        take(reader, (count + 1ULL) * size);
    take(reader, (start - reader->left) % 4);
}

static void read_symbols(SymbolFile *file, Section *section, Reader *reader)
{
    for (Reader name; (name = take_block(reader)).left > 0;) {
        uint32_t offset = read_long(reader);
        if (offset <= section->size)
            mark_list_add(&section->symbols, offset, 0, add_name(file, name));
    }
}

// A byte; or 0 and a word; or 0, 0 and a long.
static uint32_t read_packed(Reader *reader)
{
    uint32_t number = 0;
    for (unsigned size = 1; size <= 4 && number == 0; size *= 2)
        number = read_number(reader, size);
    return number;
}

static void read_lines(SymbolFile *file, Section *section, Reader block)
{
    uint32_t base = read_long(&block), format = read_long(&block);
    if (format != DEBUG_LINE && format != DEBUG_HCLN)
        return;
    size_t source = add_name(file, take_block(&block));
    bool packed = format == DEBUG_HCLN;
    uint32_t line = 0, offset = 0;
    for (uint32_t count = packed ? read_long(&block) : block.left / 8; count > 0; count--) {
        line = packed ? line + read_packed(&block) : read_long(&block) & 0xFFFFFF;
        offset = packed ? offset + read_packed(&block) : read_long(&block);
        if (block.overrun)
            break;
        mark_list_add(&section->lines, base + offset, line, source);
    }
}

// False at a block that ends the root of the program, such as an overlay.
static bool read_block(SymbolFile *file, Section *section, Reader *reader, uint32_t tagged_id)
{
    switch (tagged_id & HUNK_VALUE_MASK) {
    case HUNK_NAME:
    case HUNK_CODE:
    case HUNK_DATA: take_block(reader); return true;
    case HUNK_BSS: read_long(reader); return true;
    case HUNK_RELOC32: skip_relocations(reader, 4); return true;
    case HUNK_DREL32:
    case HUNK_RELOC32SHORT:
    case HUNK_RELRELOC32: skip_relocations(reader, 2); return true;
    case HUNK_SYMBOL: read_symbols(file, section, reader); return true;
    case HUNK_DEBUG: read_lines(file, section, take_block(reader)); return true;
    case HUNK_END: return true;
    default: break;
    }
    if (tagged_id & HUNKF_ADVISORY)
        take_block(reader);
    return tagged_id & HUNKF_ADVISORY;
}

bool hunk_symbols_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    Reader reader = {.next = bytes.data, .left = bytes.size};
    read_header(file, &reader);
    // HUNK_END is optional, so it is the contents that tell where a hunk begins.
    for (size_t begun = 0; reader.left >= 4 && file->sections.count > 0;) {
        uint32_t tagged_id = read_long(&reader), kind = tagged_id & HUNK_VALUE_MASK;
        begun += kind == HUNK_CODE || kind == HUNK_DATA || kind == HUNK_BSS;
        if (begun > file->sections.count ||
            !read_block(file, &file->sections.items[MAX(begun, 1) - 1], &reader, tagged_id))
            break;
    }
    return !reader.overrun || FAIL(error, "the hunk executable is cut short");
}
