// Puts the cylinders of a Disk Masher file where their records say.
#ifndef OCS_FORMATS_DMS_LAYOUT_H
#define OCS_FORMATS_DMS_LAYOUT_H

#include "util/memory.h"

uint64_t dms_unpacked_size(Bytes packed);

// `cylinders` is what xdms made of `packed`: each record's data in turn, whatever its number. A
// later record replaces an earlier one, as it would on a real disk, and a cylinder without one is
// blank.
Bytes dms_lay_out(Bytes packed, Bytes cylinders);

#endif
