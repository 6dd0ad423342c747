#include "debug/symbols/dwarf/reader.h"

#include <stdlib.h>
#include <string.h>

// ---- What the library sees of the file

static const char *const wanted[] = {
    "",           ".debug_info",  ".debug_abbrev", ".debug_line", ".debug_line_str",
    ".debug_str", ".debug_frame", ".eh_frame"};

// Zeros after each section end any string or number that a damaged one leaves open.
enum { PADDING = 256 };

typedef struct {
    struct {
        const char *name;
        uint32_t address;
        Bytes bytes;
    } sections[COUNT_OF(wanted)];
    size_t count, size;
} Object;

#ifdef DW_LIBDWARF_VERSION_MAJOR
typedef Dwarf_Unsigned SectionIndex;
typedef Dwarf_Obj_Access_Section_a SectionInfo;
typedef Dwarf_Small ByteOrder;
#define SECTION_FIELD(name) as_##name
#define BIG_END             DW_END_big
#else
typedef Dwarf_Half SectionIndex;
typedef Dwarf_Obj_Access_Section SectionInfo;
typedef Dwarf_Endianness ByteOrder;
#define SECTION_FIELD(name) name
#define BIG_END             DW_OBJECT_MSB
#endif

static int section_info(void *context, SectionIndex index, SectionInfo *info, int *fault)
{
    const Object *object = context;
    *fault = 0;
    *info = (SectionInfo){.SECTION_FIELD(name) = object->sections[index].name,
                          .SECTION_FIELD(addr) = object->sections[index].address,
                          .SECTION_FIELD(size) = object->sections[index].bytes.size};
    return DW_DLV_OK;
}

static int load_section(void *context, SectionIndex index, Dwarf_Small **data, int *fault)
{
    *fault = 0;
    *data = ((Object *)context)->sections[index].bytes.data;
    return DW_DLV_OK;
}

static ByteOrder byte_order(void *context)
{
    (void)context;
    return BIG_END;
}

static Dwarf_Small four_bytes(void *context)
{
    (void)context;
    return 4;
}

static Dwarf_Unsigned section_count(void *context)
{
    return ((const Object *)context)->count;
}

#ifdef DW_LIBDWARF_VERSION_MAJOR
static Dwarf_Unsigned file_size(void *context)
{
    return ((const Object *)context)->size;
}

typedef Dwarf_Obj_Access_Interface_a Access;
static const Dwarf_Obj_Access_Methods_a methods = {.om_get_section_info = section_info,
                                                   .om_get_byte_order = byte_order,
                                                   .om_get_length_size = four_bytes,
                                                   .om_get_pointer_size = four_bytes,
                                                   .om_get_filesize = file_size,
                                                   .om_get_section_count = section_count,
                                                   .om_load_section = load_section};
#define CLOSE_LIBRARY(debug) dwarf_object_finish(debug)
#else
typedef Dwarf_Obj_Access_Interface Access;
static const Dwarf_Obj_Access_Methods methods = {
    section_info, byte_order, four_bytes, four_bytes, section_count, load_section, NULL};
#define CLOSE_LIBRARY(debug) dwarf_object_finish(debug, NULL)
#endif

static const ElfSection *section_named(const ElfFile *elf, const char *name)
{
    for (size_t i = 0; i < elf->sections.count; i++) {
        const ElfSection *section = &elf->sections.items[i];
        if (section->bytes && section->size > 0 && strcmp(section->name, name) == 0)
            return section;
    }
    return NULL;
}

static Object gather_sections(const ElfFile *elf)
{
    Object object = {.sections = {{.name = ""}}, .count = 1, .size = elf->bytes.size};
    for (size_t i = 1; i < COUNT_OF(wanted); i++) {
        const ElfSection *section = section_named(elf, wanted[i]);
        if (!section)
            continue;
        Bytes bytes = {memory_allocate(section->size + PADDING), section->size};
        memcpy(bytes.data, section->bytes, section->size);
        object.sections[object.count].name = wanted[i];
        object.sections[object.count].address = section->address;
        object.sections[object.count++].bytes = bytes;
    }
    return object;
}

// ---- Reading

static void note_fault(Dwarf_Error fault, Dwarf_Ptr context)
{
    DwarfReader *reader = context;
    const char *message = dwarf_errmsg(fault);
    error_set(&reader->complaint, "%.*s", (int)strcspn(message, " :(\n"), message);
}

static void find_what_is_at_0(DwarfReader *reader)
{
    const Section *section = reader->section_at_0 = symbol_file_debug_section(reader->file, 0);
    for (size_t i = 0; section && i < section->labels.count; i++)
        if (section->labels.items[i].offset == 0 && reader->labels_at_0.count < 16)
            TABLE_ADD(&reader->labels_at_0, section->labels.items[i]);
}

static bool read_units(DwarfReader *reader)
{
    for (;;) {
        Dwarf_Unsigned length, type_offset, next;
        Dwarf_Off abbreviations;
        Dwarf_Half address_size, offset_size, extension_size, kind;
        Dwarf_Sig8 signature;
        int found = dwarf_next_cu_header_d(
            reader->debug, true, &length, &reader->version, &abbreviations, &address_size,
            &offset_size, &extension_size, &signature, &type_offset, &next, &kind, reader->fault);
        if (found != DW_DLV_OK)
            return found == DW_DLV_NO_ENTRY;
        Dwarf_Die unit;
        if (dwarf_siblingof_b(reader->debug, NULL, true, &unit, reader->fault) != DW_DLV_OK)
            return false;
        bool sound = unit_has_plain_names(reader, unit) && read_unit_lines(reader, unit);
        if (sound)
            read_unit_blocks(reader, unit);
        dwarf_dealloc_die(unit);
        if (!sound)
            return false;
    }
}

static bool read_all(DwarfReader *reader)
{
    CInfo *info = &reader->file->c;
    TABLE_ADD(&info->variables, (CVariable){0});
    TABLE_ADD(&info->blocks, (CBlock){0});
    type_at(reader, 0);
    find_what_is_at_0(reader);
    bool sound = read_units(reader);
    if (sound) {
        keep_live_lines(reader);
        read_types(reader);
        read_unwindings(reader);
    }
    free(reader->sources.items);
    free(reader->rows.items);
    free(reader->sequences.items);
    free(reader->type_entries.items);
    free(reader->labels_at_0.items);
    hash_index_free(&reader->type_index);
    return sound;
}

bool dwarf_read(SymbolFile *file, const ElfFile *elf, Error *error)
{
    const ElfSection *entries = section_named(elf, ".debug_info");
    if (section_named(elf, ".zdebug_info") || (entries && entries->flags & ELF_COMPRESSED))
        return FAIL(error, "its debug sections are compressed: build it without -gz");
    if (!entries)
        return true;
    Object object = gather_sections(elf);
    Access access = {&object, &methods};
    DwarfReader reader = {.file = file, .complaint = {"a unit has no entries"}};
    static const char *const lists[] = {".debug_ranges", ".debug_rnglists", ".debug_loc",
                                        ".debug_loclists"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const ElfSection *section = section_named(elf, lists[i]);
        if (section)
            reader.lists[i / 2][i % 2] = (Cursor){section->bytes, section->size, false};
    }
    bool sound = dwarf_object_init_b(&access, note_fault, &reader, DW_GROUPNUMBER_ANY,
                                     &reader.debug, NULL) == DW_DLV_OK;
    if (sound) {
        sound = read_all(&reader);
        CLOSE_LIBRARY(reader.debug);
    }
    for (size_t i = 0; i < object.count; i++)
        bytes_free(&object.sections[i].bytes);
    return sound || FAIL(error, "its DWARF data is damaged (%s)", reader.complaint.text);
}
