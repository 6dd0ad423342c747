// Compares pictures and sound with their goldens.
#ifndef OCS_HARNESS_COMPARE_H
#define OCS_HARNESS_COMPARE_H

#include "formats/picture.h"
#include "harness/test_file.h"

typedef struct {
    int64_t count; // of pixels that are not ignored, and differ by more than the tolerance
    int largest;   // difference in one colour component
    Rectangle box;
    int first_x; // in the box's top row
} PixelDifference;

// The pictures have the same size.
PixelDifference compare_pictures(const Picture *expected, const Picture *actual, const Part *rules);

// The golden in dim grey, with the pixels that count in red and ignored ones in blue.
void draw_difference(Picture *difference, const Picture *expected, const Picture *actual,
                     const Part *rules);

typedef struct {
    size_t count, first; // of samples, left and right counted apart
    int largest;
} SoundDifference;

SoundDifference compare_samples(const int16_t *expected, const int16_t *actual, size_t count,
                                int64_t tolerance);

#endif
