#include "session/folder.h"

#include "core/base/base.h"
#include "util/path.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

static void free_entry(FolderEntry *entry)
{
    for (size_t i = 0; i < entry->count; i++)
        free_entry(&entry->items[i]);
    free(entry->items);
    free(entry->name);
    bytes_free(&entry->bytes);
}

void folder_free(Folder *folder)
{
    free_entry(&folder->top);
    free(folder->host_path);
    string_list_free(&folder->host_files);
    *folder = (Folder){0};
}

// ---- From an archive, which lists only files: its folders are found in their paths

static int rank_in_path(char letter)
{
    return letter == '/' ? 1 : 2 * (uint8_t)letter;
}

// Name by name, so that a folder's files come together. Of two alike, the first stays first.
static int by_path(const void *a, const void *b)
{
    const Member *first = *(Member *const *)a, *second = *(Member *const *)b;
    const char *path = first->path, *other = second->path;
    while (*path && *path == *other)
        path++, other++;
    int order = rank_in_path(*path) - rank_in_path(*other);
    return order ? order : (first > second) - (first < second);
}

static bool is_visible(const char *path)
{
    enum { LONGEST_PATH = 1024 }; // the machine looks no deeper
    return path && path[0] && !strchr("./", path[0]) && !strstr(path, "/.") &&
           !strstr(path, "//") && strlen(path) < LONGEST_PATH;
}

// The paths come in order, so an entry is either its folder's last or new.
static void add_file(FolderEntry *entry, const char *path, Bytes *bytes)
{
    char *names = string_copy(path), *rest = names;
    for (char *name; entry->is_folder && (name = string_next_word(&rest, "/"));) {
        if (entry->count == 0 || strcmp(entry->items[entry->count - 1].name, name) != 0) {
            FolderEntry added = {string_copy(name), .is_folder = rest, .is_fetched = true};
            if (!added.is_folder) {
                added.size = (uint32_t)bytes->size;
                added.bytes = *bytes;
                *bytes = (Bytes){0};
            }
            LIST_APPEND(entry, added);
        }
        entry = &entry->items[entry->count - 1];
    }
    free(names);
}

Folder folder_in_archive(const char *executable_path, MemberList *members)
{
    Folder folder = {.top = {.is_folder = true, .is_fetched = true}};
    Member **sorted = memory_allocate(members->count * sizeof(Member *));
    for (size_t i = 0; i < members->count; i++)
        sorted[i] = &members->items[i];
    qsort(sorted, members->count, sizeof(Member *), by_path);
    char *top = path_folder(executable_path);
    for (size_t i = 0; i < members->count; i++) {
        const char *path = path_below(top, sorted[i]->path);
        if (is_visible(path))
            add_file(&folder.top, path, &sorted[i]->bytes);
    }
    free(top);
    free(sorted);
    return folder;
}

// ---- For the machine

static int by_name(const void *name, const void *entry)
{
    return strcmp(name, ((const FolderEntry *)entry)->name);
}

static FolderEntry *fetched(Folder *folder, const char *path, size_t length, FolderEntry *entry)
{
    if (entry && !entry->is_fetched && folder->fetch) {
        char *own_path = string_slice(path, length);
        folder->fetch(folder, own_path, entry);
        entry->is_fetched = true;
        free(own_path);
    }
    return entry;
}

static FolderEntry *find(Folder *folder, const char *path)
{
    FolderEntry *entry = fetched(folder, path, 0, &folder->top);
    char *names = string_copy(path), *rest = names;
    for (char *name; entry && (name = string_next_word(&rest, "/"));) {
        entry =
            entry->count ? bsearch(name, entry->items, entry->count, sizeof *entry, by_name) : NULL;
        fetched(folder, path, name - names + strlen(name), entry);
    }
    free(names);
    return entry;
}

static void list(void *context, const char *path, ocs_file_visitor *visit, void *visitor)
{
    const FolderEntry *folder = find(context, path);
    for (size_t i = 0; folder && i < folder->count; i++) {
        const FolderEntry *entry = &folder->items[i];
        visit(visitor, &(ocs_file){entry->name, entry->size, entry->is_folder});
    }
}

static size_t read_part(void *context, const char *path, uint32_t offset, void *bytes, size_t count)
{
    FolderEntry *file = find(context, path);
    if (file)
        file->was_read = true;
    if (!file || offset >= file->bytes.size)
        return 0;
    count = MIN(count, file->bytes.size - offset);
    memcpy(bytes, file->bytes.data + offset, count);
    return count;
}

ocs_folder folder_callbacks(Folder *folder)
{
    return (ocs_folder){list, read_part, folder};
}
