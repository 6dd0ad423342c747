// An observer that measures whole frames: who had the slots, and where the CPU spent its time.
#ifndef OCS_DEBUG_PROFILER_H
#define OCS_DEBUG_PROFILER_H

#include "debug/inspect/slot.h"
#include "debug/symbols/symbols.h"

typedef struct {
    int64_t number;
    uint32_t clocks;
    uint32_t slots[GROUP_COUNT];
    // Clocks in which the blitter rested, and the CPU was stopped, between the program's idle marks
    // or in a loop that only polls.
    uint32_t idle;
} FrameProfile;

typedef struct {
    const char *symbol; // or NULL, for the 256 bytes from `address` on
    uint32_t address;
    uint64_t clocks;
} HotSpot;

typedef struct {
    HotSpot *items; // the hottest is first
    size_t count;
} HotSpots;

// What has happened since the CPU last branched backwards.
typedef struct {
    uint32_t start, registers[16];
    uint32_t clocks;
    bool wrote, polled;
} LoopPass;

typedef struct {
    ocs_machine *machine;
    struct {
        FrameProfile *items;
        size_t count;
    } frames;
    FrameProfile frame;
    bool in_partial_frame;              // the one in which it started, which does not count
    uint64_t *clocks_by_pc[PAGE_COUNT]; // for each word of a page, once the CPU has been there
    uint32_t pc;
    Clock counted_to;
    LoopPass loop;
} Profiler;

// Returns the observer to attach.
Observer profiler_start(Profiler *profiler, ocs_machine *machine);
void profiler_free(Profiler *profiler);

// The caller frees the items.
HotSpots profiler_hot_spots(const Profiler *profiler, const Symbols *symbols);

#endif
