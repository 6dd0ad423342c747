// Look-ups by address and by name.
#include "debug/symbols/files/assembly.h"
#include "debug/symbols/table.h"

#include <stdio.h>
#include <string.h>

// ---- From an address

// An optimiser leaves several rows at one address, of which a statement's says most.
static const LineRow *telling_row(const Section *section, uint32_t offset)
{
    const LineRow *last = line_row_at(section, offset);
    for (const LineRow *row = last; row && row->line && row->offset == last->offset;
         row = row > section->lines.items ? row - 1 : NULL)
        if (row->is_statement)
            return row;
    return last && last->line ? last : NULL;
}

// A hunk file does not say where a source's last line ends, and what is linked after it may have no
// lines. The next label is taken for its end.
static bool is_past_source(const SectionWalk *walk, const LineRow *row, const Label *label)
{
    bool is_last = row + 1 == TABLE_END(&walk->section->lines) || row[1].source != row->source;
    return walk->file->file.format == FORMAT_HUNKS && is_last && label &&
           label->offset > row->offset;
}

static void locate_in(const SectionWalk *walk, uint32_t offset, Location *at)
{
    const SymbolFile *file = &walk->file->file;
    const Label *label = label_at(&walk->section->labels, offset);
    if (label && (!at->symbol || offset - label->offset < at->offset)) {
        at->symbol = symbol_file_name(file, label->name);
        at->offset = offset - label->offset;
    }
    const Label *local = label_at(&walk->section->local_labels, offset);
    if (local && local->offset == offset && !at->local)
        at->local = symbol_file_name(file, local->name);
    const LineRow *row = at->source ? NULL : telling_row(walk->section, offset);
    if (row && is_past_source(walk, row, label))
        row = NULL;
    if (row) {
        at->source = symbol_file_name(file, file->sources.items[row->source].name);
        at->line = row->line;
        at->starts_statement = row->offset == offset && row->is_statement;
    }
    at->file = row || !at->file ? walk->file : at->file;
}

// Files that have a section at the very same place are of one part, and add to each other.
Location symbols_locate(const Symbols *symbols, uint32_t address)
{
    Location at = {0};
    uint32_t start = 0;
    for (SectionWalk walk = {0}; symbols_next_section_at(symbols, address, &walk);) {
        if (at.symbol && walk.section->address != start)
            continue;
        start = walk.section->address;
        locate_in(&walk, address - start, &at);
    }
    return at;
}

AddressText symbols_name(const Symbols *symbols, uint32_t address)
{
    AddressText name = {""};
    Location at = symbols_locate(symbols, address);
    if (at.local && (at.offset || !at.symbol))
        snprintf(name.text, sizeof name.text, "%.120s", at.local);
    else if (at.symbol)
        snprintf(name.text, sizeof name.text, at.offset ? "%.120s+$%X" : "%.120s", at.symbol,
                 at.offset);
    return name;
}

AddressText symbols_describe(const Symbols *symbols, uint32_t address)
{
    AddressText text, name = symbols_name(symbols, address);
    Location at = symbols_locate(symbols, address);
    int length = snprintf(text.text, sizeof text.text, "$%06X%s%.130s", address,
                          name.text[0] ? " " : "", name.text);
    if (at.source)
        snprintf(text.text + length, sizeof text.text - length, " (%.80s:%u)",
                 source_short_name(at.source), at.line);
    return text;
}

// The inlined call that is that frame at the address, or NULL.
static const CBlock *inlined_call(Recorded at, unsigned level)
{
    const CInfo *info = at.file ? &at.file->c : NULL;
    uint32_t routine =
        info ? c_info_routine_of(info, c_info_frame_block(info, at.address, level)) : 0;
    return routine && info->blocks.items[routine].kind == BLOCK_INLINED
               ? &info->blocks.items[routine]
               : NULL;
}

unsigned symbols_inlined_depth(const Symbols *symbols, uint32_t address)
{
    Recorded at = symbols_recorded_at(symbols, address);
    unsigned depth = 0;
    while (inlined_call(at, depth))
        depth++;
    return depth;
}

Location symbols_locate_frame(const Symbols *symbols, uint32_t address, unsigned level)
{
    Location at = symbols_locate(symbols, address);
    Recorded recorded = symbols_recorded_at(symbols, address);
    const CBlock *own = inlined_call(recorded, level);
    const CBlock *inner = level > 0 ? inlined_call(recorded, level - 1) : NULL;
    if (own) {
        at.symbol = symbol_file_name(recorded.file, own->name);
        at.offset = recorded.address > own->entry ? recorded.address - own->entry : 0;
    }
    if (inner && inner->call_line) {
        at.source =
            symbol_file_name(recorded.file, recorded.file->sources.items[inner->call_source].name);
        at.line = inner->call_line;
    }
    return at;
}

// ---- From a name

static unsigned unit_of_size(uint32_t size)
{
    return size == 1 || size == 2 || size == 4 ? size : 0;
}

// The source says it best. Without that, the room up to the next line or label does.
static unsigned unit_at(const Symbols *symbols, const Section *section, uint32_t offset,
                        uint32_t size)
{
    Location at = symbols_locate(symbols, section->address + offset);
    const char *text =
        at.starts_statement ? source_line(symbols_source_text(symbols, at.source), at.line) : NULL;
    unsigned unit = text ? assembly_data_unit(assembly_line(text)) : 0;
    if (unit == 1 && unit_of_size(size) && section->kind == SECTION_BSS)
        return size; // as in "ds.b point_SIZEOF"
    if (unit || (text && section->kind == SECTION_CODE))
        return unit;
    size_t next = TABLE_COUNT_UP_TO(&section->lines, offset);
    if (next < section->lines.count)
        size = MIN(size, section->lines.items[next].offset - offset);
    return unit_of_size(size);
}

Meaning symbols_meaning(const Symbols *symbols, const PlacedFile *placed,
                        const Definition *definition)
{
    if (definition->section == EQUATE)
        return (Meaning){.kind = NAME_EQUATE, .value = definition->value};
    const Section *section = &placed->file.sections.items[definition->section];
    uint32_t offset = definition->value, size = definition->size;
    if (!section->placed) {
        // Code that cannot be relocated will be where it was linked, if anywhere.
        bool is_fixed = placed->is_sought && !placed->file.has_relocations && section->linked_at;
        return (Meaning){NAME_NOT_IN_MEMORY, is_fixed ? section->linked_at + offset : 0, 0, 0};
    }
    size_t next = TABLE_COUNT_UP_TO(&section->labels, offset);
    if (size == 0)
        size = (next < section->labels.count ? section->labels.items[next].offset : section->size) -
               offset;
    return (Meaning){NAME_LABEL, section->address + offset, size,
                     unit_at(symbols, section, offset, size)};
}

// The spellings that a name may have in a file, the likelier first.
typedef struct {
    char texts[2][300];
} Spellings;

static Spellings spellings_of(const Symbols *symbols, NameQuery query)
{
    Spellings spellings;
    const char *name = query.name;
    bool is_local = name[0] == '.' || (name[0] && name[strlen(name) - 1] == '$');
    const char *routine = is_local ? symbols_locate(symbols, query.pc).symbol : NULL;
    snprintf(spellings.texts[0], sizeof spellings.texts[0], "%s%s%s", routine ? routine : "",
             is_local && name[0] != '.' ? "." : "", name);
    snprintf(spellings.texts[1], sizeof spellings.texts[1], "_%s", name);
    return spellings;
}

// Walks the definitions of a name. It begins all zero.
typedef struct {
    const PlacedFile *file;
    const Definition *definition;
    size_t step, last; // the step counts spellings and files, and `last` definitions from 1
} NameWalk;

static bool next_definition(const Symbols *symbols, const Spellings *spellings, const char *file,
                            NameWalk *walk)
{
    for (; walk->step < 2 * symbols->count; walk->step++, walk->last = 0) {
        walk->file = &symbols->items[symbols->count - 1 - walk->step % symbols->count];
        size_t item = walk->last - 1;
        if (symbol_file_next_definition(&walk->file->file,
                                        spellings->texts[walk->step / symbols->count], &item) &&
            placed_file_is_named(walk->file, file)) {
            walk->last = item + 1;
            walk->definition = &walk->file->file.definitions.items[item];
            return true;
        }
    }
    return false;
}

static bool runs_at(const PlacedFile *placed, uint32_t pc)
{
    for (size_t i = 0; i < placed->file.sections.count; i++) {
        const Section *section = &placed->file.sections.items[i];
        if (section->placed && pc - section->address < section->size)
            return true;
    }
    return false;
}

// An equate from beside a packed program counts only once the file has proved to be of its build.
static int rank_of(const NameWalk *walk, uint32_t pc)
{
    bool is_equate = walk->definition->section == EQUATE;
    if (is_equate ? placed_file_is_in_memory(walk->file)
                  : walk->file->file.sections.items[walk->definition->section].placed)
        return runs_at(walk->file, pc) ? 4 : 3;
    return is_equate && !(walk->file->is_unasked && walk->file->is_sought) ? 2 : 1;
}

Meaning symbols_look_up(const Symbols *symbols, NameQuery query)
{
    Spellings spellings = spellings_of(symbols, query);
    NameWalk best = {0};
    int best_rank = 0;
    for (NameWalk walk = {0}; next_definition(symbols, &spellings, query.file, &walk);) {
        int rank = rank_of(&walk, query.pc);
        if (rank > best_rank || (rank == best_rank && walk.step == best.step)) {
            best = walk;
            best_rank = rank;
        }
    }
    if (best_rank == 0 || (best_rank == 1 && best.definition->section == EQUATE))
        return (Meaning){.kind = best_rank ? NAME_NOT_IN_MEMORY : NAME_UNKNOWN};
    return symbols_meaning(symbols, best.file, best.definition);
}

bool symbols_find(const Symbols *symbols, const char *name, uint32_t *address)
{
    const char *colon = strrchr(name, ':');
    char *file = colon ? string_slice(name, colon - name) : NULL;
    Meaning meaning =
        symbols_look_up(symbols, (NameQuery){colon ? colon + 1 : name, file, symbols->pc});
    free(file);
    if (meaning.kind >= NAME_LABEL)
        *address = meaning.value;
    return meaning.kind >= NAME_LABEL;
}

void address_list_add(AddressList *list, uint32_t address)
{
    LIST_APPEND(list, address);
}

static int compare_addresses(const void *left, const void *right)
{
    return compare_numbers(*(const uint32_t *)left, *(const uint32_t *)right);
}

void address_list_sort(AddressList *list)
{
    TABLE_SORT(list, compare_addresses);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool is_copied_argument(const CInfo *info, const CVariable *variable)
{
    if (!variable->is_argument || variable->places.count != 1)
        return false;
    const CPlace *place = &info->places.items[variable->places.first];
    CStep step = place->steps.count ? info->steps.items[place->steps.first] : (CStep){0};
    return place->to == UINT32_MAX && ((step.kind == STEP_FROM_FRAME && (int32_t)step.a < 0) ||
                                       step.kind == STEP_FROM_REGISTER);
}

// Without the optimiser, a function's first line copies its narrow arguments to where they are said
// to be, so a stop is of use only after that.
static uint32_t after_prologue(const Symbols *symbols, uint32_t address)
{
    Recorded at = symbols_recorded_at(symbols, address);
    const CInfo *info = at.file ? &at.file->c : NULL;
    const CBlock *block = info ? &info->blocks.items[c_info_block_at(info, at.address)] : NULL;
    if (!block || block->kind != BLOCK_FUNCTION || block->entry != at.address)
        return address;
    bool copies = false;
    for (uint32_t i = block->first_variable; i; i = info->variables.items[i].next)
        copies |= is_copied_argument(info, &info->variables.items[i]);
    const Section *section = symbol_file_debug_section(at.file, at.address);
    uint32_t offset = at.address - section->debug_base;
    size_t next = TABLE_COUNT_UP_TO(&section->lines, offset);
    return copies && next < section->lines.count
               ? address + section->lines.items[next].offset - offset
               : address;
}

// This also finds the copies that the compiler has renamed, such as "draw.constprop.0".
static bool add_routines(const SymbolFile *file, const char *name, AddressList *addresses)
{
    bool is_known = false;
    for (size_t i = 0; i < file->c.blocks.count; i++) {
        const CBlock *block = &file->c.blocks.items[i];
        uint32_t address;
        if (!block->name || strcmp(symbol_file_name(file, block->name), name) != 0)
            continue;
        is_known = true;
        if (symbol_file_in_memory(file, block->entry, &address))
            address_list_add(addresses, address);
    }
    return is_known;
}

bool symbols_name_addresses(const Symbols *symbols, NameQuery query, AddressList *addresses)
{
    Spellings spellings = spellings_of(symbols, query);
    bool is_known = false, is_exact = false;
    for (NameWalk walk = {0}; next_definition(symbols, &spellings, query.file, &walk);) {
        if (is_exact && walk.step >= symbols->count)
            break;
        if (walk.definition->section == EQUATE)
            continue;
        is_known = true;
        is_exact = walk.step < symbols->count;
        const Section *section = &walk.file->file.sections.items[walk.definition->section];
        if (section->placed)
            address_list_add(addresses, section->address + walk.definition->value);
    }
    for (size_t i = 0; i < symbols->count; i++)
        if (placed_file_is_named(&symbols->items[i], query.file))
            is_known |= add_routines(&symbols->items[i].file, query.name, addresses);
    for (size_t i = 0; i < addresses->count; i++)
        addresses->items[i] = after_prologue(symbols, addresses->items[i]);
    address_list_sort(addresses);
    return is_known;
}

void symbols_list(const Symbols *symbols, NameVisitor *visit, void *context)
{
    for (size_t i = 0; i < symbols->count; i++) {
        const SymbolFile *file = &symbols->items[i].file;
        for (size_t j = 0; j < file->definitions.count; j++)
            visit(context, symbol_file_name(file, file->definitions.items[j].name));
    }
}
