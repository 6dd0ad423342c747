// The symbols and source lines of one file, by section and offset, whatever its format.
#ifndef OCS_DEBUG_SYMBOL_FILE_H
#define OCS_DEBUG_SYMBOL_FILE_H

#include "util/memory.h"

// A symbol, or the place where the code of a source line begins.
typedef struct {
    uint32_t offset;
    uint32_t line; // 0 for a symbol, and where a run of lines ends
    size_t name;   // of the symbol or the source file, as an offset into SymbolFile.names
    size_t order;  // in the file, which decides between marks at one offset
} Mark;

typedef struct {
    Mark *items; // in order of offset
    size_t count;
} MarkList;

typedef struct {
    uint32_t linked_at, size;
    uint32_t address;
    bool placed;
    size_t name; // in an ELF file
    MarkList symbols, lines;
} Section;

// All zero is an empty file.
typedef struct {
    struct {
        Section *items;
        size_t count;
    } sections;
    Bytes names;
    bool is_elf;
} SymbolFile;

// On failure the file must still be freed.
bool symbol_file_parse(SymbolFile *file, Bytes bytes, Error *error);
void symbol_file_free(SymbolFile *file);

static inline const char *symbol_file_name(const SymbolFile *file, const Mark *mark)
{
    return (const char *)file->names.data + mark->name;
}

// The last mark at or before the offset, or NULL.
const Mark *mark_list_find(const MarkList *marks, uint32_t offset);

// ---- For the readers of each format

size_t symbol_file_add_name(SymbolFile *file, const char *name, size_t most_bytes);
void mark_list_add(MarkList *marks, uint32_t offset, uint32_t line, size_t name);

bool hunk_symbols_parse(SymbolFile *file, Bytes bytes, Error *error);
bool elf_symbols_parse(SymbolFile *file, Bytes bytes, Error *error);

#endif
