// The scroller's texture, its shades and mask, and the view of a square tube at each angle.
#include "artlib/art.h"

enum { TEXELS = 44, RAIL = 5, SCALE = 4, PITCH = SCALE * FONT_ADVANCE };
enum { BAND = 56, ANGLES = 64, WAVE_STEPS = 256, ROWS = 80, ROW_BYTES = 80 };

// What the effect keeps for each texel, a byte each.
enum { FRONT_SHADES = 12, BACK_SHADES = 3, MASK = FRONT_SHADES + BACK_SHADES, LAYERS };

// Ramps in the palette. In the texture, colour 0 is a hole.
enum { HOLE, SHADOW, STEEL = 4, GOLD = 9, COLOURS = 16 };

static const Palette palette = {COLOURS,
                                {0x001, 0x113, 0x225, 0x427, 0x046, 0x179, 0x3AB, 0x8DD, 0xDFF,
                                 0x622, 0x931, 0xC61, 0xE92, 0xFC3, 0xFE8, 0xFFE}};

// ---- The texture

// A tilde, which the font lacks, is a steel plate.
static const char message[] = "TWIST~~AND~TURN~~~SEE~RIGHT~THROUGH~~~";

static int rail(int x, int depth)
{
    static const int profile[RAIL] = {3, 4, 2, 2, 1};
    bool notch = depth >= 2 && depth <= 3 && (x + depth) % 8 < 3;
    return STEEL + (notch ? 0 : profile[depth]);
}

static int plate(int x, int y)
{
    double across = x - (PITCH - 1) / 2.0, down = fabs(y - (TEXELS - 1) / 2.0) - 8;
    double from_hole = length_of(across, down) - 5.2, from_seam = PITCH / 2.0 - fabs(across);
    if (from_hole < 0)
        return HOLE;
    if (from_hole < 1.4)
        return STEEL + ((across + (y < TEXELS / 2 ? -down : down) < 0) ? 0 : 3);
    return STEEL + (from_seam > 1 ? 1 : across < 0 ? 2 : 0);
}

static double from_letters(double x, double y)
{
    return SCALE *
           text_distance(message, (x + 0.5) / SCALE - 1, (y + 0.5 - TEXELS / 2.0) / SCALE + 3);
}

static int texel(int x, int y)
{
    int depth = y < TEXELS / 2 ? y : TEXELS - 1 - y;
    if (depth < RAIL)
        return rail(x, depth);
    if (message[x / PITCH] == '~')
        return plate(x % PITCH, y);
    double distance = from_letters(x, y);
    if (distance > 2.7)
        return distance < 3.7 ? SHADOW : HOLE;
    double bevel = distance > 1.4 ? from_letters(x - 0.5, y - 0.8) - distance : 0;
    double light = 5.4 - 3.0 * (y - RAIL) / (TEXELS - 2 * RAIL) + 2 * bevel;
    return GOLD + nearest(clamp(light, 0, COLOURS - 1 - GOLD));
}

static void write_texture(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int x = 0; message[x / PITCH]; x += 2)
        for (int y = 0; y < TEXELS; y++)
            fputc(texel(x, y) << 4 | texel(x + 1, y), file);
    tool_close(file);
}

// ---- The layers

static int front_colour(int colour, double light)
{
    if (colour < STEEL)
        return colour;
    int first = colour < GOLD ? STEEL : GOLD, last = colour < GOLD ? GOLD - 1 : COLOURS - 1;
    int lit = first - 1 + nearest((colour - first + 1) * light);
    return lit < first ? SHADOW + 1 : lit > last ? last : lit;
}

static int layer_colour(int layer, int colour)
{
    if (layer == MASK)
        return colour == HOLE ? COLOURS - 1 : 0;
    if (layer < FRONT_SHADES)
        return front_colour(colour, mix(0.2, 1.2, layer / (FRONT_SHADES - 1.0)));
    return colour < STEEL ? HOLE : SHADOW + layer - FRONT_SHADES;
}

static int right_sample(int colour)
{
    return (colour & 12) << 2 | (colour & 3);
}

static void write_layers(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int pair = 0; pair < COLOURS * COLOURS; pair++)
        for (int layer = 0; layer < LAYERS; layer++)
            fputc(right_sample(layer_colour(layer, pair / COLOURS)) << 2 |
                      right_sample(layer_colour(layer, pair % COLOURS)),
                  file);
    tool_close(file);
}

// ---- The tube, in cross-section: x runs away from the eye and y down, and its sides are at 1

typedef struct {
    int texel; // -1 if the ray misses
    double light;
} Hit;

// Where the ray through a row enters the tube (side 1) or leaves it (side -1).
static Hit trace(int row, double turns, int side)
{
    const double distance = 5, rows_per_unit = 17.5;
    Vec ray = vec(distance, (row + 0.5 - BAND / 2.0) / rows_per_unit, 0);
    for (int face = 0; face < 4; face++) {
        double facing = turns + face / 4.0; // turned by this, the face is the one at x = -1
        Vec eye = vec_rotate_z(vec(-distance, 0, 0), facing), along = vec_rotate_z(ray, facing);
        if (along.x * side <= 0)
            continue;
        double across = eye.y + along.y * (-1 - eye.x) / along.x;
        if (fabs(across) < 1)
            return (Hit){(int)((across + 1) / 2 * TEXELS),
                         fmax(side * cosine(facing + 0.04 - 0.025 * across), 0)};
    }
    return (Hit){-1, 0};
}

// Offsets in a column: of the front, and of the mask and the back if the front can have holes.
static void put_row(FILE *file, int row, double turns)
{
    Hit front = trace(row, turns, 1), back = trace(row, turns, -1);
    int shade = nearest(power(front.light, 1.6) * (FRONT_SHADES - 1));
    int back_shade = FRONT_SHADES + nearest(back.light * back.light * (BACK_SHADES - 1));
    bool solid = front.texel < RAIL || front.texel >= TEXELS - RAIL;
    put_word(file, front.texel < 0 ? -1 : front.texel * LAYERS + shade);
    put_word(file, solid ? -1 : front.texel * LAYERS + MASK);
    put_word(file, solid ? -1 : back.texel * LAYERS + back_shade);
}

// A quarter of a turn, after which the tube looks the same.
static void write_views(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int angle = 0; angle < ANGLES; angle++)
        for (int row = 0; row < BAND; row++)
            put_row(file, row, 0.25 * angle / ANGLES);
    tool_close(file);
}

// The offset of a column's first row, for a wave and as much again.
static void write_wave(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int i = 0; i < 2 * WAVE_STEPS; i++)
        put_word(file, ROW_BYTES * nearest((ROWS - BAND) * (1 + sine(1.0 * i / WAVE_STEPS)) / 2));
    tool_close(file);
}

int main(void)
{
    write_palette("colours.bin", &palette);
    write_texture("texture.bin");
    write_layers("layers.bin");
    write_views("views.bin");
    write_wave("wave.bin");
    return 0;
}
