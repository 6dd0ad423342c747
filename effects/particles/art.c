// A golden bowl in a moonlit arcade, and the shades and stamps of the sparks that it throws.
#include "artlib/solid.h"

enum { COLUMNS = 80, ROWS = 56, COLOURS = 32, SPOUT_X = 39, SPOUT_Y = 40 };
enum { ALPHAS = 128, SHADES = 16, ALPHA_SHIFT = 7, SHADE_SHIFT = 1, KINDS = 2, AGES = 48 };

// ---- The picture. Here x counts from the middle.

enum { SILL = 43, BAY = 26 };

static Vec view(double x, double y)
{
    static const unsigned night[] = {0x001133, 0x113355, 0x226677, 0x449988};
    double moon = length_of(x - 24, y - 17);
    if (moon < 4.2)
        return rgb(0xDDEEDD);
    if (y > 36 + 4 * noise(x / 9, 7.5, 64, 2))
        return rgb(0x002233);
    if (y > 30 + 7 * noise(x / 11, 0.5, 64, 1))
        return rgb(0x114455);
    return vec_mix(gradient(night, 4, (y - 6) / 27), rgb(0x66AAAA), 0.6 * smoothstep(11, 2, moon));
}

// The bowl is all that lights the stone.
static Vec stone(double x, double y, double paleness)
{
    static const unsigned lit[] = {0x000011, 0x221122, 0x443333, 0x775544, 0xAA8855};
    return gradient(lit, 5, paleness * (0.4 + 0.6 * smoothstep(50, 0, length_of(x, y - SPOUT_Y))));
}

static Vec arcade(double x, double y)
{
    double across = BAY * (fraction(x / BAY + 0.5) - 0.5);
    double outside = length_of(across, fmin(y - 18, 0)) - 10;
    bool band = (y > 18 && y < 20) || y > SILL - 2;
    if (outside < (band ? -1 : 0))
        return view(x, y);
    if (band)
        return stone(x, y, 0.95);
    if (y > 18) {
        double round = BAY * (fraction(x / BAY) - 0.5) / 3;
        return stone(x, y, 0.65 + (x < 0 ? 0.4 : -0.4) * round);
    }
    if (outside < 3)
        return stone(x, y, fraction(18 * angle_of(across, y - 18)) < 0.5 ? 1 : 0.65);
    int course = (int)floor(y / 3);
    return stone(x, y, 0.3 + 0.3 * random_at((int)floor(x / 6 + course / 2.0), course, 3));
}

static Vec tiles(double x, double y)
{
    double distance = 30 / (y - 30);
    int square = (int)(floor(x * distance / 14 + 0.5) + floor(3 * distance));
    return stone(x, y, square % 2 ? 0.8 : 0.25);
}

static double bowl(Vec point)
{
    double cup = fmax(solid_ball(point, vec(0, 0, 0), vec(9, 6.5, 9)), -point.y);
    double rim = length_of(length_of(point.x, point.z) - 9, point.y) - 0.9;
    double stem = solid_limb(point, vec(0, 5, 0), vec(0, 12, 0), 1.2, 1.5);
    double foot = solid_ball(point, vec(0, 12.5, 0), vec(6, 1.3, 6));
    return fmin(smooth_minimum(fmin(cup, foot), stem, 2.5), rim);
}

static Vec scene(double column, double y)
{
    static const unsigned gold[] = {0x331100, 0x884400, 0xDD9922, 0xFFEE99};
    double x = column - (COLUMNS - 1) / 2.0;
    if (fabs(x) < 11 && y > SPOUT_Y - 1) {
        Surface surface = surface_at(bowl, x, y - SPOUT_Y - 1.5, 12);
        double light = vec_dot(surface.normal, vec_unit(vec(-0.6, -0.1, -0.8)));
        if (surface.hit)
            return gradient(gold, 4, 0.15 + 0.85 * power(light, 2.5));
    }
    return y < SILL + 0.5 ? arcade(x, y) : tiles(x, y);
}

static void write_picture(void)
{
    Canvas canvas = canvas_render(COLUMNS, ROWS, scene, 3);
    Palette palette = {1, {0x001}};
    palette_fit(&palette, canvas, COLOURS);
    write_palette("palette.bin", &palette);
    write_indexes("picture.bin", quantise(canvas, &palette, 0));
}

// ---- The sparks

// The blur wears a shade down, so they run from cold to hot.
static void write_shades(void)
{
    static const unsigned heats[] = {0x2266FF, 0x8855FF, 0xFF44BB, 0xFF6644,
                                     0xFFAA22, 0xFFEE66, 0xFFFFFF};
    Palette shades = {.count = SHADES};
    for (int i = 0; i < SHADES; i++)
        shades.colours[i] = to_rgb12(gradient(heats, 7, i / (SHADES - 1.0)));
    write_palette("shades.bin", &shades);
}

// In sixteenths, doubled. The curve keeps thin trails in sight.
static void write_opacities(void)
{
    FILE *file = tool_open("opacities.bin", "wb");
    for (int alpha = 0; alpha < ALPHAS; alpha++)
        fputc(2 * nearest(16 * (1 - power(1 - alpha / (ALPHAS - 1.0), 2))), file);
    tool_close(file);
}

// Shares a spark among four cells, by how far right and down it lies between them.
static void put_stamp(FILE *file, double alpha, double shade, double right, double down)
{
    for (int cell = 0; cell < 4; cell++) {
        double share = (cell % 2 ? right : 1 - right) * (cell / 2 ? down : 1 - down);
        put_word(file, nearest(fmin(alpha * share, ALPHAS - 1)) << ALPHA_SHIFT |
                           nearest(shade * fmin(4 * share, 1)) << SHADE_SHIFT);
    }
}

// Sparks start faint, since they leave the spout on top of each other.
static void write_stamps(void)
{
    static const double heats[KINDS] = {7, 1};
    FILE *file = tool_open("stamps.bin", "wb");
    for (int kind = 0; kind < KINDS; kind++) {
        for (int age = 0; age < AGES; age++) {
            double strength = smoothstep(-5, 8, age) * smoothstep(AGES, AGES - 16, age);
            for (int down = 0; down < 4; down++)
                for (int right = 0; right < 4; right++)
                    put_stamp(file, 130 * strength, heats[kind] * sqrt(strength), right / 4.0,
                              down / 4.0);
        }
    }
    tool_close(file);
}

static void write_sizes(void)
{
    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, COLUMNS);
    PUT_CONSTANT(file, ROWS);
    PUT_CONSTANT(file, SPOUT_X);
    PUT_CONSTANT(file, SPOUT_Y);
    PUT_CONSTANT(file, ALPHA_SHIFT);
    PUT_CONSTANT(file, SHADE_SHIFT);
    PUT_CONSTANT(file, KINDS);
    PUT_CONSTANT(file, AGES);
    tool_close(file);
}

int main(void)
{
    write_picture();
    write_shades();
    write_opacities();
    write_stamps();
    write_sizes();
    return 0;
}
