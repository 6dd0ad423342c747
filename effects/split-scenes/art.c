// Four views traced into one table, their three textures, and a chrome figure for each view.
#include "artlib/solid.h"

enum {
    COLUMNS = 128,
    ROWS = 84,
    TEXTURE_WIDTH = 32,
    TEXTURE_HEIGHT = 64,
    TEXELS = TEXTURE_WIDTH * TEXTURE_HEIGHT,
    SHADES = 4,
    RAMP = 5, // colours for each texture; black is common to all
    FIGURE_WIDTH = 32,
    FIGURE_HEIGHT = 62,
    CHROME_BANDS = 14,
    PALETTE_SIZE = 16 + 2 * CHROME_BANDS,
};

// ---- The textures: a brightness from 0 to 1, repeating after 1 both ways

typedef enum { ICE, FIRE, NEON, TEXTURES } Material;

static double brightness(Material material, double u, double v)
{
    if (material == ICE)
        return 0.5 + 0.3 * sine(v) * cosine(u) + 0.22 * sine(2 * v + 0.2 * cosine(u));
    if (material == FIRE)
        return 0.62 + 0.3 * sine(u + v) + 0.35 * noise(2 * u, 2 * v, 2, 3);
    return 0.22 + 0.75 * fmax(power(0.5 + 0.5 * cosine(u), 4), power(0.5 + 0.5 * cosine(v), 4));
}

// A texture is one line of memory, so it is drawn as a spiral: it then scrolls sideways seamlessly.
static void write_textures(void)
{
    Indexed textures = indexed_new(TEXELS, TEXTURES), shades = indexed_new(16, SHADES);
    for (int material = 0; material < TEXTURES; material++) {
        for (int i = 0; i < TEXELS; i++) {
            double value = brightness(material, (double)i / TEXTURE_WIDTH, (double)i / TEXELS);
            *indexed_at(textures, i, material) =
                1 + RAMP * material + (int)clamp(RAMP * value, 0, RAMP - 1);
        }
    }
    for (int shade = 0; shade < SHADES; shade++) {
        for (int i = 0; i < TEXTURES * RAMP; i++) {
            int level = nearest((i % RAMP + 1) * (shade + 1.0) / SHADES);
            *indexed_at(shades, 1 + i, shade) = level ? i - i % RAMP + level : 0;
        }
    }
    write_indexes("textures.bin", textures);
    write_indexes("shades.bin", shades);
}

static void write_colours(void)
{
    Palette palette = {PALETTE_SIZE,
                       {0x000, 0x114, 0x138, 0x17C, 0x3BE, 0xBFF, 0x512, 0xA22, 0xE52, 0xFA2, 0xFE9,
                        0x203, 0x516, 0x918, 0xE3A, 0xFAD}};
    for (int i = 0; i < 2 * CHROME_BANDS; i++) {
        Vec colour = chrome_at((double)(i % CHROME_BANDS) / CHROME_BANDS);
        palette.colours[16 + i] = to_rgb12(vec_mix(colour, vec(1, 1, 1), 0.2));
    }
    write_palette("palette.bin", &palette);
}

// ---- The views. Each is given a ray from the origin; x is right, y is down and z is ahead.

#define FAR 40

typedef struct {
    Material material;
    double u, v, light;
} Paint;

static Vec first_hit(Shape *shape, Vec ray)
{
    return vec_scale(ray, fmin(shape_trace(shape, vec(0, 0, 0), ray, FAR), FAR));
}

static double lit(Vec normal)
{
    return 0.55 + 0.6 * vec_dot(normal, vec_unit(vec(-0.5, -0.6, -0.6)));
}

static Paint globe(Material material, Vec normal)
{
    Vec n = vec_rotate_x(vec_rotate_z(normal, 0.05), -0.05);
    return (Paint){material, 4 * angle_of(length_of(n.x, n.z), n.y), 2 * angle_of(n.x, n.z),
                   lit(normal)};
}

static Vec in_tunnel(Vec p)
{
    return vec(p.x + 0.1 - 0.016 * p.z * p.z, p.y, p.z);
}

static double tunnel_wall(Vec p)
{
    p = in_tunnel(p);
    return 0.8 * (1.25 - length_of(p.x, p.y));
}

static Paint tunnel(Vec ray)
{
    Vec p = in_tunnel(first_hit(tunnel_wall, ray));
    double turns = angle_of(p.x, p.y);
    if (fraction(p.z / 1.9) < 0.16 && p.z > 2.5 && p.z < 9)
        return (Paint){FIRE, 3 * turns, p.z / 4, 1.25 - p.z / 11};
    return (Paint){ICE, 6 * turns, p.z / 3, 1.25 - p.z / 10};
}

static Paint sunset(Vec ray)
{
    double x = ray.x / ray.z + 0.22, y = ray.y / ray.z - 0.06;
    if (y > 0)
        return (Paint){NEON, 0.42 * x / (y + 0.04), 0.75 / (y + 0.04), 0.2 + 5.5 * y};
    if (-y < 0.1 * fabs(x) + 0.2 * fabs(x * noise(9 * x + 20, 0.5, 64, 2)))
        return (Paint){0};
    double radius = length_of(x, y + 0.13);
    if (radius < 0.3 && (y < -0.2 || wrap(nearest(48 * y), 3)))
        return (Paint){FIRE, 0.6 * x, 2 * y, 1};
    return (Paint){ICE, 0.12 * x / (y - 0.1), 0.3 / (0.1 - y), 0.62 + 0.7 * y};
}

static Vec in_orbit(Vec p)
{
    return vec_rotate_x(vec_rotate_z(vec_subtract(p, vec(0.65, 0, 4.2)), 0.05), 0.055);
}

static double planet_and_ring(Vec p)
{
    p = in_orbit(p);
    double ring = length_of(fmax(fabs(length_of(p.x, p.z) - 1.8) - 0.3, 0), p.y) - 0.01;
    return fmin(vec_length(p) - 1.2, ring);
}

static Paint planet(Vec ray)
{
    Vec p = first_hit(planet_and_ring, ray), q = in_orbit(p);
    if (p.z > 8)
        return (Paint){NEON, 0.5,
                       1.2 * ray.x + 0.7 * ray.y + 0.3 * noise(5 * ray.x, 5 * ray.y, 64, 5), 0.5};
    if (vec_length(q) < 1.25)
        return globe(ICE, shape_normal(planet_and_ring, p));
    return (Paint){FIRE, 1.2 * vec_length(q), 3 * angle_of(q.x, q.z), 1.05 - 0.2 * (p.z - 3)};
}

static Vec in_hoop(Vec p)
{
    p = vec_rotate_x(vec_rotate_y(vec_subtract(p, vec(-0.85, 0, 4)), 0.09), 0.05);
    return vec(length_of(p.x, p.y) - 1.05, p.z, angle_of(p.x, p.y));
}

static double hoop(Vec p)
{
    p = in_hoop(p);
    return length_of(p.x, p.y) - 0.42;
}

static Paint vortex(Vec ray)
{
    Vec p = first_hit(hoop, ray), q = in_hoop(p);
    if (p.z < 8)
        return (Paint){FIRE, angle_of(q.x, q.y), 3 * q.z, 0.15 + lit(shape_normal(hoop, p))};
    double x = ray.x / ray.z + 0.21, y = ray.y / ray.z, radius = length_of(x, y);
    return (Paint){NEON, 10 * angle_of(x, y) + 2 * radius, -2 * logarithm(radius + 0.01),
                   0.05 + radius};
}

// ---- The table

// The gutters between the views lean, as on the page of a comic.
static Paint look(int column, int row)
{
    static Paint (*const views[])(Vec) = {tunnel, sunset, planet, vortex};
    double x = column - 0.5 * (COLUMNS - 1), y = row - 0.5 * (ROWS - 1);
    double across = x + floor(y / 6 + 0.5);
    if (fabs(across) < 1.5 || fabs(y) < 1)
        return (Paint){0};
    Vec ray = vec(x - copysign(COLUMNS / 4.0, across), y - copysign(ROWS / 4.0, y), 44);
    return views[2 * (y > 0) + (across > 0)](vec_unit(ray));
}

static void put_sample(FILE *file, int column, int row)
{
    Paint paint = look(column, row);
    int shade = nearest(clamp(SHADES * paint.light + 0.5 * dither_at(column, row), 0, SHADES)) - 1;
    if (shade < 0) {
        put_long(file, 0);
        return;
    }
    int u = wrap(nearest(paint.u * TEXTURE_WIDTH), TEXTURE_WIDTH);
    int v = wrap(nearest(paint.v * TEXTURE_HEIGHT), TEXTURE_HEIGHT);
    put_word(file, 1 + 2 * paint.material + column % 2);
    put_word(file, 2 * TEXELS * shade + v * TEXTURE_WIDTH + u);
}

// ---- The figures, in pixels from the middle of their top edge

typedef struct {
    int left, top; // on a screen of 320 x 256
    double lean;
    struct {
        Vec elbow, hand, knee, foot;
    } sides[2];
} Pose;

// In the order of the sprite data: down the left, then down the right.
static const Pose poses[] = {
    {42,
     58,
     3,
     {{{-8, 21, 0}, {-3, 26, -4}, {-3, 46, 0}, {-12, 52, 0}},
      {{10, 22, 0}, {14, 15, 0}, {9, 42, -3}, {5, 58, 0}}}},
    {34,
     140,
     -1,
     {{{-10, 20, 0}, {-14, 27, 0}, {-3, 45, 0}, {-3, 59, 0}},
      {{8, 11, 0}, {13, 3, 0}, {6, 43, -4}, {3, 53, 4}}}},
    {248,
     60,
     0,
     {{{-8, 23, 0}, {-8, 33, 0}, {-4, 45, 0}, {-6, 59, 0}},
      {{11, 22, 0}, {5, 29, -2}, {4, 45, 0}, {6, 59, 0}}}},
    {250,
     142,
     0,
     {{{-10, 11, 0}, {-13, 3, 0}, {-3, 45, 0}, {-1.5, 59, 0}},
      {{10, 11, 0}, {13, 3, 0}, {3, 45, 0}, {1.5, 59, 0}}}},
};

static const Pose *pose; // the one being drawn

static double figure(Vec p)
{
    double body = solid_limb(p, vec(pose->lean, 18, 0), vec(0, 28, 0), 4.4, 3);
    body = smooth_minimum(body, solid_ball(p, vec(1.3 * pose->lean, 7, 0), vec(3.2, 4.2, 3.4)), 4);
    for (int side = 0; side < 2; side++) {
        double outwards = side ? 1 : -1;
        Vec shoulder = vec(pose->lean + 4.5 * outwards, 15.5, 0), hip = vec(2 * outwards, 32, 0);
        Vec elbow = pose->sides[side].elbow, knee = pose->sides[side].knee;
        double arm = fmin(solid_limb(p, shoulder, elbow, 2, 1.5),
                          solid_limb(p, elbow, pose->sides[side].hand, 1.5, 1.1));
        double leg = fmin(solid_limb(p, hip, knee, 2.8, 1.9),
                          solid_limb(p, knee, pose->sides[side].foot, 2, 1.1));
        body = smooth_minimum(body, fmin(arm, leg), 1.2);
    }
    return body;
}

// Colour 1 is the outline; the others count the way the skin faces.
static int figure_colour(double x, double y)
{
    Surface skin = surface_at(figure, x, y, 10);
    if (!skin.hit)
        return figure(vec(x, y, 0)) < 1;
    return 2 + wrap(nearest(2.5 * skin.normal.x + 3 * skin.normal.y + y / 6), CHROME_BANDS);
}

// The line between the two rows of figures becomes the control words of the lower.
static void write_figures(void)
{
    Indexed picture = indexed_new(2 * FIGURE_WIDTH, 2 * FIGURE_HEIGHT + 1);
    FILE *places = tool_open("places.bin", "wb");
    for (int i = 0; i < 4; i++) {
        pose = &poses[i];
        for (int y = 0; y < FIGURE_HEIGHT; y++)
            for (int x = 0; x < FIGURE_WIDTH; x++)
                *indexed_at(picture, i / 2 * FIGURE_WIDTH + x, i % 2 * (FIGURE_HEIGHT + 1) + y) =
                    figure_colour(x - 0.5 * (FIGURE_WIDTH - 1), y);
        put_word(places, pose->left);
        put_word(places, pose->top);
        put_word(places, 300 * i); // the phase of its floating
    }
    tool_close(places);
    write_attached_sprites("figures.bin", picture);
}

int main(void)
{
    FILE *file = tool_open("table.bin", "wb");
    for (int i = 0; i < COLUMNS * ROWS; i++)
        put_sample(file, i % COLUMNS, i / COLUMNS);
    tool_close(file);
    write_textures();
    write_colours();
    write_figures();

    file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, COLUMNS);
    PUT_CONSTANT(file, ROWS);
    PUT_CONSTANT(file, SHADES);
    PUT_CONSTANT(file, TEXTURE_WIDTH);
    PUT_CONSTANT(file, TEXTURE_HEIGHT);
    PUT_CONSTANT(file, FIGURE_HEIGHT);
    PUT_CONSTANT(file, CHROME_BANDS);
    PUT_CONSTANT(file, PALETTE_SIZE);
    tool_close(file);
    return 0;
}
