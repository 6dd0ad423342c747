// What many views hold: an address with its name, and who did something.
//
// A view is a plain struct and a function that fills it, `view_...`. Looking changes nothing,
// though it may replay the recent past. The caller frees the `items` of any list that a view holds.
#ifndef OCS_DEBUG_INSPECT_PLACE_H
#define OCS_DEBUG_INSPECT_PLACE_H

#include "debug/control/debugger.h"

enum { FRAME_CLOCKS = MOST_LINES * SHORT_LINE }; // near enough

typedef struct {
    uint32_t address;
    const char *symbol; // the nearest at or before it, or NULL
    uint32_t offset;
    const char *source; // or NULL
    uint32_t line;
    char text[256]; // "$C01234 draw+$12 (roto.c:40)"
} NamedAddress;

typedef struct {
    const char *who; // "CPU", "copper" or "debugger"; NULL if that was not seen
    NamedAddress at;
    BeamPlace beam;
    Clock clock;
    char name[256]; // "the CPU at $C01234 draw+$12"
    char text[320]; // "in frame 3 at beam 44 10 by the CPU at $C01234 draw+$12"
} Author;

NamedAddress view_address(const Debugger *debugger, uint32_t address);
Author view_author(const Debugger *debugger, const Writer *writer);

// The earliest moment that can be looked at.
Moment history_start(const Debugger *debugger);

// Who last wrote the custom register at this offset.
Author view_register_author(const Debugger *debugger, unsigned reg);

// Adds to the text in an array, as much as fits.
#define APPEND(array, ...) append_text(array, sizeof(array), __VA_ARGS__)
void append_text(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

#endif
