// A head among the names of the machine's parts, the tracks that grow from it, and their dots.
#include "artlib/solid.h"
#include "artlib/track.h"

enum { WIDTH = 320, HEIGHT = 256, PLANES = 3, SHADES = 8, MAX_LINES = 128 };
enum { HEAD_X = 160, HEAD_Y = 116, HEAD_SIZE = 66, HEAD_BOTTOM = 216, MARGIN = 6 };
// A dot's size is its radius. Each has a picture, and a wider one for its glow.
enum { SPOT = 1, RING, PAD, DOT_REACH = 5, DOT_ROWS = 2 * DOT_REACH + 1 };

typedef struct {
    const char *text;
    int x, y; // of its middle
} Label;

static const Label labels[] = {
    {"COPPER", 56, 44},  {"BLITTER", 262, 36},  {"68000", 42, 122},         {"AUDIO", 278, 112},
    {"PLANES", 52, 196}, {"SPRITES", 264, 188}, {"ALL CONNECTED", 160, 238}};
enum { LABELS = sizeof labels / sizeof *labels };

typedef struct {
    Track track;
    Point dots[2];
    int sizes[2];
    int delay; // in frames
} Line;

static Line lines[MAX_LINES];
static int line_count;
static Indexed background, taken;

// ---- The background

static double head(Vec p)
{
    return solid_head(vec(0.85 * p.x + 0.527 * p.z, p.y, 0.85 * p.z - 0.527 * p.x));
}

static double head_light(int x, int y)
{
    if (length_of(x - HEAD_X, 0) > HEAD_SIZE || y > HEAD_BOTTOM || y < HEAD_Y - HEAD_SIZE - 4)
        return 0;
    Surface surface =
        surface_at(head, (double)(x - HEAD_X) / HEAD_SIZE, (double)(y - HEAD_Y) / HEAD_SIZE, 1.5);
    if (!surface.hit)
        return 0;
    double key = fmax(vec_dot(surface.normal, vec_unit(vec(0.75, -0.45, -0.5))), 0);
    double rim = power(1 + surface.normal.z, 2);
    return (0.16 + 0.6 * key * key + 0.4 * rim) * smoothstep(HEAD_BOTTOM, HEAD_BOTTOM - 34, y);
}

static void draw_label(const Label *label)
{
    int half = nearest(text_width(label->text));
    for (int y = -8; y <= 8; y++) {
        for (int x = -half - 2; x <= half + 2; x++) {
            double distance = text_distance(label->text, (x + half + 0.5) / 2, (y + 6.5) / 2);
            if (distance < 0.55)
                *indexed_at(background, label->x + x, label->y + y) = SHADES - 1 - (y > 0);
        }
    }
    indexed_rectangle(taken, label->x - half - 6, label->y - 12, 2 * half + 12, 24, 1);
}

static void draw_background(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *indexed_at(background, x, y) =
                nearest(clamp((SHADES - 1) * head_light(x, y) + dither_at(x, y), 0, SHADES - 2));
    for (int i = 0; i < LABELS; i++)
        draw_label(&labels[i]);
}

// ---- The lines

// The largest dot, up to `size`, that has room; 0 if none has.
static int room_for_dot(Point at, int size)
{
    for (int y = -PAD; y <= PAD; y++)
        for (int x = -PAD; x <= PAD; x++)
            if (*indexed_at(taken, at.x + x, at.y + y))
                size = (int)fmin(size, fmax(fabs(1.0 * x), fabs(1.0 * y)) - 1);
    return size;
}

static void keep_line(Line line)
{
    if (line_count == MAX_LINES)
        return;
    for (int end = 0; end < 2; end++) {
        int reach = line.sizes[end] + 1;
        indexed_rectangle(taken, line.dots[end].x - reach, line.dots[end].y - reach, 2 * reach + 1,
                          2 * reach + 1, 1);
    }
    // The growth spreads from the head.
    line.delay = nearest(1.5 * length_of(line.dots[0].x - HEAD_X, line.dots[0].y - HEAD_Y) - 65 +
                         50 * random_at(line_count, 0, 3));
    lines[line_count++] = line;
}

// Tries the track on a copy first, as a short one is not worth its room.
static void add_line(Point start, Heading heading, int steps, int seed)
{
    static uint8_t trial[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        trial[i] = taken.pixels[i];
    Track track = track_grow((Indexed){WIDTH, HEIGHT, trial}, start, heading, steps, seed);
    Point end = track.corners[track.count - 1];
    int length = track_length(&track), first = room_for_dot(start, RING);
    if (length < 5 * TRACK_PITCH || first < SPOT)
        return;
    int last = (int)fmax(room_for_dot(end, RING + line_count % 2), SPOT);
    track_grow(taken, start, heading, steps, seed);
    Point from = track_pixel(&track, first), to = track_pixel(&track, length - 1 - last);
    track.corners[0] = from;
    track.corners[track.count - 1] = to;
    keep_line((Line){track, {start, end}, {first, last}, 0});
}

// A dot on its own is a line of one pixel.
static void add_dot(Point at, int size)
{
    if (room_for_dot(at, PAD) == PAD)
        keep_line((Line){{1, {at}}, {at, at}, {size, size}, 0});
}

static Point on_grid(double x, double y)
{
    return (Point){TRACK_PITCH * nearest(x / TRACK_PITCH), TRACK_PITCH * nearest(y / TRACK_PITCH)};
}

// Some start on the back of the skull, and the others just clear of the face.
static void route_from_head(void)
{
    const int count = 44;
    for (int i = 0; i < count; i++) {
        double turns = (double)i / count, inside = smoothstep(0.25, 0.1, fabs(turns - 0.58));
        double reach = 1 - inside * (0.2 + 0.25 * (i % 2));
        Point start =
            on_grid(HEAD_X + 60 * reach * cosine(turns), HEAD_Y + 74 * reach * sine(turns));
        if (fabs(turns - 0.25) > 0.05)
            add_line(start, nearest(8 * turns) % 8, 22 + 5 * (i % 4), nearest(8 * turns));
    }
}

static void fill_gaps(void)
{
    for (int i = 0; i < 400; i++) {
        Point at = on_grid(WIDTH * random_at(i, 0, 1), HEIGHT * random_at(i, 1, 1));
        if (length_of(1.2 * (at.x - HEAD_X), at.y - HEAD_Y - 14) < 92)
            continue;
        if (i >= 340)
            add_dot(at, SPOT + i % 3);
        else if (room_for_dot(at, PAD) == PAD)
            add_line(at, 2 * nearest(4 * angle_of(at.x - HEAD_X, at.y - HEAD_Y) + i % 3 + 3) % 8,
                     24, i);
    }
}

static void route(void)
{
    route_from_head();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (length_of(1.2 * (x - HEAD_X), y - HEAD_Y - 14) < 86)
                *indexed_at(taken, x, y) = 1;
    fill_gaps();
}

// ---- Files

static int top_of(const Line *line)
{
    int top = (int)fmin(line->dots[0].y, line->dots[1].y);
    for (int i = 0; i < line->track.count; i++)
        top = (int)fmin(top, line->track.corners[i].y);
    return top;
}

static void put_line(FILE *file, const Line *line)
{
    int speed = track_length(&line->track) > 80 ? 2 : 1;
    put_word(file, speed);
    put_word(file, speed * (int)fmax(line->delay, 1));
    for (int end = 0; end < 2; end++) {
        put_word(file, line->dots[end].x);
        put_word(file, line->dots[end].y);
        put_word(file, line->sizes[end] - SPOT);
    }
    put_track(file, &line->track);
}

// From the top down, which lets the effect keep ahead of the beam.
static void write_lines(void)
{
    FILE *file = tool_open("lines.bin", "wb");
    int pixels = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (const Line *line = lines; line < lines + line_count; line++) {
            if (top_of(line) == y) {
                put_line(file, line);
                pixels += track_length(&line->track);
            }
        }
    }
    tool_close(file);
    file = tool_open("counts.i", "w");
    put_constant(file, "LINES", line_count);
    put_constant(file, "PIXELS", pixels);
    tool_close(file);
}

static void write_dots(void)
{
    Indexed dots = indexed_new(32, PAD * DOT_ROWS);
    for (int y = 0; y < dots.height; y++) {
        for (int x = 0; x < DOT_ROWS; x++) {
            int size = SPOT + y / DOT_ROWS;
            double radius = length_of(x - DOT_REACH, y % DOT_ROWS - DOT_REACH);
            bool ring = radius < size + 0.45 && (size == SPOT || radius > 1.45);
            *indexed_at(dots, x, y) = ring | (radius < size + 1.45) << 1;
        }
    }
    write_planes("dots.bpl", dots, 2, PLANES_SEPARATE);
}

int main(void)
{
    background = indexed_new(WIDTH, HEIGHT);
    taken = indexed_new(WIDTH, HEIGHT);
    indexed_rectangle(taken, 0, 0, WIDTH, HEIGHT, 1);
    indexed_rectangle(taken, MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, 0);
    draw_background();
    write_planes("background.bpl", background, PLANES, PLANES_SEPARATE);
    route();
    write_lines();
    write_dots();
    return 0;
}
