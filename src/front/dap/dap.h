// The Debug Adapter Protocol, as one more face of the debugger. docs/editor.md has what users see.
//
//     wire.c         messages from and to bytes      running.c    going, stepping, and stops
//     adapter.c      the queue and the requests      stack.c      threads, frames and sources
//     launch.c       a session's beginning and end   variables.c  scopes and expressions
//     breakpoints.c  the editor's, of all kinds      memory.c     bytes and disassembly
//     repl.c         the console                     extras.c     ocsemu's own requests
#ifndef OCS_FRONT_DAP_DAP_H
#define OCS_FRONT_DAP_DAP_H

#include "front/director.h"
#include "os/channel.h"

#include <stdio.h>

typedef Face *WindowOpener(Director *director, Error *error);

// Until the editor disconnects or its stream ends. False if that was inside a message, or if the
// guest's disks could not be saved.
bool dap_serve(Channel *input, FILE *output, WindowOpener *open_window, Error *error);

#endif
