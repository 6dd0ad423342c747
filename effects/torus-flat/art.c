// A torus, the golden panel on each of its faces, and a fluted tunnel for it to tumble in.
#include "artlib/torus.h"

#include "artlib/art.h"

enum { COLUMNS = 64, ROWS = 60, SAMPLE_WIDTH = 4, SAMPLE_HEIGHT = 3, PANEL_SIZE = 32 };
enum { WALL_WIDTH = 64, WALL_HEIGHT = 32, WALL_SHADES = 8 };
enum { SHADE_BYTES = 2 * WALL_WIDTH * WALL_HEIGHT * 2, WALL_REGISTER = 1 };

// A gold frame round red enamel, with a pale stud.
static Vec panel(double x, double y)
{
    static const unsigned rings[] = {0xFFFFFF, 0xFFF0C0, 0xFF5030, 0xE01838, 0xB01030,
                                     0xFF9020, 0xFFE070, 0xFFE890, 0xFFD060};
    double across = fabs(x - 15.5) / 16, down = fabs(y - 15.5) / 16;
    double square = fmax(across, down);
    return gradient(rings, 9, mix(length_of(across, down), square, smoothstep(0.2, 0.5, square)));
}

// Glowing veins on deep blue.
static Vec wall(double x, double y)
{
    static const unsigned depths[] = {0x101050, 0x202880, 0x1860B0, 0x20B0D0, 0xB0FFF0};
    double waves = cosine(x / WALL_WIDTH) + cosine(y / WALL_HEIGHT);
    double vein = exponential(-1.7 * fabs(waves + 0.5 * noise(x / 16, y / 8, 4, 3)));
    return gradient(depths, 5, 0.85 * vein + 0.08 * (waves + 2));
}

// The offsets are from the middle of all the shades, so that one register reaches them.
static void put_tunnel_sample(FILE *file, int column, int row)
{
    double x = (column + 0.5 - COLUMNS / 2.0) * SAMPLE_WIDTH;
    double y = (row + 0.5 - ROWS / 2.0) * SAMPLE_HEIGHT;
    double angle = angle_of(x, y), radius = length_of(x, y);
    radius *= 1 + 0.09 * sine(5 * angle + radius / 260);
    int u = wrap(nearest(6 * WALL_WIDTH * angle), WALL_WIDTH);
    int v = wrap(nearest(11000 / (radius + 24)), WALL_HEIGHT);
    int shade = nearest(clamp((radius - 22) / 16 + dither_at(column, row), 0, WALL_SHADES - 1));
    put_word(file, WALL_REGISTER);
    put_word(file, (shade - WALL_SHADES / 2) * SHADE_BYTES + 2 * (v * WALL_WIDTH + u));
}

int main(void)
{
    write_torus((Torus){.segments = 6, .ring = 58, .tube = 25, .twist = 0.125});
    write_rgb12("panel.bin", canvas_render(PANEL_SIZE, PANEL_SIZE, panel, 2));
    write_rgb12("wall.bin", canvas_render(WALL_WIDTH, WALL_HEIGHT, wall, 2));
    FILE *file = tool_open("tunnel.bin", "wb");
    for (int i = 0; i < COLUMNS * ROWS; i++)
        put_tunnel_sample(file, i % COLUMNS, i / COLUMNS);
    tool_close(file);
    return 0;
}
