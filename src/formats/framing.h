// Which part of a picture is kept, how large it becomes, and what shape its pixels have.
#ifndef OCS_FORMATS_FRAMING_H
#define OCS_FORMATS_FRAMING_H

#include "formats/picture.h"

typedef struct {
    int x, y, width, height;
} Area;

typedef struct {
    int numerator, denominator;
} Ratio;

// A pixel's width over its height, in a picture with doubled or woven lines.
Ratio pixel_aspect(bool ntsc);

// The area must lie within the source.
void picture_crop(Picture *picture, const Picture *source, Area area);

// Makes a square of each pixel.
void picture_enlarge(Picture *picture, const Picture *source, int scale);

#endif
