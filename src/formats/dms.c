#include "formats/dms.h"

#include "formats/dms_layout.h"
#include "os/process.h"

// xdms takes these two names for its standard streams, so it never sees a user's file name.
bool dms_unpack(Bytes packed, Bytes *image, Error *error)
{
    const char *const arguments[] = {"xdms", "-q", "u", "stdin", "+stdout", NULL};
    Process *xdms = process_start(arguments, NULL, error);
    if (!xdms)
        return false;
    process_write(xdms, packed.data, packed.size);
    Bytes cylinders;
    if (!process_finish(xdms, &cylinders, error))
        return FAIL(error, "xdms cannot unpack it: it is damaged or needs a password");
    *image = dms_lay_out(packed, cylinders);
    bytes_free(&cylinders);
    return true;
}
