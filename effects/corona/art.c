// The table that wraps a fire round a disc, the blobs that feed it, and the disc with its words.
#include "artlib/art.h"

enum { COLUMNS = 128, ROWS = 96, GROUP = 8 }; // samples; speed code comes in groups
enum { ANGLES = 128, RINGS = 16 };
enum { BLOB_WIDTH = 12, BLOB_AGES = 16, BLOB_SHAPES = 4 };
enum { DISC = 112 }; // pixels

// ---- The table

// Where a sample finds its colour among the fire's, or -1 if it is hidden or too far out.
static int offset_of(int column, int row)
{
    const double inner = DISC / 4.0, wide = COLUMNS / 2.0 - 6, high = ROWS / 2.0;
    double x = column + 0.5 - COLUMNS / 2.0, y = row + 0.5 - ROWS / 2.0;
    double radius = length_of(x, y), outer = radius / length_of(x / wide, y / high);
    double out = (radius - inner) / (outer - inner), dither = dither_at(column, row);
    if (radius < inner - 1 || out >= 1)
        return -1;
    double rings = RINGS * out;
    int ring = (int)clamp(rings + 0.8 * dither, 0, RINGS - 1);
    // The fire slips half a cell in each ring. A flame also waves on its way out.
    double cells = ANGLES * angle_of(x, y) - 0.5 * ring + 5 * out * noise(x / 11, y / 11, 64, 3);
    int angle = wrap(nearest(cells + 0.8 * dither_at(row + 1, column)), ANGLES);
    return 2 * (ring * ANGLES + 2 * (angle % (ANGLES / 2)) + angle / (ANGLES / 2)) + column % 2;
}

static int offset_at(int sample)
{
    return offset_of(sample % COLUMNS, sample / COLUMNS);
}

static bool group_burns(int first)
{
    for (int sample = first; sample < first + GROUP; sample++)
        if (offset_at(sample) >= 0)
            return true;
    return false;
}

// The first sample from `first` on whose group does not match `burning`.
static int end_of_run(int first, bool burning)
{
    while (first < COLUMNS * ROWS && group_burns(first) == burning)
        first += GROUP;
    return first;
}

// Each span is the bytes to skip, a count, and that many entries for Speedcode_2x2.
static void write_spans(const char *path)
{
    FILE *file = tool_open(path, "wb");
    for (int end = 0, first; (first = end_of_run(end, false)) < COLUMNS * ROWS;) {
        put_word(file, (first - end) / 2);
        end = end_of_run(first, true);
        put_word(file, end - first);
        for (int sample = first; sample < end; sample++) {
            int offset = offset_at(sample);
            put_long(file, offset < 0 ? 0 : 1 << 16 | offset);
        }
    }
    put_long(file, 0);
    tool_close(file);
}

// ---- The blobs: a row of fuel for each picture of their lives

static void write_blobs(const char *path)
{
    static const double radii[BLOB_SHAPES] = {1.9, 2.4, 3.2, 5},
                        fuel[BLOB_SHAPES] = {32, 26, 20, 14};
    FILE *file = tool_open(path, "wb");
    for (int i = 0; i < BLOB_SHAPES * BLOB_AGES * BLOB_WIDTH; i++) {
        int shape = i / BLOB_WIDTH / BLOB_AGES;
        double age = (i / BLOB_WIDTH % BLOB_AGES + 0.5) / BLOB_AGES;
        double sway = (BLOB_WIDTH / 2.0 - radii[shape]) * 0.6 * sine(0.7 * age + 0.4 * shape);
        double across = (i % BLOB_WIDTH - (BLOB_WIDTH - 1) / 2.0 - sway) / radii[shape];
        put_word(file, nearest(fuel[shape] * sine(age / 2) * smoothstep(1.2, 0, fabs(across))));
    }
    tool_close(file);
}

// ---- The disc: black, with two colours for the text

static int disc_pixel(const char *const lines[2], double x, double y)
{
    if (length_of(x, y) > DISC / 2.0)
        return 0;
    const char *text = lines[lines[1] && y > 0];
    double scale = fmin(3.6, (lines[1] ? 88 : 96) / text_width(text));
    double top = !lines[1] ? -3 * scale : y > 0 ? 5 : -5 - 6 * scale;
    double distance = text_distance(text, x / scale + text_width(text) / 2, (y - top) / scale);
    return 1 + (distance * scale < 1.8) + (distance * scale < 1.15);
}

static void write_discs(const char *path)
{
    static const char *const words[][2] = {
        {"CORONA"}, {"RING OF", "FIRE"}, {"TOTAL", "ECLIPSE"}, {"SOLAR", "WIND"}};
    Indexed sheet = indexed_new(DISC * (int)(sizeof words / sizeof *words), DISC);
    for (int y = 0; y < DISC; y++)
        for (int x = 0; x < sheet.width; x++)
            *indexed_at(sheet, x, y) =
                disc_pixel(words[x / DISC], x % DISC + 0.5 - DISC / 2.0, y + 0.5 - DISC / 2.0);
    write_sprites(path, sheet);
}

int main(void)
{
    write_spans("spans.bin");
    write_blobs("blobs.bin");
    write_discs("discs.bin");
    return 0;
}
