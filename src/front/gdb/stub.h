// A GDB remote stub for the 68000, with the console's commands under `monitor`.
#ifndef OCS_DEBUG_GDB_STUB_H
#define OCS_DEBUG_GDB_STUB_H

#include "front/loop.h"
#include "os/channel.h"

// Says where it listens, and serves one connection to its end. NULL on failure.
Face *gdb_face(Debugger *debugger, unsigned port, Error *error);

// The same on a channel that is already open, which it takes over.
Face *gdb_face_on(Debugger *debugger, Channel *channel);

#endif
