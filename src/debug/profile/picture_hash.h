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

// Of the last field that was drawn.
uint64_t picture_hash_pixels(const ocs_machine *machine, FieldArea area);

bool picture_is_interlaced(const ocs_machine *machine);

#endif
