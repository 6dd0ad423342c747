// Reads the files that symbols come from, for a debugger that never touches the host itself.
#ifndef OCS_SESSION_SYMBOL_INPUTS_H
#define OCS_SESSION_SYMBOL_INPUTS_H

#include "util/memory.h"
#include "util/option.h"

#include <stdlib.h>

typedef enum {
    PLACE_BY_CONTENT, // with the program's hunks if it is their build, or else wherever it turns up
    PLACE_AT_ADDRESS, // the first section is at an address, and the others follow as linked
    PLACE_AS_LINKED,
} Placement;

enum { MOST_SYMBOL_FILES = 256, MOST_SOURCE_MAPS = 16 };

// What the user has asked for. It owns nothing, so it may be copied.
typedef struct {
    struct {
        const char *path; // NULL if only its place has been given so far
        Placement placement;
        uint32_t address;
    } files[MOST_SYMBOL_FILES];
    size_t file_count;
    const char *source_maps[MOST_SOURCE_MAPS]; // "FROM=TO"
    size_t source_map_count;
} SymbolOptions;

// Each adds to a SymbolOptions.
OptionParser symbol_options_parse_file;
OptionParser symbol_options_parse_place; // an address or "linked", for the last file or the first
OptionParser symbol_options_parse_source_map;

typedef struct {
    char *path;
    Bytes bytes;
    Placement placement;
    uint32_t address;
    bool is_unasked; // it lies beside the program
} SymbolInput;

// `read` is false, and leaves the text empty, if there is no such file.
typedef struct {
    bool (*read)(void *context, const char *path, Bytes *text);
    void *context;
} SourceReader;

// All zero is none.
typedef struct {
    SymbolInput *items;
    size_t count;
    SourceReader source_reader;
} SymbolInputs;

// NAME.lst and NAME.elf beside `program`, which may be NULL, and then the files of the options. On
// failure they must still be freed.
bool symbol_inputs_read(SymbolInputs *inputs, const char *program, const SymbolOptions *options,
                        Error *error);

static inline void symbol_inputs_free(SymbolInputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        bytes_free(&inputs->items[i].bytes);
    }
    free(inputs->items);
    *inputs = (SymbolInputs){0};
}

#endif
