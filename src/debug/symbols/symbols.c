#include "debug/symbols/symbols.h"

#include "core/machine/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Loading and placing

static void free_placed_file(PlacedFile *placed)
{
    symbol_file_free(&placed->file);
    free(placed->path);
}

static void remove_path(Symbols *symbols, const char *path)
{
    size_t kept = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        if (strcmp(symbols->items[i].path, path) == 0)
            free_placed_file(&symbols->items[i]);
        else
            symbols->items[kept++] = symbols->items[i];
    }
    symbols->count = kept;
}

static void place(SymbolFile *file, Placement placement, uint32_t address)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        section->address = section->linked_at;
        if (placement == PLACE_AT_ADDRESS)
            section->address += address - file->sections.items[0].linked_at;
        section->placed = placement != PLACE_WITH_PROGRAM;
    }
}

static bool add_bytes(Symbols *symbols, const char *path, Bytes bytes, Placement placement,
                      uint32_t address, Error *error)
{
    PlacedFile placed = {.placement = placement};
    if (!symbol_file_parse(&placed.file, bytes, error)) {
        symbol_file_free(&placed.file);
        return FAIL(error, "%s: %s", path, error->text);
    }
    place(&placed.file, placement, address);
    placed.path = string_copy(path);
    remove_path(symbols, path);
    LIST_APPEND(symbols, placed);
    return true;
}

bool symbols_add_file(Symbols *symbols, const char *path, Placement placement, uint32_t address,
                      Error *error)
{
    Bytes bytes = {0};
    bool added = file_read(path, &bytes, error) &&
                 add_bytes(symbols, path, bytes, placement, address, error);
    bytes_free(&bytes);
    return added;
}

void symbols_add_program(Symbols *symbols, const Program *program)
{
    const char *path = program->executable_path;
    if (!path)
        return;
    Error ignored;
    add_bytes(symbols, path, program->executable, PLACE_WITH_PROGRAM, 0, &ignored);
    const char *dot = strrchr(path_name(path), '.');
    char *elf_path =
        string_format("%.*s.elf", (int)(dot ? (size_t)(dot - path) : strlen(path)), path);
    symbols_add_file(symbols, elf_path, PLACE_WITH_PROGRAM, 0, &ignored);
    free(elf_path);
}

void symbols_free(Symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++)
        free_placed_file(&symbols->items[i]);
    free(symbols->items);
    *symbols = (Symbols){0};
}

static void place_with_hunks(SymbolFile *file, const HostPort *port)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        // A hunk that is too small is not this section: the program is packed, or another one.
        section->placed =
            i < MIN(port->hunk_count, MAX_TRACKED_HUNKS) && port->hunks[i].size >= section->size;
        if (section->placed)
            section->address = port->hunks[i].address;
    }
}

void symbols_follow(Symbols *symbols, const ocs_machine *machine)
{
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i].placement == PLACE_WITH_PROGRAM)
            place_with_hunks(&symbols->items[i].file, &machine->host_port);
}

// ---- Looking up

// Walks the placed sections, beginning with the file that was added last.
typedef struct {
    const SymbolFile *file;
    const Section *section;
    size_t files_done, sections_done;
} SectionWalk;

static bool next_section(const Symbols *symbols, SectionWalk *walk)
{
    for (; walk->files_done < symbols->count; walk->files_done++, walk->sections_done = 0) {
        walk->file = &symbols->items[symbols->count - 1 - walk->files_done].file;
        while (walk->sections_done < walk->file->sections.count) {
            walk->section = &walk->file->sections.items[walk->sections_done++];
            if (walk->section->placed)
                return true;
        }
    }
    return false;
}

static bool find_with_prefix(const Symbols *symbols, const char *prefix, const char *name,
                             uint32_t *address)
{
    size_t skip = strlen(prefix);
    for (SectionWalk walk = {0}; next_section(symbols, &walk);) {
        for (size_t i = 0; i < walk.section->symbols.count; i++) {
            const Mark *mark = &walk.section->symbols.items[i];
            const char *known = symbol_file_name(walk.file, mark);
            if (strncmp(known, prefix, skip) == 0 && strcmp(known + skip, name) == 0) {
                *address = walk.section->address + mark->offset;
                return true;
            }
        }
    }
    return false;
}

bool symbols_find(const Symbols *symbols, const char *name, uint32_t *address)
{
    return find_with_prefix(symbols, "", name, address) ||
           find_with_prefix(symbols, "_", name, address);
}

void symbols_list(const Symbols *symbols, void (*visit)(void *context, const char *name),
                  void *context)
{
    for (SectionWalk walk = {0}; next_section(symbols, &walk);)
        for (size_t i = 0; i < walk.section->symbols.count; i++)
            visit(context, symbol_file_name(walk.file, &walk.section->symbols.items[i]));
}

// Sources come from Unix, Windows and the Amiga.
static const char *without_folders(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1]))
        name--;
    return name;
}

static bool path_ends_with(const char *path, const char *end)
{
    size_t length = strlen(path), end_length = strlen(end);
    if (end_length > length || strcmp(path + length - end_length, end) != 0)
        return false;
    return end_length == length || strchr("/\\:", path[length - end_length - 1]);
}

bool symbols_find_line(const Symbols *symbols, const char *source, uint32_t line, uint32_t *address)
{
    uint32_t nearest = UINT32_MAX;
    for (SectionWalk walk = {0}; next_section(symbols, &walk);) {
        for (size_t i = 0; i < walk.section->lines.count; i++) {
            const Mark *mark = &walk.section->lines.items[i];
            if (mark->line >= MAX(line, 1) && mark->line < nearest &&
                path_ends_with(symbol_file_name(walk.file, mark), source)) {
                nearest = mark->line;
                *address = walk.section->address + mark->offset;
            }
        }
    }
    return nearest != UINT32_MAX;
}

Location symbols_locate(const Symbols *symbols, uint32_t address)
{
    Location location = {0};
    for (SectionWalk walk = {0}; next_section(symbols, &walk);) {
        uint32_t offset = address - walk.section->address;
        if (offset >= walk.section->size)
            continue;
        const Mark *symbol = mark_list_find(&walk.section->symbols, offset);
        if (symbol && !location.symbol) {
            location.symbol = symbol_file_name(walk.file, symbol);
            location.offset = offset - symbol->offset;
        }
        const Mark *line = mark_list_find(&walk.section->lines, offset);
        if (line && line->line && !location.source) {
            location.source = symbol_file_name(walk.file, line);
            location.line = line->line;
        }
    }
    return location;
}

AddressText symbols_name(const Symbols *symbols, uint32_t address)
{
    AddressText name = {""};
    Location at = symbols_locate(symbols, address);
    if (at.symbol)
        snprintf(name.text, sizeof name.text, at.offset ? "%.120s+$%X" : "%.120s", at.symbol,
                 at.offset);
    return name;
}

AddressText symbols_describe(const Symbols *symbols, uint32_t address)
{
    AddressText text, name = symbols_name(symbols, address);
    Location at = symbols_locate(symbols, address);
    int length = snprintf(text.text, sizeof text.text, "$%06X%s%.130s", address,
                          at.symbol ? " " : "", name.text);
    if (at.source)
        snprintf(text.text + length, sizeof text.text - length, " (%.80s:%u)",
                 without_folders(at.source), at.line);
    return text;
}
