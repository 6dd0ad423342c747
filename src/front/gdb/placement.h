// Tells GDB where an ELF file's sections are, now that they have been loaded as hunks.
//
// The protocol has one offset for .text, and one for .data and .bss. Where that will not do, GDB is
// told that the target has started another program, and fetches it: a copy of the ELF file in
// memory, linked for where its sections are. No other file can be fetched.
#ifndef OCS_DEBUG_GDB_PLACEMENT_H
#define OCS_DEBUG_GDB_PLACEMENT_H

#include "debug/control/debugger.h"

// GDB adds them to addresses of 64 bits.
typedef struct {
    int64_t text, data;
} GdbOffsets;

GdbOffsets placement_offsets(const Debugger *debugger);

// All zero is none.
typedef struct {
    char *name;
    Bytes bytes;
    unsigned number; // how many there have been
} GdbProgram;

// True if GDB needs another program than it has, which is then made.
bool placement_renew(const Debugger *debugger, GdbProgram *program);
void placement_free(GdbProgram *program);

// Answers what follows "vFile:" in a packet.
void placement_serve(const GdbProgram *program, const char *request, char *reply, size_t size);

#endif
