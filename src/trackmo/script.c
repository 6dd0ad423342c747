// Reads a trackmo's script, and the files that it names.
#include "os/file.h"
#include "trackmo/trackmo.h"
#include "util/option.h"
#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 200, MAX_SECONDS = 3600 };

typedef struct {
    Trackmo *trackmo;
    const char *folder;
    TrackmoPart *part; // that is being read
} Reader;

static bool parse_pause(void *field, const char *text, Error *error)
{
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= MAX_SECONDS))
        return FAIL(error, "'%s' is not a time such as 7.68, up to %d seconds", text, MAX_SECONDS);
    *(int64_t *)field = (int64_t)(2000 * seconds + 1) / 2;
    return true;
}

static bool parse_seconds(void *field, const char *text, Error *error)
{
    return parse_pause(field, text, error) &&
           (*(int64_t *)field > 0 || FAIL(error, "a part must last some time"));
}

#define FIELD(name) offsetof(TrackmoPart, name)

static const Option keys[] = {
    {"program", "FILE", option_parse_path, FIELD(program), NULL},
    {"seconds", "TIME", parse_seconds, FIELD(milliseconds), NULL},
    {"pause", "TIME", parse_pause, FIELD(pause_milliseconds), NULL},
    {"music", "FILE", option_parse_path, FIELD(music), NULL},
    {"background", NULL, option_parse_switch, FIELD(background), NULL},
    {0},
};

static bool is_plain(const char *name)
{
    while (isascii(*name) && isprint(*name))
        name++;
    return !*name;
}

static bool read_heading(Reader *reader, const IniEntry *entry, Error *error)
{
    const char *text = entry->value;
    if (!string_starts_any_case(text, "part") || !isblank((uint8_t)text[4]))
        return FAIL(error, "a heading is [part NAME]");
    TrackmoPart part = {entry, text + 4 + strspn(text + 4, " \t"), .background = true};
    if (strlen(part.name) >= PART_NAME_SIZE || !is_plain(part.name))
        return FAIL(error, "a name has up to %d ASCII characters", PART_NAME_SIZE - 1);
    Trackmo *trackmo = reader->trackmo;
    if (trackmo->parts.count == MAX_PARTS)
        return FAIL(error, "a trackmo has up to %d parts", MAX_PARTS);
    LIST_APPEND(&trackmo->parts, part);
    reader->part = &trackmo->parts.items[trackmo->parts.count - 1];
    return true;
}

static bool load_file(Reader *reader, const IniEntry *entry, bool is_tune, Error *error)
{
    Trackmo *trackmo = reader->trackmo;
    if (is_tune && trackmo->tune[POOL_OTHER].bytes.data)
        return FAIL(error, "a trackmo has only one tune");
    if (strcmp(entry->value, "-") == 0)
        return FAIL(error, "it needs the name of a file");
    const char *path =
        string_list_add(&trackmo->paths, ini_find_path(entry, trackmo->path, reader->folder));
    Bytes file;
    if (!file_read(path, &file, error))
        return false;
    bool ok = is_tune ? module_split(trackmo, file, error) : part_link(reader->part, file, error);
    bytes_free(&file);
    return ok || FAIL(error, "%s: %s", path, error->text);
}

static bool read_key(Reader *reader, const IniEntry *entry, Error *error)
{
    const Option *key = option_find(keys, entry->key);
    if (!key)
        return FAIL(error,
                    "unknown key; the keys are program, seconds, pause, music and background");
    if (!reader->part)
        return FAIL(error, "this key belongs under [part NAME]");
    for (const IniEntry *earlier = entry - 1; earlier->key; earlier--)
        if (option_find(keys, earlier->key) == key)
            return FAIL(error, "it was already set on line %d", earlier->line);
    const char *text = key->parse == option_parse_path ? entry->value : entry->bare;
    return option_set(key, reader->part, text, error) &&
           (key->parse != option_parse_path ||
            load_file(reader, entry, key->offset == FIELD(music), error));
}

static bool check_part(const TrackmoPart *part, bool is_last, Error *error)
{
    if (!part->program)
        return FAIL(error, "it needs a line 'program = FILE'");
    return part->milliseconds || is_last ||
           FAIL(error, "it needs a line 'seconds = TIME'; only the last part may go on for ever");
}

bool trackmo_read(Trackmo *trackmo, const char *path, const char *folder, Error *error)
{
    *trackmo = (Trackmo){.path = path};
    if (!ini_file_read(&trackmo->file, path, error))
        return false;
    Reader reader = {trackmo, folder, NULL};
    for (size_t i = 0; i < trackmo->file.count; i++) {
        const IniEntry *entry = &trackmo->file.items[i];
        if (!(entry->key ? read_key : read_heading)(&reader, entry, error))
            return ini_blame(path, entry, error);
    }
    for (size_t i = 0; i < trackmo->parts.count; i++)
        if (!check_part(&trackmo->parts.items[i], i + 1 == trackmo->parts.count, error))
            return ini_blame(path, trackmo->parts.items[i].heading, error);
    return trackmo->parts.count > 0 || FAIL(error, "%s: it needs a [part NAME]", path);
}

void trackmo_free(Trackmo *trackmo)
{
    for (Pool pool = 0; pool < POOLS; pool++) {
        segment_free(&trackmo->tune[pool]);
        for (size_t i = 0; i < trackmo->parts.count; i++)
            segment_free(&trackmo->parts.items[i].segments[pool]);
    }
    free(trackmo->parts.items);
    string_list_free(&trackmo->paths);
    ini_file_free(&trackmo->file);
}
