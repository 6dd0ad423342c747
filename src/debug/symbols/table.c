// Adds files to the table, and keeps their sections where the guest has them.
#include "debug/symbols/table.h"

#include "core/machine/machine.h"
#include "util/path.h"
#include "util/strings.h"

#include <string.h>

// ---- Loading

static void free_placed_file(PlacedFile *placed)
{
    symbol_file_free(&placed->file);
    free(placed->path);
    bytes_free(&placed->elf);
}

static void place_as_asked(SymbolFile *file, const SymbolInput *input)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        section->address = section->linked_at;
        if (input->placement == PLACE_AT_ADDRESS)
            section->address += input->address - file->sections.items[0].linked_at;
        section->placed = input->placement != PLACE_BY_CONTENT;
    }
}

// Later files are looked in first. A listing names its sources as they were typed, without the
// include path that led to them, so any other file's lines are the better ones.
static PlacedFile *insert(Symbols *symbols, PlacedFile placed)
{
    LIST_APPEND(symbols, placed);
    PlacedFile *place = &symbols->items[symbols->count - 1];
    if (placed.file.format == FORMAT_LISTING)
        for (; place > symbols->items && place[-1].file.format != FORMAT_LISTING; place--)
            *place = place[-1];
    *place = placed;
    return place;
}

// Takes over the file.
static const PlacedFile *enter(Symbols *symbols, PlacedFile placed, const SymbolInput *input)
{
    size_t kept = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        if (strcmp(symbols->items[i].path, input->path) == 0)
            free_placed_file(&symbols->items[i]);
        else
            symbols->items[kept++] = symbols->items[i];
    }
    symbols->count = kept;
    place_as_asked(&placed.file, input);
    placed.path = string_copy(input->path);
    if (placed.file.format == FORMAT_ELF)
        placed.elf = bytes_copy(input->bytes.data, input->bytes.size);
    const PlacedFile *entered = insert(symbols, placed);
    symbols->generation++;
    finder_destroy(symbols->finder);
    symbols->finder = NULL;
    for (size_t i = 0; i < symbols->count && !symbols->finder; i++)
        if (symbols->items[i].is_sought)
            symbols->finder = finder_create();
    return entered;
}

const PlacedFile *symbols_add(Symbols *symbols, const SymbolInput *input, Error *error)
{
    PlacedFile placed = {.placement = input->placement, .is_unasked = input->is_unasked};
    bool usable = symbol_file_parse(&placed.file, input->bytes, error);
    if (usable && input->placement == PLACE_BY_CONTENT) {
        BuildMatch match = build_match(&placed.file, &symbols->program);
        placed.is_sought = match != BUILD_SAME;
        if (match == BUILD_OTHER && input->is_unasked)
            usable = FAIL(error, "it is from another build of the program");
    }
    if (usable)
        return enter(symbols, placed, input);
    symbol_file_free(&placed.file);
    error_set(error, "%s: %s", input->path, error->text);
    return NULL;
}

// The executable is sound, or it would not have been loaded.
static void add_executable(Symbols *symbols, const Program *program)
{
    PlacedFile placed = {0};
    symbol_file_parse(&placed.file, program->executable, &(Error){0});
    for (size_t i = 0; i < placed.file.sections.count; i++)
        placed.file.sections.items[i].hunk = i;
    enter(symbols, placed, &(SymbolInput){.path = program->executable_path});
}

bool symbols_add_inputs(Symbols *symbols, const Emulation *emulation, Error *error)
{
    const Program *program = &emulation->program;
    const SymbolOptions *options = &emulation->options->symbols;
    symbols->sources = sources_create(program->symbols.source_reader);
    for (size_t i = 0; i < options->source_map_count; i++) {
        char *to = string_copy(options->source_maps[i]), *from = string_next_field(&to, "=");
        sources_map(symbols->sources, from, to);
        free(from);
    }
    if (program->executable_path) {
        symbol_file_parse(&symbols->program, program->executable, &(Error){0});
        add_executable(symbols, program);
    }
    for (size_t i = 0; i < program->symbols.count; i++) {
        const SymbolInput *input = &program->symbols.items[i];
        if (symbols_add(symbols, input, error))
            continue;
        if (!input->is_unasked) {
            symbols->failure = *error;
            return false;
        }
        string_list_add(&symbols->notes,
                        string_format("%s; its symbols are not used", error->text));
    }
    return true;
}

void symbols_free(Symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++)
        free_placed_file(&symbols->items[i]);
    free(symbols->items);
    sources_destroy(symbols->sources);
    string_list_free(&symbols->notes);
    symbol_file_free(&symbols->program);
    finder_destroy(symbols->finder);
    *symbols = (Symbols){0};
}

// ---- Following

static void place_with_hunks(Symbols *symbols, SymbolFile *file, const HostPort *port)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        // A hunk that is too small is not this section: another program has been started.
        bool placed = section->hunk < MIN(port->hunk_count, MAX_TRACKED_HUNKS) &&
                      port->hunks[section->hunk].size >= section->size;
        uint32_t address = placed ? port->hunks[section->hunk].address : section->address;
        symbols->generation += placed != section->placed || address != section->address;
        section->placed = placed;
        section->address = address;
    }
}

static void follow_program(Symbols *symbols, const HostPort *port)
{
    symbols->programs_started = port->programs_started;
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i].placement == PLACE_BY_CONTENT && !symbols->items[i].is_sought)
            place_with_hunks(symbols, &symbols->items[i].file, port);
}

void symbols_follow(Symbols *symbols, const ocs_machine *machine)
{
    symbols->pc = m68k_next_pc(&machine->cpu) & ADDRESS_MASK;
    follow_program(symbols, &machine->host_port);
    if (symbols->finder)
        finder_follow(symbols, machine);
}

void symbols_search(Symbols *symbols, const ocs_machine *machine)
{
    if (symbols->finder)
        finder_want_scan(symbols->finder);
    symbols_follow(symbols, machine);
}

bool symbols_notice(Symbols *symbols, const ocs_machine *machine, uint32_t pc)
{
    uint32_t before = symbols->generation;
    if (machine->host_port.programs_started != symbols->programs_started)
        follow_program(symbols, &machine->host_port);
    if (symbols->finder)
        finder_notice(symbols, machine, pc & ADDRESS_MASK);
    return symbols->generation != before;
}

// ---- Walking

bool symbols_next_section(const Symbols *symbols, SectionWalk *walk)
{
    for (; walk->files_done < symbols->count; walk->files_done++, walk->sections_done = 0) {
        walk->file = &symbols->items[symbols->count - 1 - walk->files_done];
        if (walk->sections_done < walk->file->file.sections.count) {
            walk->section = &walk->file->file.sections.items[walk->sections_done++];
            return true;
        }
    }
    return false;
}

bool symbols_next_section_at(const Symbols *symbols, uint32_t address, SectionWalk *walk)
{
    while (symbols_next_section(symbols, walk))
        if (walk->section->placed && address - walk->section->address < walk->section->size)
            return true;
    return false;
}

Recorded symbols_recorded_at(const Symbols *symbols, uint32_t address)
{
    for (SectionWalk walk = {0}; symbols_next_section_at(symbols, address, &walk);)
        if (walk.file->file.c.blocks.count > 0)
            return (Recorded){walk.file, &walk.file->file,
                              address - walk.section->address + walk.section->debug_base};
    return (Recorded){0};
}

bool symbol_file_in_memory(const SymbolFile *file, uint32_t recorded, uint32_t *address)
{
    const Section *section = symbol_file_debug_section(file, recorded);
    if (section)
        *address = recorded - section->debug_base + section->address;
    return section && section->placed;
}

// Parts are often built as roto/out/a.exe, so a folder's name will do too.
bool placed_file_is_named(const PlacedFile *placed, const char *name)
{
    size_t length = name ? strlen(name) : 0;
    for (const char *at = placed->path; name && *at; at++)
        if ((at == placed->path || strchr("/\\", at[-1])) && string_starts_any_case(at, name) &&
            (strchr("/\\", at[length]) || at + length == path_suffix(at)))
            return true;
    return !name;
}

bool placed_file_is_in_memory(const PlacedFile *placed)
{
    for (size_t i = 0; i < placed->file.sections.count; i++)
        if (placed->file.sections.items[i].placed)
            return true;
    return false;
}

const SourceText *placed_file_source(const Symbols *symbols, const PlacedFile *placed,
                                     uint32_t source)
{
    return sources_find(symbols->sources, placed->file.sources.items[source].written, placed->path);
}
