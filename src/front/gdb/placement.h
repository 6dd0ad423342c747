// Where GDB is to put an ELF file's sections, now that the ROM has loaded them as hunks.
#ifndef OCS_DEBUG_GDB_PLACEMENT_H
#define OCS_DEBUG_GDB_PLACEMENT_H

#include "debug/control/debugger.h"

// The protocol has one offset for .text, and one for .data and .bss.
typedef struct {
    uint32_t text, data;
} GdbOffsets;

GdbOffsets placement_offsets(const Debugger *debugger);

// For a program with more than one hunk, prints the command with which the user places them all.
void placement_suggest(const Debugger *debugger);

#endif
