// A river valley as maps of height and colour, with markers for its pillars; its fog and its sky.
#include "artlib/art.h"

enum { MAP_SIZE = 128, RIVER_MIDDLE = 64, RIVER_BEND = 9, PILLARS = 16 };
enum { SKY_COLUMNS = 160, SKY_ROWS = 35, HORIZON = 18, FOG_LEVELS = 16, SINE_STEPS = 1024 };

// What is as large as it is far away covers FOCUS samples across, of 4 pixels each, and
// CELL_HEIGHT rows of 3 lines.
enum { FOCUS = 66, CELL_HEIGHT = FOCUS * 4 / 3 };

enum { HAZE = 0xBBDDEE };

static double river_at(double v)
{
    return RIVER_MIDDLE + RIVER_BEND * sine(v / MAP_SIZE);
}

// ---- The ground. Lengths are in cells, and the water is at 0.

static double ground_at(double u, double v)
{
    double away = MAP_SIZE * fabs(fraction((u - river_at(v)) / MAP_SIZE + 0.5) - 0.5);
    double rough = clouds(u / 32, v / 32, MAP_SIZE / 32, 5);
    double banks = 2.4 * smoothstep(0, 11, away) - 1.1 + 1.3 * rough;
    return banks + smoothstep(11, 36, away) * (9 + 11 * rough);
}

static Vec ground_colour(double u, double v)
{
    static const unsigned water[] = {0x99EEDD, 0x33AACC, 0x1177BB, 0x1155AA};
    static const unsigned land[] = {0xEEDD99, 0x77BB33, 0x449933, 0x337733, 0x557744,
                                    0x887766, 0x998888, 0xEEEEFF, 0xFFFFFF};
    double height = ground_at(u, v);
    if (height < 0)
        return gradient(water, 4, -height + 0.2 * noise(u / 4, v / 2, MAP_SIZE / 4, 1));
    double sunward = height - ground_at(u - 1, v - 0.5);
    return vec_scale(gradient(land, 9, power(height / 15, 0.8)),
                     clamp(0.9 + 0.55 * sunward, 0.5, 1.2));
}

// ---- The pillars stand in pairs, one on each bank

static Vec pillar_place(int pillar)
{
    int v = (pillar / 2 * 2 + 1) * MAP_SIZE / PILLARS;
    return vec(nearest(river_at(v)) + (pillar % 2 ? 13 : -13), v, 0);
}

// The flight always heads along v, and a pillar that is shaded across u alone looks the same
// however deep a ray steps into it.
static Vec pillar_colour(int pillar, int u)
{
    static const unsigned paints[] = {0xFF4433, 0xFFBB22, 0xEEEEEE, 0xCC55DD};
    static const double lights[] = {0.85, 1.15, 1, 0.82, 0.64, 0.48, 0.38};
    Vec paint = rgb(paints[(pillar / 2 + pillar % 2 * 2) % 4]);
    return vec_scale(paint, lights[u + 3]);
}

// The cells are those that the effect's RaisePillars sets.
static void paint_pillar(Canvas map, int pillar)
{
    Vec place = pillar_place(pillar);
    for (int i = 3; i < 10; i++)
        for (int side = -2; side <= 2; side++) {
            Vec *shadow = canvas_at(map, (int)place.x + i - 1, (int)place.y + i / 2 + side);
            *shadow = vec_scale(*shadow, 0.5 + 0.03 * i);
        }
    for (int v = -3; v <= 3; v++)
        for (int u = -3; u <= 3; u++)
            if (u * u + v * v <= 10)
                *canvas_at(map, (int)place.x + u, (int)place.y + v) = pillar_colour(pillar, u);
}

// A marker is negative, and as an angle it is the pillar's place in the wave.
static int height_or_marker(int u, int v)
{
    for (int pillar = 0; pillar < PILLARS; pillar++) {
        Vec place = pillar_place(pillar);
        if (place.x == u && place.y == v)
            return -1 - pillar / 2 * SINE_STEPS / 4 - pillar % 2 * SINE_STEPS / 2;
    }
    return nearest(CELL_HEIGHT * fmax(ground_at(u, v), 0));
}

// ---- The sky

static Vec sky(double x, double y)
{
    static const unsigned blues[] = {0x2255CC, 0x4488EE, 0x77BBFF, HAZE};
    Vec colour = gradient(blues, 4, y / HORIZON);
    double distance = 22 / (fmax(HORIZON - y, 0) + 7);
    double cloud = clouds((x - SKY_COLUMNS / 2.0) * (0.5 + distance) / 34, 3 * distance, 64, 2);
    double cover = smoothstep(0, 0.5, cloud) * smoothstep(HORIZON, HORIZON - 8, y);
    return vec_mix(colour, rgb(0xFFFFFF), cover);
}

// ---- Files

static void write_heights(void)
{
    FILE *file = tool_open("heights.bin", "wb");
    for (int v = 0; v < MAP_SIZE; v++)
        for (int u = 0; u < MAP_SIZE; u++)
            put_word(file, height_or_marker(u, v));
    tool_close(file);
}

static void put_fog(FILE *file, unsigned colour)
{
    for (int level = 0; level < FOG_LEVELS; level++) {
        double thickness = 0.92 * power(level / (FOG_LEVELS - 1.0), 2.6);
        put_word(file, ham7_sample(to_rgb12(vec_mix(from_rgb12(colour), rgb(HAZE), thickness))));
    }
}

// Each colour gets its row of the fog table when it first appears.
static void write_colours(Canvas map)
{
    FILE *colours = tool_open("colours.bin", "wb"), *fog = tool_open("fog.bin", "wb");
    long ends[4096] = {0};
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        unsigned colour = to_rgb12(map.pixels[i]);
        if (!ends[colour]) {
            put_fog(fog, colour);
            ends[colour] = ftell(fog);
        }
        put_word(colours, ends[colour] - 2L * FOG_LEVELS);
    }
    if (ftell(fog) > INT16_MAX)
        tool_fail("the landscape has too many colours for a 16-bit offset");
    tool_close(colours);
    tool_close(fog);
}

static void write_sky(void)
{
    FILE *file = tool_open("sky.bin", "wb");
    for (int x = 0; x < SKY_COLUMNS; x++)
        for (int y = 0; y < SKY_ROWS; y++)
            put_word(file, ham7_sample(to_rgb12(sky(x, y))));
    tool_close(file);
}

static void write_sizes(void)
{
    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, MAP_SIZE);
    PUT_CONSTANT(file, RIVER_MIDDLE);
    PUT_CONSTANT(file, RIVER_BEND);
    PUT_CONSTANT(file, PILLARS);
    PUT_CONSTANT(file, SKY_COLUMNS);
    PUT_CONSTANT(file, SKY_ROWS);
    PUT_CONSTANT(file, HORIZON);
    PUT_CONSTANT(file, FOG_LEVELS);
    PUT_CONSTANT(file, FOCUS);
    PUT_CONSTANT(file, CELL_HEIGHT);
    tool_close(file);
}

int main(void)
{
    Canvas map = canvas_render(MAP_SIZE, MAP_SIZE, ground_colour, 1);
    for (int pillar = 0; pillar < PILLARS; pillar++)
        paint_pillar(map, pillar);
    write_colours(map);
    write_heights();
    write_sky();
    write_sizes();
    return 0;
}
