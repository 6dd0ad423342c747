// A hall with a burning ring, traced into a table of texels and luminance levels; its texture; and
// the chrome figure that floats in it.
#include "artlib/art.h"

enum {
    TABLE_WIDTH = 112,  // samples of 4 pixels
    TABLE_HEIGHT = 144, // lines of 2 pixels
    TEXTURE_WIDTH = 32,
    TEXTURE_HEIGHT = 64, // the way it scrolls
    MATERIAL_WIDTH = 16, // the texture is two materials side by side
    SHADE_BYTES = 4 * TEXTURE_WIDTH * TEXTURE_HEIGHT,
    LEVELS = 16,
    PLAIN_LEVEL = 10, // shows the texture as it is; higher ones bleach it
    FIGURE_WIDTH = 64,
    FIGURE_HEIGHT = 104,
    FIGURE_LEFT = 192,
    FIGURE_TOP = 92,
    CHROME_COLOURS = 128, // four rings of 16, each written twice
    CHROME_BANDS = 14,
};

// ---- The texture

static Vec panels(double u, double v)
{
    static const unsigned blues[] = {0x182080, 0x2060D0, 0x20C0E8, 0xC0FFFF};
    double glow = (0.5 + 0.5 * cosine(u)) * (0.6 + 0.4 * sine(v + 0.5));
    double streak = power(0.5 + 0.5 * cosine(u), 3) * power(fraction(0.75 - v), 2);
    return gradient(blues, 4, 0.14 + 0.4 * glow + 0.75 * streak);
}

static Vec fire(double u, double v)
{
    static const unsigned flames[] = {0xA00850, 0xF03020, 0xFF9010, 0xFFE860};
    return gradient(flames, 4, 0.56 + 0.4 * sine(u + 3 * v) + 0.3 * noise(2 * u, 4 * v, 2, 7));
}

static Vec texture(double x, double y)
{
    double u = x / MATERIAL_WIDTH, v = y / TEXTURE_HEIGHT;
    return x < MATERIAL_WIDTH - 0.5 ? panels(u, v) : fire(u, v);
}

static void write_texture(void)
{
    Canvas canvas = canvas_render(TEXTURE_WIDTH, TEXTURE_HEIGHT, texture, 2);
    FILE *file = tool_open("texture.bin", "wb");
    for (int i = 0; i < TEXTURE_WIDTH * TEXTURE_HEIGHT; i++) {
        unsigned colour = to_rgb12(canvas.pixels[i]);
        for (int gun = 0; gun < 3; gun++)
            fputc((int)(32 * gun + 2 * (colour >> (8 - 4 * gun) & 15)), file);
    }
    tool_close(file);
}

// Shadows lean to violet, and highlights to a warm white.
static double grade(int level, int gun, double value)
{
    static const double shadow_gamma[] = {1, 1.25, 0.85}, tint[] = {0.12, 0, 0.1};
    static const double bleach[] = {1, 0.95, 0.8};
    double light = (double)level / PLAIN_LEVEL;
    if (level <= PLAIN_LEVEL)
        return value * power(light, shadow_gamma[gun]) + 3 * tint[gun] * light * (1 - light);
    return mix(value, 1, bleach[gun] * (level - PLAIN_LEVEL) / (LEVELS - 1.0 - PLAIN_LEVEL));
}

static void write_grades(void)
{
    FILE *file = tool_open("grades.bin", "wb");
    for (int level = 0; level < LEVELS; level++) {
        for (int gun = 0; gun < 3; gun++) {
            for (int value = 0; value < 16; value++) {
                unsigned nibble = nearest(15 * clamp(grade(level, gun, value / 15.0), 0, 1));
                put_word(file, ham7_sample(nibble << (8 - 4 * gun)));
            }
        }
    }
    tool_close(file);
}

// ---- The scene: x is right, y is down and z is ahead.

#define HALL_RADIUS 3.3
#define FLOOR       1.6
#define RING_RADIUS 1.5
#define RING_DEPTH  6.0
#define ORB_RADIUS  0.55
#define FAR         60

typedef struct {
    bool burns;
    double u, v, light; // light is 1 at PLAIN_LEVEL
} Surface;

static Vec in_ring(Vec p)
{
    return vec_rotate_y(vec_subtract(p, vec(0, -0.25, RING_DEPTH)), 0.07);
}

static double ring(Vec p)
{
    p = in_ring(p);
    return length_of(length_of(p.x, p.y) - RING_RADIUS, p.z) - 0.26;
}

static Vec in_orb(Vec p)
{
    return vec_subtract(p, p.x < 0 ? vec(-2.1, 0.75, 4.7) : vec(2.2, -0.9, 5.2));
}

static double orbs(Vec p)
{
    return vec_length(in_orb(p)) - ORB_RADIUS;
}

static double vault(Vec p)
{
    double from_rib = 2.4 * (fraction(p.z / 2.4) - 0.5);
    double wall = HALL_RADIUS - length_of(p.x, p.y);
    return smooth_minimum(wall, length_of(wall, from_rib) - 0.26, 0.2);
}

static double scene(Vec p)
{
    return fmin(fmin(ring(p), orbs(p)), fmin(vault(p), FLOOR - p.y));
}

static double openness(Vec p, Vec normal)
{
    double open = 0;
    for (int step = 1; step <= 4; step++)
        open += clamp(scene(vec_add(p, vec_scale(normal, 0.14 * step))) / (0.14 * step), 0, 1) / 4;
    return open;
}

static double gloss(Vec direction, Vec normal)
{
    Vec lamp = vec_unit(vec(-0.5, -0.7, -0.55));
    double shine = vec_dot(normal, vec_unit(vec_subtract(lamp, direction)));
    double rim = power(1 + vec_dot(direction, normal), 3);
    return 0.42 + 0.58 * fmax(vec_dot(normal, lamp), 0) + 0.6 * power(shine, 24) + 0.25 * rim;
}

static Surface surface_at(Vec p, Vec direction)
{
    Vec normal = shape_normal(scene, p);
    if (ring(p) < 0.01) {
        Vec q = in_ring(p);
        return (Surface){true, angle_of(length_of(q.x, q.y) - RING_RADIUS, q.z),
                         2 * angle_of(q.x, q.y), 0.12 + gloss(direction, normal)};
    }
    if (orbs(p) < 0.01) {
        Vec q = vec_rotate_z(vec_rotate_x(normal, -0.08), 0.06);
        return (Surface){true, 2 * angle_of(length_of(q.x, q.z), q.y), angle_of(q.x, q.z),
                         gloss(direction, normal)};
    }
    double facing = fmax(vec_dot(normal, vec_unit(vec_subtract(vec(0, 0, RING_DEPTH), p))), 0);
    double open = openness(p, normal);
    double rib = smoothstep(0.06, 0.22, HALL_RADIUS - length_of(p.x, p.y));
    double haze = 1.5 * (1 - exponential(-fmax(p.z - 9, 0) / 19));
    double light =
        (0.12 + (0.5 + 0.5 * rib) * facing) * open * open * smoothstep(30, 4, p.z) + haze;
    double turns = angle_of(p.x, p.y);
    return (Surface){false, 16 * turns, 1.6 * logarithm(p.z) + floor(16 * turns + 0.5) * 7 / 16,
                     light};
}

// The floor is polished: it shows what it reflects, dimly.
static Surface look(double x, double y)
{
    Vec direction = vec_unit(vec(4 * x + 2 - 2 * TABLE_WIDTH, 2 * y - 7 - TABLE_HEIGHT, 270));
    double distance = shape_trace(scene, vec(0, 0, 0), direction, FAR);
    if (distance >= FAR)
        return (Surface){.light = 1.5};
    Vec p = vec_scale(direction, distance);
    if (FLOOR - p.y > 0.01)
        return surface_at(p, direction);
    direction.y = -direction.y;
    p.y = FLOOR - 0.02;
    double onward = shape_trace(scene, p, direction, FAR);
    Surface image = surface_at(vec_add(p, vec_scale(direction, fmin(onward, FAR))), direction);
    image.light *= mix(0.6, 1, smoothstep(3, 16, p.z));
    return image;
}

static Vec light_at(double x, double y)
{
    return vec(look(x, y).light, 0, 0);
}

// Address register n serves the levels 3n - 3 to 3n - 1, and points at the middle one.
static void write_table(void)
{
    Canvas lights = canvas_render(TABLE_WIDTH, TABLE_HEIGHT, light_at, 2);
    FILE *file = tool_open("table.bin", "wb");
    for (int y = 0; y < TABLE_HEIGHT; y++) {
        for (int x = 0; x < TABLE_WIDTH; x++) {
            Surface surface = look(x, y);
            int level = nearest(clamp(canvas_at(lights, x, y)->x * PLAIN_LEVEL, 0, LEVELS - 1));
            int column = wrap(nearest(surface.u * MATERIAL_WIDTH), MATERIAL_WIDTH) +
                         (surface.burns ? MATERIAL_WIDTH : 0);
            int row = wrap(nearest(surface.v * TEXTURE_HEIGHT), TEXTURE_HEIGHT);
            put_word(file, 1 + level / 3);
            put_word(file, (level % 3 - 1) * SHADE_BYTES + 2 * (row * TEXTURE_WIDTH + column));
        }
    }
    tool_close(file);
}

// ---- The figure, in pixels from the middle of its top edge

typedef struct {
    Vec from, to;
    double from_radius, to_radius;
} Limb;

static const Limb limbs[] = {
    {{0, 8, 0}, {0, 11, -1}, 5.6, 4.6},       // head
    {{0, 14, 0}, {0, 21, 0}, 2, 2.4},         // neck
    {{-8, 24, 0}, {8, 24, 0}, 3.4, 3.4},      // shoulders
    {{0, 29, 0}, {0, 42, 0}, 7.6, 4.8},       // chest
    {{-2, 49, 0}, {2, 49, 0}, 5.2, 5.2},      // hips
    {{-9, 24, 0}, {-18, 35, 0}, 3, 2.1},      // arms
    {{-18, 35, 0}, {-26, 42, -4}, 2.3, 1.3},  //
    {{-26, 42, -4}, {-29, 43, -4}, 1.7, 1.1}, //
    {{9, 24, 0}, {18, 35, 0}, 3, 2.1},        //
    {{18, 35, 0}, {26, 42, -4}, 2.3, 1.3},    //
    {{26, 42, -4}, {29, 43, -4}, 1.7, 1.1},   //
    {{-4, 52, 0}, {-3.5, 73, 0}, 4.3, 2.6},   // the straight leg
    {{-3.5, 77, 1}, {-2, 94, 1}, 3.1, 1.4},   //
    {{-2, 95, 0}, {-1.5, 101, -2}, 1.9, 1.2}, //
    {{4, 52, 0}, {9, 69, -9}, 4.3, 2.8},      // the bent one
    {{8.5, 72, -8}, {5, 85, 4}, 3.1, 1.4},    //
    {{5, 86, 4}, {5.5, 92, 3}, 1.8, 1.1},
};

static double limb_distance(const Limb *limb, Vec p)
{
    Vec along = vec_subtract(limb->to, limb->from);
    double part = vec_dot(vec_subtract(p, limb->from), along) / vec_dot(along, along);
    return segment_distance(p, limb->from, limb->to) -
           mix(limb->from_radius, limb->to_radius, clamp(part, 0, 1));
}

static double figure(Vec p)
{
    double distance = HUGE_VAL;
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; i++)
        distance = smooth_minimum(distance, limb_distance(&limbs[i], p), 2);
    return distance;
}

// Colour 1 is the outline; the others count the way the skin faces.
static int figure_colour(int x, int y)
{
    Vec start = vec(x - 0.5 * (FIGURE_WIDTH - 1), y, -20);
    double distance = shape_trace(figure, start, vec(0, 0, 1), 40);
    if (distance >= 40)
        return figure(vec(start.x, y, 0)) < 0.9 ? 1 : 0;
    Vec normal = shape_normal(figure, vec_add(start, vec(0, 0, distance)));
    if (normal.z > -0.25)
        return 1;
    return 2 + wrap(nearest(5 * normal.x + 5 * normal.y + y / 5.0), CHROME_BANDS);
}

static void write_figure(void)
{
    static const unsigned chrome[] = {0x181030, 0x283070, 0x4070C0, 0x90C8F0, 0xFFFFFF,
                                      0xFFB040, 0xC04030, 0x502040, 0x181030};
    write_attached_sprites("figure.bin",
                           indexed_render(FIGURE_WIDTH, FIGURE_HEIGHT, figure_colour));

    FILE *file = tool_open("chrome.bin", "wb");
    for (int i = 0; i < CHROME_COLOURS; i++) {
        int quarters = i % 16 * 4 + i / 32;
        put_word(file, to_rgb12(gradient(chrome, 9, quarters / 64.0)));
    }
    tool_close(file);
}

static void write_sizes(void)
{
    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, TABLE_WIDTH);
    PUT_CONSTANT(file, TABLE_HEIGHT);
    PUT_CONSTANT(file, TEXTURE_WIDTH);
    PUT_CONSTANT(file, TEXTURE_HEIGHT);
    PUT_CONSTANT(file, FIGURE_WIDTH);
    PUT_CONSTANT(file, FIGURE_HEIGHT);
    PUT_CONSTANT(file, FIGURE_LEFT);
    PUT_CONSTANT(file, FIGURE_TOP);
    PUT_CONSTANT(file, CHROME_COLOURS);
    PUT_CONSTANT(file, CHROME_BANDS);
    tool_close(file);
}

int main(void)
{
    write_sizes();
    write_texture();
    write_grades();
    write_table();
    write_figure();
    return 0;
}
