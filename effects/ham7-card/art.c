// The test card: a colour wheel on a grid, with colour bars, ramps and the project's name.
#include "artlib/art.h"

enum { WIDTH = 320, HEIGHT = 256, PIXELS_PER_SAMPLE = 4, RADIUS = 112, CELL = 32 };

static Vec grey(double level)
{
    return vec(level, level, level);
}

// Every hue, from white at the hub to nearly black at the rim.
static Vec wheel(double x, double y)
{
    double radius = length_of(x, y) / RADIUS;
    Vec colour = vec_mix(grey(1), hue(angle_of(-y, x)), smoothstep(0.05, 0.68, radius));
    return vec_scale(colour, 1 - 0.75 * smoothstep(0.68, 1.05, radius));
}

// Sixteen steps of grey and of each primary, beside the wheel.
static Vec ramp(double x, double y)
{
    static const unsigned inks[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
    int strip = (x > 0 ? 2 : 0) + (fraction(x / CELL) >= 0.5);
    return vec_scale(rgb(inks[strip]), floor((3 * CELL - y) / 12) / 15);
}

static Vec bar(double x)
{
    static const unsigned bars[] = {0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00,
                                    0xFF00FF, 0xFF0000, 0x0000FF, 0x000000};
    return rgb(bars[(int)floor(x / 16) + 4]);
}

static Vec backdrop(double x, double y)
{
    static const unsigned dusk[] = {0x102050, 0x302060, 0x602858};
    bool on_grid = fraction((x + 4) / CELL) < 4.0 / CELL || fraction((y + 1) / CELL) < 2.0 / CELL;
    Vec colour = gradient(dusk, 3, y / HEIGHT + 0.5);
    return on_grid ? vec_add(colour, grey(0.14)) : colour;
}

static Vec name_plate(double x, double y)
{
    static const char name[] = "OCSEMU";
    static const unsigned metal[] = {0xFFFFFF, 0xFFFFFF, 0x90B0FF};
    double distance = text_distance(name, (x - 2) / 4 + text_width(name) / 2, y / 4 + 3);
    return distance < 0.55 ? gradient(metal, 3, y / 28 + 0.5) : grey(0);
}

static Vec card(double column, double row)
{
    double x = (column + 0.5) * PIXELS_PER_SAMPLE - WIDTH / 2.0, y = row + 0.5 - HEIGHT / 2.0;
    double radius = length_of(x, y);
    if (fabs(x) > 4 * CELL && fabs(y) < 3 * CELL)
        return ramp(x, y);
    if (radius > RADIUS + 4)
        return backdrop(x, y);
    if (radius > RADIUS)
        return grey(1);
    if (y > 32 && y < 72)
        return name_plate(x, y - 52);
    if (y > 72 && y < 88 && fabs(x) < 64)
        return bar(x);
    return wheel(x, y);
}

int main(void)
{
    Canvas canvas = canvas_render(WIDTH / PIXELS_PER_SAMPLE, HEIGHT, card, 4);
    write_rgb12("card.bin", canvas);
    return 0;
}
