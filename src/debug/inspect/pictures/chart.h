// Boxes and labels on a Picture. Whatever falls outside it is left out.
#ifndef OCS_DEBUG_PICTURES_CHART_H
#define OCS_DEBUG_PICTURES_CHART_H

#include "formats/font.h"
#include "formats/picture.h"

typedef uint32_t Rgb; // 0xRRGGBB

enum {
    CHART_PAPER = 0x14161C,
    CHART_INK = 0xE8E8E8,
    CHART_MARGIN = 12,
    CHART_LETTER_WIDTH = FONT_WIDTH + 1,
    CHART_LINE_HEIGHT = FONT_HEIGHT + 6,
};

void chart_begin(Picture *picture, int width, int height);
void chart_fill(Picture *picture, int x, int y, int width, int height, Rgb color);

// Returns the x at which it ends.
int chart_text(Picture *picture, int x, int y, const char *format, ...) PRINTF_LIKE(4);

#endif
