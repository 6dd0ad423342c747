// A GDB remote stub for the 68000, with the console's commands under `monitor`.
#ifndef OCS_DEBUG_GDB_STUB_H
#define OCS_DEBUG_GDB_STUB_H

#include "debug/control/debugger.h"

// Says where it listens, and serves one connection to its end.
bool gdb_serve(Debugger *debugger, unsigned port, Error *error);

// The same on a socket that is already connected, which it closes.
void gdb_serve_socket(Debugger *debugger, int socket);

#endif
