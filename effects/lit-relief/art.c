// Portraits of the four custom chips as tables of colours and normals, the light on each colour,
// the chrome that they turn to, and the credits beside them.
#include "artlib/solid.h"

enum {
    COLUMNS = 80, // samples of 4 x 2 pixels
    ROWS = 96,
    HEADS = 4,
    TEXTURE_SIZE = 64,
    NORMAL_RANGE =
        40, // the texels across that a table reaches; the rest are for the light's travel
    RAMP_LENGTH = 128,
    TEXT_WIDTH = 96,
    CARD_HEIGHT = 256,
};

// ---- The light

typedef enum {
    WALL,
    WALL_RAY,
    WALL_RING,
    WALL_COLOURS,
    FAIR = WALL_COLOURS,
    TAN,
    BROWN,
    LIPS,
    EYE_WHITE,
    INK,
    AUBURN,
    BLOND,
    SABLE,
    TEAL,
    PINK,
    GOLD,
    STEEL,
    COLOURS,
} Colour;

static const struct {
    unsigned paint;
    double gloss;
} paints[COLOURS] = {
    [WALL] = {0x203070, 0.05},   [WALL_RAY] = {0x502880, 0.05}, [WALL_RING] = {0x2080A0, 0.3},
    [FAIR] = {0xF8C0A0, 0.2},    [TAN] = {0xE0A070, 0.2},       [BROWN] = {0xB06840, 0.25},
    [LIPS] = {0xE04858, 0.4},    [EYE_WHITE] = {0xFFFFFF, 0},   [INK] = {0x281820, 0.05},
    [AUBURN] = {0xD04818, 0.35}, [BLOND] = {0xF0D060, 0.35},    [SABLE] = {0x583028, 0.2},
    [TEAL] = {0x10B0A0, 0.2},    [PINK] = {0xE82890, 0.3},      [GOLD] = {0xFFB820, 0.7},
    [STEEL] = {0xA0A8B8, 0.4},
};

#define RAMP_STEPS_PER_TEXEL 3.0

// A warm lamp, and cold shadows.
static Vec lit(Colour colour, double texels)
{
    double lamp = exponential(-texels * texels / 290);
    double shine = paints[colour].gloss * exponential(-texels * texels / 20);
    Vec light = vec_mix(vec(0.1, 0.11, 0.26), vec(1.05, 1.02, 0.98), lamp);
    return vec_add(vec_multiply(rgb(paints[colour].paint), light), vec(shine, shine, shine));
}

static Vec ramp(double x, double y)
{
    return lit(nearest(y), x / RAMP_STEPS_PER_TEXEL);
}

static Vec chrome(double x, double y)
{
    double u = x / TEXTURE_SIZE - 0.5, v = y / TEXTURE_SIZE - 0.5;
    double glint = 0.6 * exponential(-400 * ((u + 0.1) * (u + 0.1) + (v + 0.1) * (v + 0.1)));
    return vec_add(chrome_at(0.46 + 1.7 * v + 0.35 * u + 0.06 * sine(2.5 * u)),
                   vec(glint, glint, glint));
}

static void write_light(void)
{
    Indexed glow = indexed_new(TEXTURE_SIZE, TEXTURE_SIZE);
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            double texels = length_of(x - 0.5 * TEXTURE_SIZE, y - 0.5 * TEXTURE_SIZE + 2);
            *indexed_at(glow, x, y) =
                2 * nearest(fmin(RAMP_STEPS_PER_TEXEL * texels, RAMP_LENGTH - 1));
        }
    }
    write_indexes("glow.bin", glow);
    write_ham7("ramps.bin", canvas_render(RAMP_LENGTH, COLOURS, ramp, 1));
    write_ham7("chrome.bin", canvas_render(TEXTURE_SIZE, TEXTURE_SIZE, chrome, 1));
}

// ---- The portraits, in the units of solid_head

static Vec mirrored(Vec p)
{
    return vec(fabs(p.x), p.y, p.z);
}

static double bob(Vec p)
{
    double hair = solid_ball(p, vec(0, -0.12, 0.08), vec(0.88, 1.02, 1.02));
    double opening = solid_box(p, vec(0, 0.62, -0.9), vec(0.56, 1, 0.85), 0.2);
    return fmax(fmax(hair, -opening), p.y - 0.68) + 0.008 * sine(22 * angle_of(p.x, p.y - 0.9));
}

static double curls(Vec p)
{
    return solid_ball(p, vec(0, -0.42, 0.32), vec(1.08, 0.8, 1.08)) +
           0.022 * sine(3.3 * p.x) * sine(4.5 * p.y);
}

static double long_hair(Vec p)
{
    double crown = solid_ball(mirrored(p), vec(0.14, -0.42, 0.2), vec(0.64, 0.66, 0.9));
    double fall = solid_limb(mirrored(p), vec(0.42, 0, 0.4), vec(0.55, 1.2, 0.3), 0.36, 0.3);
    return smooth_minimum(crown, fall, 0.1) + 0.008 * sine(5 * fabs(p.x) - 1.5 * p.y);
}

static double beard(Vec p)
{
    double chin = solid_ball(p, vec(0, 0.6, -0.3), vec(0.55, 0.54, 0.53));
    double mouth = solid_ball(p, vec(0, 0.55, -0.85), vec(0.21, 0.085, 0.3));
    return fmax(fmax(chin, -mouth), 0.38 - 0.9 * p.x * p.x - p.y) + 0.006 * sine(6 * p.x);
}

static double necklace(Vec p)
{
    return length_of(length_of(p.x, p.z - 0.2) - 0.42, p.y - 1.02 + 0.25 * p.z) - 0.045;
}

static double earrings(Vec p)
{
    return length_of(length_of(fabs(p.x) - 0.7, p.y - 0.48) - 0.15, p.z + 0.1) - 0.04;
}

static double headphones(Vec p)
{
    double band = length_of(length_of(p.x, p.y + 0.22) - 0.86, 0.5 * p.z + 0.08) - 0.06;
    return fmin(fmax(band, p.y),
                solid_ball(mirrored(p), vec(0.74, 0.08, -0.1), vec(0.2, 0.3, 0.3)));
}

static double cap(Vec p)
{
    double dome = fmax(solid_ball(p, vec(0, -0.34, 0.04), vec(0.75, 0.76, 0.94)), p.y + 0.36);
    return fmin(dome, solid_ball(p, vec(0, -0.4, -0.7), vec(0.6, 0.08, 0.55)));
}

typedef struct {
    const char *name, *roles[3];
    double turn;
    Shape *hair, *ornament;
    Colour skin_colour, lip_colour, hair_colour, ornament_colour, shirt_colour;
} Portrait;

static const Portrait portraits[HEADS] = {
    {"AGNUS", {"DMA", "COPPER", "BLITTER"}, 0.04, bob, necklace, FAIR, LIPS, AUBURN, GOLD, TEAL},
    {"DENISE",
     {"PLANES", "SPRITES", "COLOUR"},
     -0.03,
     curls,
     earrings,
     BROWN,
     LIPS,
     SABLE,
     GOLD,
     PINK},
    {"PAULA",
     {"SOUND", "DISK", "SERIAL"},
     0.03,
     long_hair,
     headphones,
     FAIR,
     LIPS,
     BLOND,
     PINK,
     STEEL},
    {"GARY", {"BUS", "ADDRESS", "DECODING"}, 0.05, beard, cap, TAN, BROWN, STEEL, TEAL, AUBURN},
};

static const Portrait *sitter; // the one being drawn

static double shirt(Vec p)
{
    return solid_ball(p, vec(0, 1.6, 0.35), vec(1.35, 0.58, 0.65));
}

static double bust(Vec p)
{
    p = vec_rotate_y(p, sitter->turn);
    return fmin(fmin(solid_head(p), shirt(p)), fmin(sitter->hair(p), sitter->ornament(p)));
}

static Colour face_colour(Vec p)
{
    double x = fabs(p.x), eye = length_of((x - 0.28) / 0.16, (p.y + 0.02) / 0.055);
    if (p.z > -0.4)
        return sitter->skin_colour;
    if (eye < 1)
        return fabs(x - 0.27) < 0.06 || p.y < -0.05 ? INK : EYE_WHITE;
    if (fabs(x - 0.3) < 0.18 && fabs(p.y + 0.21 - 1.5 * (x - 0.32) * (x - 0.32)) < 0.022)
        return SABLE;
    if (length_of(x / 0.22, (p.y - 0.545) / 0.085) < 1)
        return fabs(p.y - 0.545 + 0.4 * x * x) < 0.013 ? SABLE : sitter->lip_colour;
    return sitter->skin_colour;
}

static Colour bust_colour(Vec p)
{
    const double touching = 0.003;
    p = vec_rotate_y(p, sitter->turn);
    if (sitter->ornament(p) < touching)
        return sitter->ornament_colour;
    if (sitter->hair(p) < touching)
        return sitter->hair_colour;
    return shirt(p) < touching ? sitter->shirt_colour : face_colour(p);
}

// A round moulding frames the head, and fluted rays run out from it.
static Colour wall(double x, double y, Vec *normal)
{
    double across = (length_of(x, y) - 1.22) / 0.09, rays = 20 * angle_of(x, y);
    Vec outwards = vec_unit(vec(x, y, 0));
    if (fabs(across) < 1) {
        *normal = vec_scale(outwards, 0.8 * across);
        return WALL_RING;
    }
    if (across < 0) {
        *normal = vec(-0.75 * x, -0.75 * y, 0);
        return WALL;
    }
    *normal = vec_scale(vec(-outwards.y, outwards.x, 0), 0.8 * (fraction(rays) - 0.5));
    *normal = vec_add(*normal, vec(0.22 * x, 0.3 * y, 0));
    return (int)rays % 2 ? WALL : WALL_RAY;
}

static unsigned texel_along(double normal)
{
    return nearest(clamp(0.5 * NORMAL_RANGE + 19 * normal, 0, NORMAL_RANGE - 1));
}

static unsigned entry(int column, int row)
{
    const double pixels_per_unit = 78;
    double x = (4 * column - 106) / pixels_per_unit, y = (2 * row - 94) / pixels_per_unit;
    Surface surface = x < 1.3 ? surface_at(bust, x, y, 1.4) : (Surface){0};
    Colour colour = surface.hit ? bust_colour(surface.point) : wall(x, y, &surface.normal);
    return colour << 12 | texel_along(surface.normal.y) << 6 | texel_along(surface.normal.x);
}

static void write_heads(void)
{
    FILE *file = tool_open("heads.bin", "wb");
    for (sitter = portraits; sitter < portraits + HEADS; sitter++)
        for (int i = 0; i < COLUMNS * ROWS; i++)
            put_word(file, entry(i % COLUMNS, i / COLUMNS));
    tool_close(file);
}

// ---- The text

enum { OUTLINE = 1, NAME_INK, ROLE_INK };

static void letter(Indexed strip, const char *text, int top, double scale, int ink)
{
    double left = 0.5 * (TEXT_WIDTH - scale * text_width(text)), radius = 0.55 * scale;
    for (int y = -4; y < 6 * scale + 4 && top + y < strip.height - 1; y++) {
        for (int x = 0; x < TEXT_WIDTH; x++) {
            double distance = scale * text_distance(text, (x - floor(left)) / scale, y / scale);
            if (distance < radius + 1.3)
                *indexed_at(strip, x, top + y) = distance < radius ? ink : OUTLINE;
        }
    }
}

// The strip ends with a screen of its own start, so that it can loop.
static void write_text(void)
{
    Indexed strip = indexed_new(TEXT_WIDTH, HEADS * CARD_HEIGHT + 2 * ROWS);
    for (int card = 0; card <= HEADS; card++) {
        const Portrait *portrait = &portraits[card % HEADS];
        int top = card * CARD_HEIGHT + 2 * ROWS - 22;
        letter(strip, portrait->name, top, 2.5, NAME_INK);
        for (int i = 0; i < 3; i++)
            letter(strip, portrait->roles[i], top + 30 + 18 * i, 1.84, ROLE_INK);
    }
    write_sprites("text.bin", strip);

    static const uint16_t inks[] = {[OUTLINE] = 0x001, [NAME_INK] = 0xFC4, [ROLE_INK] = 0xDEF};
    Palette palette = {.count = TEXT_WIDTH / 8};
    for (int i = 0; i < palette.count; i++)
        palette.colours[i] = inks[i % 4];
    write_palette("text-palette.bin", &palette);
}

int main(void)
{
    write_light();
    write_heads();
    write_text();

    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, COLUMNS);
    PUT_CONSTANT(file, ROWS);
    PUT_CONSTANT(file, HEADS);
    PUT_CONSTANT(file, TEXTURE_SIZE);
    PUT_CONSTANT(file, NORMAL_RANGE);
    PUT_CONSTANT(file, RAMP_LENGTH);
    PUT_CONSTANT(file, WALL_COLOURS);
    PUT_CONSTANT(file, TEXT_WIDTH);
    PUT_CONSTANT(file, CARD_HEIGHT);
    tool_close(file);
    return 0;
}
