#include "formats/caption.h"

#include "core/base/base.h"
#include "formats/font.h"

#include <string.h>

enum {
    SCALE = 2,
    CELL_WIDTH = SCALE * (FONT_WIDTH + 1),
    CELL_HEIGHT = SCALE * (FONT_HEIGHT + 2),
    PADDING = 10,
    MARGIN = 12,
};

typedef struct {
    int x, y, width, height;
} Box;

static int line_length(const char *text, int columns)
{
    int length = (int)strcspn(text, "\n");
    if (length <= columns)
        return length;
    int space = columns;
    while (space > 0 && text[space] != ' ')
        space--;
    return space > 0 ? space : columns;
}

static const char *next_line(const char *text, int columns)
{
    const char *end = text + line_length(text, columns);
    return end + (*end == '\n' || *end == ' ');
}

// Each component becomes a quarter of what it was, plus `light`.
static void shade(Picture *picture, Box box, uint8_t light)
{
    for (int y = MAX(box.y, 0); y < MIN(box.y + box.height, picture->height); y++)
        for (int x = MAX(box.x, 0); x < MIN(box.x + box.width, picture->width); x++)
            for (int i = 0; i < PICTURE_PIXEL_BYTES; i++)
                picture_pixel(picture, x, y)[i] = picture_pixel(picture, x, y)[i] / 4 + light;
}

static void draw_character(Picture *picture, int left, int top, char character)
{
    enum { INK = 192 };
    for (int y = 0; y < FONT_HEIGHT; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            if (font_pixel(character, x, y))
                shade(picture, (Box){left + SCALE * x, top + SCALE * y, SCALE, SCALE}, INK);
}

static Box place_box(const Picture *picture, CaptionPlace place, const char *text, int columns)
{
    Box box = {.width = 2 * PADDING, .height = 2 * PADDING};
    for (; *text; text = next_line(text, columns)) {
        box.width = MAX(box.width, 2 * PADDING + line_length(text, columns) * CELL_WIDTH);
        box.height += CELL_HEIGHT;
    }
    int spare_height = picture->height - box.height;
    box.x = place == CAPTION_MIDDLE ? (picture->width - box.width) / 2 : MARGIN;
    box.y = place == CAPTION_MIDDLE ? spare_height / 2 : MARGIN;
    if (place == CAPTION_BOTTOM)
        box.y = spare_height - MARGIN;
    return box;
}

void caption_draw(Picture *picture, CaptionPlace place, const char *text)
{
    int columns = MAX((picture->width - 2 * (MARGIN + PADDING)) / CELL_WIDTH, 1);
    Box box = place_box(picture, place, text, columns);
    shade(picture, box, 0);
    for (int y = box.y + PADDING + 2 * SCALE; *text; y += CELL_HEIGHT) {
        for (int i = 0, length = line_length(text, columns); i < length; i++)
            draw_character(picture, box.x + PADDING + i * CELL_WIDTH, y, text[i]);
        text = next_line(text, columns);
    }
}
