// Finds and keeps source files, wherever their program was built.
#ifndef OCS_DEBUG_SOURCES_H
#define OCS_DEBUG_SOURCES_H

#include "session/symbol_inputs.h"

typedef struct {
    char *path;       // where it was found on this host
    StringList lines; // safe to print, with spaces for tabs
} SourceText;

typedef struct Sources Sources;

// Without a reader, no source is ever found.
Sources *sources_create(SourceReader reader);
void sources_destroy(Sources *sources);

// Sources that were in `from`, or below it, are now in `to`.
void sources_map(Sources *sources, const char *from, const char *to);

// Looks where a mapping says, where the tool wrote, and then for ever less of that path near the
// symbol file. NULL if it is nowhere.
const SourceText *sources_find(Sources *sources, const char *written, const char *symbol_file);

// Lines count from 1. NULL if there is no text or no such line.
const char *source_line(const SourceText *text, uint32_t line);

// Without its folders.
const char *source_short_name(const char *source);

#endif
