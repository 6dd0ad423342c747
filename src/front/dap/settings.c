#include "front/dap/settings.h"

#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool parse_program(void *field, const char *text, Error *error)
{
    if (!text[0] || strcmp(text, "-") == 0)
        return FAIL(error, "'%s' names no file", text);
    LIST_APPEND((PathList *)field, text);
    return true;
}

#define FIELD(name) offsetof(LaunchSettings, name)

static const Option own_options[] = {
    {"program", "FILE", parse_program, FIELD(program), NULL},
    {"stop-on-entry", NULL, option_parse_switch, FIELD(stop_on_entry), NULL},
    {"no-debug", NULL, option_parse_switch, FIELD(no_debug), NULL},
    {"window", NULL, option_parse_switch, FIELD(window), NULL},
    {"check", NULL, option_parse_switch, FIELD(check), NULL},
    START_OPTION(FIELD(from)),
    SUPPRESSION_OPTIONS(FIELD(suppressions)),
    {0},
};

// What editors keep beside an adapter's own keys.
static bool is_editors_key(const char *key)
{
    static const char keys[] = " type request name cwd preLaunchTask postDebugTask presentation "
                               "internalConsoleOptions serverReadyAction debugServer linux osx "
                               "windows suppressMultipleSessionWarning ";
    char *word = string_format(" %s ", key);
    bool is_known = key[0] == '_' || strstr(keys, word);
    free(word);
    return is_known;
}

// "saveDisks" is "save-disks". The caller frees it.
static char *flag_of_key(const char *key)
{
    char *flag = memory_allocate(2 * strlen(key) + 1), *end = flag;
    for (; *key; key++) {
        if (isupper((unsigned char)*key))
            *end++ = '-';
        *end++ = (char)tolower((unsigned char)*key);
    }
    return flag;
}

// A path that was written on Windows will do elsewhere. Reading a pipe could take for ever.
static bool prepare_path(char **path, Error *error)
{
    if (!path_exists(*path)) {
        char *with_slashes = path_with_slashes(*path);
        free(*path);
        *path = with_slashes;
    }
    EntryKind kind = file_info(*path).kind;
    return (kind != ENTRY_PIPE && kind != ENTRY_DEVICE) || FAIL(error, "%s is not a file", *path);
}

static bool set_option(LaunchSettings *settings, const Option *option, void *fields,
                       const json_t *value, Error *error)
{
    if (json_is_object(value) || json_is_array(value) ||
        (json_is_boolean(value) && option->argument))
        return FAIL(error, "expected %s", option->argument ? option->argument : "true or false");
    char *text = json_is_string(value) ? string_copy(json_string_value(value))
                                       : json_dumps(value, JSON_ENCODE_ANY);
    bool ok =
        !option->argument || strcmp(option->argument, "FILE") != 0 || prepare_path(&text, error);
    string_list_add(&settings->texts, text);
    return ok && option_set(option, fields, text, error);
}

// A list stands for a flag that is repeated.
static bool read_key(LaunchSettings *settings, const char *key, const json_t *value, Error *error)
{
    char *flag = flag_of_key(key);
    const Option *own = option_find(own_options, flag);
    const Option *option = own ? own : option_find(machine_option_table, flag);
    free(flag);
    if (!option && !is_editors_key(key))
        report("The launch key \"%.60s\" means nothing to ocsemu.", key);
    size_t count = json_is_array(value) ? json_array_size(value) : !json_is_null(value);
    for (size_t i = 0; option && i < count; i++)
        if (!set_option(settings, option, own ? (void *)settings : &settings->machine,
                        json_is_array(value) ? json_array_get(value, i) : value, error))
            return FAIL(error, "\"%s\": %s", key, error->text);
    return true;
}

bool launch_settings_read(LaunchSettings *settings, json_t *arguments, Error *error)
{
    *settings =
        (LaunchSettings){.machine = machine_options_default(), .window = true, .check = true};
    const char *key;
    json_t *value;
    json_object_foreach(arguments, key, value)
    {
        if (!read_key(settings, key, value, error))
            return false;
    }
    return settings->program.count > 0 || settings->machine.rom ||
           FAIL(error, "\"program\" is missing: it names an executable or a disk image");
}

void launch_settings_free(LaunchSettings *settings)
{
    string_list_free(&settings->texts);
    free(settings->program.items);
    machine_options_free(&settings->machine);
    suppressions_free(&settings->suppressions);
}
