#include "util/path.h"

#include "util/memory.h"
#include "util/strings.h"

#include <ctype.h>
#include <string.h>

#ifdef _WIN32
enum { ON_WINDOWS = true };
#else
enum { ON_WINDOWS = false };
#endif

static bool is_slash(char letter)
{
    return letter == '/' || (ON_WINDOWS && letter == '\\');
}

static size_t drive_length(const char *path)
{
    return ON_WINDOWS && isalpha((uint8_t)path[0]) && path[1] == ':' ? 2 : 0;
}

bool path_is_absolute(const char *path)
{
    return is_slash(path[0]) || drive_length(path) > 0;
}

const char *path_name(const char *path)
{
    const char *start = path + drive_length(path), *name = path + strlen(path);
    while (name > start && !is_slash(name[-1]))
        name--;
    return name;
}

const char *path_suffix(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    if (length == 0 || is_slash(folder[length - 1]) || !path[length])
        return path + length;
    return is_slash(path[length]) ? path + length + 1 : NULL;
}

char *path_folder(const char *path)
{
    size_t length = path_name(path) - path;
    if (length == 0)
        return string_copy(".");
    bool is_root = length <= drive_length(path) + 1;
    return string_slice(path, is_root ? length : length - 1);
}

char *path_join(const char *folder, const char *name)
{
    if (!folder[0] || strcmp(folder, ".") == 0 || path_is_absolute(name))
        return string_copy(name);
    return string_format("%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

char *path_direct(const char *path)
{
    char *direct = string_copy(path);
    size_t used = 0, fixed = 0; // a root, a drive and ".." cannot be taken back
    for (const char *name = path; *name;) {
        size_t length = strcspn(name, "/");
        length += name[length] == '/';
        bool goes_up = string_starts(name, "../");
        if (goes_up && used > fixed) {
            for (used--; used > fixed && direct[used - 1] != '/';)
                used--;
        } else if (!string_starts(name, "./")) {
            memcpy(direct + used, name, length);
            used += length;
            fixed = goes_up || length == 1 || strcspn(name, ":\\") < length ? used : fixed;
        }
        name += length;
    }
    direct[used] = '\0';
    return direct;
}

char *path_with_slashes(const char *written)
{
    char *path = string_copy(written);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}
