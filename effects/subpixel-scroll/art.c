// A goat on a spire of rock, from the moon down to a lake, painted from the back to the front.
#include "artlib/solid.h"
#include "artlib/subpixel.h"

enum { GRAIN = 128, SUMMIT = 158, SHORE = 668, SUN_X = 262, SUN_Y = 520 };

static double grains[GRAIN][GRAIN];

static void make_grain(void)
{
    for (int y = 0; y < GRAIN; y++)
        for (int x = 0; x < GRAIN; x++)
            grains[y][x] = clouds(x / 16.0, y / 16.0, GRAIN / 16, 3);
}

// Clouds from a table: a million samples cannot each afford their own.
static double grain(double x, double y)
{
    x += 16 * GRAIN;
    y += 16 * GRAIN;
    unsigned column = (unsigned)x, row = (unsigned)y;
    const double *upper = grains[row % GRAIN], *lower = grains[(row + 1) % GRAIN];
    unsigned left = column % GRAIN, right = (column + 1) % GRAIN;
    return mix(mix(upper[left], upper[right], x - column),
               mix(lower[left], lower[right], x - column), y - row);
}

// Lays `ink` on a shape that the point lies `depth` pixels inside.
static Vec cover(Vec under, Vec ink, double depth)
{
    return vec_mix(under, ink, clamp(depth + 0.5, 0, 1));
}

static double starlight(double x, double y)
{
    enum { CELL = 14 };
    int column = (int)(x / CELL), row = (int)(y / CELL);
    double size = random_at(column, row, 1) - y / 600;
    if (size < 0.5)
        return 0;
    double across = x - floor(CELL * (column + 0.2 + 0.6 * random_at(column, row, 2)));
    double down = y - CELL * (row + 0.2 + 0.6 * random_at(column, row, 3));
    return clamp(1.7 * size - length_of(across, down), 0, 1);
}

static Vec add_moon(Vec under, double x, double y)
{
    static const unsigned dust[] = {0x9999CC, 0xCCCCEE, 0xEEEEEE, 0xFFFFEE};
    double depth = 80 - length_of(x - 168, y - 104), halo = smoothstep(-60, 10, depth);
    under = vec_mix(under, rgb(0x5566BB), 0.7 * halo * halo);
    if (depth < -1)
        return under;
    double seas = smoothstep(-0.25, 0.3, grain(x / 3, y / 3 + 30));
    return cover(under, gradient(dust, 4, 0.35 + 0.55 * seas + 0.3 * grain(x, y)), depth);
}

static Vec sky(double x, double y)
{
    static const unsigned dusk[] = {0x000022, 0x111144, 0x222266, 0x443388,
                                    0x884499, 0xDD6688, 0xFF9966, 0xFFCC77};
    Vec colour = gradient(dusk, 8, y / 540);
    if (y < 300)
        return add_moon(vec_mix(colour, rgb(0xFFFFFF), starlight(x, y)), x, y);
    double depth = 27 - length_of(x - SUN_X, y - SUN_Y), glow = smoothstep(-110, 10, depth);
    return cover(vec_mix(colour, rgb(0xFFEE99), glow * glow), rgb(0xFFFFEE), depth);
}

// Streaks of cloud around the row `middle`, which the sun lights from below.
static Vec add_clouds(Vec under, double x, double y, double middle, double reach)
{
    static const unsigned inks[] = {0x443377, 0x774488, 0xCC6688, 0xFF9977, 0xFFDDAA};
    double away = (y - middle) / reach, u = x / 6 + middle, v = y / 1.7;
    if (fabs(away) > 1)
        return under;
    double density = grain(u, v), light = density - grain(u + 0.5, v + 2.5);
    Vec ink = gradient(inks, 5, (y - 190) / 400 + 1.1 * light);
    return cover(under, ink, 14 * (density + 0.12 - away * away));
}

static Vec add_ranges(Vec under, double x, double y)
{
    static const unsigned inks[] = {0xDD7777, 0xAA5577, 0x774477, 0x443366};
    for (int i = 0; i < 4; i++) {
        double depth = y - (522 + 27 * i + 70 * fabs(grain(x / 9 + 37 * i, 21 * i)));
        if (depth > -1)
            under =
                cover(under, vec_mix(rgb(inks[i]), rgb(0xFFAA88), depth / (110 + 60 * i)), depth);
    }
    return under;
}

// Returns a random number for the slab of rock at a point.
static double slab_at(double x, double y)
{
    double u = (x + 0.22 * y) / 15 + 0.5 * grain(x / 2, y / 5);
    int column = (int)floor(u);
    int row = (int)floor((y + 0.6 * x) / 44 + random_at(column, 0, 4) + 0.2 * grain(x, y));
    double lean = 0.45 * (u - column);
    return random_at(column, row, 5) + lean - 0.7;
}

static Vec add_spire(Vec under, double x, double y)
{
    static const unsigned moonlit[] = {0x000011, 0x111133, 0x333366, 0x6666AA, 0xAAAADD};
    static const unsigned sunlit[] = {0x110022, 0x332244, 0x773355, 0xDD6655, 0xFFBB77};
    double down = y - SUMMIT - 4 * grain(x / 3, 9), foot = smoothstep(330, 600, down);
    double middle = 166 - 0.11 * down + 16 * grain(5, y / 12);
    double half = 31 + 0.055 * down + 90 * foot * foot + 13 * grain(x < middle ? 40 : 80, y / 4);
    double depth = fmin(half - fabs(x - middle), down);
    if (depth < -1)
        return under;
    double facing = (x - middle) / half + 0.95 * slab_at(x, y);
    double light = 0.2 + 0.12 * facing + 0.5 * smoothstep(0.1, 0.9, facing) + 0.14 * grain(x, y);
    light *= smoothstep(SHORE + 60, SHORE - 140, y);
    Vec ink =
        vec_mix(gradient(moonlit, 5, light), gradient(sunlit, 5, light), smoothstep(200, 400, y));
    return cover(under, ink, depth);
}

// Each limb is x, y and the radius of one end, and of the other. The hoofs are at y = 0.
static const double goat[][6] = {
    {-15, -33, 9, 10, -34, 10},   {11, -37, 7.5, 20, -53, 4.5}, {21, -56, 4.8, 31, -51, 2.4},
    {28, -49, 2, 26, -40, 0.4},   {18, -57, 1.8, 11, -56, 0.7}, {-22, -39, 2, -27, -46, 0.8},
    {-17, -29, 6, -22, -15, 2.2}, {-22, -15, 2, -21, 4, 1.6},   {-12, -28, 5, -14, -14, 2},
    {-14, -14, 1.9, -11, 4, 1.6}, {9, -28, 4, 9, -13, 2},       {9, -13, 1.9, 8, 4, 1.6},
    {14, -29, 4, 17, -14, 2},     {17, -14, 1.9, 17, 4, 1.6},   {22, -60, 2.4, 19, -68, 2.2},
    {19, -68, 2.2, 13, -73, 1.9}, {13, -73, 1.9, 6, -74, 1.5},  {6, -74, 1.5, 0, -71, 1.1},
    {0, -71, 1.1, -3, -65, 0.4},
};

static Vec add_goat(Vec under, double x, double y)
{
    const double size = 1.25;
    Vec point = vec((x - 165) / size, (y - SUMMIT) / size, 0);
    if (fabs(point.x) > 36 || fabs(point.y + 36) > 42)
        return under;
    double distance = HUGE_VAL;
    for (size_t i = 0; i < sizeof goat / sizeof *goat; i++) {
        const double *limb = goat[i];
        distance = fmin(distance, solid_limb(point, vec(limb[0], limb[1], 0),
                                             vec(limb[3], limb[4], 0), limb[2], limb[5]));
    }
    return cover(under, rgb(0x111133), -distance * size);
}

static Vec add_pines(Vec under, double x, double y, int spacing, unsigned ink)
{
    for (int tree = (int)(x / spacing) - 1; tree <= (int)(x / spacing) + 1; tree++) {
        double trunk = spacing * (tree + random_at(tree, spacing, 6));
        double clearing = 0.3 + 0.7 * smoothstep(10, 90, fabs(trunk - SUN_X + 20));
        double down = y - SHORE + clearing * (30 + 36 * random_at(tree, spacing, 7));
        double half = down * (0.11 + 0.12 * fraction(down / 6));
        under = cover(under, rgb(ink), half - fabs(x - trunk));
    }
    return under;
}

static Vec land(double x, double y)
{
    Vec colour = add_clouds(add_clouds(sky(x, y), x, y, 290, 80), x, y, 450, 70);
    if (y > SUN_Y)
        colour = add_ranges(colour, x, y);
    colour = add_spire(add_goat(colour, x, y), x, y);
    colour = add_clouds(colour, x, y, 385, 36);
    if (y > SHORE - 70)
        colour = add_pines(add_pines(colour, x, y, 7, 0x222244), x, y, 13, 0x001122);
    return colour;
}

// The lake mirrors the land at about half its brightness, but for the glitter.
static Vec scene(double x, double y)
{
    double down = y - SHORE;
    if (down < 0)
        return land(x, y);
    double ripple = grain(x / 5, 40 * sqrt(down));
    Vec image = land(x + ripple * (3 + down / 6), SHORE - 2.1 * down);
    double glitter = ripple - 0.3 + 0.55 * smoothstep(60, 0, fabs(x - SUN_X));
    Vec dimmed = vec_mix(vec_multiply(image, vec(0.55, 0.4, 0.6)), rgb(0x332266), down / 250);
    return vec_mix(dimmed, image, clamp(8 * glitter, 0, 1));
}

int main(void)
{
    make_grain();
    write_subpixel_picture(scene);
    return 0;
}
