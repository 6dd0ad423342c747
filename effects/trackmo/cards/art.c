// The trackmo's first and last pictures: a bevelled title in nine colours, and two lines of text in
// three each, so that they can fade in one after another.
#include "artlib/art.h"

enum { WIDTH = 320, HEIGHT = 256, TITLE_COLOURS = 10, TEXT_COLOURS = 3 };

static const char *title;
static const double TITLE_SCALE = 7.4, TITLE_TOP = 84, STROKE = 0.72;

static double title_distance(double x, double y)
{
    double slant = 0.18 * (y - TITLE_TOP - 3 * TITLE_SCALE);
    double scale = TITLE_SCALE * 34 / text_width(title);
    return text_distance(title, (x + slant - WIDTH / 2.0) / scale + text_width(title) / 2,
                         (y - TITLE_TOP) / TITLE_SCALE);
}

// Chrome: a sky, a horizon and a warm ground, bent by the slope of the stroke.
static Vec chrome(double x, double y)
{
    static const unsigned world[] = {0x1133AA, 0x4488FF, 0xAADDFF, 0xFFFFFF,
                                     0x441133, 0xCC4444, 0xFFAA44, 0xFFEEAA};
    if (fabs(y - TITLE_TOP - 3 * TITLE_SCALE) > 4 * TITLE_SCALE)
        return vec(0, 0, 0);
    double distance = title_distance(x, y);
    if (distance > STROKE)
        return vec(0, 0, 0);
    if (distance > 0.75 * STROKE)
        return rgb(title_distance(x + 0.5, y + 0.5) < distance ? 0xAADDFF : 0x1133AA);
    return gradient(world, 8, (y - TITLE_TOP) / (7 * TITLE_SCALE) + 0.07);
}

static void add_text(Indexed picture, Palette *palette, const char *text, int top, double scale,
                     Vec colour)
{
    Canvas canvas = canvas_new(WIDTH, HEIGHT);
    canvas_text(canvas, text, nearest((WIDTH - scale * text_width(text)) / 2), top, scale, scale,
                vec(1, 1, 1));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int level = nearest(TEXT_COLOURS * canvas.pixels[i].x);
        if (level > 0)
            picture.pixels[i] = palette->count + level - 1;
    }
    for (int level = 1; level <= TEXT_COLOURS; level++)
        palette->colours[palette->count++] =
            to_rgb12(vec_scale(colour, 1.0 * level / TEXT_COLOURS));
}

static void write_card(const char *planes, const char *colours, const char *const words[3])
{
    static const uint16_t stars[] = {0x000, 0x336, 0x77A, 0xDDF};
    title = words[0];
    Canvas canvas = canvas_render(WIDTH, HEIGHT, chrome, 2);
    Palette palette = {.count = 1};
    palette_fit(&palette, canvas, TITLE_COLOURS);
    Indexed picture = quantise(canvas, &palette, 0.08);
    add_text(picture, &palette, words[1], 152, 2, rgb(0xFFCC77));
    add_text(picture, &palette, words[2], 180, 1, rgb(0x99BBFF));
    for (int i = 0; i < 4; i++)
        palette.colours[palette.count++] = stars[i];
    write_planes(planes, picture, 4, PLANES_SEPARATE);
    write_palette(colours, &palette);
}

int main(void)
{
    write_card("opening.bpl", "opening.pal",
               (const char *[]){"OCSEMU", "PRESENTS A TRACKMO", "FOR ONE AMIGA 500 AND ONE DISK"});
    write_card(
        "ending.bpl", "ending.pal",
        (const char *[]){"THE END", "NOW WRITE YOUR OWN", "EVERY PART HAS ITS SOURCE IN EFFECTS/"});
    return 0;
}
