// Bitplane DMA. Its slots are reserved ahead by a plan (fetch_plan.h); the words are fetched late,
// when the line ends or just before anything could change what they would have been.
#ifndef OCS_AGNUS_BITPLANES_H
#define OCS_AGNUS_BITPLANES_H

#include "core/agnus/fetch_plan.h"

typedef struct {
    uint32_t pointer[6];
    int16_t modulo[2]; // odd planes, even planes
    uint16_t bplcon0, ddfstrt, ddfstop, diwstrt, diwstop;
    uint16_t diwhigh;
    uint8_t uses_diwhigh; // it was written after DIWSTRT and DIWSTOP
    uint8_t dma_on, in_window;
    FetchInputs planned;        // what the rest of this line's plan was made from
    uint8_t fetches_done;       // of that plan
    uint8_t first_running_hpos; // on this line, or UINT8_MAX
} Bitplanes;

enum { WATCH_BYTES = 128 }; // more than a plane can fetch in a line

// Derived from the state.
typedef struct {
    const FetchPlan *plan;
    uint8_t watch_mark; // chip RAM that this line may fetch has this mark in `watched`
    uint8_t watched[1024 * 1024 / WATCH_BYTES];
    FetchPlan kept[KEPT_PLANS];
} FetchCache;

void bitplanes_begin_line(Agnus *agnus);
void bitplanes_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);

// The counters were set in the slot `now`, which would have been `old_hpos`.
void bitplanes_beam_moved(Agnus *agnus, int old_hpos, Clock now);

// Does the fetches of the slots before `until`.
void bitplanes_fetch(Agnus *agnus, Clock until);

// Builds the cache anew from a state in which the fetch is up to date.
void bitplanes_rebuild_cache(Agnus *agnus);

#endif
