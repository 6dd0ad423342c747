// Turns DWARF 2 to 5 into a SymbolFile's tables. Only this folder knows of libdwarf.
#ifndef OCS_DEBUG_DWARF_READER_H
#define OCS_DEBUG_DWARF_READER_H

#include "debug/symbols/files/cursor.h"
#include "debug/symbols/files/elf_file.h"

#include <dwarf.h>
#include <libdwarf.h>

// Versions 0.x and later have a new interface. Those that are named by a date have the old one.
#ifndef DW_LIBDWARF_VERSION_MAJOR
#define dwarf_dealloc_fde_cie_list dwarf_fde_cie_list_dealloc
#endif

// Records can share lists, so a small file could otherwise ask for any amount of work.
enum { MOST_RECORDS = 1 << 22 };

// Rows for adjoining code.
typedef struct {
    uint32_t from, to;
    Slice rows;
} Sequence;

typedef struct {
    SymbolFile *file;
    Dwarf_Debug debug;
    Dwarf_Error *fault; // for the library's calls: NULL, so that it tells a handler instead
    Error complaint;    // the library's last
    size_t work;        // towards MOST_RECORDS
    Cursor lists[2][2]; // of ranges and of places, before DWARF 5 and from then on

    // Of the unit that is being read.
    Dwarf_Half version;
    uint32_t base;
    TABLE_OF(uint32_t) sources; // by its numbers for them

    TABLE_OF(LineRow) rows; // with addresses for offsets
    TABLE_OF(Sequence) sequences;

    TABLE_OF(Dwarf_Off) type_entries; // for each of the file's types, or 0 if it is complete
    HashIndex type_index;

    // The linker leaves the records of discarded code and data at address 0, where a section may
    // be.
    const Section *section_at_0;
    LabelTable labels_at_0;
} DwarfReader;

// ---- attributes.c

// The entry's own, or that of the entry that it is an instance or the definition of. The caller
// frees it with dwarf_dealloc_attribute. NULL if there is none.
Dwarf_Attribute entry_attribute(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name);
bool attribute_number(DwarfReader *reader, Dwarf_Attribute attribute, uint64_t *number);
bool entry_number(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name, uint64_t *number);
bool entry_address(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name, uint32_t *address);
bool entry_has(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name);
bool unit_has_plain_names(DwarfReader *reader, Dwarf_Die unit);
uint32_t entry_name(DwarfReader *reader, Dwarf_Die entry);
Dwarf_Half entry_tag(DwarfReader *reader, Dwarf_Die entry);

// For `for (Dwarf_Die child = NULL; next_child(reader, entry, &child);)`, which must run to its
// end.
bool next_child(DwarfReader *reader, Dwarf_Die entry, Dwarf_Die *child);

// ---- lists.c

typedef struct {
    Cursor rest;
    bool has_programs;
    uint32_t base;

    // The entry that was read last.
    uint32_t from, to;
    Cursor program;
} List;

List list_of(DwarfReader *reader, Dwarf_Attribute attribute, bool has_programs);
bool list_next(DwarfReader *reader, List *list);

// ---- lines.c

bool read_unit_lines(DwarfReader *reader, Dwarf_Die unit);
uint32_t unit_source(DwarfReader *reader, uint64_t number);
void keep_live_lines(DwarfReader *reader);

// ---- types.c

// Gives a type its number at once. read_types() fills them all in.
uint32_t type_at(DwarfReader *reader, Dwarf_Off offset);
uint32_t entry_type(DwarfReader *reader, Dwarf_Die entry);
void read_types(DwarfReader *reader);

// ---- places.c

Slice entry_places(DwarfReader *reader, Dwarf_Die entry, Dwarf_Half name);
Slice entry_constant_place(DwarfReader *reader, Dwarf_Die entry);
void read_unwindings(DwarfReader *reader);

// ---- blocks.c

void read_unit_blocks(DwarfReader *reader, Dwarf_Die unit);

// Whether a thing at address 0 is really there. `size` may be 0, and `name` "".
bool lives_at_0(const DwarfReader *reader, const char *name, uint32_t size);

#endif
