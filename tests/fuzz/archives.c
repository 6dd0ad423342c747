// The parts of unpacking that are written here: the walk over LhA entries and over DMS records.
#include "formats/dms_layout.h"
#include "formats/lha_archive.h"
#include "fuzz/targets.h"

#include <stdlib.h>

enum { LARGEST_ENTRY = 1 << 16 };

void fuzz_archive(const uint8_t *data, size_t size)
{
    Bytes file = bytes_copy(data, size);
    Bytes image = dms_lay_out(file, file);
    bytes_free(&image);

    LhaEntry entry;
    Error error;
    for (Bytes rest = file;
         !lha_archive_has_ended(rest) && lha_archive_take_entry(&rest, &entry, &error);) {
        Bytes unpacked = {0};
        if (entry.path && entry.size <= LARGEST_ENTRY)
            lha_entry_unpack(&entry, &unpacked, &error);
        bytes_free(&unpacked);
        free(entry.path);
    }
    bytes_free(&file);
}
