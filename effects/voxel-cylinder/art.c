// A carved roller as voxels, its projection, its shades and the night behind it. The formats are
// explained in voxel-cylinder.s.
#include "artlib/art.h"
#include "artlib/table.h"

enum { COLUMNS = 80, HALF_ROWS = 32 };
enum { LENGTH = 128, AROUND = 80, STEPS = 22, PHASES = 4, HEIGHTS = 64 };
enum { ANGLES = 256, SLOPES = 32, INKS = 64 };

static const double lowest = 0.64; // the radius of height 0; the greatest is 1

static Indexed inks;
static Palette palette;

// ---- The carving: two gold ropes wind round it, with a row of studs between them.

typedef struct {
    double radius;
    Vec colour;
} Carving;

static Carving ground(double along, double around)
{
    static const unsigned jade[] = {0x083838, 0x107860, 0x40C090, 0xC0F0C0};
    double vein = clouds(along / 16, around / 10, 8, 2);
    return (Carving){0.68 + 0.03 * cosine(2 * along / LENGTH),
                     gradient(jade, 4, 0.42 + 0.4 * sine(1.3 * vein))};
}

static double dome(double distance)
{
    return distance < 1 ? power(1 - distance * distance, 0.65) : 0;
}

// The ropes and studs are placed by `wind`, which grows by 1 from one rope to the next, and by
// `run`, which grows by 1 from one stud to the next.
static Carving carve(double along, double around)
{
    Carving carving = ground(along, around);
    double wind = 3 * along / LENGTH + 2 * around / AROUND;
    double run = 4 * along / LENGTH - 6 * around / AROUND;
    double rope = fabs(fraction(wind + 0.5) - 0.5) / 0.15;
    double stud = length_of((fraction(wind) - 0.5) / 0.2, (fraction(run) - 0.5) / 0.4);
    if (rope < 1) {
        double strand = cosine(2 * run + 3 * (fraction(wind + 0.5) - 0.5));
        carving.radius += (0.16 + 0.025 * strand) * dome(rope);
        carving.colour = vec_mix(rgb(0xC06810), rgb(0xFFD050), 0.6 + 0.4 * strand);
    } else if (stud < 1) {
        carving.radius += 0.29 * dome(stud);
        carving.colour = rgb(0xF02040);
    } else {
        carving.colour =
            vec_scale(carving.colour, mix(0.4, 1, smoothstep(1, 1.5, fmin(rope, stud))));
    }
    return carving;
}

// The roller turns about its axis, so the light on a slope along the axis can be painted in.
static Vec paint(double along, double around)
{
    double rise = carve(along + 0.7, around).radius - carve(along - 0.7, around).radius;
    Vec normal = vec_unit(vec(-12 * rise, 0, 1));
    return vec_scale(carve(along, around).colour,
                     clamp(0.2 + 0.72 * normal.z - 0.3 * normal.x, 0, 1));
}

static double normal_angle(int along, int around)
{
    double rise = carve(along, around + 0.8).radius - carve(along, around - 0.8).radius;
    double step = 1.6 * TAU / AROUND * carve(along, around).radius;
    return (double)around / AROUND + angle_of(step, -0.8 * rise);
}

// Two words for each voxel. Each ring runs on for STEPS voxels at both ends.
static double voxel_word(int along, int word)
{
    int around = wrap(word / 2 - STEPS, AROUND);
    if (word % 2)
        return 256 * nearest(ANGLES * normal_angle(along, around)) +
               2 * (SLOPES + *indexed_at(inks, along, around));
    double height = clamp((carve(along, around).radius - lowest) / (1 - lowest), 0, 1);
    return 2 * PHASES * STEPS * nearest((HEIGHTS - 1) * height);
}

// ---- The view

// The walk ends soon after the horizon, so the last steps sink early instead of vanishing.
static double reach(int height, int column)
{
    static const double distance = 2.6;
    int phase = column / STEPS, step = column % STEPS;
    double walked = step + (phase + 0.5) / PHASES, angle = walked / AROUND;
    double radius = mix(lowest, 1, height / (HEIGHTS - 1.0));
    radius = mix(radius, lowest, 0.8 * smoothstep(STEPS - 6, STEPS + 2, walked));
    double y = radius * sine(angle) / (distance - radius * cosine(angle));
    return 2 * nearest(HALF_ROWS * y * sqrt(distance * distance - 1));
}

// A warm lamp with a highlight, and a cold glow from the other side.
static Vec shade(Vec colour, double angle)
{
    double lamp = fmax(cosine(angle), 0), glow = fmax(cosine(angle - 0.36), 0);
    Vec light = vec_add(vec_scale(vec(1.2, 1.12, 1), lamp * sqrt(lamp)), rgb(0x282838));
    Vec lit = vec_add(vec_multiply(colour, light), vec_scale(rgb(0x282070), glow * glow));
    double brightness = fmax(colour.x, fmax(colour.y, colour.z));
    return vec_add(lit, vec_scale(rgb(0xD0C8B0), power(lamp, 30) * power(brightness, 6)));
}

static double shade_word(int row, int column)
{
    int angle = row - ANGLES / 2;
    if (column < SLOPES)
        return 256 * nearest(angle / (column + 1.0));
    if (column - SLOPES >= palette.count)
        return 0;
    Vec colour = from_rgb12(palette.colours[column - SLOPES]);
    return ham7_sample(to_rgb12(shade(colour, (double)angle / ANGLES)));
}

// Each column from the top to the middle, and then from the bottom to the middle.
static double night_word(int x, int index)
{
    static const unsigned dusk[] = {0x000018, 0x101040, 0x402060, 0x803060, 0x401840, 0x100018};
    int y = index < HALF_ROWS ? index : 3 * HALF_ROWS - 1 - index;
    Vec colour = gradient(dusk, 6, y / (2.0 * HALF_ROWS) + 0.08 * clouds(x / 24.0, y / 5.0, 64, 7));
    return ham7_sample(to_rgb12_dithered(colour, x, y));
}

int main(void)
{
    Canvas texture = canvas_render(LENGTH, AROUND, paint, 2);
    palette_fit(&palette, texture, INKS);
    inks = quantise(texture, &palette, 0);
    write_word_grid("voxels.bin", LENGTH, 2 * (AROUND + 2 * STEPS), voxel_word);
    write_word_grid("reaches.bin", HEIGHTS, PHASES * STEPS, reach);
    write_word_grid("shades.bin", ANGLES, 128, shade_word);
    write_word_grid("night.bin", COLUMNS, 2 * HALF_ROWS, night_word);
    return 0;
}
