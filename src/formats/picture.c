#include "formats/picture.h"

#include <stdlib.h>
#include <string.h>

void picture_resize(Picture *picture, int width, int height)
{
    picture->width = width;
    picture->height = height;
    picture->rgb = memory_resize(picture->rgb, picture_size(picture));
}

void picture_free(Picture *picture)
{
    free(picture->rgb);
    *picture = (Picture){0};
}

void picture_from_machine(Picture *picture, const ocs_machine *machine)
{
    picture_from_fields(picture, ocs_last_field(machine), ocs_previous_field(machine));
}

void picture_from_fields(Picture *picture, ocs_field last, ocs_field previous)
{
    bool woven = last.interlaced && previous.interlaced && last.long_field != previous.long_field;
    const uint8_t *upper = woven && previous.long_field ? previous.rgb : last.rgb;
    const uint8_t *lower = woven && last.long_field ? previous.rgb : last.rgb;
    picture_resize(picture, OCS_FIELD_WIDTH, 2 * last.height);
    for (int y = 0; y < last.height; y++) {
        memcpy(picture_pixel(picture, 0, 2 * y), upper + y * FIELD_ROW_BYTES, FIELD_ROW_BYTES);
        memcpy(picture_pixel(picture, 0, 2 * y + 1), lower + y * FIELD_ROW_BYTES, FIELD_ROW_BYTES);
    }
}

// ---- Writing
