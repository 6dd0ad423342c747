#include "debug/symbols/dwarf/reader.h"

static uint32_t add_type(DwarfReader *reader, CType type, Dwarf_Off offset)
{
    TABLE_ADD(&reader->file->c.types, type);
    TABLE_ADD(&reader->type_entries, offset);
    hash_index_add(&reader->type_index, hash_number(offset ? offset : ~reader->type_entries.count));
    return (uint32_t)reader->type_entries.count - 1;
}

uint32_t type_at(DwarfReader *reader, Dwarf_Off offset)
{
    if (offset == 0 && reader->type_entries.count > 0)
        return 0;
    for (size_t i = NO_ITEM; hash_index_next(&reader->type_index, hash_number(offset), &i);)
        if (reader->type_entries.items[i] == offset)
            return (uint32_t)i;
    return add_type(reader, (CType){0}, offset);
}

uint32_t entry_type(DwarfReader *reader, Dwarf_Die entry)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, DW_AT_type);
    if (!attribute)
        return 0;
    Dwarf_Off offset = 0;
    dwarf_global_formref(attribute, &offset, reader->fault);
    dwarf_dealloc_attribute(attribute);
    return type_at(reader, offset);
}

static uint32_t number_or_0(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name)
{
    uint64_t number = 0;
    entry_number(reader, entry, name, &number);
    return (uint32_t)number;
}

// DWARF 2 gives it as a program of one step.
static uint32_t member_offset(DwarfReader *reader, Dwarf_Die entry)
{
    uint64_t offset = 0;
    if (entry_number(reader, entry, DW_AT_data_member_location, &offset))
        return (uint32_t)offset;
    const CInfo *info = &reader->file->c;
    Slice places = entry_places(reader, entry, DW_AT_data_member_location);
    Slice steps = places.count ? info->places.items[places.first].steps : (Slice){0};
    return steps.count ? info->steps.items[steps.first].a : 0;
}

static Slice read_members(DwarfReader *reader, Dwarf_Die entry)
{
    CInfo *info = &reader->file->c;
    size_t first = info->members.count;
    for (Dwarf_Die child = NULL; next_child(reader, entry, &child);) {
        Dwarf_Half tag = entry_tag(reader, child);
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance && tag != DW_TAG_enumerator) ||
            entry_has(reader, child, DW_AT_declaration))
            continue;
        CMember member = {.name = entry_name(reader, child),
                          .type = entry_type(reader, child),
                          .bits = number_or_0(reader, child, DW_AT_bit_size)};
        member.offset = tag == DW_TAG_enumerator
                            ? number_or_0(reader, child, DW_AT_const_value)
                            : 8 * member_offset(reader, child) +
                                  number_or_0(reader, child, DW_AT_data_bit_offset) +
                                  number_or_0(reader, child, DW_AT_bit_offset);
        TABLE_ADD(&info->members, member);
    }
    return (Slice){(uint32_t)first, (uint32_t)(info->members.count - first)};
}

// Each dimension after the first becomes a type of its own.
static CType read_array(DwarfReader *reader, Dwarf_Die entry, CType type)
{
    uint32_t lengths[8] = {0};
    size_t count = 0;
    for (Dwarf_Die child = NULL; next_child(reader, entry, &child);) {
        uint64_t last;
        if (count < COUNT_OF(lengths) && entry_tag(reader, child) == DW_TAG_subrange_type)
            lengths[count++] = entry_number(reader, child, DW_AT_upper_bound, &last)
                                   ? (uint32_t)last + 1
                                   : number_or_0(reader, child, DW_AT_count);
    }
    while (count-- > 1)
        type.target = add_type(
            reader, (CType){.kind = TYPE_ARRAY, .target = type.target, .length = lengths[count]},
            0);
    type.length = lengths[0];
    return type;
}

static TypeKind base_kind(uint32_t encoding)
{
    if (encoding == DW_ATE_float)
        return TYPE_FLOAT;
    return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? TYPE_SIGNED
                                                                       : TYPE_UNSIGNED;
}

static TypeKind kind_of(DwarfReader *reader, Dwarf_Die entry)
{
    switch (entry_tag(reader, entry)) {
    case DW_TAG_base_type: return base_kind(number_or_0(reader, entry, DW_AT_encoding));
    case DW_TAG_enumeration_type: return TYPE_ENUM;
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type: return TYPE_POINTER;
    case DW_TAG_array_type: return TYPE_ARRAY;
    case DW_TAG_structure_type:
    case DW_TAG_class_type: return TYPE_STRUCT;
    case DW_TAG_union_type: return TYPE_UNION;
    case DW_TAG_subroutine_type: return TYPE_FUNCTION;
    default: return TYPE_ALIAS;
    }
}

static CType read_type(DwarfReader *reader, Dwarf_Die entry)
{
    CType type = {.kind = kind_of(reader, entry),
                  .name = entry_name(reader, entry),
                  .size = number_or_0(reader, entry, DW_AT_byte_size),
                  .target = entry_type(reader, entry)};
    if (type.kind == TYPE_POINTER)
        type.size = 4;
    if (type.kind == TYPE_STRUCT || type.kind == TYPE_UNION || type.kind == TYPE_ENUM)
        type.members = read_members(reader, entry);
    return type.kind == TYPE_ARRAY ? read_array(reader, entry, type) : type;
}

// Reading one may add others.
void read_types(DwarfReader *reader)
{
    for (size_t i = 1; i < reader->type_entries.count; i++) {
        Dwarf_Off offset = reader->type_entries.items[i];
        Dwarf_Die entry;
        if (!offset ||
            dwarf_offdie_b(reader->debug, offset, true, &entry, reader->fault) != DW_DLV_OK)
            continue;
        CType type = read_type(reader, entry);
        reader->file->c.types.items[i] = type;
        dwarf_dealloc_die(entry);
    }
}
