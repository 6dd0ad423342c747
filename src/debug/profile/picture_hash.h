// Hashes of what a field shows, by which to tell that a picture is new.
#ifndef OCS_DEBUG_PROFILE_PICTURE_HASH_H
#define OCS_DEBUG_PROFILE_PICTURE_HASH_H

#include "ocsemu/ocsemu.h"

// In a field's pixels and rows.
typedef struct {
    int x, y, width, height;
} FieldArea;

#define WHOLE_FIELD ((FieldArea){0, 0, OCS_FIELD_WIDTH, OCS_PAL_FIELD_HEIGHT})

// Adds this line's bitplane pixels inside the display window, before the palette and the sprites.
// Call it from an observer at the end of each line. The field need not be drawn.
uint64_t picture_hash_planes(uint64_t hash, ocs_machine *machine, FieldArea area);

// The memory behind a field's rows together with that of the rows between them, which the other
// field of an interlaced picture shows. Those may lie below its own or above.
typedef struct {
    uint64_t with_below, with_above;
} BitmapHash;

// Adds this line's. Call it after picture_hash_planes.
void picture_hash_bitmap(BitmapHash *hash, const ocs_machine *machine, FieldArea area);

// Whether two fields are known to be the halves of one picture.
static inline bool bitmaps_are_one(BitmapHash first, BitmapHash second)
{
    return first.with_below &&
           (first.with_below == second.with_above || first.with_above == second.with_below);
}

// Of the last field that was drawn.
uint64_t picture_hash_pixels(const ocs_machine *machine, FieldArea area);

bool picture_is_interlaced(const ocs_machine *machine);

#endif
