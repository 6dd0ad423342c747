// Lists of ranges and of places. libdwarf of 2021 reads them too, but crashes on damaged ones.
#include "debug/symbols/dwarf/reader.h"

List list_of(DwarfReader *reader, Dwarf_Attribute attribute, bool has_programs)
{
    List list = {.has_programs = has_programs, .base = reader->base};
    uint64_t number;
    Dwarf_Off offset;
    if (attribute_number(reader, attribute, &number))
        offset = number;
    else if (dwarf_global_formref(attribute, &offset, reader->fault) != DW_DLV_OK)
        return list;
    list.rest = reader->lists[has_programs][reader->version >= 5];
    cursor_take(&list.rest, offset);
    return list;
}

static bool read_old_entry(List *list)
{
    uint32_t from, to;
    while (from = cursor_number(&list->rest, 4), to = cursor_number(&list->rest, 4),
           from == UINT32_MAX)
        list->base = to;
    list->from = list->base + from;
    list->to = list->base + to;
    if (list->has_programs)
        list->program = cursor_take(&list->rest, cursor_number(&list->rest, 2));
    return from || to;
}

// It ends at the kinds that only a program with split debug data has.
static bool read_entry(List *list)
{
    Cursor *rest = &list->rest;
    uint32_t kind;
    for (;;) {
        kind = cursor_number(rest, 1);
        kind += !list->has_programs && kind >= DW_RLE_base_address; // ranges have no default
        if (kind != DW_LLE_base_address)
            break;
        list->base = cursor_number(rest, 4);
    }
    switch (kind) {
    case DW_LLE_offset_pair:
        list->from = list->base + cursor_varying(rest, false);
        list->to = list->base + cursor_varying(rest, false);
        break;
    case DW_LLE_default_location:
        list->from = 0;
        list->to = UINT32_MAX;
        break;
    case DW_LLE_start_end:
    case DW_LLE_start_length:
        list->from = cursor_number(rest, 4);
        list->to = kind == DW_LLE_start_end ? cursor_number(rest, 4)
                                            : list->from + cursor_varying(rest, false);
        break;
    default: return false;
    }
    if (list->has_programs)
        list->program = cursor_take(rest, cursor_varying(rest, false));
    return true;
}

bool list_next(DwarfReader *reader, List *list)
{
    size_t left = list->rest.left;
    bool found = reader->work < MOST_RECORDS &&
                 (reader->version >= 5 ? read_entry(list) : read_old_entry(list));
    reader->work += 1 + (left - list->rest.left) / 16;
    return found && !list->rest.overrun;
}
