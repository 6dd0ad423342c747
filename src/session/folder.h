// The files beside an executable, on the host or in its archive. The guest may read these and
// nothing else: not devices or pipes, and nothing that a symbolic link leads to outside.
#ifndef OCS_HOST_FOLDER_H
#define OCS_HOST_FOLDER_H

#include "formats/unpack.h"
#include "ocsemu/ocsemu.h"

// All zero is an empty folder.
typedef struct {
    char *path;         // without symbolic links if on the host
    MemberList archive; // empty for a folder on the host
} Folder;

Folder folder_on_host(const char *executable_path);

// Takes over the members.
Folder folder_in_archive(const char *executable_path, MemberList *members);
void folder_free(Folder *folder);

// For ocs_set_folder. The folder must stay where it is.
ocs_folder folder_callbacks(Folder *folder);

#endif
