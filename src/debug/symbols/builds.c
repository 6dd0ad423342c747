// Tells whether a symbol file was made together with an executable: each section must be one of its
// hunks, byte for byte but for what is relocated, and no label may have moved.
#include "debug/symbols/table.h"

#include <string.h>

static uint8_t byte_at(const Section *section, size_t offset)
{
    return offset < section->content.size ? section->content.data[offset] : 0;
}

// Tools pad a section to a whole long, and some add a long more.
bool is_padded_size(uint32_t size, uint32_t padded)
{
    return padded - size < 8;
}

static bool has_same_content(const SymbolFile *file, const Section *section, const Section *hunk)
{
    if (!is_padded_size(section->size, hunk->size))
        return false;
    // elf2hunk pads with whatever its heap holds, but an RTS there is code that has been added.
    for (size_t i = section->size; i < hunk->content.size && !file->has_gaps; i += 2)
        if (byte_at(hunk, i) == 0x4E && byte_at(hunk, i + 1) == 0x75)
            return false;
    size_t size = MIN(MAX(section->content.size, hunk->content.size), section->size);
    bool *is_relocated = memory_allocate(size + 4), same = true;
    const Section *both[] = {section, hunk};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        for (size_t j = 0; j < both[i]->relocations.count; j++)
            memset(is_relocated + MIN(both[i]->relocations.items[j].offset, size), true, 4);
    for (size_t i = 0; same && i < size; i++)
        same = is_relocated[i] || byte_at(section, i) == byte_at(hunk, i) ||
               (file->has_gaps && byte_at(section, i) == 0);
    free(is_relocated);
    return same;
}

// A packed program has nothing in common with its symbol file, and another build has much.
static bool begins_alike(const Section *section, const Section *hunk)
{
    size_t known = 0, alike = 0;
    for (size_t i = 0; i < MIN(section->content.size, 256); i++) {
        known += byte_at(section, i) != 0;
        alike += byte_at(section, i) != 0 && byte_at(section, i) == byte_at(hunk, i);
    }
    return known > 0 && 2 * alike > known;
}

// Static names may be defined more than once.
static bool has_same_labels(const SymbolFile *file, const Section *section,
                            const SymbolFile *program, size_t hunk)
{
    for (size_t i = 0; i < section->labels.count; i++) {
        const Label *label = &section->labels.items[i];
        const char *name = symbol_file_name(file, label->name);
        size_t tries = 0;
        bool agrees = false;
        for (size_t j = NO_ITEM;
             !agrees && tries < 64 && symbol_file_next_definition(program, name, &j); tries++)
            agrees = program->definitions.items[j].section == hunk &&
                     program->definitions.items[j].value == label->offset;
        if (tries == 1 && !agrees)
            return false;
    }
    return true;
}

static int compare_relocations(const void *left, const void *right)
{
    return compare_numbers(((const Relocation *)left)->offset, ((const Relocation *)right)->offset);
}

// Two builds may differ only in what their code points to.
static bool has_same_addends(Section *section, const Section *hunk)
{
    TABLE_SORT(&section->relocations, compare_relocations);
    for (size_t i = 0; i < hunk->relocations.count; i++) {
        const Relocation *theirs = &hunk->relocations.items[i];
        size_t count = TABLE_COUNT_UP_TO(&section->relocations, theirs->offset);
        const Relocation *ours = count ? &section->relocations.items[count - 1] : NULL;
        if (ours && ours->offset == theirs->offset && ours->addend != theirs->addend)
            return false;
    }
    return true;
}

BuildMatch build_match(SymbolFile *file, const SymbolFile *program)
{
    size_t hunks = program->sections.count;
    bool *is_taken = memory_allocate(hunks), all_match = hunks > 0;
    bool is_related = program->definitions.count > 0;
    size_t first_free = 0, tries = 0;
    for (size_t i = 0; i < file->sections.count; i++) {
        Section *section = &file->sections.items[i];
        section->hunk = SIZE_MAX;
        for (size_t j = first_free; section->hunk == SIZE_MAX && j < hunks && tries < 4096; j++) {
            const Section *hunk = &program->sections.items[j];
            tries += j != i && !is_taken[j];
            is_related |= begins_alike(section, hunk);
            if (!is_taken[j] && has_same_content(file, section, hunk) &&
                has_same_labels(file, section, program, j) && has_same_addends(section, hunk)) {
                section->hunk = j;
                is_taken[j] = true;
            }
        }
        while (first_free < hunks && is_taken[first_free])
            first_free++;
        all_match &= section->hunk != SIZE_MAX || section->size == 0;
    }
    free(is_taken);
    if (all_match)
        return BUILD_SAME;
    return is_related ? BUILD_OTHER : BUILD_UNRELATED;
}
