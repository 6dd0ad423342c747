// Functions, inlined calls and the braces in them, with their variables.
#include "debug/symbols/dwarf/reader.h"

#include <string.h>

enum { DEEPEST_BLOCK = 100 };

// The compiler may add to a name, as in "draw.constprop.0". A label with a size has the last word.
bool lives_at_0(const DwarfReader *reader, const char *name, uint32_t size)
{
    bool is_named = !name[0], fits = true;
    for (size_t i = 0; i < reader->labels_at_0.count; i++) {
        const Label *label = &reader->labels_at_0.items[i];
        is_named |= strstr(symbol_file_name(reader->file, label->name), name) != NULL;
        fits &= size == 0 || label->size <= size;
    }
    return reader->section_at_0 && is_named && fits;
}

static bool is_live(const DwarfReader *reader, uint32_t address, uint32_t name, uint32_t size)
{
    return address ? symbol_file_debug_section(reader->file, address) != NULL
                   : lives_at_0(reader, symbol_file_name(reader->file, name), size);
}

// ---- Ranges, for the block that is about to be added

static void add_range(DwarfReader *reader, Dwarf_Addr from, Dwarf_Addr to)
{
    CInfo *info = &reader->file->c;
    if (from < to && reader->work++ < MOST_RECORDS)
        TABLE_ADD(&info->ranges, (CRange){(uint32_t)from, (uint32_t)to, info->blocks.count, 0});
}

static void read_ranges(DwarfReader *reader, Dwarf_Die entry)
{
    uint32_t from, to;
    uint64_t size;
    Dwarf_Attribute attribute;
    if (dwarf_attr(entry, DW_AT_ranges, &attribute, reader->fault) == DW_DLV_OK) {
        for (List list = list_of(reader, attribute, false); list_next(reader, &list);)
            add_range(reader, list.from, list.to);
        dwarf_dealloc_attribute(attribute);
    } else if (entry_address(reader, entry, DW_AT_low_pc, &from)) {
        if (entry_number(reader, entry, DW_AT_high_pc, &size))
            add_range(reader, from, from + size);
        else if (entry_address(reader, entry, DW_AT_high_pc, &to))
            add_range(reader, from, to);
    }
}

// ---- Entries

static void read_variable(DwarfReader *reader, Dwarf_Die entry, uint32_t block, bool is_argument)
{
    if (entry_has(reader, entry, DW_AT_declaration))
        return;
    CInfo *info = &reader->file->c;
    CVariable variable = {.name = entry_name(reader, entry),
                          .type = entry_type(reader, entry),
                          .block = block,
                          .is_argument = is_argument,
                          .places = entry_places(reader, entry, DW_AT_location)};
    if (variable.places.count == 0)
        variable.places = entry_constant_place(reader, entry);
    Slice steps =
        variable.places.count == 1 ? info->places.items[variable.places.first].steps : (Slice){0};
    const CStep *step = steps.count == 1 ? &info->steps.items[steps.first] : NULL;
    if (step && step->kind == STEP_ADDRESS && !is_live(reader, step->a, variable.name, 0))
        variable.places.count = 0;
    if (!variable.name)
        return;
    CBlock *owner = &info->blocks.items[block];
    uint32_t *link = owner->last_variable ? &info->variables.items[owner->last_variable].next
                                          : &owner->first_variable;
    *link = owner->last_variable = (uint32_t)info->variables.count;
    TABLE_ADD(&info->variables, variable);
}

// 0 if it has no code.
static uint32_t add_block(DwarfReader *reader, Dwarf_Die entry, BlockKind kind, uint32_t parent)
{
    CInfo *info = &reader->file->c;
    size_t first = info->ranges.count;
    read_ranges(reader, entry);
    if (info->ranges.count == first)
        return 0;
    CRange range = info->ranges.items[first];
    CBlock block = {
        .kind = kind, .parent = parent, .name = entry_name(reader, entry), .entry = range.from};
    if (kind == BLOCK_FUNCTION && !is_live(reader, range.from, block.name, range.to - range.from)) {
        info->ranges.count = first;
        return 0;
    }
    uint64_t number;
    if (kind == BLOCK_FUNCTION)
        block.frame_base = entry_places(reader, entry, DW_AT_frame_base);
    if (kind == BLOCK_INLINED && entry_number(reader, entry, DW_AT_call_line, &number)) {
        block.call_line = (uint32_t)number;
        entry_number(reader, entry, DW_AT_call_file, &number);
        block.call_source = unit_source(reader, number);
    }
    // The optimiser may have left the entry outside all of the block's code.
    uint32_t entry_pc;
    for (size_t i = first; i < info->ranges.count; i++)
        if (entry_address(reader, entry, DW_AT_entry_pc, &entry_pc) &&
            entry_pc >= info->ranges.items[i].from && entry_pc < info->ranges.items[i].to)
            block.entry = entry_pc;
    TABLE_ADD(&info->blocks, block);
    return (uint32_t)info->blocks.count - 1;
}

static void read_children(DwarfReader *reader, Dwarf_Die entry, uint32_t block, int depth)
{
    for (Dwarf_Die child = NULL; depth < DEEPEST_BLOCK && next_child(reader, entry, &child);) {
        uint32_t inner = 0;
        Dwarf_Off offset;
        switch (entry_tag(reader, child)) {
        case DW_TAG_variable: read_variable(reader, child, block, false); break;
        case DW_TAG_formal_parameter: read_variable(reader, child, block, true); break;
        case DW_TAG_subprogram: inner = add_block(reader, child, BLOCK_FUNCTION, block); break;
        case DW_TAG_inlined_subroutine:
            inner = add_block(reader, child, BLOCK_INLINED, block);
            break;
        case DW_TAG_lexical_block: inner = add_block(reader, child, BLOCK_BRACES, block); break;
        case DW_TAG_namespace: inner = block; break;
        case DW_TAG_enumeration_type:
            if (dwarf_dieoffset(child, &offset, reader->fault) == DW_DLV_OK)
                type_at(reader, offset);
            break;
        default: break;
        }
        if (inner)
            read_children(reader, child, inner, depth + 1);
    }
}

void read_unit_blocks(DwarfReader *reader, Dwarf_Die unit)
{
    CInfo *info = &reader->file->c;
    reader->base = 0;
    entry_address(reader, unit, DW_AT_low_pc, &reader->base);
    TABLE_ADD(&info->blocks, (CBlock){.kind = BLOCK_UNIT});
    read_children(reader, unit, (uint32_t)info->blocks.count - 1, 0);
}
