#include "formats/framing.h"

#include <string.h>

// The video pixel rates at which such a pixel would be square.
enum { PAL_SQUARE_PIXEL_HZ = 14750000, NTSC_SQUARE_PIXEL_HZ = 12272727, PIXELS_PER_CLOCK = 4 };

Ratio pixel_aspect(bool ntsc)
{
    return ntsc ? (Ratio){NTSC_SQUARE_PIXEL_HZ, PIXELS_PER_CLOCK * OCS_NTSC_CLOCK_HZ}
                : (Ratio){PAL_SQUARE_PIXEL_HZ, PIXELS_PER_CLOCK * OCS_PAL_CLOCK_HZ};
}

void picture_crop(Picture *picture, const Picture *source, Area area)
{
    picture_resize(picture, area.width, area.height);
    for (int y = 0; y < area.height; y++)
        memcpy(picture_pixel(picture, 0, y), picture_pixel(source, area.x, area.y + y),
               (size_t)area.width * PICTURE_PIXEL_BYTES);
}

void picture_enlarge(Picture *picture, const Picture *source, int scale)
{
    picture_resize(picture, source->width * scale, source->height * scale);
    for (int y = 0; y < source->height; y++) {
        uint8_t *row = picture_pixel(picture, 0, y * scale), *out = row;
        for (int x = 0; x < source->width; x++)
            for (int i = 0; i < scale; i++, out += PICTURE_PIXEL_BYTES)
                memcpy(out, picture_pixel(source, x, y), PICTURE_PIXEL_BYTES);
        for (int i = 1; i < scale; i++)
            memcpy(picture_pixel(picture, 0, y * scale + i), row, out - row);
    }
}
