#include "debug/symbols/dwarf/reader.h"

enum { LONGEST_CHAIN = 4 }; // an instance of a definition of a declaration, and one to spare

static Dwarf_Die entry_origin(DwarfReader *reader, Dwarf_Die entry)
{
    Dwarf_Attribute link;
    if (dwarf_attr(entry, DW_AT_abstract_origin, &link, reader->fault) != DW_DLV_OK &&
        dwarf_attr(entry, DW_AT_specification, &link, reader->fault) != DW_DLV_OK)
        return NULL;
    Dwarf_Off offset;
    Dwarf_Die origin;
    bool found = dwarf_global_formref(link, &offset, reader->fault) == DW_DLV_OK &&
                 dwarf_offdie_b(reader->debug, offset, true, &origin, reader->fault) == DW_DLV_OK;
    dwarf_dealloc_attribute(link);
    return found ? origin : NULL;
}

Dwarf_Attribute entry_attribute(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name)
{
    Dwarf_Attribute attribute = NULL;
    Dwarf_Die at = entry;
    for (int links = 0; at; links++) {
        bool found = dwarf_attr(at, name, &attribute, reader->fault) == DW_DLV_OK;
        if (found) // the attribute needs its entry, which is left for the library to free
            return attribute;
        Dwarf_Die origin = links < LONGEST_CHAIN ? entry_origin(reader, at) : NULL;
        if (at != entry)
            dwarf_dealloc_die(at);
        at = origin;
    }
    return NULL;
}

bool attribute_number(DwarfReader *reader, Dwarf_Attribute attribute, uint64_t *number)
{
    Dwarf_Half form = 0;
    Dwarf_Unsigned plain;
    Dwarf_Signed with_sign;
    dwarf_whatform(attribute, &form, reader->fault);
    switch (form) {
    case DW_FORM_sdata:
    case DW_FORM_implicit_const:
        if (dwarf_formsdata(attribute, &with_sign, reader->fault) != DW_DLV_OK)
            return false;
        *number = (uint64_t)with_sign;
        return true;
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_data4:
    case DW_FORM_data8:
    case DW_FORM_udata:
        if (dwarf_formudata(attribute, &plain, reader->fault) != DW_DLV_OK)
            return false;
        *number = plain;
        return true;
    default: return false;
    }
}

bool entry_number(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name, uint64_t *number)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, name);
    if (!attribute)
        return false;
    bool found = attribute_number(reader, attribute, number);
    dwarf_dealloc_attribute(attribute);
    return found;
}

bool entry_address(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name, uint32_t *address)
{
    Dwarf_Attribute attribute;
    if (dwarf_attr(entry, name, &attribute, reader->fault) != DW_DLV_OK)
        return false;
    Dwarf_Addr wide;
    bool found = dwarf_formaddr(attribute, &wide, reader->fault) == DW_DLV_OK;
    if (found)
        *address = (uint32_t)wide;
    dwarf_dealloc_attribute(attribute);
    return found;
}

bool entry_has(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name)
{
    Dwarf_Bool has = false;
    return dwarf_hasattr(entry, name, &has, reader->fault) == DW_DLV_OK && has;
}

// The other forms are for split debug data, and libdwarf of 2021 does not check them.
static bool is_plain_text(DwarfReader *reader, Dwarf_Attribute attribute)
{
    Dwarf_Half form = 0;
    dwarf_whatform(attribute, &form, reader->fault);
    return form == DW_FORM_string || form == DW_FORM_strp || form == DW_FORM_line_strp;
}

bool unit_has_plain_names(DwarfReader *reader, Dwarf_Die unit)
{
    static const Dwarf_Half names[] = {DW_AT_name, DW_AT_comp_dir};
    bool plain = true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Dwarf_Attribute attribute;
        if (dwarf_attr(unit, names[i], &attribute, reader->fault) != DW_DLV_OK)
            continue;
        plain &= is_plain_text(reader, attribute);
        dwarf_dealloc_attribute(attribute);
    }
    return plain || FAIL(&reader->complaint, "it has indexed strings; try -gdwarf-4");
}

uint32_t entry_name(DwarfReader *reader, Dwarf_Die entry)
{
    Dwarf_Attribute attribute = entry_attribute(reader, entry, DW_AT_name);
    if (!attribute)
        return 0;
    char *text;
    uint32_t name = is_plain_text(reader, attribute) &&
                            dwarf_formstring(attribute, &text, reader->fault) == DW_DLV_OK
                        ? symbol_file_add_name(reader->file, text, 255)
                        : 0;
    dwarf_dealloc_attribute(attribute);
    return name;
}

Dwarf_Half entry_tag(DwarfReader *reader, Dwarf_Die entry)
{
    Dwarf_Half tag = 0;
    dwarf_tag(entry, &tag, reader->fault);
    return tag;
}

bool next_child(DwarfReader *reader, Dwarf_Die entry, Dwarf_Die *child)
{
    Dwarf_Die last = *child;
    bool found = reader->work++ < MOST_RECORDS &&
                 (last ? dwarf_siblingof_b(reader->debug, last, true, child, reader->fault)
                       : dwarf_child(entry, child, reader->fault)) == DW_DLV_OK;
    if (last)
        dwarf_dealloc_die(last);
    return found;
}
