// Looking at memory, searching it and changing it.
#ifndef OCS_DEBUG_INSPECT_MEMORY_H
#define OCS_DEBUG_INSPECT_MEMORY_H

#include "debug/inspect/place.h"

enum { ADDRESS_SPACE = ADDRESS_MASK + 1, MOST_FINDS = 64 };

typedef struct {
    uint32_t address, length;
} MemoryRange;

typedef struct {
    uint32_t address;
    uint8_t *items;
    size_t count;
} MemoryView;

typedef struct {
    unsigned total;
    NamedAddress finds[MOST_FINDS]; // the first ones
    size_t count;
} SearchView;

// Any addresses will do, the chips' too. They wrap at the end.
MemoryView view_memory(const Debugger *debugger, MemoryRange range);

// A copy of RAM and ROM.
bool memory_copy(const Debugger *debugger, MemoryRange range, Bytes *bytes, Error *error);

// Without a range, in all RAM.
bool view_search(const Debugger *debugger, Bytes wanted, const MemoryRange *range, SearchView *view,
                 Error *error);

// Appends an expression's value in as many bytes as its spelling asks for, as in WinUAE: 12 is a
// byte, 0012 a word and d0.l a long. What has no such size is a word if it fits.
bool bytes_append_expression(Bytes *bytes, const Debugger *debugger, const char *text,
                             Error *error);

// To RAM or to custom registers.
bool debugger_write_memory(Debugger *debugger, uint32_t address, Bytes bytes, Error *error);

#endif
