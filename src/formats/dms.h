// Unpacks a Disk Masher file with the installed xdms program.
#ifndef OCS_HOST_DMS_H
#define OCS_HOST_DMS_H

#include "util/memory.h"

bool dms_unpack(Bytes packed, Bytes *image, Error *error);

#endif
