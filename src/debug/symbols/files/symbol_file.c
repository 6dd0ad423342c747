#include "debug/symbols/files/symbol_file.h"

#include "util/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

// ---- Adding

typedef struct {
    char text[LONGEST_NAME + 1];
} NameText;

static void copy_name(NameText *copy, const char *name, size_t most_bytes)
{
    size_t length = 0;
    for (; length < MIN(most_bytes, LONGEST_NAME) && name[length]; length++)
        copy->text[length] = name[length];
    copy->text[length] = '\0';
}

uint32_t symbol_file_add_name(SymbolFile *file, const char *name, size_t most_bytes)
{
    if (file->names.count == 0)
        TABLE_ADD(&file->names, '\0');
    size_t start = file->names.count;
    bool is_plain = true;
    for (size_t i = 0; i < MIN(most_bytes, LONGEST_NAME) && name[i]; i++) {
        is_plain &= name[i] >= ' ' && name[i] <= '~';
        TABLE_ADD(&file->names, name[i]);
    }
    if (file->names.count == start)
        return 0;
    TABLE_ADD(&file->names, '\0');
    if (!is_plain)
        text_make_printable(file->names.items + start);
    return (uint32_t)start;
}

// A reader of DWARF that does not know Windows puts the folder before "C:/whole/path" too.
static char *tidy_path(char *path)
{
    for (char *at = path; *at; at++) {
        if (*at == '\\')
            *at = '/';
        if (at - path >= 3 && at[-3] == '/' && isalpha((uint8_t)at[-2]) && at[-1] == ':' &&
            *at == '/')
            path = at - 2;
    }
    char *out = path;
    for (const char *in = path; *in;) {
        bool begins_name = in == path || in[-1] == '/';
        if (begins_name && strncmp(in, "./", 2) == 0)
            in += 2;
        else if (begins_name && *in == '/' && in - path > 1)
            in++;
        else
            *out++ = *in++;
    }
    *out = '\0';
    return path;
}

uint32_t symbol_file_add_source(SymbolFile *file, const char *path, size_t most_bytes)
{
    NameText copy;
    copy_name(&copy, path, most_bytes);
    path = tidy_path(copy.text);
    uint32_t hash = hash_text(path);
    for (size_t i = NO_ITEM; hash_index_next(&file->source_index, hash, &i);)
        if (strcmp(file->sources.items[i].written, path) == 0)
            return (uint32_t)i;
    SourceName source = {symbol_file_add_name(file, path, SIZE_MAX), string_copy(path)};
    TABLE_ADD(&file->sources, source);
    hash_index_add(&file->source_index, hash);
    return (uint32_t)file->sources.count - 1;
}

static uint32_t cut_off_size(char *name)
{
    char *at = strrchr(name, '@');
    size_t digits = at ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
    if (at == name || digits == 0 || digits > 6 || at[1 + digits])
        return 0;
    *at = '\0';
    return (uint32_t)strtoul(at + 1, NULL, 16);
}

// Local labels are ".loop" or "1$", and vasm also writes "Draw$loop" and " Draw .loop". Returns the
// label's own part, or NULL if it is not local.
static const char *local_part(const char *name)
{
    if (name[0] == ' ')
        return strrchr(name, ' ') + 1;
    const char *dollar = strchr(name, '$');
    if (dollar && dollar > name)
        return dollar[1] ? dollar + 1 : name;
    return name[0] == '.' ? name : NULL;
}

bool is_linkers_label(const char *name)
{
    static const char *const names[] = {"__bss_start", "_edata", "_end", "_etext"};
    for (size_t i = 0; name[0] == '_' && i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

void symbol_file_add_label(SymbolFile *file, Section *section, const char *name, size_t most_bytes,
                           Label label)
{
    NameText copy;
    copy_name(&copy, name, most_bytes);
    if (label.size == 0 && file->format == FORMAT_HUNKS)
        label.size = cut_off_size(copy.text);
    const char *local = local_part(copy.text);
    LabelTable *table = local ? &section->local_labels : &section->labels;
    label.name = symbol_file_add_name(file, local ? local : copy.text, SIZE_MAX);
    uint32_t rank = is_linkers_label(copy.text) ? 0 : 1 + (label.size > 0);
    label.order = rank << 28 | (uint32_t)table->count;
    if (label.name && label.offset <= section->size)
        TABLE_ADD(table, label);
}

void symbol_file_add_equate(SymbolFile *file, const char *name, size_t most_bytes, uint32_t value)
{
    Definition equate = {symbol_file_add_name(file, name, most_bytes), EQUATE, value, 0};
    if (equate.name)
        TABLE_ADD(&file->definitions, equate);
}

void section_add_line(Section *section, LineRow row)
{
    row.order = (uint32_t)section->lines.count;
    if (row.offset < section->size)
        TABLE_ADD(&section->lines, row);
}

void section_add_relocation(Section *section, uint32_t offset, uint32_t target, uint32_t base)
{
    if ((uint64_t)offset + 4 > section->content.size)
        return;
    uint8_t *field = section->content.data + offset;
    TABLE_ADD(&section->relocations, (Relocation){offset, target, load_be32(field) - base});
    store_be32(field, 0);
}

// ---- Finishing

static int compare_labels(const void *left, const void *right)
{
    const Label *a = left, *b = right;
    return compare_numbers((uint64_t)a->offset << 32 | a->order,
                           (uint64_t)b->offset << 32 | b->order);
}

// Where one run of lines ends and the next begins, the end comes first, whichever the file had
// first.
static int compare_rows(const void *left, const void *right)
{
    const LineRow *a = left, *b = right;
    return compare_numbers((uint64_t)a->offset << 32 | (a->line ? a->order + 1 : 0),
                           (uint64_t)b->offset << 32 | (b->line ? b->order + 1 : 0));
}

static void name_local_label(SymbolFile *file, const Section *section, Label *local)
{
    const Label *routine = label_at(&section->labels, local->offset);
    const char *own = symbol_file_name(file, local->name);
    NameText whole;
    snprintf(whole.text, sizeof whole.text, "%s.%s",
             routine ? symbol_file_name(file, routine->name) : "", own + (own[0] == '.'));
    local->name = symbol_file_add_name(file, whole.text, SIZE_MAX);
}

static void define_labels(SymbolFile *file, size_t section, const LabelTable *labels)
{
    for (size_t i = 0; i < labels->count; i++) {
        const Label *label = &labels->items[i];
        TABLE_ADD(&file->definitions,
                  (Definition){label->name, (uint32_t)section, label->offset, label->size});
    }
}

// vbcc has labels such as l12 all through a function. They keep their names, but name no place.
static void drop_compilers_labels(const SymbolFile *file, LabelTable *labels)
{
    size_t kept = 0;
    for (size_t i = 0; i < labels->count; i++) {
        const char *name = symbol_file_name(file, labels->items[i].name);
        bool is_numbered = name[0] == 'l' && name[1] && !name[1 + strspn(name + 1, "0123456789")];
        if (!is_numbered || !kept || symbol_file_name(file, labels->items[kept - 1].name)[0] != '_')
            labels->items[kept++] = labels->items[i];
    }
    labels->count = kept;
}

void symbol_file_finish(SymbolFile *file)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        TABLE_SORT(&section->labels, compare_labels);
        TABLE_SORT(&section->local_labels, compare_labels);
        TABLE_SORT(&section->lines, compare_rows);
        for (size_t j = 0; j < section->local_labels.count; j++)
            name_local_label(file, section, &section->local_labels.items[j]);
        define_labels(file, i, &section->labels);
        define_labels(file, i, &section->local_labels);
        if (section->kind == SECTION_CODE)
            drop_compilers_labels(file, &section->labels);
    }
    for (size_t i = 0; i < file->definitions.count; i++)
        hash_index_add(&file->definition_index,
                       hash_text(symbol_file_name(file, file->definitions.items[i].name)));
    c_info_finish(&file->c);
    symbol_file_mark_statements(file);
}

void symbol_file_free(SymbolFile *file)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        bytes_free(&section->content);
        free(section->relocations.items);
        free(section->labels.items);
        free(section->local_labels.items);
        free(section->lines.items);
    }
    for (size_t i = 0; i < file->sources.count; i++)
        free(file->sources.items[i].written);
    free(file->sections.items);
    free(file->names.items);
    free(file->sources.items);
    free(file->definitions.items);
    hash_index_free(&file->source_index);
    hash_index_free(&file->definition_index);
    c_info_free(&file->c);
    *file = (SymbolFile){0};
}

// ---- Looking up

bool symbol_file_next_definition(const SymbolFile *file, const char *name, size_t *definition)
{
    for (uint32_t hash = hash_text(name);
         hash_index_next(&file->definition_index, hash, definition);)
        if (strcmp(symbol_file_name(file, file->definitions.items[*definition].name), name) == 0)
            return true;
    return false;
}

// An address just past a section is its own, unless another section begins there.
Section *symbol_file_debug_section(const SymbolFile *file, uint32_t address)
{
    Section *ending = NULL;
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        if (address - section->debug_base < section->size)
            return section;
        if (address - section->debug_base == section->size)
            ending = section;
    }
    return ending;
}

const Label *label_at(const LabelTable *labels, uint32_t offset)
{
    size_t count = TABLE_COUNT_UP_TO(labels, offset);
    return count > 0 ? &labels->items[count - 1] : NULL;
}

const LineRow *line_row_at(const Section *section, uint32_t offset)
{
    size_t count = TABLE_COUNT_UP_TO(&section->lines, offset);
    return count > 0 ? &section->lines.items[count - 1] : NULL;
}
