// Looking at memory and changing it, and files of memory or of the whole machine.
#include "debug/inspect/memory.h"
#include "front/console/views.h"
#include "os/output.h"
#include "session/state_file.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 16, DUMPED_LINES = 8, MOST_LINES_DUMPED = 65536 };

static void say_memory(const Call *call, const MemoryView *view)
{
    for (uint32_t start = 0; start < view->count; start += LINE_BYTES) {
        char text[LINE_BYTES + 1] = "";
        say(call, "  %06X ", (view->address + start) & ADDRESS_MASK);
        for (unsigned i = 0; i < LINE_BYTES; i++) {
            unsigned byte = view->items[start + i];
            say(call, i % 2 ? "%02X" : " %02X", byte);
            text[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
        }
        say(call, "  %s\n", text);
    }
}

static bool dump(Call *call)
{
    uint32_t address = call->console->next_data, lines = DUMPED_LINES;
    call->console->may_repeat = !has_argument(call);
    if ((has_argument(call) && !take_address(call, &address)) ||
        !take_optional_number(call, 1, MOST_LINES_DUMPED, &lines) || !no_more_arguments(call))
        return false;
    MemoryView view = view_memory(call->debugger, (MemoryRange){address, lines * LINE_BYTES});
    SHOW(call, memory, &view);
    call->console->next_data = (address + lines * LINE_BYTES) & ADDRESS_MASK;
    free(view.items);
    return true;
}

// ---- Values

static bool take_bytes(Call *call, Bytes *bytes)
{
    bool is_text = call->rest[0] == '"' || call->rest[0] == '\'';
    char *word;
    if (!take_word(call, &word))
        return false;
    if (!is_text)
        return bytes_append_expression(bytes, call->debugger, word, call->error);
    bytes_append(bytes, word, strlen(word));
    return word[0] || FAIL(call->error, "the text is empty");
}

static bool write_values(Call *call)
{
    uint32_t address;
    Bytes bytes = {0};
    bool ok = take_address(call, &address) && take_bytes(call, &bytes);
    while (ok && call->rest[0])
        ok = take_bytes(call, &bytes);
    ok = ok && debugger_write_memory(call->debugger, address, bytes, call->error);
    bytes_free(&bytes);
    return ok;
}

static void say_search(const Call *call, const SearchView *view)
{
    for (size_t i = 0; i < view->count; i++)
        say(call, "At %s\n", view->finds[i].text);
    say(call, "Found %u time%s.\n", view->total, view->total == 1 ? "" : "s");
}

static bool search_for(Call *call, Bytes wanted)
{
    MemoryRange range = {0};
    SearchView view;
    bool has_range = call->rest[0];
    if (has_range && !take_address(call, &range.address))
        return false;
    range.length = ADDRESS_SPACE - range.address;
    if ((call->rest[0] && !take_value(call, &range.length)) || !no_more_arguments(call) ||
        !view_search(call->debugger, wanted, has_range ? &range : NULL, &view, call->error))
        return false;
    SHOW(call, search, &view);
    return true;
}

static bool search(Call *call)
{
    Bytes wanted = {0};
    bool ok = take_bytes(call, &wanted) && search_for(call, wanted);
    bytes_free(&wanted);
    return ok;
}

// ---- Files

static bool save(Call *call)
{
    char *path;
    MemoryRange range;
    Bytes bytes;
    if (!take_path(call, &path))
        return false;
    if (!call->rest[0])
        return emulation_save_state(call->debugger->emulation, path, call->error);
    if (!take_address(call, &range.address) || !take_value(call, &range.length) ||
        !no_more_arguments(call) || !memory_copy(call->debugger, range, &bytes, call->error))
        return false;
    bool saved = output_save(path, bytes.data, bytes.size, call->error);
    bytes_free(&bytes);
    return saved;
}

static bool load_memory(Call *call, const char *path)
{
    uint32_t address, length = UINT32_MAX;
    Bytes bytes = {0};
    bool ok = take_address(call, &address) && (!call->rest[0] || take_value(call, &length)) &&
              no_more_arguments(call) && file_read(path, &bytes, call->error) &&
              debugger_write_memory(call->debugger, address,
                                    (Bytes){bytes.data, MIN(bytes.size, length)}, call->error);
    if (ok)
        say(call, "Loaded $%zX bytes.\n", MIN(bytes.size, length));
    bytes_free(&bytes);
    return ok;
}

static bool load(Call *call)
{
    char *path;
    if (!take_path(call, &path))
        return false;
    if (call->rest[0])
        return load_memory(call, path);
    if (!emulation_load_state(call->debugger->emulation, path, call->error))
        return false;
    debugger_begin_anew(call->debugger);
    show_stop(call);
    return true;
}

const ConsoleCommand memory_commands[] = {
    {"dump", "m", "[ADDR [N]]", dump, "Show N lines of memory, or go on from the last dump."},
    {"write", "W", "ADDR VALUE...", write_values,
     "Write values: 12 is a byte, 0012 a word, d0.l a long and \"abc\" text."},
    {"search", "s", "VALUE [ADDR [LENGTH]]", search, "Find a value or text in RAM, or in a range."},
    {"save", "S", "FILE [ADDR LENGTH]", save, "Save the whole machine's state, or some memory."},
    {"load", "L", "FILE [ADDR [LENGTH]]", load, "Load a saved state, or a file into memory."},
    {0},
};
