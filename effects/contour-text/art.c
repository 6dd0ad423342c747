// The outlines of some words, cut into segments; how a segment flies; and a contour map.
#include "artlib/art.h"

#include <string.h>

enum { UNIT = 16 }; // to a pixel, in the effect's coordinates
enum { MAX_SEGMENTS = 160, FLIGHT = 20, SWEEP = 32, TILE = 256 };

// ---- Outlines. A letter is drawn large with a broad pen, and its edges are then followed.

enum { FINE = 4, PITCH = 41, SHEET_WIDTH = 48 * FINE, SHEET_HEIGHT = 96 * FINE, MAX_EDGE = 4096 };

typedef struct {
    int count;
    Stroke segments[MAX_SEGMENTS];
    Vec origin; // of the letter being traced, in pixels from the middle of the screen
} Outline;

static Indexed draw_letter(char letter)
{
    const Vec grid = {6.4, 12, 0}, per_pen = {1 / 5.0, 1 / 4.0, 0};
    Stroke strokes[FONT_MAX_STROKES];
    int count = font_strokes(letter, strokes);
    Vec scale = vec_multiply(grid, per_pen);
    Indexed sheet = indexed_new(SHEET_WIDTH, SHEET_HEIGHT);
    for (int i = 0; i < SHEET_WIDTH * SHEET_HEIGHT; i++) {
        int x = i % SHEET_WIDTH - SHEET_WIDTH / 2, y = i / SHEET_WIDTH - SHEET_HEIGHT / 2;
        Vec point = vec(2 + (x + 0.5) / FINE / grid.x, 3 + (y + 0.5) / FINE / grid.y, 0);
        for (int n = 0; n < count && !sheet.pixels[i]; n++)
            sheet.pixels[i] =
                segment_distance(vec_multiply(point, scale), vec_multiply(strokes[n].from, scale),
                                 vec_multiply(strokes[n].to, scale)) < 1;
    }
    return sheet;
}

// Walks from the top left corner of an inked pixel, with the ink on the right, until it is back.
// Marks the pixels whose top it has passed, and returns the number of steps.
static int follow_edge(Indexed sheet, Indexed passed, int x, int y, Vec *points)
{
    static const int right[] = {1, 0, -1, 0}, down[] = {0, 1, 0, -1};
    // The pixel ahead and on the right of a corner, for each heading.
    static const int beside_x[] = {0, -1, -1, 0}, beside_y[] = {0, 0, -1, -1};
    int count = 0, heading = 0;
    points[0] = vec(x, y, 0);
    do {
        if (heading == 0)
            *indexed_at(passed, x, y) = true;
        x += right[heading];
        y += down[heading];
        points[++count] = vec(x, y, 0);
        int left = (heading + 3) % 4;
        if (*indexed_at(sheet, x + beside_x[left], y + beside_y[left]))
            heading = left;
        else if (!*indexed_at(sheet, x + beside_x[heading], y + beside_y[heading]))
            heading = (heading + 1) % 4;
    } while ((x != points[0].x || y != points[0].y) && count < MAX_EDGE);
    return count;
}

static void add_segment(Outline *outline, Vec from, Vec to)
{
    if (outline->count == MAX_SEGMENTS)
        tool_fail("a word has more than %d segments", MAX_SEGMENTS);
    outline->segments[outline->count++] =
        (Stroke){vec_add(outline->origin, vec_scale(from, 1.0 / FINE)),
                 vec_add(outline->origin, vec_scale(to, 1.0 / FINE))};
}

// Splits an edge where it strays furthest from a straight line, or else halves it if it is long.
static void add_edge(Outline *outline, const Vec *points, int steps) // NOLINT(misc-no-recursion)
{
    int split = vec_length(vec_subtract(points[steps], points[0])) > 42 * FINE ? steps / 2 : 0;
    double furthest = 1.15 * FINE;
    for (int i = 1; i < steps; i++) {
        double distance = segment_distance(points[i], points[0], points[steps]);
        if (distance > furthest) {
            furthest = distance;
            split = i;
        }
    }
    if (split) {
        add_edge(outline, points, split);
        add_edge(outline, points + split, steps - split);
    } else {
        add_segment(outline, points[0], points[steps]);
    }
}

static void trace_letter(Outline *outline, char letter)
{
    static Vec points[MAX_EDGE + 1];
    Indexed sheet = draw_letter(letter), passed = indexed_new(SHEET_WIDTH, SHEET_HEIGHT);
    for (int y = 1; y < SHEET_HEIGHT; y++)
        for (int x = 0; x < SHEET_WIDTH; x++)
            if (*indexed_at(sheet, x, y) > *indexed_at(sheet, x, y - 1) &&
                !*indexed_at(passed, x, y))
                add_edge(outline, points, follow_edge(sheet, passed, x, y, points));
}

// ---- Segments

static void put_vector(FILE *file, Vec pixels)
{
    put_word(file, nearest(UNIT * pixels.x));
    put_word(file, nearest(UNIT * pixels.y));
}

// The way to a point far from a segment's middle, but on the screen, as the effect does not clip.
static Vec scatter(Vec middle, int number, int seed, double wind)
{
    double x = middle.x + wind * mix(10, 110, random_at(number, 0, seed));
    double y = (middle.y < 0 ? -1 : 1) * mix(30, 76, random_at(number, 1, seed));
    return vec_subtract(vec(clamp(x, -136, 136), y, 0), middle);
}

static void put_segment(FILE *file, Stroke segment, int number)
{
    Vec middle = vec_mix(segment.from, segment.to, 0.5);
    put_word(file, nearest(SWEEP * clamp(middle.x / 280 + 0.5, 0, 1)));
    put_vector(file, middle);
    put_vector(file, vec_subtract(segment.to, middle));
    put_vector(file, scatter(middle, number, 1, 1));
    put_vector(file, scatter(middle, number, 2, -1));
}

// A count, and that many segments.
static void put_outline(FILE *file, const char *word)
{
    Outline outline = {0};
    for (int i = 0; word[i]; i++) {
        double across = PITCH * (i - ((double)strlen(word) - 1) / 2);
        outline.origin = vec(across - SHEET_WIDTH / 2.0 / FINE, -SHEET_HEIGHT / 2.0 / FINE, 0);
        trace_letter(&outline, word[i]);
    }
    put_word(file, outline.count);
    for (int i = 0; i < outline.count; i++)
        put_segment(file, outline.segments[i], i);
}

// For each picture away from home: how far a segment is, and a vector that turns and shrinks it.
static void write_flight(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int i = 0; i < FLIGHT; i++) {
        double time = (double)i / FLIGHT, away = power(time, 1.7);
        put_word(file, nearest(0x4000 * away));
        put_word(file, nearest(0x4000 * (1 - away) * cosine(0.9 * away)));
        put_word(file, nearest(0x4000 * (1 - away) * sine(0.9 * away)));
    }
    tool_close(file);
}

// ---- The map: six shades of land, with lines that are two shades lighter

static int level_at(int x, int y)
{
    double u = 3.0 * x / TILE, v = 3.0 * y / TILE;
    return (int)floor(7 + 8 * noise(u, v, 3, 7) + 2 * noise(2 * u, 2 * v, 6, 8));
}

static Indexed draw_map(void)
{
    Indexed map = indexed_new(TILE, TILE);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            int level = level_at(x, y), ground = (int)clamp(level / 2.0 - 1, 0, 5);
            bool line = level_at(x + 1, y) != level || level_at(x, y + 1) != level;
            *indexed_at(map, x, y) = line ? ground + 2 : ground;
        }
    }
    return map;
}

int main(void)
{
    static const char *const words[] = {"VECTOR", "LINES", "TAKE", "FLIGHT"};
    FILE *file = tool_open("words.bin", "wb");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        put_outline(file, words[i]);
    put_word(file, 0);
    tool_close(file);

    write_flight("flight.bin");
    write_planes("map.bin", draw_map(), 3, PLANES_INTERLEAVED);
    return 0;
}
