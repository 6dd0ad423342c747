#include "debug/symbols/symbol_file.h"

#include "core/base/base.h"
#include "formats/file_kind.h"
#include "util/text.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

size_t symbol_file_add_name(SymbolFile *file, const char *name, size_t most_bytes)
{
    size_t start = file->names.size;
    bytes_append(&file->names, name, strnlen(name, MIN(most_bytes, LONGEST_NAME)));
    bytes_append(&file->names, "", 1);
    text_make_printable((char *)file->names.data + start);
    return start;
}

void mark_list_add(MarkList *marks, uint32_t offset, uint32_t line, size_t name)
{
    Mark mark = {.offset = offset, .line = line, .name = name, .order = marks->count};
    LIST_APPEND(marks, mark);
}

const Mark *mark_list_find(const MarkList *marks, uint32_t offset)
{
    size_t low = 0, high = marks->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (marks->items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &marks->items[low - 1] : NULL;
}

static int compare_marks(const void *left, const void *right)
{
    const Mark *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void sort_marks(MarkList *marks)
{
    if (marks->count > 0)
        qsort(marks->items, marks->count, sizeof(Mark), compare_marks);
}

static bool parse_by_format(SymbolFile *file, Bytes bytes, Error *error)
{
    if (file_kind(bytes) == FILE_EXECUTABLE)
        return hunk_symbols_parse(file, bytes, error);
    if (bytes.size >= SELFMAG && memcmp(bytes.data, ELFMAG, SELFMAG) == 0)
        return elf_symbols_parse(file, bytes, error);
    return FAIL(error, "neither a hunk executable nor an ELF file");
}

bool symbol_file_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    if (!parse_by_format(file, bytes, error))
        return false;
    for (size_t i = 0; i < file->sections.count; i++) {
        sort_marks(&file->sections.items[i].symbols);
        sort_marks(&file->sections.items[i].lines);
    }
    return true;
}

void symbol_file_free(SymbolFile *file)
{
    for (size_t i = 0; i < file->sections.count; i++) {
        free(file->sections.items[i].symbols.items);
        free(file->sections.items[i].lines.items);
    }
    free(file->sections.items);
    bytes_free(&file->names);
    *file = (SymbolFile){0};
}
