// The part of scratch.h that needs no system.
#include "support/scratch.h"

#include <string.h>

static struct {
    Bytes *items;
    size_t count;
} kept;

Bytes scratch_keep(Bytes bytes)
{
    LIST_APPEND(&kept, bytes);
    return bytes;
}

void scratch_free_kept(void)
{
    while (kept.count > 0)
        bytes_free(&kept.items[--kept.count]);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}
