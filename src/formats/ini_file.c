#include "formats/ini_file.h"

#include "os/file.h"
#include "util/text.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 8 << 20, LONGEST_LINE = INI_MAX_LINE - 3 };

static char *without_quotes(const char *value)
{
    int length = (int)strlen(value);
    bool quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    return quoted ? string_format("%.*s", length - 2, value + 1) : string_copy(value);
}

static int take_pair(void *context, const char *section, const char *key, const char *value)
{
    (void)section;
    IniEntry *entry = context;
    entry->key = string_copy(key);
    entry->value = without_quotes(value);
    return true;
}

// inih would not report a section that is empty, and would cut a long heading short.
static bool take_heading(IniEntry *entry, const char *line, Error *error)
{
    const char *end = strchr(line, ']');
    if (!end || !strchr(";#", end[1 + strspn(end + 1, " \t")]))
        return FAIL(error, "a heading must end with ']'");
    const char *start = line + 1 + strspn(line + 1, " \t");
    while (end > start && strchr(" \t", end[-1]))
        end--;
    entry->value = string_format("%.*s", (int)(end - start), start);
    return true;
}

// One line at a time, so that inih does not join an indented line to the one above.
static bool take_line(IniEntry *entry, const char *line, Error *error)
{
    if (strlen(line) > LONGEST_LINE)
        return FAIL(error, "the line is longer than %d bytes", LONGEST_LINE);
    if (mbstowcs(NULL, line, 0) == (size_t)-1)
        return FAIL(error, "the text is not UTF-8; save the file as UTF-8");
    if (line[0] == '[')
        return take_heading(entry, line, error);
    ini_parse_string(line, take_pair, entry);
    return entry->key || FAIL(error, "'%s' is neither KEY = VALUE nor a [heading]", line);
}

// Ends the first line, and returns the start of the second.
static char *cut_line(char *text)
{
    char *end = text + strcspn(text, "\r\n");
    char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return next;
}

static bool take_lines(IniFile *file, const char *path, char *text, Error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    for (int number = 1; *text; number++) {
        char *line = text;
        text = cut_line(text);
        text_make_spaces_plain(line);
        line += strspn(line, " \t");
        if (strchr(";#", line[0]))
            continue;
        IniEntry entry = {.line = number};
        if (!take_line(&entry, line, error))
            return FAIL(error, "%s:%d: %s", path, number, error->text);
        LIST_APPEND(file, entry);
    }
    return true;
}

bool ini_file_read(IniFile *file, const char *path, Error *error)
{
    *file = (IniFile){0};
    Bytes text;
    if (!file_read(path, &text, error))
        return false;
    size_t size = text.size;
    bytes_append(&text, "", 1);
    bool ok = false;
    if (size > SIZE_LIMIT)
        error_set(error, "%s: larger than the limit of 8 MB", path);
    else if (strlen((char *)text.data) < size)
        error_set(error, "%s: this is UTF-16, or no text at all; save it as UTF-8", path);
    else
        ok = take_lines(file, path, (char *)text.data, error);
    bytes_free(&text);
    return ok;
}

void ini_file_free(IniFile *file)
{
    for (size_t i = 0; i < file->count; i++) {
        free(file->items[i].key);
        free(file->items[i].value);
    }
    free(file->items);
    *file = (IniFile){0};
}

bool ini_blame(const char *path, const IniEntry *entry, Error *error)
{
    if (entry->key)
        return FAIL(error, "%s:%d: %s: %s", path, entry->line, entry->key, error->text);
    return FAIL(error, "%s:%d: [%s]: %s", path, entry->line, entry->value, error->text);
}
