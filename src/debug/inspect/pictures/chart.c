#include "debug/inspect/pictures/chart.h"

#include "core/base/base.h"

#include <stdarg.h>
#include <stdio.h>

void chart_begin(Picture *picture, int width, int height)
{
    picture_resize(picture, width, height);
    chart_fill(picture, 0, 0, width, height, CHART_PAPER);
}

void chart_fill(Picture *picture, int x, int y, int width, int height, Rgb color)
{
    for (int row = MAX(y, 0); row < MIN(y + height, picture->height); row++)
        for (int column = MAX(x, 0); column < MIN(x + width, picture->width); column++)
            for (int i = 0; i < PICTURE_PIXEL_BYTES; i++)
                picture_pixel(picture, column, row)[i] = (uint8_t)(color >> (16 - 8 * i));
}

int chart_text(Picture *picture, int x, int y, const char *format, ...)
{
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): version 14 overlooks the va_start
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *letter = text; *letter; letter++, x += CHART_LETTER_WIDTH)
        for (int dot = 0; dot < FONT_WIDTH * FONT_HEIGHT; dot++)
            if (font_pixel(*letter, dot % FONT_WIDTH, dot / FONT_WIDTH))
                chart_fill(picture, x + dot % FONT_WIDTH, y + dot / FONT_WIDTH, 1, 1, CHART_INK);
    return x;
}
