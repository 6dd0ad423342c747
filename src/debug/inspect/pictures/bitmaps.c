#include "debug/inspect/pictures/chart.h"
#include "debug/inspect/pictures/pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 16, WANTED_SIZE = 384, LARGEST_ZOOM = 8, WIDEST_ROW = 1200 };

static Bitmap blank_bitmap(int width, int height)
{
    return (Bitmap){.width = width,
                    .height = height,
                    .words = memory_allocate((size_t)width * height * sizeof(uint16_t)),
                    .marked_word = -1};
}

Bitmap bitmap_from_memory(const ocs_machine *machine, uint32_t address, int width, int height,
                          int stride)
{
    Bitmap bitmap = blank_bitmap(width, height);
    for (int i = 0; i < width * height; i++) {
        uint8_t bytes[2];
        ocs_read_memory(machine, (address + i / width * stride + 2 * (i % width)) & ADDRESS_MASK,
                        bytes, 2);
        bitmap.words[i] = load_be16(bytes);
    }
    return bitmap;
}

// Returns how many words there were. `words` may be NULL.
static int fetches_in_line(const Recorder *recorder, unsigned plane, int vpos, uint16_t *words,
                           uint32_t *first_address)
{
    const LineRecord *line = recorder_line(recorder, vpos, SHORT_LINE - 1);
    int count = 0;
    for (int hpos = 0; line && hpos < line->end; hpos++) {
        const SlotRecord *slot = &line->slots[hpos];
        if (slot->owner != OWNER_BITPLANE + plane)
            continue;
        *first_address = *first_address == UINT32_MAX ? slot->address : *first_address;
        if (words)
            words[count] = slot->value;
        count++;
    }
    return count;
}

Bitmap bitmap_from_fetches(const Recorder *recorder, unsigned plane)
{
    int width = 0, first = MOST_LINES, end = 0;
    uint32_t address = UINT32_MAX;
    for (int vpos = 0; vpos < MOST_LINES; vpos++) {
        int count = fetches_in_line(recorder, plane, vpos, NULL, &address);
        width = MAX(width, count);
        first = count ? MIN(first, vpos) : first;
        end = count ? vpos + 1 : end;
    }
    Bitmap bitmap = blank_bitmap(width, MAX(end - first, 0));
    for (int vpos = first; vpos < end; vpos++)
        fetches_in_line(recorder, plane, vpos, bitmap.words + (vpos - first) * width, &address);
    snprintf(bitmap.title, sizeof bitmap.title, "Plane %u from $%06X, lines %d to %d", plane + 1,
             address, first, end - 1);
    return bitmap;
}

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

void picture_of_bitmaps(Picture *picture, Bitmap *bitmaps, int count)
{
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
    for (int i = 0; i < count; i++) {
        draw_bitmap(picture, &bitmaps[i], CHART_MARGIN + i % columns * cell_width,
                    CHART_MARGIN + i / columns * cell_height, zoom);
        free(bitmaps[i].words);
    }
}
