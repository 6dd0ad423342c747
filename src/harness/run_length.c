#include "harness/run_length.h"

#include "os/signals.h"

#include <inttypes.h>

enum { MOST_LOADING_FRAMES = 15000 };

bool run_length_remains(RunLength *length, const Emulation *emulation)
{
    if (ocs_still_loading(emulation->machine))
        length->loading = emulation->frame;
    return emulation->frame < length->loading + length->frames &&
           length->loading < MOST_LOADING_FRAMES && !signals_interrupted();
}

bool run_has_begun(const Emulation *emulation, Error *error)
{
    return !ocs_still_loading(emulation->machine) ||
           FAIL(error,
                "%s: the program has not begun by frame %" PRId64 ", so only the system has run",
                emulation_name(emulation), emulation->frame - 1);
}
