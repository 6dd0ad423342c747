// Shows an interlaced picture as the eye sees it on a monitor. What stands still is woven, and so
// keeps its detail without flicker; what moves loses the comb that two moments in one picture make.
#ifndef OCS_FORMATS_DEINTERLACE_H
#define OCS_FORMATS_DEINTERLACE_H

#include "formats/picture.h"

// All zero has seen nothing.
typedef struct {
    Picture woven;  // as it came last time
    uint8_t *moved; // for each pixel, whether it changed when its field last came
} Deinterlacer;

// Give it each field's woven picture in turn. The newest field has the even lines or the odd.
void deinterlace(Deinterlacer *deinterlacer, Picture *picture, bool newest_is_even);

// Also for a gap in the fields.
void deinterlacer_free(Deinterlacer *deinterlacer);

#endif
