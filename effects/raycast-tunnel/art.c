// The tunnel's wall with its hit map, the sky outside, and the tables that a ray is cast with.
// The units are explained in raycast-tunnel.s.
#include "artlib/art.h"
#include "artlib/table.h"

enum { WALL_WIDTH = 128, WALL_HEIGHT = 256, SKY_WIDTH = 80, SKY_HEIGHT = 96 };
enum { INKS = 64, HOLE = 0, LEVELS = 32, TRANSPARENT = 0, DARKEST = 16 };
enum { RAY_REACH = 3700, RAY_ONE = 2048, OCTAVE = 128, LOGS = 12 * OCTAVE, T_ONE = 4096 };
enum { Z_ONE = 128, FAR = 5 * Z_ONE, LAMP_REACH = 8 * Z_ONE, COSINE_ONE = 512, COSINES = 600 };

// ---- The wall. A tile is half way round and four radii long, so a texel is 1.57 times as wide
// as it is long.

enum { BAY = WALL_HEIGHT / 2, RIB = 15 };

// From the edge of the nearest window, in texel lengths; negative inside.
static double window_distance(double u, double v)
{
    double stagger = 0.5 * floor(v / BAY), pitch = WALL_WIDTH / 3.0;
    double x = 1.57 * pitch * fabs(fraction(u / pitch + stagger) - 0.5);
    double y = BAY * fabs(fraction(v / BAY) - 0.5);
    return length_of(x, fmax(y - 15, 0)) - 18;
}

static Vec wall(double u, double v)
{
    static const unsigned brass[] = {0x502008, 0xE09030, 0xFFE8A0, 0xD08028, 0x401808};
    static const unsigned copper[] = {0x300808, 0xB03820, 0xFF9060, 0xB03820, 0x300808};
    static const unsigned stone[] = {0x485058, 0x909890, 0xD8D0B8};
    double rib = BAY * (fraction(v / BAY + 0.5) - 0.5) / RIB, window = window_distance(u, v);
    if (fabs(rib) < 1)
        return gradient(copper, 5, 0.5 + 0.5 * rib);
    if (window < 8)
        return gradient(brass, 5, 0.1 + window / 9);
    Vec colour = gradient(stone, 3, 0.6 + 0.5 * clouds(u / 16, v / 32, 8, 1));
    return vec_scale(colour, mix(0.45, 1, smoothstep(1, 1.9, fabs(rib))));
}

// The hit map lies exactly over the texture, so it is kept in it, as the ink HOLE.
static void write_wall(Palette *palette)
{
    Canvas canvas = canvas_render(WALL_WIDTH, WALL_HEIGHT, wall, 1);
    palette_fit(palette, canvas, INKS - 1);
    Indexed texels = quantise(canvas, palette, 0);
    for (int v = 0; v < WALL_HEIGHT; v++)
        for (int u = 0; u < WALL_WIDTH; u++) {
            uint8_t *texel = indexed_at(texels, u, v);
            *texel = 2 * (window_distance(u, v) < 0 ? HOLE : *texel + 1);
        }
    write_indexes("wall.bin", texels);
}

static unsigned shade(const Palette *palette, int ink, int level)
{
    Vec fog = rgb(0x000011);
    if (ink == HOLE && level >= 6)
        return TRANSPARENT;
    if (ink == HOLE)
        return to_rgb12(vec_mix(fog, rgb(0x183078), level / 6.0));
    double light = level / (LEVELS - 1.0);
    Vec lamp = vec(1.45 * light, 1.35 * light, 1.05 * light + 0.25 * sqrt(light));
    Vec colour = vec_multiply(from_rgb12(palette->colours[ink - 1]), lamp);
    return to_rgb12(vec_add(fog, vec_add(colour, vec_scale(rgb(0x504020), power(light, 4)))));
}

static void write_shades(const Palette *palette)
{
    FILE *file = tool_open("shades.bin", "wb");
    for (int level = 0; level < LEVELS; level++)
        for (int ink = 0; ink < INKS; ink++)
            put_word(file, ham7_sample(shade(palette, ink, level)));
    tool_close(file);
}

// Each row runs on into the next, so that any sample can be the screen's corner.
static Vec sky(double x, double y)
{
    static const unsigned nebula[] = {0x081048, 0x183088, 0x2068C0, 0x50C0E8, 0xD0F8FF};
    if (random_at(nearest(x), nearest(y), 5) < 0.012)
        return rgb(0xD0E8FF);
    double cloud = clouds(4 * x / SKY_WIDTH, (y + x / SKY_WIDTH) / 14, 4, 3);
    return gradient(nebula, 5, 0.36 + 0.55 * cloud);
}

// ---- Tables of words

// Logarithms are doubled, to serve as offsets.
static double log_offset(double x)
{
    return 2 * nearest(OCTAVE * logarithm(fmax(x, 1)) / logarithm(2));
}

static double from_log(int steps)
{
    return power(2, (double)steps / OCTAVE);
}

static double size_log(int component)
{
    return log_offset(fabs((double)component));
}

static double slope_angle(int slope_log)
{
    return 128 * nearest(1024 * angle_of(1, from_log(slope_log)));
}

static double slope_length_log(int slope_log)
{
    return log_offset(length_of(1, from_log(slope_log)));
}

// MULS is quicker when its source has few bits.
static double short_factor(double x)
{
    int unit = 1;
    while (x >= 256 * unit)
        unit *= 2;
    return fmin(unit * nearest(x / unit), INT16_MAX);
}

static double reach(int length_log)
{
    return short_factor(T_ONE * RAY_ONE / from_log(length_log));
}

static double fog_limit(int z)
{
    return DARKEST + 256 * (LEVELS - 1.1) * smoothstep(0.98 * FAR, 0.35 * FAR, z);
}

static double ambient(int z)
{
    return DARKEST + 256 * 9.5 * smoothstep(1.15 * FAR, 0.4 * FAR, z);
}

static double lamp_nearness(int z)
{
    return short_factor(INT16_MAX / length_of(1, (double)z / Z_ONE));
}

// Falls from the cone's axis to its side. It is the same behind, which makes a second cone.
static double cone(int cosine_steps)
{
    double along = fmin(fabs((double)cosine_steps) / COSINE_ONE, 1), spread = 0.74;
    double across = sqrt(1 - along * along);
    return across < spread * along ? 256 * LEVELS * 1.25 * (1 - across / (spread * along)) : 0;
}

int main(void)
{
    Palette palette = {0};
    write_wall(&palette);
    write_shades(&palette);
    write_ham7("sky.bin", canvas_render(SKY_WIDTH, SKY_HEIGHT, sky, 1));
    write_word_table("logs.bin", -RAY_REACH, RAY_REACH, size_log);
    write_word_table("angles.bin", -LOGS, LOGS, slope_angle);
    write_word_table("lengths.bin", -LOGS, LOGS, slope_length_log);
    write_word_table("reaches.bin", 0, LOGS, reach);
    write_word_table("ambient.bin", -FAR, FAR, ambient);
    write_word_table("fog.bin", -FAR, FAR, fog_limit);
    write_word_table("nearness.bin", -LAMP_REACH, LAMP_REACH, lamp_nearness);
    write_word_table("cone.bin", -COSINES, COSINES, cone);
    return 0;
}
