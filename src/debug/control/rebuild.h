// Takes up a new build of the program, and keeps the breakpoints where their user meant them.
#ifndef OCS_DEBUG_REBUILD_H
#define OCS_DEBUG_REBUILD_H

#include "debug/control/debugger.h"

// Reads the sources that have breakpoints while they are still those of this build.
void debugger_note_sources(Debugger *debugger);

// The debugger's emulation changes places with `other`, which must not have run, and the past
// begins anew. A breakpoint goes with its source line, even if lines have come or gone above it, or
// else with its symbol.
void debugger_exchange(Debugger *debugger, Emulation *other);

// Where a line of `old` is in `new`. One that has been edited keeps its number.
uint32_t source_follow_line(const StringList *old, const StringList *new, uint32_t line);

#endif
