#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_to_end(int descriptor, const char *name, Bytes *bytes, Error *error)
{
    struct stat status;
    bool too_large = fstat(descriptor, &status) == 0 && status.st_size > FILE_SIZE_LIMIT;
    while (!too_large) {
        uint8_t chunk[1 << 16];
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count < 0)
            return FAIL(error, "%s: %s", name, strerror(errno));
        if (count == 0)
            return true;
        bytes_append(bytes, chunk, count);
        too_large = bytes->size > FILE_SIZE_LIMIT;
    }
    return FAIL(error, "%s: larger than " FILE_SIZE_LIMIT_TEXT, name);
}

bool file_read_descriptor(int descriptor, const char *name, Bytes *bytes, Error *error)
{
    *bytes = (Bytes){0};
    bool ok = read_to_end(descriptor, name, bytes, error);
    if (!ok)
        bytes_free(bytes);
    return ok;
}

bool file_read(const char *path, Bytes *bytes, Error *error)
{
    if (strcmp(path, "-") == 0)
        return file_read_descriptor(STDIN_FILENO, "standard input", bytes, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    bool ok = file_read_descriptor(descriptor, path, bytes, error);
    close(descriptor);
    return ok;
}

static bool is_same_inode(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_is_same(const char *path, const char *other)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISREG(status.st_mode) && is_same_inode(path, other);
    char *folder = path_folder(path), *other_folder = path_folder(other);
    bool same =
        strcmp(path_name(path), path_name(other)) == 0 && is_same_inode(folder, other_folder);
    free(folder);
    free(other_folder);
    return same;
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t nanoseconds = (uint64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec;
    return nanoseconds + status.st_ino + status.st_size;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_make_folders(const char *path, Error *error)
{
    char *folder = path_folder(path);
    bool ok = path_is_folder(folder) || strcmp(folder, path) == 0;
    if (!ok && path_make_folders(folder, error)) {
        int failure = mkdir(folder, 0777) == 0 ? 0 : errno;
        ok = path_is_folder(folder) ||
             FAIL(error, "cannot make the folder %s: %s", folder, strerror(failure));
    }
    free(folder);
    return ok;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    int length = (int)(path_name(path) - path);
    if (length == 0)
        return string_copy(".");
    return string_format("%.*s", length > 1 ? length - 1 : length, path);
}

char *path_find(const char *written, const char *from, const char *folder)
{
    int folder_length = written[0] == '/' ? 0 : (int)(path_name(from) - from);
    char *path = string_format("%.*s%s", folder_length, from, written);
    for (char *slash = path + folder_length; (slash = strchr(slash, '\\'));)
        *slash = '/';
    char *built = folder ? string_format("%s/%s", folder, path_name(path)) : NULL;
    bool is_built = built && access(built, F_OK) == 0;
    free(is_built ? path : built);
    return is_built ? built : path;
}
