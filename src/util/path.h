// File names as text, in UTF-8. On Windows either slash divides them, and a drive may come first.
#ifndef OCS_UTIL_PATH_H
#define OCS_UTIL_PATH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char **items;
    size_t count;
} PathList;

bool path_is_absolute(const char *path);

// What follows the last slash.
const char *path_name(const char *path);

// The name's last dot and what follows it, or "".
const char *path_suffix(const char *path);

// The rest of a path that lies in `folder`, or NULL. Everything lies in "".
const char *path_below(const char *folder, const char *path);

// ---- The caller frees what these return

// What comes before the last slash, or ".".
char *path_folder(const char *path);

// The name alone if the folder is "." or "", or if the name is absolute.
char *path_join(const char *folder, const char *name);

// Without "." and "NAME/..", as far as forward slashes show them. Past a link, that is another
// file.
char *path_direct(const char *path);

// For a path typed in a script or a test, which may come from Windows.
char *path_with_slashes(const char *written);

#endif
