// Reads an INI file as people save it: with any line ends, a byte order mark, indented lines, or
// quotes around a value. The usual libraries limit a line's length or know nothing of quotes.
#ifndef OCS_HOST_INI_FILE_H
#define OCS_HOST_INI_FILE_H

#include "util/memory.h"

// `key = value`, or a [heading], which has no key and its text as the value.
typedef struct {
    int line;
    char *key;
    char *value; // for a path or free text, in which " #" may be meant
    char *bare;  // for any other value: without a remark that begins so
} IniEntry;

typedef struct {
    IniEntry *items;
    size_t count;
} IniFile;

// On failure the file must still be freed.
bool ini_file_read(IniFile *file, const char *path, Error *error);
void ini_file_free(IniFile *file);

// The text as a value that reads back the same, in quotes if need be, or NULL if there is none.
// The caller frees it.
char *ini_quote(const char *text);

// As path_find, for the file that an entry of the file `from` names. If there is none with the
// whole value as its name, " #" began a remark.
char *ini_find_path(const IniEntry *entry, const char *from, const char *folder);

// Puts the path, the entry's line and its key in front of the error. Returns false.
bool ini_blame(const char *path, const IniEntry *entry, Error *error);

#endif
