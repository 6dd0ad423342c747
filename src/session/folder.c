#include "session/folder.h"

#include "core/base/base.h"
#include "os/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Folder folder_on_host(const char *executable_path)
{
    char *path = path_folder(executable_path);
    Folder folder = {.path = realpath(path, NULL)};
    free(path);
    return folder;
}

Folder folder_in_archive(const char *executable_path, MemberList *members)
{
    Folder folder = {path_folder(executable_path), *members};
    *members = (MemberList){0};
    return folder;
}

void folder_free(Folder *folder)
{
    free(folder->path);
    member_list_free(&folder->archive);
    *folder = (Folder){0};
}

// ---- On the host

// The real path of a file or folder that the guest may see, or NULL.
static char *resolve(const Folder *folder, const char *path, struct stat *status)
{
    if (!folder->path)
        return NULL;
    char *joined = string_format("%s/%s", folder->path, path);
    char *real = realpath(joined, NULL);
    free(joined);
    if (real && path_below(folder->path, real) && stat(real, status) == 0 &&
        (S_ISDIR(status->st_mode) ||
         (S_ISREG(status->st_mode) && status->st_size <= FILE_SIZE_LIMIT)))
        return real;
    free(real);
    return NULL;
}

static bool describe(const Folder *folder, const char *parent, const char *name, ocs_file *file)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return false;
    struct stat status;
    char *path = string_format("%s/%s", parent, name);
    char *real = resolve(folder, path, &status);
    free(path);
    if (!real)
        return false;
    free(real);
    bool is_folder = S_ISDIR(status.st_mode);
    *file = (ocs_file){name, is_folder ? 0 : (uint32_t)status.st_size, is_folder};
    return true;
}

static void list_on_host(void *context, const char *path, ocs_file_visitor *visit, void *visitor)
{
    struct stat status;
    char *real = resolve(context, path, &status);
    DIR *listing = real ? opendir(real) : NULL;
    free(real);
    if (!listing)
        return;
    ocs_file file;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (describe(context, path, entry->d_name, &file))
            visit(visitor, &file);
    closedir(listing);
}

static size_t read_on_host(void *context, const char *path, uint32_t offset, void *bytes,
                           size_t count)
{
    struct stat status;
    char *real = resolve(context, path, &status);
    int descriptor = real ? open(real, O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    free(real);
    if (descriptor < 0)
        return 0;
    ssize_t done = pread(descriptor, bytes, count, offset);
    close(descriptor);
    return MAX(done, 0);
}

// ---- In an archive, which lists only files: its folders are found in their paths

// The member's path below `parent`, or NULL.
static const char *member_below(const Folder *folder, size_t index, const char *parent)
{
    const char *relative = path_below(folder->path, folder->archive.items[index].path);
    return relative ? path_below(parent, relative) : NULL;
}

static bool was_listed(const Folder *folder, size_t index, const char *parent, const char *name)
{
    while (index-- > 0) {
        const char *rest = member_below(folder, index, parent);
        if (rest && path_below(name, rest))
            return true;
    }
    return false;
}

static void list_in_archive(void *context, const char *path, ocs_file_visitor *visit, void *visitor)
{
    const Folder *folder = context;
    for (size_t i = 0; i < folder->archive.count; i++) {
        const char *rest = member_below(folder, i, path);
        int length = rest ? (int)strcspn(rest, "/") : 0;
        if (length == 0)
            continue;
        char *name = string_format("%.*s", length, rest);
        bool is_folder = rest[length] == '/';
        uint32_t size = is_folder ? 0 : (uint32_t)folder->archive.items[i].bytes.size;
        if (!was_listed(folder, i, path, name))
            visit(visitor, &(ocs_file){name, size, is_folder});
        free(name);
    }
}

static size_t read_in_archive(void *context, const char *path, uint32_t offset, void *bytes,
                              size_t count)
{
    const Folder *folder = context;
    for (size_t i = 0; i < folder->archive.count; i++) {
        const char *rest = member_below(folder, i, path);
        Bytes file = folder->archive.items[i].bytes;
        if (rest && !rest[0]) {
            count = offset < file.size ? MIN(count, file.size - offset) : 0;
            if (count > 0)
                memcpy(bytes, file.data + offset, count);
            return count;
        }
    }
    return 0;
}

ocs_folder folder_callbacks(Folder *folder)
{
    if (folder->archive.count > 0)
        return (ocs_folder){list_in_archive, read_in_archive, folder};
    return (ocs_folder){list_on_host, read_on_host, folder};
}
