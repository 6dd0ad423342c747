// Fetches the entries of a Folder from the host.
#include "os/file.h"
#include "session/folder.h"

#include <stdlib.h>
#include <string.h>

// So that a guest in a large folder, or in a loop of links, cannot fill the host's memory.
enum { MOST_BYTES_FETCHED = 256 << 20, BYTES_FOR_AN_ENTRY = 256 };

static bool lies_openly_in(const char *top, const char *real)
{
    if (!real || !path_below(top, real))
        return false;
    bool hidden = false;
    char *path = string_copy(real);
    while (!hidden && strlen(path) > strlen(top)) {
        hidden = path_is_hidden(path);
        char *above = path_folder(path);
        free(path);
        path = above;
    }
    free(path);
    return !hidden;
}

// The real path of a file or folder that the guest may see, or NULL.
static char *resolve(const Folder *folder, const char *parent, const char *name, FileInfo *info)
{
    char *joined = path_join(parent, name), *real = path_real(joined);
    free(joined);
    *info =
        name[0] != '.' && lies_openly_in(folder->host_path, real) ? file_info(real) : (FileInfo){0};
    if (info->kind == ENTRY_FOLDER || (info->kind == ENTRY_FILE && info->size <= FILE_SIZE_LIMIT))
        return real;
    free(real);
    return NULL;
}

static bool take_room(Folder *folder, size_t size)
{
    bool had_room = folder->bytes_fetched <= MOST_BYTES_FETCHED;
    if (had_room)
        folder->bytes_fetched += size;
    if (had_room && folder->bytes_fetched > MOST_BYTES_FETCHED)
        report("%s: the program has read the limit of 256 MB, and gets no more", folder->host_path);
    return folder->bytes_fetched <= MOST_BYTES_FETCHED;
}

static void fetch_entries(Folder *folder, const char *real, FolderEntry *parent)
{
    StringList names;
    folder_list(real, &names, &(Error){0});
    for (size_t i = 0; i < names.count && take_room(folder, BYTES_FOR_AN_ENTRY); i++) {
        FileInfo info;
        char *behind = resolve(folder, real, names.items[i], &info);
        if (!behind)
            continue;
        FolderEntry entry = {string_copy(names.items[i]), .is_folder = info.kind == ENTRY_FOLDER};
        entry.size = entry.is_folder ? 0 : (uint32_t)info.size;
        LIST_APPEND(parent, entry);
        free(behind);
    }
    string_list_free(&names);
}

static void fetch_bytes(Folder *folder, const char *real, FolderEntry *file)
{
    Error error;
    string_list_add(&folder->host_files, string_copy(real));
    if (!file_read(real, &file->bytes, &error))
        report("the program cannot read %s", error.text);
    else if (file->bytes.size != file->size)
        report("%s has changed its size since the program saw it; start again", real);
}

static void fetch(Folder *folder, const char *path, FolderEntry *entry)
{
    FileInfo info;
    char *real = resolve(folder, folder->host_path, path, &info);
    if (real && entry->is_folder)
        fetch_entries(folder, real, entry);
    else if (real && take_room(folder, info.size))
        fetch_bytes(folder, real, entry);
    free(real);
}

Folder folder_on_host(const char *executable_path)
{
    char *path = path_folder(executable_path), *real = path_real(path);
    free(path);
    return (Folder){.top.is_folder = true, .fetch = real ? fetch : NULL, .host_path = real};
}
