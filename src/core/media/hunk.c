#include "core/media/hunk.h"

#include "ocsemu/ocsemu.h"

#include <stdio.h>

enum { MEMF_CHIP = 2, MEMF_FAST = 4 };

typedef struct {
    const uint8_t *file;
    size_t size, at;
    bool cut_short; // reads past the end give 0
} Reader;

typedef struct {
    Reader in;
    Reader sizes; // follows the header's table, one entry for each hunk that begins
    uint32_t first, count;
    uint32_t begun;     // hunks so far
    uint32_t hunk_size; // of the last of them
    HunkVisitor visitor;
    HunkNeeds needs;
    HunkFault *fault;
} Parser;

#define REFUSE(parser, ...)                                                                        \
    ((void)snprintf((parser)->fault->text, sizeof(parser)->fault->text, __VA_ARGS__), false)

static bool skip(Reader *in, uint64_t count)
{
    in->cut_short |= count > in->size - in->at;
    in->at = in->cut_short ? in->size : in->at + count;
    return !in->cut_short;
}

static uint32_t read_long(Reader *in)
{
    return skip(in, 4) ? load_be32(in->file + in->at - 4) : 0;
}

static uint32_t read_number(Reader *in, bool is_short)
{
    if (!is_short)
        return read_long(in);
    return skip(in, 2) ? load_be16(in->file + in->at - 2) : 0;
}

static uint32_t read_length(Reader *in)
{
    return 4 * (read_long(in) & HUNK_VALUE_MASK);
}

static HunkSize read_size(Reader *in)
{
    uint32_t entry = read_long(in), kind = entry >> HUNK_MEMORY_SHIFT;
    uint32_t flags = kind == HUNK_HAS_FLAGS ? read_long(in) : 0;
    HunkSize size = {4 * (entry & HUNK_VALUE_MASK), HUNK_MEMORY_ANY};
    if (kind == HUNK_IN_CHIP || flags & MEMF_CHIP)
        size.memory = HUNK_MEMORY_CHIP;
    else if (kind == HUNK_IN_FAST || flags & MEMF_FAST)
        size.memory = HUNK_MEMORY_FAST;
    return size;
}

static bool parse_header(Parser *parser)
{
    Reader *in = &parser->in;
    uint32_t id = read_long(in);
    if (id == HUNK_UNIT)
        return REFUSE(parser, "this is an object file, not an executable: link it first");
    if (id != HUNK_HEADER)
        return REFUSE(parser, "not a hunk executable");
    if (read_long(in) != 0)
        return REFUSE(parser, "the executable is damaged: its header names resident libraries");
    read_long(in); // the size of the hunk table, which overlays make larger
    parser->first = read_long(in);
    uint32_t last = read_long(in);
    if (last < parser->first || last == UINT32_MAX)
        return REFUSE(parser, "the executable is damaged: it has no hunks");
    parser->count = last - parser->first + 1;
    parser->sizes = *in;
    for (uint32_t i = 0; i < parser->count && !in->cut_short; i++) {
        HunkSize size = read_size(in);
        if (parser->visitor.size && !in->cut_short)
            parser->visitor.size(parser->visitor.context, size);
    }
    return true;
}

static bool parse_contents(Parser *parser, uint32_t id)
{
    if (parser->begun == parser->count)
        return REFUSE(parser, "the executable is damaged: it has more hunks than its header says");
    parser->hunk_size = read_size(&parser->sizes).size;
    parser->begun++;
    uint32_t length = read_length(&parser->in);
    parser->needs.has_uncleared_tail |= id != HUNK_BSS && length < parser->hunk_size;
    if (id == HUNK_BSS || !skip(&parser->in, length) || length <= parser->hunk_size)
        return true;
    return REFUSE(parser, "the executable is damaged: hunk %u is larger than its header says",
                  parser->begun - 1);
}

static uint32_t current_hunk(const Parser *parser)
{
    return MAX(parser->begun, 1) - 1;
}

static bool parse_relocations(Parser *parser, bool is_short)
{
    Reader *in = &parser->in;
    for (uint32_t count; (count = read_number(in, is_short));) {
        uint32_t target = read_number(in, is_short);
        if (target - parser->first >= parser->count && !in->cut_short)
            return REFUSE(parser,
                          "the executable is damaged: a relocation refers to hunk %u, of %u",
                          target, parser->count);
        while (count--) {
            uint64_t offset = read_number(in, is_short);
            if (in->cut_short)
                break;
            if (offset + 4 > parser->hunk_size)
                return REFUSE(parser,
                              "the executable is damaged: a relocation lies outside its hunk");
            HunkRelocation relocation = {current_hunk(parser), (uint32_t)offset,
                                         target - parser->first};
            if (parser->visitor.relocation)
                parser->visitor.relocation(parser->visitor.context, relocation);
        }
    }
    skip(in, in->at % 4);
    return true;
}

static void parse_symbols(Parser *parser)
{
    Reader *in = &parser->in;
    for (uint32_t longs; (longs = read_long(in));) {
        HunkSymbol symbol = {current_hunk(parser), 0, (const char *)in->file + in->at,
                             4 * (size_t)(longs & 0xFFFFFF)};
        skip(in, symbol.name_size);
        symbol.offset = read_long(in);
        if (parser->visitor.symbol && !in->cut_short)
            parser->visitor.symbol(parser->visitor.context, symbol);
    }
}

static bool parse_block(Parser *parser, uint32_t tagged_id)
{
    uint32_t id = tagged_id & HUNK_VALUE_MASK;
    switch (id) {
    case HUNK_CODE:
    case HUNK_DATA:
    case HUNK_BSS: return parse_contents(parser, id);
    case HUNK_RELOC32: return parse_relocations(parser, false);
    case HUNK_DREL32:
    case HUNK_RELOC32SHORT:
    case HUNK_RELRELOC32:
        parser->needs.refused =
            id == HUNK_RELRELOC32 ? "PC-relative relocations" : "short relocations";
        return parse_relocations(parser, true);
    case HUNK_SYMBOL: parse_symbols(parser); return true;
    case HUNK_END: return true;
    default: break;
    }
    bool skippable = id == HUNK_NAME || id == HUNK_DEBUG || id == HUNK_OVERLAY;
    if (!skippable && !(tagged_id & HUNKF_ADVISORY) && !parser->in.cut_short)
        return REFUSE(parser, "the executable is damaged: unknown block $%X at byte %zu", tagged_id,
                      parser->in.at - 4);
    if (!skippable)
        parser->needs.refused = "an advisory block";
    skip(&parser->in, read_length(&parser->in));
    return true;
}

static bool visit_block(Parser *parser, uint32_t tagged_id)
{
    const Reader *in = &parser->in;
    size_t body = in->at;
    if (!parse_block(parser, tagged_id))
        return false;
    HunkBlock block = {tagged_id & HUNK_VALUE_MASK, current_hunk(parser), in->file + body,
                       in->at - body};
    if (parser->visitor.block && !in->cut_short)
        parser->visitor.block(parser->visitor.context, &block);
    return true;
}

// LoadSeg never reads these, so nothing in them is a fault.
static void parse_trailer(Parser parser)
{
    for (uint32_t id;
         (id = read_long(&parser.in)) == HUNK_SYMBOL || id == HUNK_DEBUG || id == HUNK_END;)
        visit_block(&parser, id);
}

// Crunchers leave out HUNK_END, and anything may follow the last one. Some also announce hunks that
// only their own overlay manager will fill.
static bool parse_blocks(Parser *parser)
{
    Reader *in = &parser->in;
    while (!in->cut_short && (parser->begun < parser->count || in->at < in->size)) {
        uint32_t tagged_id = read_long(in), id = tagged_id & HUNK_VALUE_MASK;
        if (!visit_block(parser, tagged_id))
            return false;
        if (id == HUNK_OVERLAY && parser->begun > 0)
            break;
        if (id == HUNK_END && parser->begun == parser->count) {
            parse_trailer(*parser);
            break;
        }
    }
    return true;
}

static bool parse(Parser *parser)
{
    bool sound = parse_header(parser) && parse_blocks(parser);
    if (!parser->in.cut_short)
        return sound;
    if (parser->begun == 0)
        return REFUSE(parser, "the executable is truncated: it ends before its first hunk");
    return REFUSE(parser, "the executable is truncated: it ends after %zu bytes, in hunk %u of %u",
                  parser->in.size, parser->begun, parser->count);
}

bool hunk_parse(const uint8_t *file, size_t size, HunkVisitor visitor, HunkFault *fault)
{
    return parse(&(Parser){.in = {file, size, 0, false}, .visitor = visitor, .fault = fault});
}

HunkNeeds hunk_needs(const uint8_t *file, size_t size)
{
    HunkFault fault;
    Parser parser = {.in = {file, size, 0, false}, .fault = &fault};
    parse(&parser);
    return parser.needs;
}

bool ocs_is_executable(const uint8_t *bytes, size_t size)
{
    return size >= 4 && (load_be32(bytes) == HUNK_HEADER || load_be32(bytes) == HUNK_UNIT);
}
