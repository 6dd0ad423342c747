// Three heads, as a table of the texels that they face; the lamps' glows; and their flares.
#include "artlib/solid.h"

enum {
    COLUMNS = 144,
    ROWS = 88,
    TEXTURE_WIDTH = 128,
    TEXTURE_HEIGHT = 96,
    TEXELS = TEXTURE_WIDTH * TEXTURE_HEIGHT,
    TEXEL_SIZE = 5, // in half pixels
    LAMPS = 3,
    FLARE_SIZE = 32,
    FLARE_SHAPES = 12,
};

// ---- The lights. Each has a ramp of four colours between the two shadows and white.

enum { BLACK, SHADOW, PENUMBRA, FIRST_RAMP, RAMP = 4, WHITE = 15 };

static const struct {
    int x, y; // in texels
    uint16_t ramp[RAMP];
} lamps[LAMPS] = {
    {20, 16, {0x616, 0xA17, 0xE39, 0xF9C}},
    {63, 80, {0x148, 0x17B, 0x2BD, 0x9EF}},
    {106, 48, {0x733, 0xC52, 0xF92, 0xFD7}},
};

// Step 0 is the shadow, and RAMP + 2 is white.
static int ramp_colour(int lamp, int step)
{
    if (step < 2)
        return SHADOW + step;
    return step < RAMP + 2 ? FIRST_RAMP + RAMP * lamp + step - 2 : WHITE;
}

// The texture is one line of memory, so what leaves a row on the right enters the next.
static double lamp_distance(int lamp, int texel)
{
    int index = texel - lamps[lamp].y * TEXTURE_WIDTH - lamps[lamp].x + TEXTURE_WIDTH / 2;
    index = wrap(index + TEXELS / 2, TEXELS);
    int column = index % TEXTURE_WIDTH, row = index / TEXTURE_WIDTH;
    return length_of(column - 0.5 * TEXTURE_WIDTH, row - 0.5 * TEXTURE_HEIGHT);
}

static int glow(int texel)
{
    static const double radii[RAMP + 2] = {36, 30, 24, 17.5, 11, 5};
    int lamp = 0, step = 0;
    for (int i = 1; i < LAMPS; i++)
        if (lamp_distance(i, texel) < lamp_distance(lamp, texel))
            lamp = i;
    while (step < RAMP + 2 && lamp_distance(lamp, texel) < radii[step])
        step++;
    return ramp_colour(lamp, step);
}

static void write_lights(void)
{
    Indexed texture = indexed_new(TEXELS, 1), shades = indexed_new(16, 2);
    for (int i = 0; i < TEXELS; i++)
        texture.pixels[i] = glow(i);
    write_indexes("texture.bin", texture);

    Palette palette = {16 + 4 * LAMPS, {[SHADOW] = 0x113, [PENUMBRA] = 0x225, [WHITE] = 0xFFF}};
    FILE *file = tool_open("lamps.bin", "wb");
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        put_word(file, lamps[lamp].x * TEXEL_SIZE);
        put_word(file, lamps[lamp].y * TEXEL_SIZE);
        for (int step = 0; step <= RAMP + 2; step++) {
            int colour = ramp_colour(lamp, step);
            *indexed_at(shades, colour, 0) = colour;
            *indexed_at(shades, colour, 1) = ramp_colour(lamp, step < 2 ? 0 : step - 2);
        }
        for (int i = 0; i < RAMP; i++)
            palette.colours[ramp_colour(lamp, i + 2)] = lamps[lamp].ramp[i];
        palette.colours[17 + 4 * lamp] = lamps[lamp].ramp[2];
        palette.colours[18 + 4 * lamp] = lamps[lamp].ramp[3];
        palette.colours[19 + 4 * lamp] = 0xFFF;
    }
    shades.pixels[16 + WHITE] = WHITE; // it belongs to no one ramp
    tool_close(file);
    write_indexes("shades.bin", shades);
    write_palette("palette.bin", &palette);
}

// A star of four rays, which turns as it grows. Shape 0 is empty.
static int flare_colour(int x, int y, int shape)
{
    if (!shape)
        return 0;
    double size = shape / (FLARE_SHAPES - 1.0);
    Vec p = vec_rotate_z(vec((x - 15.5) / size, (y - 15.5) / size, 0), 0.25 * size);
    double radius = vec_length(p), ray = exponential(-0.7 * fmin(fabs(p.x), fabs(p.y)));
    double light = 3.6 * exponential(-radius * radius / 55) + 3.2 * ray * (1 - radius / 17);
    return nearest(clamp(light + 0.8 * dither_at(x, y), 0, 3));
}

// Each lamp has its own copy, as a sprite's place is part of its data.
static void write_flares(void)
{
    Indexed picture = indexed_new(LAMPS * FLARE_SHAPES * FLARE_SIZE, FLARE_SIZE);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            *indexed_at(picture, x, y) =
                flare_colour(x % FLARE_SIZE, y, x / FLARE_SIZE % FLARE_SHAPES);
    write_sprites("flares.bin", picture);
}

// ---- The heads

#define SAMPLES_PER_UNIT 39.0
#define NORMAL_REACH     27 // texels

static double flanking_head(Vec p)
{
    const double size = 0.8;
    p = vec_scale(vec(fabs(p.x) - 0.93, p.y - 0.12, p.z - 0.7), 1 / size);
    return size * solid_head(vec_rotate_x(vec_rotate_y(p, 0.2), 0.015));
}

static double heads(Vec p)
{
    return fmin(solid_head(vec(p.x, p.y + 0.08, p.z)), flanking_head(p));
}

static double openness(Surface surface)
{
    const double near = 0.05, far = 0.2;
    return fmin(heads(vec_add(surface.point, vec_scale(surface.normal, near))) / near,
                heads(vec_add(surface.point, vec_scale(surface.normal, far))) / far);
}

// A sample's own place counts as well as its normal, which makes the lamps seem near.
static void put_sample(FILE *file, int column, int row)
{
    double x = column - 0.5 * (COLUMNS - 1), y = row - 0.5 * (ROWS - 1);
    Surface surface = surface_at(heads, x / SAMPLES_PER_UNIT, y / SAMPLES_PER_UNIT, 1.6);
    double dusk = (ROWS - row) / 5.0 + dither_at(column, row); // the necks fade out
    if (!surface.hit || dusk < 0.7) {
        put_long(file, BLACK);
        return;
    }
    int u = nearest(NORMAL_REACH * surface.normal.x + 4 * x / TEXEL_SIZE);
    int v = nearest(NORMAL_REACH * surface.normal.y + 4 * y / TEXEL_SIZE);
    bool hollow = openness(surface) < 0.6 || dusk < 1.7;
    put_word(file, 1 + column % 2);
    put_word(file, wrap(v * TEXTURE_WIDTH + u, TEXELS) - (hollow ? 0 : 2 * TEXELS));
}

int main(void)
{
    FILE *file = tool_open("table.bin", "wb");
    for (int i = 0; i < COLUMNS * ROWS; i++)
        put_sample(file, i % COLUMNS, i / COLUMNS);
    tool_close(file);
    write_lights();
    write_flares();

    file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, COLUMNS);
    PUT_CONSTANT(file, ROWS);
    PUT_CONSTANT(file, LAMPS);
    PUT_CONSTANT(file, TEXTURE_WIDTH);
    PUT_CONSTANT(file, TEXTURE_HEIGHT);
    PUT_CONSTANT(file, TEXEL_SIZE);
    PUT_CONSTANT(file, FLARE_SIZE);
    PUT_CONSTANT(file, FLARE_SHAPES);
    tool_close(file);
    return 0;
}
