#include "harness/test_file.h"

#include "core/base/base.h"
#include "harness/picture_rate.h"
#include "os/guard.h"
#include "session/recording.h"
#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIMEOUT = 3000, MOST_PARTS = 1000, MOST_SOUND_FRAMES = 15000 };

static const char *const kind_names[PART_KINDS] = {"checkpoint", "budget", "input"};

typedef struct {
    Test *test;
    TestDefaults defaults;
    Part shared; // what each part starts from
    Part *part;  // that is being read, or NULL
} Reader;

static bool is_one_of(const char *key, const char *const *keys)
{
    while (*keys && !string_equal_any_case(key, *keys))
        keys++;
    return *keys != NULL;
}

#define IS_ONE_OF(key, ...) is_one_of(key, (const char *const[]){__VA_ARGS__, NULL})

const IniEntry *test_find_entry(const Test *test, const Part *part, const char *key)
{
    const IniFile *file = &test->file;
    size_t i = part ? part->heading - file->items + 1 : 0;
    for (; i < file->count && file->items[i].key; i++)
        if (string_equal_any_case(file->items[i].key, key))
            return &file->items[i];
    return NULL;
}

// ---- Paths

bool test_key_names_file(const Option *key)
{
    return key->parse == option_parse_path ||
           IS_ONE_OF(key->name, "program", "replay", "suppressions", "symbols");
}

// Turns a file name as it was written into one that can be opened.
static bool resolve_path(Reader *reader, const IniEntry *entry, const char **path, Error *error)
{
    StringList *paths = &reader->test->paths;
    if (!entry->value[0] || strcmp(entry->value, "-") == 0)
        return FAIL(error, "it needs the name of a file");
    bool is_built = IS_ONE_OF(entry->key, "program", "symbols");
    const char *folder = is_built ? reader->defaults.program_folder : NULL;
    *path = string_list_add(paths, ini_find_path(entry, reader->test->path, folder));
    guard_protect(*path);
    return path_check_readable(*path, error);
}

// ---- Keys

static bool set_key(Reader *reader, const Option *option, void *settings, const IniEntry *entry,
                    Error *error)
{
    const IniEntry *first = test_find_entry(reader->test, reader->part, entry->key);
    if (first != entry &&
        !IS_ONE_OF(entry->key, "program", "ignore", "swap", "click", "replay", "suppress",
                   "suppressions", "symbols", "symbols-at", "source-map"))
        return FAIL(error, "it was already set on line %d", first->line);
    bool is_text = option->parse == option_parse_text && !IS_ONE_OF(entry->key, "after-symbol");
    const char *value =
        is_text || IS_ONE_OF(entry->key, "expect-failure", "suppress") ? entry->value : entry->bare;
    return (!test_key_names_file(option) || resolve_path(reader, entry, &value, error)) &&
           option_set(option, settings, value, error);
}

static bool refuse_key(const Reader *reader, const char *key, Error *error)
{
    if (option_find(test_keys, key) || option_find(machine_option_table, key))
        return FAIL(error, "this key belongs above the first [heading]");
    for (int kind = 0; kind < PART_KINDS; kind++)
        if (option_find(part_keys[kind], key))
            return FAIL(error, "this key belongs under [%s NAME]", kind_names[kind]);
    const Option *known = reader->part ? part_keys[reader->part->kind] : test_keys;
    error_set(error, "unknown key; the keys here are %s", known->name);
    while ((++known)->name)
        error_set(error, "%s, %s", error->text, known->name);
    return FAIL(error, "%s%s", error->text, reader->part ? "" : " and the machine's flags");
}

static bool read_top_key(Reader *reader, const IniEntry *entry, Error *error)
{
    const Option *option;
    if (IS_ONE_OF(entry->key, "save-disks"))
        return FAIL(error, "a test never changes its disks");
    if ((option = option_find(test_keys, entry->key)))
        return set_key(reader, option, reader->test, entry, error);
    if ((option = option_find(shared_keys, entry->key)))
        return set_key(reader, option, &reader->shared, entry, error);
    if ((option = option_find(machine_option_table, entry->key)))
        return set_key(reader, option, &reader->test->machine, entry, error);
    return refuse_key(reader, entry->key, error);
}

static bool read_part_key(Reader *reader, const IniEntry *entry, Error *error)
{
    Part *part = reader->part;
    if (part->kind == PART_INPUT && isdigit((uint8_t)entry->key[0]))
        return recording_append_line(&part->script, entry->key, entry->bare, error);
    const Option *option = option_find(part_keys[part->kind], entry->key);
    return option ? set_key(reader, option, part, entry, error)
                  : refuse_key(reader, entry->key, error);
}

// ---- Parts

// It names files, also on file systems that ignore case.
static bool check_checkpoint_name(const Test *test, const char *name, Error *error)
{
    if (!name[0])
        return FAIL(error, "a checkpoint needs a name, as in [checkpoint start]");
    if (name[0] == '.' || strpbrk(name, "/\\") || string_ends_any_case(name, ".actual") ||
        string_ends_any_case(name, ".diff"))
        return FAIL(error, "the name of a golden cannot hold a slash, begin with a dot, or end in "
                           ".actual or .diff");
    for (size_t i = 0; i < test->parts.count; i++) {
        const Part *other = &test->parts.items[i];
        if (other->kind == PART_CHECKPOINT && string_equal_any_case(other->name, name))
            return FAIL(error, "line %d has a checkpoint of that name", other->heading->line);
    }
    return true;
}

static bool begin_part(Reader *reader, const IniEntry *heading, Error *error)
{
    Part part = reader->shared;
    size_t length = strcspn(heading->value, " \t");
    while (part.kind < PART_KINDS &&
           (length != strlen(kind_names[part.kind]) ||
            !string_starts_any_case(heading->value, kind_names[part.kind])))
        part.kind++;
    if (part.kind == PART_KINDS)
        return FAIL(error, "a heading is [checkpoint NAME], [budget NAME] or [input]");
    part.heading = heading;
    part.name = heading->value + length + strspn(heading->value + length, " \t");
    PartList *parts = &reader->test->parts;
    if (parts->count == MOST_PARTS)
        return FAIL(error, "a test can have at most %d headings", MOST_PARTS);
    if (part.kind == PART_CHECKPOINT && !check_checkpoint_name(reader->test, part.name, error))
        return false;
    part.ignored = (RectangleList){0};
    for (size_t i = 0; i < reader->shared.ignored.count; i++)
        LIST_APPEND(&part.ignored, reader->shared.ignored.items[i]);
    LIST_APPEND(parts, part);
    reader->part = &parts->items[parts->count - 1];
    return true;
}

static bool choose_sign(const Test *test, Part *part, Error *error)
{
    bool has_area = part->area.width > 0, has_sign = test_find_entry(test, part, "count");
    if (!part->min_rate && !part->picture_number && (has_area || has_sign))
        return FAIL(error, "it needs %s",
                    part->kind == PART_BUDGET ? "min-rate" : "picture-number");
    if (has_area && has_sign && part->sign == COUNT_MARKS)
        return FAIL(error, "marks have no area");
    part->prefers_marks = part->picture_number && !has_area && !has_sign;
    if ((has_area && !has_sign) || part->prefers_marks)
        part->sign = COUNT_BITPLANES;
    return true;
}

static bool finish_checkpoint(const Test *test, const Part *part, Error *error)
{
    if (!part->after_log && !part->after_symbol && !part->picture_number &&
        !test_find_entry(test, part, "frame"))
        return FAIL(error, "it needs frame, picture-number, after-log or after-symbol");
    if (part->picture_number && part->sound)
        return FAIL(error, "sound goes by frames, and so cannot have a picture-number");
    if (part->every > 1 && part->every >= part->frames)
        return FAIL(error, "'frames' must be more than 'every', as it counts the frames between");
    if (part->sound && !test_find_entry(test, part, "frames"))
        return FAIL(error, "sound needs 'frames', to say how long it lasts");
    return !part->sound || part->frames <= MOST_SOUND_FRAMES ||
           FAIL(error, "sound can last at most %d frames", MOST_SOUND_FRAMES);
}

static bool finish_budget(const Test *test, const Part *part, Error *error)
{
    if (!test_find_entry(test, part, "frames"))
        return FAIL(error, "it needs 'frames', to say how long it holds");
    if (!part->min_rate && !part->max_lines && !part->max_chip && !part->max_memory)
        return FAIL(error, "it needs min-rate, max-lines, max-chip or max-memory");
    return !part->min_rate || picture_rate_is_testable(part, test->machine.ntsc, error);
}

static bool finish_part(const Test *test, Part *part, Error *error)
{
    if (part->after_log && part->after_symbol)
        return FAIL(error, "it can wait for after-log or after-symbol, but not both");
    if (!choose_sign(test, part, error))
        return false;
    if (part->kind == PART_CHECKPOINT)
        return finish_checkpoint(test, part, error);
    if (part->kind == PART_BUDGET)
        return finish_budget(test, part, error);
    input_script_sort(&part->script);
    return part->script.count > 0 || FAIL(error, "it needs a line such as '100 = click'");
}

// ---- The file

static bool read_entries(Reader *reader, Error *error)
{
    const Test *test = reader->test;
    for (size_t i = 0; i < test->file.count; i++) {
        const IniEntry *entry = &test->file.items[i];
        bool ok;
        if (!entry->key)
            ok = begin_part(reader, entry, error);
        else
            ok = (reader->part ? read_part_key : read_top_key)(reader, entry, error);
        if (!ok)
            return ini_blame(test->path, entry, error);
    }
    return true;
}

static bool finish_test(Test *test, Error *error)
{
    if (test->programs.count == 0 && !test->machine.rom)
        return FAIL(error, "%s: it needs a line 'program = FILE'", test->path);
    if (!test_find_entry(test, NULL, "check"))
        test->check =
            test_find_entry(test, NULL, "suppress") || test_find_entry(test, NULL, "suppressions");
    bool checks = false;
    for (size_t i = 0; i < test->parts.count; i++) {
        Part *part = &test->parts.items[i];
        if (!finish_part(test, part, error))
            return ini_blame(test->path, part->heading, error);
        checks |= part->kind != PART_INPUT;
    }
    return checks || FAIL(error, "%s: it needs a [checkpoint NAME] or a [budget NAME]", test->path);
}

bool is_test_name(const char *path)
{
    return string_ends_any_case(path, TEST_SUFFIX) && strlen(path_name(path)) > strlen(TEST_SUFFIX);
}

char *test_stem(const char *path)
{
    if (!is_test_name(path))
        return NULL;
    return string_format("%.*s", (int)(strlen(path) - strlen(TEST_SUFFIX)), path);
}

bool test_read(Test *test, const char *path, TestDefaults defaults, Error *error)
{
    *test = (Test){.path = path, .stem = test_stem(path), .machine = *defaults.machine};
    test->machine.script = (InputScript){0};
    input_script_merge(&test->machine.script, defaults.machine->script);
    Reader reader = {
        .test = test,
        .defaults = defaults,
        .shared = {.frames = 1, .every = 1, .timeout = DEFAULT_TIMEOUT, .picture = true},
    };
    bool ok = ini_file_read(&test->file, path, error) && read_entries(&reader, error) &&
              finish_test(test, error);
    free(reader.shared.ignored.items);
    return ok;
}

void test_free(Test *test)
{
    for (size_t i = 0; i < test->parts.count; i++) {
        free(test->parts.items[i].ignored.items);
        input_script_free(&test->parts.items[i].script);
    }
    free(test->parts.items);
    free(test->programs.items);
    free(test->stem);
    suppressions_free(&test->suppressions);
    machine_options_free(&test->machine);
    ini_file_free(&test->file);
    string_list_free(&test->paths);
}
