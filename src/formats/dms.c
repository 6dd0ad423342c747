#include "formats/dms.h"

#include "formats/dms_layout.h"
#include "os/file.h"
#include "os/output.h"
#include "os/process.h"
#include "util/path.h"

#include <stdlib.h>

static bool run_xdms(const char *from, const char *to, Error *error)
{
    char *destination = string_format("+%s", to);
    const char *const arguments[] = {"xdms", "-q", "u", from, destination, NULL};
    Process *xdms = process_start(arguments, NULL, error);
    free(destination);
    return xdms && (process_finish(xdms, NULL, error) ||
                    FAIL(error, "xdms cannot unpack it: it is damaged or needs a password"));
}

// By way of files, since on Windows xdms takes its standard streams for text.
bool dms_unpack(Bytes packed, Bytes *image, Error *error)
{
    if (dms_unpacked_size(packed) > FILE_SIZE_LIMIT)
        return FAIL(error, "unpacks to more than " FILE_SIZE_LIMIT_TEXT);
    char *folder = folder_make_private(error);
    if (!folder)
        return false;
    char *from = path_join(folder, "disk.dms"), *to = path_join(folder, "disk.adf");
    Bytes cylinders = {0};
    bool ok = output_save(from, packed.data, packed.size, error) && run_xdms(from, to, error) &&
              file_peek(to, &cylinders, error);
    if (ok)
        *image = dms_lay_out(packed, cylinders);
    bytes_free(&cylinders);

    Error ignored;
    output_remove(from, WRITE_PLAIN, &ignored);
    output_remove(to, WRITE_PLAIN, &ignored);
    folder_remove_if_empty(folder);
    free(from);
    free(to);
    free(folder);
    return ok;
}
