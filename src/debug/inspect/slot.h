// What happened in one slot of the chip bus, worked out by comparing the chips before and after.
//
//     slot_tracker_start(&tracker, machine);
//     ...in the observer's slot hook:
//     Slot slot = slot_tracker_next(&tracker, machine);
#ifndef OCS_DEBUG_SLOT_H
#define OCS_DEBUG_SLOT_H

#include "debug/inspect/peek.h"

typedef enum {
    SLOT_READ = 1 << 0, // DMA moved `value` from or to `address`
    SLOT_WROTE = 1 << 1,
    SLOT_COPPER_READY = 1 << 2,   // it has come to an instruction, at peek_copper_pc()
    SLOT_COPPER_FETCHED = 1 << 3, // an instruction's second word
    SLOT_COPPER_MOVED = 1 << 4,   // and has written it to `reg`
    SLOT_BLIT_STARTED = 1 << 5,
    SLOT_BLIT_TOOK = 1 << 6,   // this slot
    SLOT_BLIT_WAITED = 1 << 7, // for a slot, or for its DMA
    SLOT_BLIT_WORD = 1 << 8,   // one more is finished: written, if D is in use
    SLOT_BLIT_ROW = 1 << 9,
    SLOT_BLIT_ENDED = 1 << 10,
} SlotEvent;

typedef struct {
    BeamPlace place;
    uint32_t address;
    uint16_t value, reg;
    uint16_t events;
    uint8_t owner;
} Slot;

typedef struct {
    Clock clock; // the slots before this have been seen
    uint32_t copper_pc;
    bool copper_ready, copper_half_fetched;
    uint32_t words_done, cycle; // the blitter's
    bool blit_running, blit_starting, blit_draining;
} SlotTracker;

void slot_tracker_start(SlotTracker *tracker, const ocs_machine *machine);

// For the slot before agnus.clock.
Slot slot_tracker_next(SlotTracker *tracker, ocs_machine *machine);

// The same from the observer's chip_event hook. It has the transfer, and only those ChipEvents.
Slot slot_of_event(ocs_machine *machine, unsigned events);

// Words of a copy, or dots of a line.
uint32_t blit_words_done(const Blitter *blitter);

// Who has a slot, in a word or two: "blitter D", "bitplane 3".
const char *slot_owner_name(SlotOwner owner);

// Owners as the bits of a set.
#define OWNERS(first, count) (((1U << (count)) - 1) << (first))

typedef enum {
    GROUP_FREE,
    GROUP_CPU,
    GROUP_REFRESH,
    GROUP_DISK,
    GROUP_AUDIO,
    GROUP_SPRITES,
    GROUP_BITPLANES,
    GROUP_COPPER,
    GROUP_BLITTER,
    GROUP_COUNT,
} OwnerGroup;

OwnerGroup slot_owner_group(SlotOwner owner);
const char *owner_group_name(OwnerGroup group);

#endif
