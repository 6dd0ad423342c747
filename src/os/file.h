// Files and folders, by their names in UTF-8. Reading has a limit, which keeps a wrong argument
// from filling the host's memory.
#ifndef OCS_OS_FILE_H
#define OCS_OS_FILE_H

#include "util/memory.h"
#include "util/path.h"

enum { FILE_SIZE_LIMIT = 64 << 20 };
#define FILE_SIZE_LIMIT_TEXT "the limit of 64 MB"

// A path of "-" is standard input. Pipes and devices are read to their end. From now on the guard
// keeps outputs off the file.
bool file_read(const char *path, Bytes *bytes, Error *error);

// The same for a file that is only looked at, to see whether it may be replaced.
bool file_peek(const char *path, Bytes *bytes, Error *error);

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_DEVICE, ENTRY_PIPE } EntryKind;

typedef struct {
    EntryKind kind;
    int failure; // why it is missing, for failure_text
    unsigned permissions;
    uint64_t size;
    uint64_t device, number; // the same for all the names of one file
    uint64_t stamp;          // changes when the file is written or replaced; 0 if it is missing
} FileInfo;

// Follows symbolic links.
FileInfo file_info(const char *path);
bool file_info_is_same(FileInfo info, FileInfo other);

// As in "No such file or directory". Returns a buffer that lasts for the statement.
typedef struct {
    char text[128];
} FailureText;
FailureText failure_text(int failure);

// Whether both paths lead to one regular file, or would create the same one.
bool file_is_same(const char *path, const char *other);

// Only Windows can tell, and only there would reading it fail.
bool file_is_held_by_writer(const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_link(const char *path);
bool path_is_hidden(const char *path); // by a dot or, on Windows, by its attribute
bool path_check_readable(const char *path, Error *error);

// Absolute, without symbolic links and with forward slashes. If the file is missing, it is where
// writing would make it, and NULL if there is no such folder. The caller frees it.
char *path_real(const char *path);

// The system's folder for temporary files. The caller frees it.
char *path_of_temporaries(void);

// A new folder there, which only this user may enter, or NULL. The caller frees its name.
char *folder_make_private(Error *error);
void folder_remove_if_empty(const char *folder);

// Makes it the working folder of the whole process.
bool folder_enter(const char *folder, Error *error);

// Where the running program lies. The caller frees it.
char *path_of_program_folder(void);

// The names in a folder, hidden ones too, in the order of their bytes.
bool folder_list(const char *folder, StringList *names, Error *error);

// Makes the folder that `path` lies in, and those above it.
bool path_make_folders(const char *path, Error *error);

// The file that a line of the file `from` names: relative to that, and with either kind of slash.
// One of the same name in `folder`, which may be NULL, comes first. The caller frees the result.
char *path_find(const char *written, const char *from, const char *folder);

#endif
