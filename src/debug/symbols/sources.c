#include "debug/symbols/sources.h"

#include "debug/symbols/files/tables.h"
#include "util/path.h"
#include "util/strings.h"
#include "util/text.h"

#include <string.h>

enum { TAB_WIDTH = 8, LONGEST_LINE = 1000, MOST_NAMES_KEPT = 6 };

typedef struct {
    char *written, *symbol_file;
    SourceText *text; // NULL if it was not found
} Search;

struct Sources {
    SourceReader reader;
    StringList maps; // pairs
    TABLE_OF(Search) searches;
    HashIndex search_index;
};

Sources *sources_create(SourceReader reader)
{
    Sources *sources = memory_allocate(sizeof *sources);
    sources->reader = reader;
    return sources;
}

void sources_destroy(Sources *sources)
{
    if (!sources)
        return;
    for (size_t i = 0; i < sources->searches.count; i++) {
        Search *search = &sources->searches.items[i];
        if (search->text) {
            free(search->text->path);
            string_list_free(&search->text->lines);
        }
        free(search->text);
        free(search->written);
        free(search->symbol_file);
    }
    free(sources->searches.items);
    hash_index_free(&sources->search_index);
    string_list_free(&sources->maps);
    free(sources);
}

void sources_map(Sources *sources, const char *from, const char *to)
{
    char *folder = string_list_add(&sources->maps, path_with_slashes(from));
    if (string_ends(folder, "/"))
        folder[strlen(folder) - 1] = '\0';
    string_list_add(&sources->maps, path_with_slashes(to));
    for (size_t i = 0; i < sources->searches.count; i++)
        if (!sources->searches.items[i].text)
            sources->searches.items[i].written[0] = '\0'; // so that it is looked for again
}

// ---- Text

static char *printable_line(const char *start, size_t length)
{
    char line[LONGEST_LINE + TAB_WIDTH + 1];
    size_t used = 0;
    for (size_t i = 0; i < length && used < LONGEST_LINE; i++) {
        do
            line[used++] = (char)(start[i] == '\t' || start[i] == '\0' ? ' ' : start[i]);
        while (start[i] == '\t' && used % TAB_WIDTH != 0);
    }
    line[used] = '\0';
    char *text = text_is_utf8(line) ? string_copy(line) : text_from_latin1(line);
    text_make_printable(text);
    return text;
}

static StringList split_lines(Bytes bytes)
{
    StringList lines = {0};
    const char *text = (const char *)bytes.data;
    size_t start = bytes.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t end; start < bytes.size; start = end + 1) {
        for (end = start; end < bytes.size && text[end] != '\n' && text[end] != '\r';)
            end++;
        string_list_add(&lines, printable_line(text + start, end - start));
        end += end + 1 < bytes.size && text[end] == '\r' && text[end + 1] == '\n';
    }
    return lines;
}

// The parts of a demo reach one include by different ways, and it should have one name.
static char *direct_way(const Sources *sources, const char *path, Bytes bytes)
{
    char *direct = path_direct(path);
    Bytes there = {0};
    bool is_same = strcmp(direct, path) != 0 &&
                   sources->reader.read(sources->reader.context, direct, &there) &&
                   there.size == bytes.size &&
                   (bytes.size == 0 || memcmp(there.data, bytes.data, bytes.size) == 0);
    bytes_free(&there);
    if (is_same)
        return direct;
    free(direct);
    return string_copy(path);
}

// Takes over the path.
static SourceText *try_path(const Sources *sources, char *path)
{
    Bytes bytes = {0};
    if (!sources->reader.read(sources->reader.context, path, &bytes)) {
        free(path);
        return NULL;
    }
    SourceText *text = memory_allocate(sizeof *text);
    *text = (SourceText){direct_way(sources, path, bytes), split_lines(bytes)};
    free(path);
    bytes_free(&bytes);
    return text;
}

// ---- Finding

static SourceText *try_maps(const Sources *sources, const char *written)
{
    SourceText *text = NULL;
    for (size_t i = sources->maps.count; !text && i > 0; i -= 2) {
        const char *from = sources->maps.items[i - 2];
        if (!string_starts_any_case(written, from))
            continue;
        const char *rest = written + strlen(from);
        if (*rest == '/' || !*rest || !*from || string_ends(from, ":"))
            text = try_path(sources, path_join(sources->maps.items[i - 1], rest + (*rest == '/')));
    }
    return text;
}

// Programs are mostly built in the folder of their sources, or one or two below it.
static SourceText *try_near(const Sources *sources, const char *end, const char *symbol_file)
{
    static const char *const ways[] = {"", "../", "../../"};
    char *folder = path_folder(symbol_file);
    SourceText *text = NULL;
    for (size_t i = 0; !text && i < COUNT_OF(ways); i++) {
        char *relative = string_format("%s%s", ways[i], end);
        text = try_path(sources, path_join(folder, relative));
        free(relative);
    }
    free(folder);
    return text;
}

static SourceText *search(const Sources *sources, const char *written, const char *symbol_file)
{
    bool is_whole = written[0] == '/' || strchr(written, ':');
    SourceText *text = try_maps(sources, written);
    if (!text && !is_whole)
        text = try_near(sources, written, symbol_file);
    if (!text && !string_starts(written, "//")) // on Windows, that would call another computer
        text = try_path(sources, string_copy(written));
    size_t names = 0;
    for (const char *at = written; *at; at++)
        names += *at == '/' || *at == ':';
    for (const char *at = written; !text && *at; at++)
        if ((*at == '/' || *at == ':') && names-- <= MOST_NAMES_KEPT && at[1] != '/')
            text = try_near(sources, at + 1, symbol_file);
    return text;
}

const SourceText *sources_find(Sources *sources, const char *written, const char *symbol_file)
{
    if (!sources || !sources->reader.read || !written[0])
        return NULL;
    uint32_t hash = hash_text(written);
    for (size_t i = NO_ITEM; hash_index_next(&sources->search_index, hash, &i);) {
        const Search *known = &sources->searches.items[i];
        if (strcmp(known->written, written) == 0 && strcmp(known->symbol_file, symbol_file) == 0)
            return known->text;
    }
    SourceText *text = search(sources, written, symbol_file);
    TABLE_ADD(&sources->searches, (Search){string_copy(written), string_copy(symbol_file), text});
    hash_index_add(&sources->search_index, hash);
    return text;
}

const char *source_line(const SourceText *text, uint32_t line)
{
    return text && line - 1 < text->lines.count ? text->lines.items[line - 1] : NULL;
}

// Sources come from Unix, Windows and the Amiga.
const char *source_short_name(const char *source)
{
    const char *name = source + strlen(source);
    while (name > source && !strchr("/\\:", name[-1]))
        name--;
    return name;
}
