// A blob as maps of heights and normals, and the tables that it is drawn with. The formats are
// explained in voxel-blob.s.
#include "artlib/art.h"
#include "artlib/table.h"

enum { SIZE = 96, RADIUS = SIZE / 2, RAYS = 128, STEPS = 19, TILTS = 128, HEIGHTS = 64 };
enum { LONGITUDES = 256, LATITUDES = 64, NORMAL_LONGITUDES = 40, NORMAL_LATITUDES = 20 };
enum {
    LOBES = 17,
    SKY_LINES = 286,
    GLOW_COLOURS = 3,
    COLOURS = 16,
    COSINE_ONE = 256,
    COSINES = 264
};

static const double lowest = 0.62; // the radius of height 0; the greatest is 1

static Vec direction(double longitude, double latitude)
{
    return vec(cosine(longitude) * cosine(latitude), sine(longitude) * cosine(latitude),
               sine(latitude));
}

// Without its sign.
static double latitude_of(Vec way)
{
    return angle_of(length_of(way.x, way.y), fabs(way.z));
}

// ---- The blob

static Vec lobes[LOBES];

// A spiral by the golden angle spreads them evenly.
static void place_lobes(void)
{
    for (int i = 0; i < LOBES; i++) {
        double z = 1 - (2 * i + 1.0) / LOBES, ring = sqrt(1 - z * z), turns = 0.381966 * i;
        lobes[i] = vec_rotate_x(vec(ring * cosine(turns), ring * sine(turns), z), 0.06);
    }
}

static double radius_towards(Vec way)
{
    double radius = lowest;
    for (int i = 0; i < LOBES; i++) {
        double width = mix(0.44, 0.52, random_at(i, 0, 1));
        double apart = vec_length(vec_subtract(way, lobes[i])) / width;
        if (apart < 1)
            radius += mix(0.27, 1 - lowest, random_at(i, 1, 4)) * power(1 - apart * apart, 1.6);
    }
    return fmin(radius, 1);
}

static double blob(Vec point)
{
    return vec_length(point) - radius_towards(vec_unit(point));
}

// Normals come in fours that differ only in sign, in the order in which LightNormals makes them.
static int normal_index(Vec normal)
{
    int longitude = (int)(NORMAL_LONGITUDES * angle_of(normal.x, normal.y)) % NORMAL_LONGITUDES;
    int latitude =
        (int)fmin(2 * NORMAL_LATITUDES * latitude_of(normal), NORMAL_LATITUDES / 2.0 - 1);
    int four = longitude % (NORMAL_LONGITUDES / 2) * (NORMAL_LATITUDES / 2) + latitude;
    return 4 * four + 2 * (longitude >= NORMAL_LONGITUDES / 2) + (normal.z < 0);
}

static double voxel_word(int longitude, int word)
{
    int latitude = word / 2;
    Vec way = direction((longitude + 0.5) / LONGITUDES, (latitude + 0.5) / LATITUDES / 2 - 0.25);
    double radius = radius_towards(way);
    if (word % 2 == 0)
        return 2 * normal_index(shape_normal(blob, vec_scale(way, radius)));
    return 2 * STEPS * nearest((HEIGHTS - 1) * (radius - lowest) / (1 - lowest));
}

// ---- The view

// From the point that faces the eye. Steps are shortest there, where they look longest.
static double step_angle(double step)
{
    double part = step / STEPS;
    return 0.28 * part * (0.8 + 0.2 * part);
}

static double walk_word(int walk, int step)
{
    int tilt = walk / (RAYS / 2), ray = walk % (RAYS / 2);
    Vec way = direction((ray + 0.5) / RAYS - 0.25, 0.25 - step_angle(step + 0.5));
    double c = cosine((double)tilt / TILTS), s = sine((double)tilt / TILTS);
    way = vec(way.x, way.y * c - way.z * s, way.y * s + way.z * c);
    double latitude = 0.25 + (way.z < 0 ? -latitude_of(way) : latitude_of(way));
    return 256 * (int)(LONGITUDES * angle_of(way.x, way.y)) +
           4 * (int)fmin(2 * LATITUDES * latitude, LATITUDES - 1);
}

// The walk ends soon after the horizon, so the last steps sink early instead of vanishing.
static double reach(int height, int step)
{
    static const double distance = 3;
    double angle = step_angle(step + 1), radius = mix(lowest, 1, height / (HEIGHTS - 1.0));
    radius = mix(radius, lowest, 0.7 * smoothstep(STEPS - 5, STEPS + 1, step));
    double away = radius * sine(angle) / (distance - radius * cosine(angle));
    return nearest((RADIUS - 1) * away * sqrt(distance * distance - 1));
}

// For Speedcode_2x2: a register and an offset for each sample, or two zeros outside the rays.
static double unwrap_word(int y, int word)
{
    int x = word / 2;
    double right = x + 0.5 - RADIUS, down = y + 0.5 - RADIUS;
    int radius = (int)length_of(right, down);
    int ray = wrap((int)floor(RAYS * (angle_of(right, down) + 0.25)), RAYS);
    if (radius >= RADIUS)
        return 0;
    return word % 2 ? 2 * (ray * RADIUS + radius) + x % 2 : 1;
}

// ---- Light

// A colour as the left sample of a pair, and then as the right.
static int both_ways(int colour)
{
    int right = (colour & 12) << 2 | (colour & 3);
    return right << 10 | right;
}

static double ramp(int cosine_steps)
{
    double facing = clamp((double)cosine_steps / COSINE_ONE, -1, 1);
    double light = 0.74 * power((facing + 0.4) / 1.4, 1.7) + 0.26 * power(facing, 14);
    return both_ways(nearest(mix(GLOW_COLOURS, COLOURS - 1, light)));
}

static double glow(int distance)
{
    return both_ways(distance < 2 ? 2 : distance < 5 ? 1 : 0);
}

// The sky and its two glows for each line, dithered from one line to the next.
static double sky_word(int line, int glow_colour)
{
    static const unsigned sea[] = {0x000011, 0x001133, 0x003355, 0x116677, 0x002233, 0x000011};
    unsigned sky = to_rgb12_dithered(gradient(sea, 6, (double)line / SKY_LINES), 0, line % 2);
    return sky + 0x111 * glow_colour;
}

static double colour(int index)
{
    static const uint16_t colours[COLOURS] = {0x000, 0x000, 0x000, 0x203, 0x414, 0x615,
                                              0x825, 0xA35, 0xC44, 0xE54, 0xF74, 0xF94,
                                              0xFB5, 0xFD7, 0xFEA, 0xFFE};
    return colours[index];
}

// The cosine and then the sine of each normal's longitude or latitude.
static double bearing(double turns, int column)
{
    return (1 << 14) * (column ? sine(turns) : cosine(turns));
}

static double normal_longitude(int index, int column)
{
    return bearing((index + 0.5) / NORMAL_LONGITUDES, column);
}

static double normal_latitude(int index, int column)
{
    return bearing((index + 0.5) / NORMAL_LATITUDES / 2, column);
}

int main(void)
{
    place_lobes();
    write_word_grid("voxels.bin", LONGITUDES, 2 * LATITUDES, voxel_word);
    write_word_grid("walks.bin", (TILTS / 4 + 1) * RAYS / 2, STEPS, walk_word);
    write_word_grid("reaches.bin", HEIGHTS, STEPS, reach);
    write_word_grid("unwrap.bin", SIZE, 2 * SIZE, unwrap_word);
    write_word_grid("longitudes.bin", NORMAL_LONGITUDES / 2, 2, normal_longitude);
    write_word_grid("latitudes.bin", NORMAL_LATITUDES / 2, 2, normal_latitude);
    write_word_grid("sky.bin", SKY_LINES, GLOW_COLOURS, sky_word);
    write_word_table("ramp.bin", -COSINES, COSINES, ramp);
    write_word_table("glow.bin", 0, RADIUS - 1, glow);
    write_word_table("colours.bin", 0, COLOURS - 1, colour);
    return 0;
}
