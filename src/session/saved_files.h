// Writes the files that the guest has saved through UAE call 88. Until then they are only part of
// the machine's state, so going back undoes a save and a replay does not repeat one.
#ifndef OCS_SESSION_SAVED_FILES_H
#define OCS_SESSION_SAVED_FILES_H

#include "session/emulation.h"

// They go in the folder `debug` beside the program or, if that came from an archive or a pipe, in
// the current folder. It tries them all, and leaves the error alone unless one fails.
bool saved_files_write(const Emulation *emulation, Error *error);

#endif
