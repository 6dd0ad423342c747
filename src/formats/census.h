// What a run shows, learnt from its fields before any of it is written.
#ifndef OCS_FORMATS_CENSUS_H
#define OCS_FORMATS_CENSUS_H

#include "formats/framing.h"

enum { AMIGA_COLOURS = 4096 };

// All zero has seen nothing.
typedef struct {
    int left, top, right,
        bottom;             // of what differed from its field's corner; the last two exclusive
    bool has_fine_detail;   // so that half the size would lose something
    int64_t changed_pixels; // from field to field
    int64_t pixels_by_colour[AMIGA_COLOURS];
} Census;

void census_add(Census *census, ocs_field field, ocs_field previous);

// In a picture's pixels, with even edges. It has no width if nothing was shown.
Area census_shown_area(const Census *census);

// A picture with every colour that was seen, each about as often.
void census_sample_colours(const Census *census, Picture *picture);

#endif
