// Three grey pictures in every size down to 2 x 2, and the course of one zoom.
#include "artlib/art.h"

enum { SIDE_BITS = 7, SIDE = 1 << SIDE_BITS, PYRAMID_PIXELS = (4 * SIDE * SIDE - 4) / 3 };
enum { PICTURES = 3, GREYS = 61, ZOOMS = 96, WEIGHT_ONE = 256, WEIGHTED_SIDE = 32 };

// ---- The pictures. Each gives the grey at a point, which counts from the middle.

typedef double Painter(double x, double y);

static double iris(double x, double y)
{
    double radius = length_of(x, y);
    if (length_of(x + 8, y + 8) < 4.2)
        return 1;
    double fibres = noise(48 * angle_of(x, y), radius / 14, 48, 1);
    double ring = 0.42 + 0.22 * fibres + 0.2 * y / 24 + 0.15 * smoothstep(16, 11, radius);
    return ring * smoothstep(8.5, 11, radius) * smoothstep(26, 19.5, radius);
}

static double lashes(double x, double above, double length)
{
    double lane = (x / (1 + above / 34) - 0.04 * x * above * above / 60) / 4.5;
    double left = 1 - above / (length * (0.7 + 0.5 * random_at((int)floor(lane), 0, 2)));
    return fabs(fraction(lane) - 0.5) < 0.36 * left ? 0.1 : 1;
}

static double eye(double x, double y)
{
    double arch = 1 - x * x / (54 * 54);
    double above = 4 - 27 * arch - y, below = y - 4 - 20 * arch;
    if (above < 0 && below < 0) {
        double ball = length_of(x, y + 1) < 25 ? iris(x, y + 1) : 1.08 - x * x / 4200;
        return ball * mix(0.3, 1, smoothstep(0, -10, above));
    }
    double skin = 0.72 - x / 420 + 0.05 * clouds(x / 9, y / 9, 64, 3);
    skin *= mix(0.45, 1, smoothstep(0, 9, fabs(above - 12)));
    skin *= mix(0.78, 1, smoothstep(0, 9, fabs(below - 11)));
    double brow = fabs(y + 54 - x * x / 330) + 3 * noise(x / 7 + y / 9, y / 1.3 + x / 3, 64, 4);
    skin *= mix(0.2, 1, smoothstep(3, 9, brow));
    if (arch < 0)
        return skin;
    if (above >= 0)
        return above < 2.5 ? 0.03 : skin * lashes(x, above, 15);
    return below < 1.3 ? 0.25 : skin * lashes(x, below, 6);
}

static double space(double x, double y)
{
    bool star = random_at((int)floor(x), (int)floor(y), 5) > 0.992;
    return star ? 0.85 : fmax(0.1 + 0.2 * clouds(x / 32, y / 32, SIDE / 32, 6), 0);
}

static double planet(double column, double row)
{
    const double radius = 32, tilt = 0.3;
    Vec point = vec_rotate_z(vec(column, row, 0), 0.055), sun = vec_unit(vec(-0.7, -0.45, -0.55));
    double grey = space(column, row), square = radius * radius - vec_dot(point, point);
    if (square > 0) {
        Vec normal = vec_scale(vec(point.x, point.y, -sqrt(square)), 1 / radius);
        double bands = noise(normal.x, 7 * (normal.y + tilt * normal.z), 64, 7);
        grey = 0.04 + power(vec_dot(normal, sun), 0.8) * (0.85 + 0.22 * bands);
    }
    Vec ring = vec(point.x, point.y, -point.y / tilt);
    double orbit = vec_length(ring);
    if ((square > 0 && point.y < 0) || orbit < 41 || orbit > 64 || fabs(orbit - 55) < 1.2)
        return grey;
    bool shaded = vec_dot(ring, sun) < 0 && vec_length(vec_cross(ring, sun)) < radius;
    return shaded ? 0.1 : 0.72 + 0.3 * noise(orbit / 3, 0.5, 64, 8);
}

// An ammonite: a ribbed tube wound in a logarithmic spiral.
static double shell_height(double x, double y)
{
    const double growth = 0.62, mouth = 6.3;
    double turns = angle_of(x, y), radius = fmax(length_of(x, y), 0.5);
    double winding = logarithm(radius) / growth - turns, along = floor(winding) + turns;
    if (along + 1 > mouth + 0.22)
        return 0;
    double across = 2 * fraction(winding) - 1;
    double ribs = 0.07 * smoothstep(4, 14, radius) * sine(26 * turns + 0.5 * across * across);
    return 0.01 + 0.3 * radius * sqrt(1 - across * across) * (1 + ribs);
}

static double shell(double column, double row)
{
    Vec point = vec_rotate_z(vec(1.15 * column + 5, 1.15 * row - 4, 0), 0.42);
    double height = shell_height(point.x, point.y);
    if (height == 0) {
        double sand = 0.25 + 0.09 * sine(row / 13 + clouds(column / 40, row / 40, 64, 9));
        return shell_height(point.x + 6, point.y + 1) > 0 ? 0.3 * sand : sand;
    }
    Vec normal = vec_unit(vec(height - shell_height(point.x + 0.1, point.y),
                              height - shell_height(point.x, point.y + 0.1), 0.1));
    return 0.08 + power(vec_dot(normal, vec_unit(vec(0.7, 0.15, 0.7))), 1.6);
}

typedef struct {
    Painter *painter;
    int target_x, target_y;
} Picture;

static const Picture pictures[PICTURES] = {{eye, 58, 58}, {planet, 37, 47}, {shell, 66, 62}};

// ---- Files

enum { FINE = 2 * SIDE };

static double mean(const double *greys, int left, int top, int side)
{
    double sum = 0;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            sum += greys[y * FINE + x];
    return sum / (side * side);
}

// The brightest grey is left free, as two weighted pixels may both round up.
static void put_picture(FILE *file, const Picture *picture)
{
    static double greys[FINE * FINE];
    for (int y = 0; y < FINE; y++)
        for (int x = 0; x < FINE; x++)
            greys[y * FINE + x] =
                clamp(picture->painter((x + 0.5 - SIDE) / 2, (y + 0.5 - SIDE) / 2), 0, 1);
    put_word(file, picture->target_x);
    put_word(file, picture->target_y);
    for (int block = FINE / SIDE; block < FINE; block *= 2)
        for (int y = 0; y < FINE; y += block)
            for (int x = 0; x < FINE; x += block)
                put_word(file, nearest((GREYS - 2) * mean(greys, x, y, block)) << 8);
}

static void write_pictures(void)
{
    FILE *file = tool_open("pictures.bin", "wb");
    for (int i = 0; i < PICTURES; i++)
        put_picture(file, &pictures[i]);
    tool_close(file);
}

static void write_ramp(void)
{
    static const unsigned tints[] = {0x000000, 0x334466, 0x887788, 0xDDBB99, 0xFFFFEE};
    Palette palette = palette_gradient(tints, 5, 16);
    write_palette("palette.bin", &palette);
}

// The cross-fade starts when a pixel is two samples wide, and ends while the inner picture is still
// read at WEIGHTED_SIDE.
static void put_zoom(FILE *file, double doublings)
{
    int step = nearest(0x10000 * power(0.5, doublings));
    int bits = nearest(fmax(doublings, 1)), offset = 0;
    for (int side = SIDE; side > 1 << bits; side /= 2)
        offset += 2 * side * side;
    double weight = 1 << bits > WEIGHTED_SIDE ? 1 : clamp((doublings - 1) / 4.5, 0, 1);
    put_long(file, step);
    put_word(file, (0x10000 - step) * SIDE / (SIDE - 1));
    put_word(file, nearest(WEIGHT_ONE * weight));
    put_word(file, bits);
    put_long(file, offset);
}

// The zoom lingers while a picture is whole.
static double pace(int zoom)
{
    return 0.06 + smoothstep(0, 16, fmin(zoom + 0.5, ZOOMS - zoom - 0.5));
}

static void write_zooms(void)
{
    double whole = 0, done = 0;
    for (int zoom = 0; zoom < ZOOMS; zoom++)
        whole += pace(zoom);
    FILE *file = tool_open("zooms.bin", "wb");
    for (int zoom = 0; zoom < ZOOMS; zoom++) {
        put_zoom(file, SIDE_BITS * done / whole);
        done += pace(zoom);
    }
    tool_close(file);
}

static void write_sizes(void)
{
    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, SIDE_BITS);
    PUT_CONSTANT(file, SIDE);
    PUT_CONSTANT(file, PYRAMID_PIXELS);
    PUT_CONSTANT(file, PICTURES);
    PUT_CONSTANT(file, GREYS);
    PUT_CONSTANT(file, ZOOMS);
    PUT_CONSTANT(file, WEIGHT_ONE);
    PUT_CONSTANT(file, WEIGHTED_SIDE);
    tool_close(file);
}

int main(void)
{
    write_pictures();
    write_ramp();
    write_zooms();
    write_sizes();
    return 0;
}
