// Which variables there are, and what a name means.
#include "debug/symbols/table.h"
#include "debug/symbols/values.h"

#include <stdio.h>
#include <string.h>

static const char *name_of(const SymbolFile *file, const CVariable *variable)
{
    return symbol_file_name(file, variable->name);
}

static Value value_of_variable(Scope scope, const SymbolFile *file, const CVariable *variable)
{
    Value value = value_of_type(file, variable->type, name_of(file, variable));
    frame_find_variable(scope, variable, &value);
    return value;
}

// ---- Locals

// Walks the variables of a frame, from the innermost braces outwards.
typedef struct {
    const SymbolFile *file;
    uint32_t block, variable;
} LocalWalk;

static LocalWalk walk_locals(Scope scope)
{
    FrameState frame = frame_of(scope);
    Recorded at = symbols_recorded_at(scope.symbols, frame_code(&frame));
    return (LocalWalk){at.file,
                       at.file ? c_info_frame_block(&at.file->c, at.address, frame.level) : 0, 0};
}

static const CVariable *next_local(LocalWalk *walk)
{
    while (walk->block) {
        const CInfo *info = &walk->file->c;
        const CBlock *block = &info->blocks.items[walk->block];
        walk->variable =
            walk->variable ? info->variables.items[walk->variable].next : block->first_variable;
        if (walk->variable)
            return &info->variables.items[walk->variable];
        walk->block = block->kind == BLOCK_BRACES ? block->parent : 0;
    }
    return NULL;
}

static const CVariable *find_local(LocalWalk walk, const char *name)
{
    const CVariable *variable;
    while ((variable = next_local(&walk)) && strcmp(name_of(walk.file, variable), name) != 0)
        continue;
    return variable;
}

bool value_of_local(Scope scope, const char *name, Value *value)
{
    LocalWalk walk = walk_locals(scope);
    const CVariable *variable = find_local(walk, name);
    if (variable)
        *value = value_of_variable(scope, walk.file, variable);
    return variable != NULL;
}

ValueList values_local(Scope scope)
{
    enum { MOST_LOCALS = 1000 };
    ValueList list = {0};
    LocalWalk start = walk_locals(scope);
    for (int arguments = 1; arguments >= 0; arguments--) {
        LocalWalk walk = start;
        const CVariable *variable;
        for (int i = 0; i < MOST_LOCALS && (variable = next_local(&walk)); i++) {
            if (variable->is_argument != arguments ||
                find_local(start, name_of(walk.file, variable)) != variable)
                continue;
            Value value = value_of_variable(scope, walk.file, variable);
            LIST_APPEND(&list, value);
        }
    }
    return list;
}

// ---- Globals

static bool is_global(const CInfo *info, const CVariable *variable)
{
    return variable->block && info->blocks.items[variable->block].kind == BLOCK_UNIT;
}

// The frame's own file and unit come first. A variable may be recorded twice, once without its
// place.
bool value_of_global(Scope scope, const char *file, const char *name, Value *value)
{
    LocalWalk here = walk_locals(scope);
    while (here.block && here.file->c.blocks.items[here.block].kind != BLOCK_UNIT)
        here.block = here.file->c.blocks.items[here.block].parent;
    int best = 0;
    for (size_t i = scope.symbols->count; i-- > 0;) {
        const PlacedFile *placed = &scope.symbols->items[i];
        const CInfo *info = &placed->file.c;
        if (!placed_file_is_in_memory(placed) || !placed_file_is_named(placed, file))
            continue;
        for (size_t j = 0; j < info->variables.count; j++) {
            const CVariable *variable = &info->variables.items[j];
            if (strcmp(name_of(&placed->file, variable), name) != 0 || !is_global(info, variable))
                continue;
            bool is_near = &placed->file == here.file;
            int rank = 1 + 4 * (variable->places.count > 0) + 2 * is_near +
                       (is_near && variable->block == here.block);
            if (rank > best)
                *value = value_of_variable(scope, &placed->file, variable);
            best = MAX(best, rank);
        }
    }
    return best > 0;
}

bool value_of_constant(Scope scope, const char *name, Value *value)
{
    for (size_t i = scope.symbols->count; i-- > 0;) {
        const SymbolFile *file = &scope.symbols->items[i].file;
        for (size_t j = 0; j < file->c.members.count; j++) {
            const CMember *member = &file->c.members.items[j];
            if (member->type == 0 && strcmp(symbol_file_name(file, member->name), name) == 0) {
                *value = value_of_number(member->offset, true);
                return true;
            }
        }
    }
    return false;
}

bool values_have_name(const Symbols *symbols, const char *name)
{
    for (const PlacedFile *placed = symbols->items; placed < TABLE_END(symbols); placed++)
        for (size_t i = 1; i < placed->file.c.variables.count; i++)
            if (strcmp(name_of(&placed->file, &placed->file.c.variables.items[i]), name) == 0)
                return true;
    return false;
}

bool value_of_label(Meaning label, const char *name, Value *value)
{
    *value = (Value){.size = label.unit, .home = HOME_MEMORY, .address = label.value};
    snprintf(value->name, sizeof value->name, "%s", name);
    return label.kind == NAME_LABEL && label.unit > 0;
}

static void add_globals(Scope scope, const SymbolFile *file, ValueList *list)
{
    for (size_t i = 0; i < file->c.variables.count; i++) {
        const CVariable *variable = &file->c.variables.items[i];
        if (!is_global(&file->c, variable) || variable->places.count == 0)
            continue;
        Value value = value_of_variable(scope, file, variable);
        LIST_APPEND(list, value);
    }
}

// Several files may have a label, and a C variable has one too.
static void add_labels(Scope scope, const PlacedFile *placed, AddressList *taken, ValueList *list)
{
    AddressList known = *taken;
    for (size_t i = 0; i < placed->file.definitions.count; i++) {
        const Definition *label = &placed->file.definitions.items[i];
        Value value;
        if (label->section == EQUATE ||
            is_linkers_label(symbol_file_name(&placed->file, label->name)) ||
            !value_of_label(symbols_meaning(scope.symbols, placed, label),
                            symbol_file_name(&placed->file, label->name), &value))
            continue;
        known.items = taken->items;
        size_t count = TABLE_COUNT_UP_TO(&known, value.address);
        if (count > 0 && known.items[count - 1] == value.address)
            continue;
        LIST_APPEND(list, value);
        address_list_add(taken, value.address);
    }
    address_list_sort(taken);
}

ValueList values_global(Scope scope)
{
    ValueList list = {0};
    const PlacedFile *files = scope.symbols->items;
    for (size_t i = scope.symbols->count; i-- > 0;)
        if (placed_file_is_in_memory(&files[i]))
            add_globals(scope, &files[i].file, &list);
    AddressList taken = {0};
    for (size_t i = 0; i < list.count; i++)
        address_list_add(&taken, list.items[i].address);
    address_list_sort(&taken);
    for (size_t i = scope.symbols->count; i-- > 0;)
        add_labels(scope, &files[i], &taken, &list);
    free(taken.items);
    return list;
}
