// A porcelain column: its height map, its glaze, the places of its vertices and its shades. The
// formats are explained in span-cylinder.s.
#include "artlib/art.h"
#include "artlib/table.h"

enum { COLUMNS = 64, ROWS = 50, SPANS = 32, ANGLES = 256, HEIGHTS = 64, LENGTH = 256 };
enum { SPAN_TEXELS = 16, GLAZE_WIDTH = SPANS * SPAN_TEXELS, GLAZE_HEIGHT = 64 };
enum { DEPTHS = 64, LONGEST = 32, INKS = 64, X_BIAS = DEPTHS * 128 + COLUMNS };

static const double lowest = 0.2; // the radius of height 0; the greatest is 1

static Palette palette;

// ---- The column

// Four flutes wind round a body that swells and narrows; elsewhere they break up into knobs.
static void write_heights(void)
{
    Indexed heights = indexed_new(SPANS, LENGTH);
    for (int y = 0; y < LENGTH; y++)
        for (int x = 0; x < SPANS; x++) {
            double around = (double)x / SPANS, along = (double)y / LENGTH;
            double flutes = cosine(4 * around - 7 * along);
            double knobs = flutes * cosine(8 * along);
            double relief = mix(flutes, knobs, smoothstep(-0.4, 0.6, cosine(along + 0.4)));
            double height = 0.52 + 0.1 * cosine(5 * along) + 0.38 * relief;
            *indexed_at(heights, x, y) = 4 * nearest((HEIGHTS - 1) * height);
        }
    write_indexes("heights.bin", heights);
}

// Turquoise diamonds in a gold net.
static Vec glaze(double u, double v)
{
    double around = 12 * u / GLAZE_WIDTH, along = 6 * v / GLAZE_HEIGHT;
    double x = fraction(around + along) - 0.5, y = fraction(around - along) - 0.5;
    double edge = fmax(fabs(x), fabs(y));
    return edge > 0.39 ? rgb(0xF0D888) : vec_mix(rgb(0x50D8C8), rgb(0x1888B8), edge / 0.39);
}

static void write_glaze(void)
{
    Canvas canvas = canvas_render(GLAZE_WIDTH, GLAZE_HEIGHT, glaze, 3);
    palette_fit(&palette, canvas, INKS);
    Indexed texels = quantise(canvas, &palette, 0);
    for (int i = 0; i < GLAZE_WIDTH * GLAZE_HEIGHT; i++)
        texels.pixels[i] = 2 * (2 * LONGEST + texels.pixels[i]);
    write_indexes("glaze.bin", texels);
}

// ---- The view

// The lamp is straight in front, so a vertex's light is its z: the radius times one cosine.
static double place_word(int row, int word)
{
    static const double distance = 4;
    int height = word / 2;
    double angle = (double)row / ANGLES, radius = mix(lowest, 1, height / (HEIGHTS - 1.0));
    double x = radius * sine(angle), z = radius * cosine(angle);
    if (word % 2 == 0)
        return 256 * nearest((DEPTHS - 1) * (z + 1) / 2) + 128;
    double across = x / (distance - z) * sqrt(distance * distance - 1);
    return X_BIAS + 2 * nearest((COLUMNS / 2.0 - 2.5) * across);
}

static Vec shade(Vec colour, double z)
{
    double light = power((z + 0.15) / 1.05, 1.25);
    Vec lit = vec_multiply(colour, vec_mix(rgb(0x181030), vec(1.1, 1.08, 1.02), light));
    return vec_add(lit, vec_scale(rgb(0x605848), power(z / 0.95, 6)));
}

static double shade_word(int row, int column)
{
    int depth = row - DEPTHS, length = column % LONGEST, ink = column - 2 * LONGEST;
    if (ink >= 0 && ink < palette.count && depth >= 0)
        return ham7_sample(
            to_rgb12(shade(from_rgb12(palette.colours[ink]), 2 * depth / (DEPTHS - 1.0) - 1)));
    if (ink >= 0 || length == 0)
        return 0;
    if (column < LONGEST)
        return 256.0 * depth / length;
    int texels = nearest((double)SPAN_TEXELS / length);
    return texels * (length - 1) < SPAN_TEXELS ? texels : texels - 1;
}

// Two samples for each row.
static double sky_word(int y, int x)
{
    static const unsigned sunset[] = {0x100828, 0x401858, 0x903060, 0xE06048, 0xFFB050, 0x602030};
    Vec colour = gradient(sunset, 6, (double)y / (ROWS - 1));
    return ham7_sample(to_rgb12_dithered(colour, x, y % 2));
}

int main(void)
{
    write_heights();
    write_glaze();
    write_word_grid("places.bin", ANGLES, 2 * HEIGHTS, place_word);
    write_word_grid("shades.bin", 2 * DEPTHS, 2 * LONGEST + INKS, shade_word);
    write_word_grid("sky.bin", ROWS, 2, sky_word);
    return 0;
}
