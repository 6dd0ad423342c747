#include "os/file.h"

#include "core/base/base.h"
#include "os/descriptor.h"
#include "os/guard.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int request_done(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

FailureText failure_text(int failure)
{
    FailureText words;
    uv_strerror_r(failure, words.text, sizeof words.text);
    if (failure == UV_EISDIR)
        strcpy(words.text, "Is a directory");
    words.text[0] = (char)toupper((uint8_t)words.text[0]);
    return words;
}

// ---- Asking

static EntryKind kind_of_mode(uint64_t mode)
{
    switch (mode & S_IFMT) {
    case S_IFREG: return ENTRY_FILE;
    case S_IFDIR: return ENTRY_FOLDER;
    case S_IFCHR: return ENTRY_DEVICE;
    default: return ENTRY_PIPE;
    }
}

static FileInfo take_info(uv_fs_t *request, int failure)
{
    uv_stat_t status = request->statbuf;
    if (request_done(request, failure) != 0)
        return (FileInfo){.failure = failure};
    uint64_t changed = (uint64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec;
    changed += (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    return (FileInfo){
        .kind = kind_of_mode(status.st_mode),
        .permissions = status.st_mode & 0777,
        .size = status.st_size,
        .device = status.st_dev,
        .number = status.st_ino,
        .stamp = changed + status.st_ino + status.st_size,
    };
}

FileInfo file_info(const char *path)
{
    uv_fs_t request = {0};
    return take_info(&request, uv_fs_stat(NULL, &request, native_path(path).text, NULL));
}

FileInfo descriptor_info(int descriptor)
{
    uv_fs_t request = {0};
    return take_info(&request, uv_fs_fstat(NULL, &request, descriptor, NULL));
}

bool file_info_is_same(FileInfo info, FileInfo other)
{
    return info.kind != ENTRY_MISSING && info.kind == other.kind && info.device == other.device &&
           info.number == other.number;
}

bool file_is_same(const char *path, const char *other)
{
    FileInfo info = file_info(path);
    if (info.kind != ENTRY_MISSING)
        return info.kind == ENTRY_FILE && file_info_is_same(info, file_info(other));
    char *real = path_real(path), *other_real = path_real(other);
    bool same = real && other_real && strcmp(real, other_real) == 0;
    free(real);
    free(other_real);
    return same;
}

bool path_exists(const char *path)
{
    return file_info(path).kind != ENTRY_MISSING;
}

bool path_is_folder(const char *path)
{
    return file_info(path).kind == ENTRY_FOLDER;
}

bool path_is_link(const char *path)
{
    uv_fs_t request;
    return request_done(&request, uv_fs_readlink(NULL, &request, native_path(path).text, NULL)) ==
           0;
}

bool path_is_hidden(const char *path)
{
    return path_name(path)[0] == '.' || path_has_hidden_attribute(path);
}

bool path_check_readable(const char *path, Error *error)
{
    uv_fs_t request;
    int failure =
        request_done(&request, uv_fs_access(NULL, &request, native_path(path).text, R_OK, NULL));
    return !failure || FAIL(error, "%s: %s", path, failure_text(failure).text);
}

// For the two calls that answer with a path. NULL if there is none.
static char *take_path(uv_fs_t *request, int failure)
{
#ifdef _WIN32
    char *path = failure ? NULL : path_with_slashes(request->ptr);
#else
    char *path = failure ? NULL : string_copy(request->ptr);
#endif
    uv_fs_req_cleanup(request);
    return path;
}

// Windows cannot resolve a path on some drives, such as RAM disks, nor can wine a long one.
static char *real_path_of_entry(const char *path)
{
    uv_fs_t request;
    char *real = take_path(&request, uv_fs_realpath(NULL, &request, native_path(path).text, NULL));
#ifdef _WIN32
    if (!real && path_exists(path))
        real = path_with_slashes(full_path(path).text);
#endif
    return real;
}

static char *resolve(const char *path, int links_left)
{
    uv_fs_t request;
    char *real = real_path_of_entry(path);
    if (real || links_left == 0)
        return real;
    char *folder = path_folder(path);
    char *real_folder = real_path_of_entry(folder);
    char *link = take_path(&request, uv_fs_readlink(NULL, &request, native_path(path).text, NULL));
    // The current folder may lie in one that this user cannot enter.
    if (real_folder && *path_name(path))
        real = path_join(path_exists(real_folder) ? real_folder : folder,
                         link ? link : path_name(path));
    if (real && link) {
        char *behind = real;
        real = resolve(behind, links_left - 1);
        free(behind);
    }
    free(link);
    free(real_folder);
    free(folder);
    return real;
}

char *path_real(const char *path)
{
    enum { MOST_LINKS = 40 };
    return resolve(path, MOST_LINKS);
}

char *path_find(const char *written, const char *from, const char *folder)
{
    char *name = path_with_slashes(written);
    int folder_length = path_is_absolute(name) ? 0 : (int)(path_name(from) - from);
    char *path = string_format("%.*s%s", folder_length, from, name);
    char *built = folder ? string_format("%s/%s", folder, path_name(path)) : NULL;
    bool is_built = built && path_exists(built);
    free(is_built ? path : built);
    free(name);
    return is_built ? built : path;
}

// ---- Folders

char *path_of_temporaries(void)
{
    char folder[4096] = ".";
    uv_os_tmpdir(folder, &(size_t){sizeof folder});
    return string_copy(folder);
}

bool folder_enter(const char *folder, Error *error)
{
    int failure = uv_chdir(folder);
    return !failure || FAIL(error, "%s: %s", folder, failure_text(failure).text);
}

char *folder_make_private(Error *error)
{
    char *parent = path_of_temporaries(), *pattern = path_join(parent, "ocsemu-XXXXXX");
    uv_fs_t request;
    int failure = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    char *folder = failure ? NULL : string_copy(request.path);
    if (request_done(&request, failure))
        error_set(error, "%s: %s", parent, failure_text(failure).text);
    free(pattern);
    free(parent);
    return folder;
}

void folder_remove_if_empty(const char *folder)
{
    uv_fs_t request;
    request_done(&request, uv_fs_rmdir(NULL, &request, native_path(folder).text, NULL));
}

char *path_of_program_folder(void)
{
    char program[4096] = "";
    uv_exepath(program, &(size_t){sizeof program});
    return path_folder(program);
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_list(const char *folder, StringList *names, Error *error)
{
    *names = (StringList){0};
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, native_path(folder).text, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        string_list_add(names, string_copy(entry.name));
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, by_bytes);
    return request_done(&request, count) >= 0 ||
           FAIL(error, "%s: %s", folder, failure_text(count).text);
}

bool path_make_folders(const char *path, Error *error)
{
    char *folder = path_folder(path);
    bool ok = path_is_folder(folder) || strcmp(folder, path) == 0;
    if (!ok && path_make_folders(folder, error)) {
        uv_fs_t request;
        int failure = request_done(
            &request, uv_fs_mkdir(NULL, &request, native_path(folder).text, 0777, NULL));
        ok = path_is_folder(folder) ||
             FAIL(error, "cannot make the folder %s: %s", folder, failure_text(failure).text);
    }
    free(folder);
    return ok;
}

// ---- Reading

int descriptor_open(const char *path, int flags)
{
#ifdef _WIN32
    uv_fs_t request;
    return request_done(&request,
                        uv_fs_open(NULL, &request, native_path(path).text, flags, 0666, NULL));
#else
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    return descriptor < 0 ? uv_translate_sys_error(errno) : descriptor;
#endif
}

static bool read_to_end(int descriptor, const char *name, Bytes *bytes, Error *error)
{
    enum { LEAST_ROOM = 1 << 16 };
    uint64_t expected = descriptor_info(descriptor).size;
    for (size_t room = 0; expected <= FILE_SIZE_LIMIT && bytes->size <= FILE_SIZE_LIMIT;) {
        if (bytes->size == room) {
            room = MAX(2 * room, expected + LEAST_ROOM);
            bytes->data = memory_resize(bytes->data, room);
        }
        ssize_t count = read(descriptor, bytes->data + bytes->size, room - bytes->size);
        if (count <= 0)
            return count == 0 || FAIL(error, "%s: %s", name, strerror(errno));
        bytes->size += count;
    }
    return FAIL(error, "%s: larger than " FILE_SIZE_LIMIT_TEXT, name);
}

bool file_peek(const char *path, Bytes *bytes, Error *error)
{
    *bytes = (Bytes){0};
    bool standard = strcmp(path, "-") == 0;
    int descriptor = standard ? STDIN_FILENO : descriptor_open(path, UV_FS_O_RDONLY);
    if (descriptor < 0)
        return FAIL(error, "%s: %s", path, failure_text(descriptor).text);
    bool ok = read_to_end(descriptor, standard ? "standard input" : path, bytes, error);
    if (!standard)
        close(descriptor);
    if (ok && bytes->size > 0)
        bytes->data = memory_resize(bytes->data, bytes->size);
    else
        bytes_free(bytes);
    return ok;
}

bool file_read(const char *path, Bytes *bytes, Error *error)
{
    guard_protect(path);
    return file_peek(path, bytes, error);
}
