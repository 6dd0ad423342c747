#include "debug/inspect/pictures/chart.h"
#include "debug/inspect/pictures/pictures.h"

#include <string.h>

enum { WORD_BITS = 16, WANTED_SIZE = 384, LARGEST_ZOOM = 8, WIDEST_ROW = 1200 };

static void draw_bitmap(Picture *picture, const Bitmap *bitmap, int left, int top, int zoom)
{
    // By whether the word is marked, or else odd or even, and by the bit.
    static const Rgb colors[3][2] = {
        {0x000000, 0xFFFFFF}, {0x20242C, 0xFFFFFF}, {0x782020, 0xFFD830}};
    chart_text(picture, left, top, "%s", bitmap->title);
    top += CHART_LINE_HEIGHT;
    chart_fill(picture, left - 1, top - 1, bitmap->width * WORD_BITS * zoom + 2,
               bitmap->height * zoom + 2, 0x707884);
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        int column = i % bitmap->width;
        const Rgb *pair = colors[i == bitmap->marked_word ? 2 : column % 2];
        for (int bit = 0; bit < WORD_BITS; bit++)
            chart_fill(picture, left + (column * WORD_BITS + bit) * zoom,
                       top + i / bitmap->width * zoom, zoom, zoom,
                       pair[bitmap->words[i] >> (WORD_BITS - 1 - bit) & 1]);
    }
}

void picture_of_bitmaps(Picture *picture, const Bitmaps *list)
{
    const Bitmap *bitmaps = list->items;
    int count = (int)list->count;
    int width = 1, height = 1, title_width = 0;
    for (int i = 0; i < count; i++) {
        width = MAX(width, bitmaps[i].width * WORD_BITS);
        height = MAX(height, bitmaps[i].height);
        title_width = MAX(title_width, (int)strlen(bitmaps[i].title) * CHART_LETTER_WIDTH);
    }
    int zoom = MIN(MAX(WANTED_SIZE / MAX(width, height), 1), LARGEST_ZOOM);
    int cell_width = MAX(width * zoom, title_width) + CHART_MARGIN;
    int cell_height = height * zoom + CHART_LINE_HEIGHT + CHART_MARGIN;
    int columns = MAX(MIN(count == 4 ? 2 : count, WIDEST_ROW / cell_width), 1);
    chart_begin(picture, CHART_MARGIN + columns * cell_width,
                CHART_MARGIN + (count + columns - 1) / columns * cell_height);
    for (int i = 0; i < count; i++)
        draw_bitmap(picture, &bitmaps[i], CHART_MARGIN + i % columns * cell_width,
                    CHART_MARGIN + i / columns * cell_height, zoom);
}

static unsigned next_color(const ColorTable *table, unsigned bits, unsigned left)
{
    static const unsigned ham_shifts[] = {0, 0, 8, 4};
    unsigned shift = ham_shifts[bits / 16 % 4];
    if (table->is_ham)
        return bits % 64 < 16 ? table->colors[bits % 16]
                              : (left & ~(15U << shift)) | bits % 16 << shift;
    return bits & 32 ? table->colors[bits % 32] >> 1 & 0x777U : table->colors[bits % 32];
}

void picture_of_planes(Picture *picture, const Bitmaps *planes, const ColorTable *colors)
{
    int words = planes->items[0].width;
    picture_resize(picture, words * WORD_BITS, planes->items[0].height);
    for (int y = 0; y < picture->height; y++) {
        unsigned color = colors->colors[0];
        for (int x = 0; x < picture->width; x++) {
            unsigned bits = 0;
            for (size_t i = 0; i < planes->count; i++)
                bits |= (planes->items[i].words[y * words + x / WORD_BITS] >> (~x & 15) & 1U) << i;
            color = next_color(colors, bits, color);
            for (int i = 0; i < PICTURE_PIXEL_BYTES; i++)
                picture_pixel(picture, x, y)[i] = (uint8_t)((color >> (8 - 4 * i) & 15) * 17);
        }
    }
}
