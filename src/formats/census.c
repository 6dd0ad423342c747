#include "formats/census.h"

#include "core/base/base.h"

#include <string.h>

static unsigned colour_at(const uint8_t *row, int x)
{
    const uint8_t *rgb = row + (size_t)x * PICTURE_PIXEL_BYTES;
    return (rgb[0] & 0xF0) << 4 | (rgb[1] & 0xF0) | rgb[2] >> 4;
}

static void note_shown(Census *census, int left, int right, int y)
{
    bool is_first = census->right == 0;
    census->left = is_first ? left : MIN(census->left, left);
    census->top = is_first ? y : MIN(census->top, y);
    census->right = MAX(census->right, right);
    census->bottom = MAX(census->bottom, y + 1);
}

static void add_row(Census *census, const uint8_t *row, int y, unsigned border)
{
    for (int start = 0, end; start < OCS_FIELD_WIDTH; start = end) {
        unsigned colour = colour_at(row, start);
        for (end = start + 1; end < OCS_FIELD_WIDTH && colour_at(row, end) == colour;)
            end++;
        census->pixels_by_colour[colour] += end - start;
        census->has_fine_detail |= start % 2;
        if (colour != border)
            note_shown(census, start, end, y);
    }
}

void census_add(Census *census, ocs_field field, ocs_field previous)
{
    census->has_fine_detail |= field.interlaced;
    for (int y = 0; y < field.height; y++) {
        const uint8_t *row = field.rgb + (size_t)y * FIELD_ROW_BYTES;
        const uint8_t *before = previous.rgb + (size_t)y * FIELD_ROW_BYTES;
        add_row(census, row, y, colour_at(field.rgb, 0));
        if (memcmp(row, before, FIELD_ROW_BYTES) != 0)
            for (int x = 0; x < OCS_FIELD_WIDTH; x++)
                census->changed_pixels += colour_at(row, x) != colour_at(before, x);
    }
}

Area census_shown_area(const Census *census)
{
    int left = census->left & ~1, right = (census->right + 1) & ~1;
    return (Area){left, 2 * census->top, right - left, 2 * (census->bottom - census->top)};
}

void census_sample_colours(const Census *census, Picture *picture)
{
    enum { SIDE = 256, TO_SHARE = SIDE * SIDE - AMIGA_COLOURS };
    int64_t total = 0;
    for (unsigned colour = 0; colour < AMIGA_COLOURS; colour++)
        total += census->pixels_by_colour[colour];
    picture_resize(picture, SIDE, SIDE);
    uint8_t *out = picture->rgb, rgb[PICTURE_PIXEL_BYTES] = {0};
    for (unsigned colour = 0; colour < AMIGA_COLOURS; colour++) {
        int64_t pixels = census->pixels_by_colour[colour];
        for (int i = 0; pixels && i < PICTURE_PIXEL_BYTES; i++)
            rgb[i] = (colour >> (8 - 4 * i) & 0xF) * 0x11;
        for (int64_t left = pixels ? 1 + pixels * TO_SHARE / total : 0; left > 0; left--)
            out = (uint8_t *)memcpy(out, rgb, sizeof rgb) + sizeof rgb;
    }
    for (; out < picture->rgb + picture_size(picture); out += sizeof rgb)
        memcpy(out, rgb, sizeof rgb);
}
