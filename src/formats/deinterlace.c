#include "formats/deinterlace.h"

#include "core/base/base.h"

#include <stdlib.h>
#include <string.h>

static void note_motion(Deinterlacer *deinterlacer, const Picture *picture, int y)
{
    const uint8_t *now = picture_pixel(picture, 0, y);
    const uint8_t *before = picture_pixel(&deinterlacer->woven, 0, y);
    uint8_t *moved = deinterlacer->moved + (size_t)y * picture->width;
    for (size_t x = 0; x < (size_t)picture->width; x++)
        moved[x] = memcmp(now + x * PICTURE_PIXEL_BYTES, before + x * PICTURE_PIXEL_BYTES,
                          PICTURE_PIXEL_BYTES) != 0;
}

// An old pixel that does not lie between its new neighbours would be a tooth of the comb.
static void mend_old_line(const Deinterlacer *deinterlacer, Picture *picture, int y)
{
    int above = y > 0 ? y - 1 : 1, below = y + 1 < picture->height ? y + 1 : y - 1;
    for (int x = 0; x < picture->width; x++) {
        const uint8_t *moved = deinterlacer->moved + x;
        size_t width = picture->width;
        if (!(moved[above * width] | moved[y * width] | moved[below * width]))
            continue;
        uint8_t *old = picture_pixel(picture, x, y);
        const uint8_t *up = picture_pixel(picture, x, above),
                      *down = picture_pixel(picture, x, below);
        for (int i = 0; i < PICTURE_PIXEL_BYTES; i++) {
            uint8_t least = MIN(up[i], down[i]), most = MAX(up[i], down[i]);
            old[i] = old[i] < least ? least : MIN(old[i], most);
        }
    }
}

void deinterlace(Deinterlacer *deinterlacer, Picture *picture, bool newest_is_even)
{
    bool is_first = picture_size(&deinterlacer->woven) != picture_size(picture);
    if (is_first) {
        deinterlacer_free(deinterlacer);
        picture_resize(&deinterlacer->woven, picture->width, picture->height);
        deinterlacer->moved = memory_allocate((size_t)picture->width * picture->height);
    }
    for (int y = !newest_is_even; !is_first && y < picture->height; y += 2)
        note_motion(deinterlacer, picture, y);
    memcpy(deinterlacer->woven.rgb, picture->rgb, picture_size(picture));
    for (int y = newest_is_even; y < picture->height; y += 2)
        mend_old_line(deinterlacer, picture, y);
}

void deinterlacer_free(Deinterlacer *deinterlacer)
{
    picture_free(&deinterlacer->woven);
    free(deinterlacer->moved);
    deinterlacer->moved = NULL;
}
