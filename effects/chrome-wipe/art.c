// Someone at a computer, once in paint and once in chrome, and a mask for each part that turns.
#include "artlib/solid.h"

enum { WIDTH = 320, HEIGHT = 256, PLANES = 4, COLOURS = 16, STEPS_PER_COLOUR = 8, DEPTH = 215 };
typedef enum { COMPUTER, MONITOR, USER, FURNITURE, WALL } Part; // the first three turn to chrome

// ---- The room, in pixels from the middle of the keyboard. The user faces along z.

typedef struct {
    double distance;
    unsigned paint;
    Part part;
} Nearest;

enum { BEIGE = 0xDDCCAA, KEY = 0xFFFFEE, DARK = 0x332244, GLASS = 0x2255BB, SKIN = 0xEE9977 };
enum { SHIRT = 0xCC3355, HAIR = 0x553344, WOOD = 0x774455 };

static void consider(Nearest *best, Part part, unsigned paint, double distance)
{
    if (distance < best->distance)
        *best = (Nearest){distance, paint, part};
}

// From afar, a box stands in for what it holds.
static bool is_near(Nearest *best, Vec point, Vec centre, Vec half_size)
{
    double distance = solid_box(point, centre, half_size, 0);
    if (distance > 8)
        consider(best, WALL, 0, distance);
    return distance <= 8;
}

static double keys(Vec p, double left, int columns)
{
    double column = clamp(floor((p.x - left) / 11 + 0.5), 0, columns - 1);
    double row = clamp(floor((p.z + 33) / 11 + 0.5), 0, 3);
    return solid_box(p, vec(left + 11 * column, -15, 11 * row - 33), vec(4.4, 4, 4.4), 1.6);
}

static void add_computer(Nearest *best, Vec point)
{
    if (!is_near(best, point, vec(-14, -12, 0), vec(104, 14, 46)))
        return;
    Vec p = vec(point.x, point.y + 0.16 * fmin(point.z, 10), point.z);
    double shell = solid_box(p, vec(0, -6, 0), vec(82, 11, 45), 4);
    double well = solid_box(p, vec(0, -18, -16.5), vec(75, 4, 23), 1);
    double vents = solid_box(vec(fraction(p.x / 7) * 7, p.y, p.z), vec(3.5, -17, 27),
                             vec(1.4, 3, fabs(p.x) < 70 ? 11 : 0), 0);
    consider(best, COMPUTER, fmin(well, vents) < 0.3 ? DARK : BEIGE,
             fmax(shell, -fmin(well, vents)));
    consider(best, COMPUTER, KEY, fmin(keys(p, -68, 10), keys(p, 46, 3)));
    consider(best, COMPUTER, BEIGE, solid_box(point, vec(-106, -4, -14), vec(11, 7, 17), 6));
}

static void add_monitor(Nearest *best, Vec p)
{
    if (!is_near(best, p, vec(0, -62, 104), vec(62, 63, 46)))
        return;
    double front = solid_box(p, vec(0, -70, 76), vec(61, 53, 17), 6);
    double back = solid_box(p, vec(0, -66, 114), vec(50, 42, 35), 14);
    double foot = solid_box(p, vec(0, -8, 94), vec(38, 10, 30), 6);
    double hole = solid_box(p, vec(0, -75, 54), vec(51, 39, 16), 7);
    double shell = smooth_minimum(front, fmin(back, foot), 6);
    consider(best, MONITOR, hole < 0.3 && p.z > 61 ? DARK : BEIGE, fmax(shell, -hole));
    consider(best, MONITOR, GLASS, solid_box(p, vec(0, -75, 72), vec(53, 41, 9), 8));
    consider(best, MONITOR, SHIRT, solid_ball(p, vec(44, -26, 59), vec(4, 3, 3)));
}

static void add_head(Nearest *best, Vec point)
{
    const double size = 31;
    if (!is_near(best, point, vec(0, -102, -88), vec(34, 50, 36)))
        return;
    // He looks down a little, and to his left.
    Vec at = vec_scale(vec_subtract(point, vec(0, -112, -88)), 1 / size);
    at = vec(-0.8 * at.x - 0.6 * at.z, at.y, 0.6 * at.x - 0.8 * at.z);
    Vec p = vec(fabs(at.x), 0.99 * at.y + 0.12 * at.z, 0.99 * at.z - 0.12 * at.y);
    double hair = solid_ball(p, vec(0, -0.36, 0.14), vec(0.74, 0.76, 0.9));
    double cup = solid_ball(p, vec(0.72, 0.06, 0.08), vec(0.2, 0.33, 0.28));
    double band = length_of(length_of(p.x, 0.86 * (p.y + 0.24)) - 0.78, (p.z - 0.08) / 2) - 0.06;
    consider(best, USER, SKIN, size * solid_head(p));
    consider(best, USER, HAIR, size * hair);
    consider(best, USER, KEY, size * fmin(cup, fmax(band, p.y)));
}

static double hand(Vec p)
{
    double distance = solid_limb(p, vec(42, -10, -84), vec(30, -27, -46), 9, 5);
    distance = smooth_minimum(distance, solid_ball(p, vec(29, -30, -36), vec(10, 5, 11)), 4);
    double x = 20 + 6 * clamp(floor((p.x - 17) / 6), 0, 3);
    distance =
        smooth_minimum(distance, solid_limb(p, vec(x, -31, -31), vec(x, -29, -20), 3, 2.5), 2);
    return fmin(distance, solid_limb(p, vec(x, -29, -20), vec(x, -20, -15), 2.5, 2.2));
}

static void add_body(Nearest *best, Vec point)
{
    if (!is_near(best, point, vec(0, 20, -82), vec(60, 104, 72)))
        return;
    Vec p = vec(fabs(point.x), point.y, point.z);
    double chest = solid_ball(p, vec(0, -40, -106), vec(35, 36, 25));
    double waist = solid_limb(p, vec(0, -20, -108), vec(0, 70, -114), 24, 26);
    double shoulder = solid_limb(p, vec(4, -68, -102), vec(36, -56, -102), 11, 14);
    double sleeve = solid_limb(p, vec(38, -54, -102), vec(44, -12, -88), 13, 11);
    double trunk = smooth_minimum(smooth_minimum(chest, waist, 10), shoulder, 10);
    consider(best, USER, SHIRT, smooth_minimum(trunk, sleeve, 3));
    consider(best, USER, SKIN, hand(p));
    consider(best, FURNITURE, WOOD, solid_box(p, vec(0, 34, -146), vec(36, 42, 7), 7));
    consider(best, USER, GLASS, solid_limb(p, vec(18, 66, -110), vec(26, 56, -30), 20, 16));
}

static Nearest nearest_in_room(Vec point)
{
    Nearest best = {solid_box(point, vec(-30, 6, 54), vec(170, 6, 112), 3), WOOD, FURNITURE};
    add_computer(&best, point);
    add_monitor(&best, point);
    add_head(&best, point);
    add_body(&best, point);
    return best;
}

static double room(Vec point)
{
    return nearest_in_room(point).distance;
}

// ---- The view, from behind his left shoulder

typedef struct {
    Part part;
    Vec colour;
    double reflection; // along the chrome's ramp
} Sample;

static Vec from_view(Vec direction)
{
    return vec_rotate_y(vec_rotate_x(direction, -0.065), 0.125);
}

// A window on a town at night.
static Vec wall(int x, int y)
{
    double frame = solid_box(vec(x, y, 0), vec(240, 58, 0), vec(66, 48, 99), 0);
    if (frame > 3)
        return vec_mix(rgb(0x332255), rgb(0x000011), length_of(x - 130, y - 80) / 210);
    if (frame > 0 || x / 2 == 120)
        return rgb(0x110022);
    if (y > 50 + 40 * random_at(x / 11, 0, 4))
        return rgb(x % 3 == 0 && y % 4 == 0 && random_at(x, y, 2) < 0.4 ? BEIGE : 0x110022);
    if (length_of(x - 288, y - 30) < 10 && length_of(x - 283, y - 27) > 9)
        return rgb(KEY);
    return vec_mix(rgb(0x112266), rgb(SHIRT), (y - 10) / 110.0);
}

static Vec lit(unsigned paint, Vec point, Vec normal)
{
    Vec lamp = vec_unit(vec(-0.55, -0.8, -0.3));
    Vec glow = vec_unit(vec_subtract(vec(-30, -75, 50), point));
    double direct = fmax(vec_dot(normal, lamp), 0);
    if (direct > 0 && shape_trace(room, vec_add(point, normal), lamp, 150) < 150)
        direct *= 0.3;
    double open = clamp(room(vec_add(point, vec_scale(normal, 5))) / 5, 0.3, 1);
    Vec light = vec_add(vec_scale(rgb(0x554477), open), vec_scale(rgb(0xDDDDAA), direct));
    light = vec_add(light, vec_scale(rgb(0x335588), fmax(vec_dot(normal, glow), 0)));
    return vec_multiply(rgb(paint), light);
}

static Sample screen_sample(Vec point)
{
    bool ink = text_distance("RUN_", point.x / 3.3 + 10, (point.y + 87) / 4) < 0.6;
    return (Sample){MONITOR, rgb(ink ? KEY : GLASS),
                    0.8 * logarithm(2 + length_of(point.x, point.y + 75))};
}

static Sample sample_at(int x, int y)
{
    Vec ahead = from_view(vec(0, 0, 1)), eye = from_view(vec(x - 160, y - 184, -DEPTH));
    double distance = shape_trace(room, eye, ahead, 2 * DEPTH);
    if (distance >= 2 * DEPTH)
        return (Sample){WALL, wall(x, y), 0};
    Vec point = vec_add(eye, vec_scale(ahead, distance)), normal = shape_normal(room, point);
    Nearest hit = nearest_in_room(point);
    if (hit.part == MONITOR && hit.paint == GLASS)
        return screen_sample(point);
    // The slope, and a little of the height, so that flat faces have bands too.
    double slope = vec_dot(normal, from_view(vec(0.3, 1, 0)));
    return (Sample){hit.part, lit(hit.paint, point, normal), 0.45 * slope + (y + x / 4.0) / 260};
}

// ---- Files

// Only the rows that the part has.
static void write_mask(FILE *list, Indexed parts, Part part)
{
    int left = WIDTH, right = 0, top = HEIGHT, bottom = 0;
    Indexed mask = indexed_new(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (parts.pixels[i] != part)
            continue;
        mask.pixels[i] = 1;
        left = (int)fmin(left, i % WIDTH);
        right = (int)fmax(right, i % WIDTH);
        bottom = i / WIDTH;
        top = (int)fmin(top, bottom);
    }
    char path[32];
    snprintf(path, sizeof path, "mask%d.bpl", part);
    write_planes(path, (Indexed){WIDTH, bottom + 1 - top, indexed_at(mask, 0, top)}, 1,
                 PLANES_SEPARATE);
    fprintf(list, "\tPART\t%d,%d,%d,%d,%s\n", left, right, top, bottom + 1 - top, path);
}

static void write_masks(Indexed parts)
{
    FILE *list = tool_open("parts.i", "w");
    for (Part part = COMPUTER; part <= USER; part++)
        write_mask(list, parts, part);
    tool_close(list);
}

static void write_paint(Canvas canvas)
{
    Palette palette = {3, {0x000, 0x25B, 0xFFE}};
    palette_fit(&palette, canvas, COLOURS);
    write_palette("paint.pal", &palette);
    write_planes("paint.bpl", quantise(canvas, &palette, 0.09), PLANES, PLANES_SEPARATE);
}

static void write_ramp(void)
{
    FILE *file = tool_open("chrome.pal", "wb");
    for (int i = 0; i < COLOURS * STEPS_PER_COLOUR; i++)
        put_word(file, to_rgb12(chrome_at((double)i / (COLOURS * STEPS_PER_COLOUR))));
    tool_close(file);
}

int main(void)
{
    Canvas paint = canvas_new(WIDTH, HEIGHT);
    Indexed chrome = indexed_new(WIDTH, HEIGHT), parts = indexed_new(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Sample sample = sample_at(i % WIDTH, i / WIDTH);
        paint.pixels[i] = sample.colour;
        parts.pixels[i] = sample.part;
        if (sample.part <= USER)
            chrome.pixels[i] = wrap(nearest(COLOURS * sample.reflection), COLOURS);
    }
    write_paint(paint);
    write_planes("chrome.bpl", chrome, PLANES, PLANES_SEPARATE);
    write_masks(parts);
    write_ramp();
    return 0;
}
