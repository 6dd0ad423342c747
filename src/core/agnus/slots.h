// Who can have a slot of the chip bus.
#ifndef OCS_AGNUS_SLOTS_H
#define OCS_AGNUS_SLOTS_H

#include "core/base/base.h"

typedef struct Agnus Agnus;

enum {
    SHORT_LINE = 227,
    LONG_LINE = 228,  // every other NTSC line
    LINE_SLOTS = 232, // room for either, and a free slot after it
};

typedef enum {
    OWNER_NONE,
    OWNER_CPU,
    OWNER_REFRESH,
    OWNER_DISK,
    OWNER_AUDIO,                       // + channel
    OWNER_SPRITE = OWNER_AUDIO + 4,    // + sprite
    OWNER_BITPLANE = OWNER_SPRITE + 8, // + plane - 1
    OWNER_COPPER = OWNER_BITPLANE + 6,
    OWNER_COPPER_IDLE, // held by the copper, and nothing is transferred
    OWNER_BLITTER_A,
    OWNER_BLITTER_B,
    OWNER_BLITTER_C,
    OWNER_BLITTER_D,
    OWNER_BLITTER_IDLE, // held by the blitter, and nothing is transferred
} SlotOwner;

#endif
