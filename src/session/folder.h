// The files beside an executable, which are all that the guest may read. Those on the host are
// fetched when the guest first asks, and then stay as they were, so that a replay sees the same.
#ifndef OCS_SESSION_FOLDER_H
#define OCS_SESSION_FOLDER_H

#include "formats/unpack.h"
#include "ocsemu/ocsemu.h"

// A file, or a folder with its entries.
typedef struct FolderEntry {
    char *name;
    bool is_folder;
    bool is_fetched; // its bytes or its entries are here
    bool was_read;   // by the guest
    uint32_t size;
    Bytes bytes;
    struct FolderEntry *items; // in the order of their names' bytes
    size_t count;
} FolderEntry;

// All zero is an empty folder.
typedef struct Folder {
    FolderEntry top;
    void (*fetch)(struct Folder *folder, const char *path, FolderEntry *entry); // or NULL
    char *host_path;                                                            // real
    size_t bytes_fetched;
    StringList host_files; // those that the guest has read
} Folder;

// Shows nothing hidden, no device or pipe, and nothing that a symbolic link leads to outside.
Folder folder_on_host(const char *executable_path);

// Takes the bytes of the members that lie beside the executable and below, and are not hidden.
Folder folder_in_archive(const char *executable_path, MemberList *members);
void folder_free(Folder *folder);

// For ocs_set_folder. The folder must stay where it is.
ocs_folder folder_callbacks(Folder *folder);

#endif
