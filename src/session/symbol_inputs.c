#include "session/symbol_inputs.h"

#include "core/base/base.h"
#include "os/file.h"
#include "util/strings.h"

#include <string.h>

// ---- Options

bool symbol_options_parse_file(void *field, const char *text, Error *error)
{
    SymbolOptions *options = field;
    options->file_count -= options->file_count == 1 && !options->files[0].path;
    if (options->file_count == MOST_SYMBOL_FILES)
        return FAIL(error, "there can be at most %d symbol files", MOST_SYMBOL_FILES);
    options->files[options->file_count++].path = text;
    return path_check_readable(text, error);
}

bool symbol_options_parse_place(void *field, const char *text, Error *error)
{
    SymbolOptions *options = field;
    bool as_linked = string_equal_any_case(text, "linked");
    int64_t address = 0;
    if (!as_linked && !parse_number(text, 0, 0xFFFFFF, &address, error))
        return FAIL(error, "'%s' is neither an address nor 'linked'", text);
    options->file_count = MAX(options->file_count, 1);
    options->files[options->file_count - 1].placement =
        as_linked ? PLACE_AS_LINKED : PLACE_AT_ADDRESS;
    options->files[options->file_count - 1].address = (uint32_t)address;
    return true;
}

bool symbol_options_parse_source_map(void *field, const char *text, Error *error)
{
    SymbolOptions *options = field;
    if (!strchr(text, '='))
        return FAIL(error, "'%s' is not FROM=TO: where the sources were, and where they are", text);
    if (options->source_map_count == MOST_SOURCE_MAPS)
        return FAIL(error, "there can be at most %d source maps", MOST_SOURCE_MAPS);
    options->source_maps[options->source_map_count++] = text;
    return true;
}

// ---- Sources

// A symbol file may name any path, and what it names is shown and may be published in a page.
static bool is_named_as_source(const char *path)
{
    static const char *const suffixes[] = {".s",   ".asm", ".a",   ".68k", ".m68", ".x68", ".a68",
                                           ".i",   ".inc", ".mac", ".src", ".gs",  ".c",   ".h",
                                           ".cpp", ".hpp", ".cc",  ".hh",  ".cxx", ".inl"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (string_equal_any_case(path_suffix(path), suffixes[i]))
            return true;
    return false;
}

// Windows and the Amiga take a name in any case. Only the last few are looked for, to keep it
// quick.
static char *find_in_any_case(const char *path, int names)
{
    if (path_exists(path))
        return string_copy(path);
    if (names == 0)
        return NULL;
    char *written = path_folder(path), *folder = find_in_any_case(written, names - 1),
         *found = NULL;
    StringList entries = {0};
    if (folder && folder_list(folder, &entries, &(Error){0}))
        for (size_t i = 0; !found && i < entries.count; i++)
            if (string_equal_any_case(entries.items[i], path_name(path)))
                found = path_join(folder, entries.items[i]);
    string_list_free(&entries);
    free(folder);
    free(written);
    return found;
}

static bool read_source(void *context, const char *path, Bytes *text)
{
    (void)context;
    char *found = is_named_as_source(path) ? find_in_any_case(path, 3) : NULL;
    bool read = found && file_info(found).kind == ENTRY_FILE && file_read(found, text, &(Error){0});
    free(found);
    if (!read)
        bytes_free(text);
    return read;
}

// ---- Symbol files

static bool add_input(SymbolInputs *inputs, SymbolInput input, Error *error)
{
    bool read = file_read(input.path, &input.bytes, error);
    if (read) {
        LIST_APPEND(inputs, input);
    } else {
        bytes_free(&input.bytes);
        free(input.path);
    }
    return read;
}

static void add_beside(SymbolInputs *inputs, const char *program, const char *suffix)
{
    int stem = (int)(strlen(program) - strlen(path_suffix(program)));
    SymbolInput input = {.path = string_format("%.*s%s", stem, program, suffix),
                         .is_unasked = true};
    if (file_info(input.path).kind == ENTRY_FILE && strcmp(input.path, program) != 0)
        add_input(inputs, input, &(Error){0});
    else
        free(input.path);
}

bool symbol_inputs_read(SymbolInputs *inputs, const char *program, const SymbolOptions *options,
                        Error *error)
{
    inputs->source_reader.read = read_source;
    if (program) {
        add_beside(inputs, program, ".lst");
        add_beside(inputs, program, ".elf");
    }
    for (size_t i = 0; i < options->file_count; i++) {
        if (!options->files[i].path)
            return FAIL(error, "symbols-at needs a file of symbols to place");
        SymbolInput input = {.path = string_copy(options->files[i].path),
                             .placement = options->files[i].placement,
                             .address = options->files[i].address};
        if (!add_input(inputs, input, error))
            return false;
    }
    return true;
}
