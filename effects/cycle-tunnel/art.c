// The title picture, the tunnel with its colour ramps, and the frames of the runner.
#include "artlib/solid.h"

enum { WIDTH = 320, HEIGHT = 256, PLANES = 5, HORIZON = 168 };
// The tunnel's colour registers. The last group is shared by the runner and the light ahead.
enum { PANEL = 1, PANELS = 10, WIRE = 11, WIRES = 8, RIB = 19, RIBS = 6, GLOW = 25, GLOWS = 7 };
enum { STEPS_PER_COLOUR = 16, SPRITE_COLOURS = 16 };
enum { RUNNER_WIDTH = 64, RUNNER_HEIGHT = 100, POSES = 12 };

// ---- The title

static Vec sky(double x, double y)
{
    static const unsigned night[] = {0x000000, 0x000022, 0x220044, 0x661166, 0xDD4466};
    static const unsigned sun[] = {0xFFEE88, 0xFFAA44, 0xFF3377};
    bool slit = y > 124 && fraction(y / 8) < (y - 118) / 90;
    if (length_of(x, y - 112) < 84 && !slit)
        return gradient(sun, 3, (y - 28) / 140);
    if (y < 110 && random_at(nearest(x), nearest(y), 1) < 0.003)
        return rgb(0xAACCFF);
    return gradient(night, 5, y / HORIZON);
}

static Vec land(double x, double y)
{
    double ridge = fabs(x) / 4.2 * (0.75 - fabs(clouds(x / 50, 0.4, 64, 3))) - 3;
    if (y < HORIZON - fmax(ridge, 0))
        return sky(x, y);
    if (y < HORIZON)
        return rgb(y < HORIZON - ridge + 1.5 ? 0x3388DD : 0x110033);
    double below = y - HORIZON + 9;
    double across = fabs(fraction(x / below * 1.8 + 0.5) - 0.5) * below / 1.8;
    double along = fabs(fraction(240 / below) - 0.5) * below * below / 240;
    if (across < 0.5 + fabs(x) / below / 5 || along < 0.55)
        return rgb(0xDD44AA);
    return vec_mix(rgb(0x661166), rgb(0x000011), smoothstep(0, 55, below));
}

// In pixels, to the middle of a stroke. The letters lean, and are taller than the font's.
static double logo_distance(double x, double y)
{
    static const char name[] = "OCSEMU";
    return 8 *
           text_distance(name, (x + 2 + (y - 96) / 6) / 8 + text_width(name) / 2, (y - 66) / 10);
}

static Vec title(double column, double y)
{
    static const char motto[] = "CYCLE BY CYCLE";
    double x = column - WIDTH / 2.0, distance = logo_distance(x, y);
    if (distance < 4.6)
        return chrome_at((y - 58 + 2 * sine(x / 70)) / 92);
    if (distance < 6.8) {
        double slope = logo_distance(x + 0.3, y + 0.5) - distance;
        return vec_mix(rgb(0x304090), rgb(0xFFFFFF), smoothstep(0.4, -0.4, slope));
    }
    if (distance < 8.4 || logo_distance(x - 2, y - 5) < 8)
        return rgb(0x000011);
    distance = text_distance(motto, x / 2.5 + text_width(motto) / 2, (y - 206) / 2.5);
    if (distance < 1.5)
        return rgb(distance < 0.55 ? 0xD0F0FF : 0x000011);
    return land(x, y);
}

static void write_title(void)
{
    Canvas canvas = canvas_render(WIDTH, HEIGHT, title, 2);
    Palette palette = {.count = 1};
    palette_fit(&palette, canvas, 1 << PLANES);
    write_palette("title.pal", &palette);
    write_planes("title.bpl", quantise(canvas, &palette, 0.07), PLANES, PLANES_INTERLEAVED);
}

// ---- The tunnel: eight walls that bend to the right. An index says how deep a pixel lies.

// Where a pixel's ray is at a depth, measured from the tunnel's axis.
static Vec ray_at(int x, int y, double depth)
{
    return vec((x - 150) * depth / 150 - 0.034 * depth * depth,
               (y - 124) * depth / 150 + 0.012 * depth * depth, 0);
}

static double wall_depth(int x, int y)
{
    double depth = 0.5;
    for (int step = 0; step < 200 && depth < 14; step++) {
        Vec at = ray_at(x, y, depth);
        depth +=
            0.6 * (1 - fmax(fmax(fabs(at.x), fabs(at.y)), (fabs(at.x) + fabs(at.y)) / sqrt(2)));
    }
    return depth;
}

// `across` runs from -1 to 1 over the wall.
static int wall_colour(int wall, double across, double depth)
{
    double bay = depth * 2.2, within = fraction(bay);
    if (within < 0.1)
        return RIB + wrap((int)bay, RIBS);
    if (within < 0.17 || within > 0.94 || fabs(across) > 0.94)
        return 0;
    if (wall % 2 == 0) {
        bool seam = fabs(fabs(across) - 0.32) < 0.025;
        int lag = fabs(across) > 0.32;
        return seam ? 0 : PANEL + wrap((int)(depth * 11) + 2 * lag, PANELS);
    }
    double lane = 2.5 * across + 2.5, aside = fabs(fraction(lane) - 0.5);
    bool pad = (within < 0.25 || within > 0.86) && aside < 0.28;
    if (aside > 0.11 && !pad)
        return 0;
    return WIRE + wrap((int)(depth * 9 + WIRES * random_at(wall, (int)lane, 2)), WIRES);
}

static int tunnel_colour(int x, int y)
{
    double depth = wall_depth(x, y);
    double glow = (depth - 4.6) * 1.5 + dither_at(x, y);
    if (depth - 4.6 > dither_at(x, y))
        return GLOW + (int)clamp(glow + 1, 0, GLOWS - 1);
    Vec at = ray_at(x, y, depth);
    int wall = nearest(8 * angle_of(at.x, at.y));
    return wall_colour(wall % 8, vec_rotate_z(at, -wall / 8.0).y / (sqrt(2) - 1), depth);
}

// Twice over, so that the reader need not wrap.
static void write_ramp(const char *path, const unsigned stops[6], int colours)
{
    FILE *file = tool_open(path, "wb");
    int steps = colours * STEPS_PER_COLOUR;
    for (int i = 0; i < 2 * steps; i++)
        put_word(file, to_rgb12(gradient(stops, 6, (double)(i % steps) / steps)));
    tool_close(file);
}

static void write_tunnel(void)
{
    static const unsigned panels[] = {0x110033, 0x221166, 0x2244AA, 0x33AADD, 0x222277, 0x110033};
    static const unsigned wires[] = {0x441122, 0xFFFFAA, 0xFF8822, 0xAA2222, 0x441122, 0x441122};
    static const unsigned ribs[] = {0x440055, 0xFFCCFF, 0xFF33AA, 0x991188, 0x550066, 0x440055};
    Indexed picture = indexed_render(WIDTH, HEIGHT, tunnel_colour);
    write_planes("tunnel.bpl", picture, PLANES, PLANES_INTERLEAVED);
    write_ramp("panels.pal", panels, PANELS);
    write_ramp("wires.pal", wires, WIRES);
    write_ramp("ribs.pal", ribs, RIBS);
    write_palette("glow.pal", &(Palette){GLOWS, {0x002, 0x226, 0x45A, 0x68D, 0x9CF, 0xCEF, 0xFFF}});
}

// ---- The runner, in pixels from the hips

typedef struct {
    Vec from, to;
    double from_radius, to_radius;
} Bone;

static Bone bones[20];
static int bone_count;

// Joints are given for a runner who heads along x; he is then turned into the tunnel.
static Vec add_bone(Vec from, double turns, double length, double from_radius, double to_radius)
{
    Vec to = vec_add(from, vec(length * sine(turns), length * cosine(turns), 0));
    bones[bone_count++] =
        (Bone){vec_rotate_y(from, -0.14), vec_rotate_y(to, -0.14), from_radius, to_radius};
    return to;
}

static void add_side(double phase, double side)
{
    double thigh = 0.04 + 0.115 * sine(phase), shin = thigh - 0.165 - 0.125 * cosine(phase + 0.06);
    Vec knee = add_bone(vec(0, 0, 4 * side), thigh, 22, 5.6, 3.5);
    Vec ankle = add_bone(knee, shin, 22, 3.9, 1.9);
    add_bone(ankle, shin + 0.2, 7, 2.2, 1.6);
    double arm = -0.03 - 0.14 * sine(phase);
    Vec elbow = add_bone(vec(6, -27, 9 * side), arm, 15, 3.7, 2.5);
    add_bone(elbow, arm + 0.26, 14, 2.7, 2);
    add_bone(vec(0.5, -4, 1.5 * side), 0.47, 8, 4.5, 4.2);
    add_bone(vec(3, -16, 2.5 * side), 0.46, 9, 5, 6);
}

static void pose(double phase)
{
    bone_count = 0;
    add_side(phase, 1);
    add_side(phase + 0.5, -1);
    add_bone(vec(6, -29, 0), 0.45, 7, 2.6, 2.4);
    add_bone(vec(10.5, -37, 0), 0.52, 4, 3.8, 5.2);
}

static double runner(Vec point)
{
    double distance = 1000;
    for (const Bone *bone = bones; bone < bones + bone_count; bone++)
        distance = smooth_minimum(
            distance, solid_limb(point, bone->from, bone->to, bone->from_radius, bone->to_radius),
            1.5);
    return distance;
}

static int runner_colour(double x, double y)
{
    Surface surface = surface_at(runner, x, y, 50);
    if (!surface.hit)
        return 0;
    double light = 0.5 + 0.55 * vec_dot(surface.normal, vec(0.7, -0.6, -0.38));
    return GLOW - SPRITE_COLOURS + (int)clamp(light * GLOWS, 0, GLOWS - 1);
}

static void write_runner(void)
{
    Indexed sheet = indexed_new(POSES * RUNNER_WIDTH, RUNNER_HEIGHT);
    for (int i = 0; i < POSES; i++) {
        double phase = (double)i / POSES, hips = 50 + 2 * cosine(2 * phase);
        pose(phase);
        for (int y = 0; y < RUNNER_HEIGHT; y++)
            for (int x = 0; x < RUNNER_WIDTH; x++)
                *indexed_at(sheet, i * RUNNER_WIDTH + x, y) = runner_colour(x - 33, y - hips);
    }
    write_attached_sprites("poses.spr", sheet);
}

int main(void)
{
    write_title();
    write_tunnel();
    write_runner();
    return 0;
}
