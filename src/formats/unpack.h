// Opens zip, LhA, tar, gzip and DMS, also inside each other, into memory. Nothing is written to the
// host's disk under a name that an archive chose.
#ifndef OCS_HOST_UNPACK_H
#define OCS_HOST_UNPACK_H

#include "formats/file_kind.h"

typedef struct {
    char *path; // as in "demo.zip/disks/1.adf". What gzip or DMS held keeps its wrapper's path
    Bytes bytes;
    FileKind kind;
    int depth; // how many wrappers and archives are around it
} Member;

typedef struct {
    Member *items;
    size_t count;
} MemberList;

// The first member is the file itself, and whatever it holds follows. On failure the list must
// still be freed.
bool unpack_file(const char *path, MemberList *members, Error *error);
void member_list_free(MemberList *members);

#endif
