// Who had each slot of a line, and what moved in it.
#ifndef OCS_DEBUG_INSPECT_DMA_H
#define OCS_DEBUG_INSPECT_DMA_H

#include "debug/inspect/place.h"

typedef struct {
    int hpos;
    const char *owner;  // "blitter D"
    const char *access; // "read", "wrote" or NULL
    uint16_t value;
    NamedAddress at;
    const char *register_name; // if that is a custom register
} SlotView;

typedef struct {
    const char *name;
    const char *letters; // that stand for its owners
    unsigned slots;
} SlotShare;

// A line as the beam last passed it.
typedef struct {
    int64_t frame;
    int vpos;
    char letters[LONG_LINE + 1]; // one for each slot that has passed, or a space if it was not seen
    SlotShare shares[GROUP_COUNT];
    SlotView *items; // those that were asked for
    size_t count;
} LineView;

// The slot that has just passed. False if it was not seen.
bool view_last_slot(Debugger *debugger, SlotView *view);

// With the details of `count` slots from `from`.
bool view_line(Debugger *debugger, int vpos, int from, int count, LineView *view, Error *error);

#endif
