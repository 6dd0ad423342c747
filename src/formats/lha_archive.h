// Walks an LhA archive with liblhasa, which knows every header and method of the Amiga's LhA.
#ifndef OCS_FORMATS_LHA_ARCHIVE_H
#define OCS_FORMATS_LHA_ARCHIVE_H

#include "util/memory.h"

typedef struct {
    char *path;   // in the archive's own bytes, or NULL for a folder or a link. The caller frees it
    Bytes packed; // borrowed
    size_t size;
    char method[6];
    uint16_t crc;
} LhaEntry;

bool is_lha_archive(Bytes bytes);

// `rest` borrows what is still to be walked.
bool lha_archive_has_ended(Bytes rest);
bool lha_archive_take_entry(Bytes *rest, LhaEntry *entry, Error *error);

// On failure the bytes must still be freed.
bool lha_entry_unpack(const LhaEntry *entry, Bytes *bytes, Error *error);

#endif
