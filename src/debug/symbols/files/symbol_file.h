// The contents, labels, equates and source lines of one file, by section and offset, whatever its
// format. Names are offsets into `names`, where 0 is "".
#ifndef OCS_DEBUG_SYMBOL_FILE_H
#define OCS_DEBUG_SYMBOL_FILE_H

#include "debug/symbols/files/c_info.h"

typedef struct {
    uint32_t offset, name;
    uint32_t size;  // 0 if the file does not say
    uint32_t order; // of labels at one offset, the last in this order names the place
} Label;

typedef TABLE_OF(Label) LabelTable;

// Where the code of a source line begins.
typedef struct {
    uint32_t offset;
    uint32_t line;   // 0 where a run of lines ends
    uint32_t source; // in SymbolFile.sources
    uint32_t order;  // of rows at one offset, the last counts
    uint16_t column;
    bool is_statement;
} LineRow;

// A long that the loader makes the address of `addend` in another section, or in its own.
typedef struct {
    uint32_t offset, target, addend;
} Relocation;

typedef enum { SECTION_CODE, SECTION_DATA, SECTION_BSS } SectionKind;

typedef struct {
    uint32_t name;
    SectionKind kind;
    uint32_t linked_at, size;
    uint32_t debug_base; // where the compiler's records have it
    Bytes content;       // may be shorter than the section. Relocated longs are 0
    TABLE_OF(Relocation) relocations;
    LabelTable labels, local_labels; // in order. A local one is called "Draw.loop"
    TABLE_OF(LineRow) lines;         // in order

    // Where it is in the guest's memory.
    bool placed;
    size_t hunk; // of the program, if the file is of its build
    uint32_t address;
} Section;

typedef struct {
    uint32_t name;
    char *written; // with forward slashes, but not safe to print
} SourceName;

enum { EQUATE = UINT16_MAX, MOST_SECTIONS = EQUATE, LARGEST_SECTION = 16 << 20 };

typedef struct {
    uint32_t name;
    uint32_t section; // or EQUATE
    uint32_t value, size;
} Definition;

typedef enum { FORMAT_HUNKS, FORMAT_ELF, FORMAT_LISTING } SymbolFormat;

// All zero is an empty file.
typedef struct {
    SymbolFormat format;
    bool has_relocations; // the file tells them, even if there are none
    bool has_gaps;        // a zero in the contents may be a byte that the file does not tell
    TABLE_OF(Section) sections;
    TABLE_OF(char) names;
    TABLE_OF(SourceName) sources;
    HashIndex source_index;
    TABLE_OF(Definition) definitions; // the equates, and then the labels
    HashIndex definition_index;
    CInfo c;
} SymbolFile;

// On failure the file must still be freed.
bool symbol_file_parse(SymbolFile *file, Bytes bytes, Error *error);
void symbol_file_free(SymbolFile *file);

static inline const char *symbol_file_name(const SymbolFile *file, uint32_t name)
{
    return name ? file->names.items + name : "";
}

// Visits the definitions of a name, as hash_index_next does.
bool symbol_file_next_definition(const SymbolFile *file, const char *name, size_t *definition);

// The section that has an address of the compiler's records, or NULL.
Section *symbol_file_debug_section(const SymbolFile *file, uint32_t address);

// Such as _end, which says nothing of what is there.
bool is_linkers_label(const char *name);

// The last one at or before the offset, or NULL.
const Label *label_at(const LabelTable *labels, uint32_t offset);
const LineRow *line_row_at(const Section *section, uint32_t offset);

// ---- hunk_writer.c

typedef enum {
    HUNKS_STRIPPED,
    HUNKS_WITH_SYMBOLS, // and lines, as other tools read them
    HUNKS_WITH_ALL,     // but for `c`: for a reader that has no DWARF library, as in a web page
} HunkDetail;

Bytes symbol_file_as_hunks(const SymbolFile *file, HunkDetail detail);

// ---- For the readers of each format

uint32_t symbol_file_add_name(SymbolFile *file, const char *name, size_t most_bytes);
uint32_t symbol_file_add_source(SymbolFile *file, const char *path, size_t most_bytes);

// Tells local labels by their spelling, and takes a size from NAME@SIZE if there is no other.
void symbol_file_add_label(SymbolFile *file, Section *section, const char *name, size_t most_bytes,
                           Label label);
void symbol_file_add_equate(SymbolFile *file, const char *name, size_t most_bytes, uint32_t value);
void section_add_line(Section *section, LineRow row);

// Takes the long at the offset, less `base`, as the addend.
void section_add_relocation(Section *section, uint32_t offset, uint32_t target, uint32_t base);

// Sorts and indexes what has been added.
void symbol_file_finish(SymbolFile *file);
void symbol_file_mark_statements(SymbolFile *file);

bool hunk_symbols_parse(SymbolFile *file, Bytes bytes, Error *error);
bool elf_symbols_parse(SymbolFile *file, Bytes bytes, Error *error);
bool listing_symbols_parse(SymbolFile *file, Bytes bytes, Error *error);

// The tags of HUNK_DEBUG blocks: LINE of vasm and SAS/C, HCLN of Devpac, and OCSF, OCSE and OCSL,
// in which HUNKS_WITH_ALL has a section's facts, the equates and whole rows.
enum {
    DEBUG_LINE = 0x4C494E45,
    DEBUG_HCLN = 0x48434C4E,
    DEBUG_FACTS = 0x4F435346,
    DEBUG_EQUATES = 0x4F435345,
    DEBUG_ROWS = 0x4F43534C,
};

#endif
