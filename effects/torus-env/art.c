// A torus, the lights that it reflects, and two chrome words for the border beside it.
#include "artlib/torus.h"

#include "artlib/art.h"

enum { MAP_SIZE = 128, WORD_WIDTH = 32, LETTER_HEIGHT = 34, WORD_HEIGHT = 6 * LETTER_HEIGHT };
enum { CHROME_COLOURS = 15 };

// A wide coloured glow with a white heart.
static Vec lamp(double x, double y, double size, unsigned colour)
{
    double square = (x * x + y * y) / (size * size);
    double heart = 0.9 * exponential(-7 * square);
    return vec_add(vec_scale(rgb(colour), 1.1 * exponential(-square)), vec(heart, heart, heart));
}

static Vec environment(double column, double row)
{
    double x = 2 * column / MAP_SIZE - 1, y = 2 * row / MAP_SIZE - 1;
    Vec colour = vec_mix(rgb(0x281450), rgb(0x4030A0), smoothstep(0.6, 1, length_of(x, y)));
    colour = vec_add(colour, lamp(x + 0.45, y + 0.38, 0.42, 0xFF1890));
    colour = vec_add(colour, lamp(x - 0.52, y + 0.2, 0.40, 0x00D0E0));
    return vec_add(colour, lamp(x + 0.05, y - 0.55, 0.38, 0xFFA000));
}

// The letters are round tubes. A pixel's colour stands for the slope of its surface, so that
// cycling the colours moves a reflection over them.
static void write_word(const char *path, const char *word)
{
    const double scale = 4.2, radius = 0.85;
    Indexed picture = indexed_new(WORD_WIDTH, WORD_HEIGHT);
    for (int y = 0; y < WORD_HEIGHT; y++) {
        const char letter[] = {word[y / LETTER_HEIGHT], 0};
        for (int x = 0; x < WORD_WIDTH; x++) {
            double u = (x - 15.5) / scale + 2, v = (y % LETTER_HEIGHT - 16.5) / scale + 3;
            double distance = text_distance(letter, u, v);
            double slope = (text_distance(letter, u + 0.05, v + 0.1) - distance) * 10 * distance;
            if (distance < radius)
                *indexed_at(picture, x, y) = 1 + wrap(nearest(3 * slope + y / 9.0), CHROME_COLOURS);
        }
    }
    write_attached_sprites(path, picture);
}

int main(void)
{
    static const unsigned chrome[] = {0x403080, 0xC03098, 0xFFB060, 0xFFFFFF,
                                      0x40D0E0, 0x3060B0, 0x403080};
    write_torus((Torus){.segments = 8, .ring = 58, .tube = 29, .twist = 0});
    write_ham7("environment.bin", canvas_render(MAP_SIZE, MAP_SIZE, environment, 1));
    write_word("left.bin", "BORDER");
    write_word("right.bin", "SPRITE");
    Palette palette = {.count = 2 * CHROME_COLOURS};
    for (int i = 0; i < palette.count; i++)
        palette.colours[i] = to_rgb12(gradient(chrome, 7, fraction((double)i / CHROME_COLOURS)));
    write_palette("chrome.bin", &palette);
    return 0;
}
