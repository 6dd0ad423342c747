// Save states as files.
#ifndef OCS_HOST_STATE_FILE_H
#define OCS_HOST_STATE_FILE_H

#include "session/emulation.h"

bool emulation_save_state(Emulation *emulation, const char *path, Error *error);

// The state's frame counts as begun, and scripted input goes on from the next. After a failure the
// machine is untouched.
bool emulation_load_state(Emulation *emulation, const char *path, Error *error);

#endif
