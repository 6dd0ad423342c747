#include "formats/ini_file.h"

#include "os/file.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 8 << 20 };

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static bool is_comment_or_end(const char *text)
{
    return strchr(";#", *skip_blanks(text));
}

static char *copy_trimmed(const char *start, const char *end)
{
    start = skip_blanks(start);
    while (end > start && is_blank(end[-1]))
        end--;
    return string_slice(start, end > start ? end - start : 0);
}

// The quote that closes a value which is quoted as a whole, or NULL. It may hold other quotes.
static const char *closing_quote(const char *value)
{
    if (value[0] == '"')
        for (const char *quote = value; (quote = strchr(quote + 1, '"'));)
            if (is_comment_or_end(quote + 1))
                return quote;
    return NULL;
}

// Where `sign` follows a blank outside quotes, or else the end.
static const char *find_comment(const char *text, char sign)
{
    for (; *text; text++) {
        const char *quote = text[0] == '"' ? strchr(text + 1, '"') : NULL;
        if (quote)
            text = quote;
        else if (is_blank(text[0]) && text[1] == sign)
            break;
    }
    return text;
}

static bool take_value(IniEntry *entry, const char *text, Error *error)
{
    const char *start = skip_blanks(text), *quote = closing_quote(start);
    if (quote) {
        entry->value = string_slice(start + 1, quote - start - 1);
        entry->bare = string_copy(entry->value);
        return true;
    }
    const char *end = find_comment(text, ';');
    if (*end && start[0] == '"' && !strchr(start + 1, '"'))
        return FAIL(error, "the quote is not closed");
    entry->value = copy_trimmed(text, end);
    const char *remark = find_comment(text, '#');
    entry->bare = copy_trimmed(text, remark < end ? remark : end);
    return true;
}

static bool take_heading(IniEntry *entry, const char *line, Error *error)
{
    const char *end = strchr(line, ']');
    if (!end || !is_comment_or_end(end + 1))
        return FAIL(error, "a heading must end with ']'");
    entry->value = copy_trimmed(line + 1, end);
    entry->bare = string_copy(entry->value);
    return true;
}

static bool take_line(IniEntry *entry, const char *line, Error *error)
{
    if (!text_is_utf8(line))
        return FAIL(error, "the text is not UTF-8; save the file as UTF-8");
    if (line[0] == '[')
        return take_heading(entry, line, error);
    const char *sign = line + strcspn(line, "=:");
    if (sign >= find_comment(line, ';'))
        return FAIL(error, "'%s' is neither KEY = VALUE nor a [heading]", line);
    if (!take_value(entry, sign + 1, error))
        return false;
    entry->key = copy_trimmed(line, sign);
    return true;
}

static void free_entry(IniEntry *entry)
{
    free(entry->key);
    free(entry->value);
    free(entry->bare);
}

char *ini_quote(const char *text)
{
    if (!text_is_utf8(text) || strpbrk(text, "\r\n"))
        return NULL;
    for (int quoted = 0; quoted <= 1; quoted++) {
        char *written = string_format(quoted ? " \"%s\"" : " %s", text);
        char *read = string_copy(written);
        text_make_spaces_plain(read);
        IniEntry entry = {0};
        bool reads_back = take_value(&entry, read, &(Error){0}) && strcmp(entry.bare, text) == 0;
        char *result = reads_back ? string_copy(written + 1) : NULL;
        free_entry(&entry);
        free(read);
        free(written);
        if (result)
            return result;
    }
    return NULL;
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
        if (is_comment_or_end(line))
            continue;
        IniEntry entry = {.line = number};
        if (!take_line(&entry, skip_blanks(line), error))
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
    for (size_t i = 0; i < file->count; i++)
        free_entry(&file->items[i]);
    free(file->items);
    *file = (IniFile){0};
}

char *ini_find_path(const IniEntry *entry, const char *from, const char *folder)
{
    char *path = path_find(entry->value, from, folder);
    if (path_exists(path))
        return path;
    free(path);
    return path_find(entry->bare, from, folder);
}

bool ini_blame(const char *path, const IniEntry *entry, Error *error)
{
    if (entry->key)
        return FAIL(error, "%s:%d: %s: %s", path, entry->line, entry->key, error->text);
    return FAIL(error, "%s:%d: [%s]: %s", path, entry->line, entry->value, error->text);
}
