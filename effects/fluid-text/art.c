// Sixteen steps of a swirling flow, and the words that it dissolves, cut into grains.
#include <stdlib.h> // before art.h, which bans some of it

#include "artlib/art.h"

enum { WIDTH = 320, HEIGHT = 192, CELL = 8, STEPS = 16, PICTURES_PER_STEP = 4 };
enum { VORTICES = 26, GRAINS = 1920 };

// ---- The flow: soft vortices, each carried along by the others. Speeds are in pixels a picture.

typedef struct {
    Vec centre;
    double radius, spin;
} Vortex;

static Vortex new_vortex(int number)
{
    enum { LARGE = 6 };
    bool large = number < LARGE;
    double across = large ? (number + 0.5) / LARGE : (number - LARGE + 0.5) / (VORTICES - LARGE);
    double down = mix(0.2, 0.8, random_at(number, 0, 5));
    double radius = (large ? 44 : 15) * mix(0.8, 1.3, random_at(number, 1, 5));
    return (Vortex){vec(across * WIDTH, down * HEIGHT, 0), radius,
                    (number & 1 ? 1 : -1) * (large ? 5.0 : 3.6)};
}

// The flow follows this function's contours, so it neither gathers nor crosses the edges.
static double stream(const Vortex *vortices, double x, double y)
{
    double sum = 0;
    for (const Vortex *vortex = vortices; vortex < vortices + VORTICES; vortex++) {
        double reach = length_of(x - vortex->centre.x, y - vortex->centre.y) / vortex->radius;
        sum += vortex->spin * vortex->radius / (1 + reach * reach);
    }
    return sum * smoothstep(-4, 44, fmin(x, WIDTH - x)) * smoothstep(-4, 44, fmin(y, HEIGHT - y));
}

static Vec velocity(const Vortex *vortices, Vec at)
{
    return vec(stream(vortices, at.x, at.y + 0.5) - stream(vortices, at.x, at.y - 0.5),
               stream(vortices, at.x - 0.5, at.y) - stream(vortices, at.x + 0.5, at.y), 0);
}

static void advance(Vortex *vortices)
{
    Vec moves[VORTICES];
    for (int i = 0; i < VORTICES; i++)
        moves[i] = velocity(vortices, vortices[i].centre);
    for (int i = 0; i < VORTICES; i++)
        vortices[i].centre = vec_add(vortices[i].centre, vec_scale(moves[i], 0.45));
}

// In 16ths of a pixel. The effect does not clip: no speed is a whole cell, and the outermost cells
// never point outwards.
static void put_speed(FILE *file, double speed, int cell, int cells)
{
    fputc(nearest(clamp(16 * speed, cell == 0 ? 0 : -127, cell == cells - 1 ? 0 : 127)), file);
}

static void put_step(FILE *file, const Vortex *vortices)
{
    for (int row = 0; row < HEIGHT / CELL; row++) {
        for (int column = 0; column < WIDTH / CELL; column++) {
            Vec speed = velocity(vortices, vec((column + 0.5) * CELL, (row + 0.5) * CELL, 0));
            put_speed(file, speed.y, row, HEIGHT / CELL);
            put_speed(file, speed.x, column, WIDTH / CELL);
        }
    }
}

static void write_field(const char *path)
{
    Vortex vortices[VORTICES];
    for (int i = 0; i < VORTICES; i++)
        vortices[i] = new_vortex(i);
    FILE *file = tool_open(path, "wb");
    for (int picture = 0; picture < STEPS * PICTURES_PER_STEP; picture++) {
        if (picture % PICTURES_PER_STEP == 0)
            put_step(file, vortices);
        advance(vortices);
    }
    tool_close(file);
}

// ---- The words

typedef struct {
    int x, y;
    unsigned masks; // its pixels within their byte, on two lines
    int turn;       // grains leave in this order
} Grain;

static bool inked(const char *word, int x, int y)
{
    const double scale = 8.6, slant = 0.18;
    double down = y - HEIGHT / 2.0, across = x - WIDTH / 2.0 + slant * down;
    return text_distance(word, across / scale + text_width(word) / 2, down / scale + 3) < 0.53;
}

static Grain grain_at(const char *word, int x, int y)
{
    unsigned masks = 0;
    for (int i = 0; i < 4; i++)
        masks |= (unsigned)inked(word, x + i % 2, y + i / 2) << (15 - 8 * (i / 2) - x % 8 - i % 2);
    int delay = nearest(x + 0.4 * y + 26 * random_at(x, y, 1));
    return (Grain){x, y, masks, (delay * WIDTH + x) * HEIGHT + y};
}

static int by_turn(const void *a, const void *b)
{
    return ((const Grain *)a)->turn - ((const Grain *)b)->turn;
}

static int cut_word(const char *word, Grain *grains)
{
    int count = 0;
    for (int y = HEIGHT / 4; y < 3 * HEIGHT / 4; y += 2) {
        for (int x = 0; x < WIDTH; x += 2) {
            grains[count] = grain_at(word, x, y);
            if (grains[count].masks && ++count > GRAINS)
                tool_fail("%s has more than %d grains", word, GRAINS);
        }
    }
    qsort(grains, count, sizeof *grains, by_turn);
    return count;
}

// Every word has GRAINS grains. Those that make up the number repeat a place, but have no pixels.
static void put_grains(FILE *file, const char *word)
{
    Grain grains[GRAINS + 1];
    int count = cut_word(word, grains), last = -1;
    for (int i = 0; i < GRAINS; i++) {
        int source = i * count / GRAINS;
        Grain grain = grains[source];
        put_word(file, (grain.y - HEIGHT / 2) * 256 + (int)(256 * random_at(i, 0, 2)));
        put_word(file, grain.x * 32 + (int)(64 * random_at(i, 1, 2)));
        put_word(file, source == last ? 0 : grain.masks);
        last = source;
    }
}

// ---- The colours, for each band of four lines

// Planes 1 to 3 hold the haze, the grains' last places and their new ones. Plane 4 is the text.
static Vec colour_of(int index, double down)
{
    static const unsigned text[] = {0xFFFFFF, 0xC0F8FF, 0x40C0FF, 0x3060F0, 0xC060FF};
    static const unsigned inks[] = {0x10E0B0, 0x10A0FF, 0x4060FF, 0xB040FF, 0xFF4090};
    static const double glow[] = {0, 0.38, 0.6, 0.75, 0.85, 1.0, 1.2, 1.5};
    if (index >= 8)
        return gradient(text, 5, (down - 0.5) * 3 + 0.5);
    Vec lit = vec_scale(gradient(inks, 5, down), fmin(glow[index], 1));
    return vec_mix(vec_add(lit, rgb(0x000011)), rgb(0xFFFFFF), fmax(glow[index] - 0.8, 0));
}

static void write_bands(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int y = 0; y < HEIGHT; y += 4)
        for (int index = 1; index < 16; index++)
            put_word(file, to_rgb12(colour_of(index, (double)y / HEIGHT)));
    tool_close(file);
}

int main(void)
{
    write_field("field.bin");
    write_bands("bands.bin");

    FILE *file = tool_open("words.bin", "wb");
    put_grains(file, "FLUID");
    put_grains(file, "SWIRL");
    put_grains(file, "DRIFT");
    tool_close(file);
    return 0;
}
