// Whether an executable is fit for the disk of an A500 with Kickstart 1.3.
#ifndef OCS_HARNESS_KICKSTART_H
#define OCS_HARNESS_KICKSTART_H

#include "util/memory.h"

// One that has BSS at the end of a code or data hunk is run for some seconds, since crunchers have
// that too, and do not count on its being cleared.
bool suits_kickstart_1(const char *path, Bytes executable, Error *error);

#endif
