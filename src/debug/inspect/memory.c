#include "debug/inspect/memory.h"

#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

MemoryView view_memory(const Debugger *debugger, MemoryRange range)
{
    MemoryView view = {range.address, memory_allocate(range.length), range.length};
    for (uint32_t i = 0; i < range.length; i++)
        view.items[i] = (uint8_t)peek_memory(debugger->machine, range.address + i, 1);
    return view;
}

bool memory_copy(const Debugger *debugger, MemoryRange range, Bytes *bytes, Error *error)
{
    if (range.address > ADDRESS_MASK || range.length > ADDRESS_SPACE - range.address)
        return FAIL(error, "addresses end at $FFFFFF");
    *bytes = (Bytes){memory_allocate(range.length), range.length};
    ocs_read_memory(debugger->machine, range.address, bytes->data, range.length);
    return true;
}

static bool search_range(const Debugger *debugger, Bytes wanted, MemoryRange range,
                         SearchView *view, Error *error)
{
    Bytes memory;
    if (!memory_copy(debugger, range, &memory, error))
        return false;
    const uint8_t *end = memory.data + memory.size;
    for (const uint8_t *at = memory.data;
         (at = memory_find(at, end - at, wanted.data, wanted.size)); at++)
        if (view->total++ < MOST_FINDS)
            view->finds[view->count++] =
                view_address(debugger, range.address + (uint32_t)(at - memory.data));
    bytes_free(&memory);
    return true;
}

bool view_search(const Debugger *debugger, Bytes wanted, const MemoryRange *range, SearchView *view,
                 Error *error)
{
    const ocs_config *config = &debugger->machine->config;
    const MemoryRange ram[] = {{0, config->chip_size},
                               {FAST_RAM_START, config->fast_size},
                               {SLOW_RAM_START, config->slow_size}};
    *view = (SearchView){0};
    if (wanted.size == 0)
        return FAIL(error, "there is nothing to search for");
    if (range)
        return search_range(debugger, wanted, *range, view, error);
    for (size_t i = 0; i < COUNT_OF(ram); i++)
        search_range(debugger, wanted, ram[i], view, error);
    return true;
}

static unsigned size_of_value(const char *word, uint32_t value)
{
    size_t length = strlen(word);
    const char *sizes = "bw.l", *suffix = strchr(sizes, tolower((unsigned char)word[length - 1]));
    if (length > 2 && word[length - 2] == '.' && suffix)
        return (unsigned)(suffix - sizes) + 1;
    const char *digits = word + (word[0] == '$' ? 1 : 2 * (strncmp(word, "0x", 2) == 0));
    char *end;
    if (isxdigit((unsigned char)digits[0]) && strtoul(digits, &end, 16) == value && !*end)
        return end - digits > 4 ? 4 : (unsigned)(end - digits + 1) / 2;
    return value <= UINT16_MAX || value >= (uint32_t)INT16_MIN ? 2 : 4;
}

bool bytes_append_expression(Bytes *bytes, const Debugger *debugger, const char *text, Error *error)
{
    uint32_t value;
    if (!expression_evaluate(debugger_scope(debugger), text, HEXADECIMAL, &value, error))
        return false;
    uint8_t big_endian[4];
    unsigned size = size_of_value(text, value);
    store_be32(big_endian, value);
    bytes_append(bytes, big_endian + 4 - size, size);
    return true;
}

bool debugger_write_memory(Debugger *debugger, uint32_t address, Bytes bytes, Error *error)
{
    return debugger_edit(debugger, (Edit){.kind = EDIT_MEMORY, .target = address, .bytes = bytes},
                         error);
}
