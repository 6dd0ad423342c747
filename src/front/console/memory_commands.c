// Looking at memory and changing it, and files of memory or of the whole machine.
#include "front/console/command.h"
#include "os/output.h"
#include "session/state_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 16, DUMPED_LINES = 8, MOST_LINES_DUMPED = 65536, MOST_FINDS = 64 };
enum { ADDRESS_SPACE = ADDRESS_MASK + 1 };

static void say_line(const Call *call, uint32_t address)
{
    char text[LINE_BYTES + 1] = "";
    say(call, "  %06X ", address);
    for (unsigned i = 0; i < LINE_BYTES; i++) {
        unsigned byte = peek_memory(call->machine, address + i, 1);
        say(call, i % 2 ? "%02X" : " %02X", byte);
        text[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
    }
    say(call, "  %s\n", text);
}

static bool dump(Call *call)
{
    uint32_t address = call->console->next_data, lines = DUMPED_LINES;
    call->console->may_repeat = !has_argument(call);
    if ((has_argument(call) && !take_address(call, &address)) ||
        !take_optional_number(call, 1, MOST_LINES_DUMPED, &lines) || !no_more_arguments(call))
        return false;
    for (; lines > 0; lines--, address = (address + LINE_BYTES) & ADDRESS_MASK)
        say_line(call, address);
    call->console->next_data = address;
    return true;
}

// ---- Values

// A suffix gives the size, or else the number of digits, as in WinUAE. What has neither is a word
// if it fits.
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

static bool take_bytes(Call *call, Bytes *bytes)
{
    bool is_text = call->rest[0] == '"' || call->rest[0] == '\'';
    char *word;
    uint32_t value;
    if (!take_word(call, &word))
        return false;
    if (is_text) {
        bytes_append(bytes, word, strlen(word));
        return word[0] || FAIL(call->error, "the text is empty");
    }
    if (!expression_evaluate(debugger_scope(call->debugger), word, HEXADECIMAL, &value,
                             call->error))
        return false;
    uint8_t big_endian[4];
    unsigned size = size_of_value(word, value);
    store_be32(big_endian, value);
    bytes_append(bytes, big_endian + 4 - size, size);
    return true;
}

static bool write_bytes(Call *call, uint32_t address, Bytes bytes)
{
    return debugger_edit(call->debugger,
                         (Edit){.kind = EDIT_MEMORY, .target = address, .bytes = bytes},
                         call->error);
}

static bool write_values(Call *call)
{
    uint32_t address;
    Bytes bytes = {0};
    bool ok = take_address(call, &address) && take_bytes(call, &bytes);
    while (ok && call->rest[0])
        ok = take_bytes(call, &bytes);
    ok = ok && write_bytes(call, address, bytes);
    bytes_free(&bytes);
    return ok;
}

// ---- Searching

static Bytes read_bytes(const ocs_machine *machine, uint32_t address, uint32_t length)
{
    Bytes bytes = {memory_allocate(length), length};
    ocs_read_memory(machine, address, bytes.data, length);
    return bytes;
}

static bool check_range(Call *call, uint32_t address, uint32_t length)
{
    return length <= ADDRESS_SPACE - address || FAIL(call->error, "addresses end at $FFFFFF");
}

static void search_range(const Call *call, Bytes wanted, uint32_t address, uint32_t length,
                         unsigned *finds)
{
    Bytes memory = read_bytes(call->machine, address, length);
    const uint8_t *end = memory.data + length;
    for (const uint8_t *at = memory.data; (at = memmem(at, end - at, wanted.data, wanted.size));
         at++)
        if (++*finds <= MOST_FINDS)
            say(call, "At %s\n", describe(call, address + (uint32_t)(at - memory.data)).text);
    bytes_free(&memory);
}

static bool search_for(Call *call, Bytes wanted)
{
    const ocs_config *config = &call->machine->config;
    unsigned finds = 0;
    if (call->rest[0]) {
        uint32_t address;
        if (!take_address(call, &address))
            return false;
        uint32_t length = ADDRESS_SPACE - address;
        if ((call->rest[0] && !take_value(call, &length)) || !no_more_arguments(call) ||
            !check_range(call, address, length))
            return false;
        search_range(call, wanted, address, length, &finds);
    } else {
        search_range(call, wanted, 0, config->chip_size, &finds);
        search_range(call, wanted, FAST_RAM_START, config->fast_size, &finds);
        search_range(call, wanted, SLOW_RAM_START, config->slow_size, &finds);
    }
    say(call, "Found %u time%s.\n", finds, finds == 1 ? "" : "s");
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
    uint32_t address, length;
    if (!take_word(call, &path))
        return false;
    if (!call->rest[0])
        return emulation_save_state(call->debugger->emulation, path, call->error);
    if (!take_address(call, &address) || !take_value(call, &length) || !no_more_arguments(call) ||
        !check_range(call, address, length))
        return false;
    Bytes bytes = read_bytes(call->machine, address, length);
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
              write_bytes(call, address, (Bytes){bytes.data, MIN(bytes.size, length)});
    if (ok)
        say(call, "Loaded $%zX bytes.\n", MIN(bytes.size, length));
    bytes_free(&bytes);
    return ok;
}

static bool load(Call *call)
{
    char *path;
    if (!take_word(call, &path))
        return false;
    if (call->rest[0])
        return load_memory(call, path);
    if (!debugger_load_state(call->debugger, path, call->error))
        return false;
    say_stop(call, SHOW_CPU);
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
