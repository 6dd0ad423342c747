// Save states as files.
#ifndef OCS_HOST_STATE_FILE_H
#define OCS_HOST_STATE_FILE_H

#include "session/emulation.h"

bool emulation_save_state(Emulation *emulation, const char *path, Error *error);

// As emulation_take_state. Writes of the guest that the state undoes are kept in new files.
bool emulation_load_state(Emulation *emulation, const char *path, Error *error);

#endif
