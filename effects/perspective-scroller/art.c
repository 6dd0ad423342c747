// Casts rays at the scroller's plane, and writes what they find as mapping tables and as the code
// of each phase. Also its font, its colours and the sky behind it.
#include "artlib/art.h"

enum {
    WIDTH = 320,
    HEIGHT = 256,
    TEXT_TOP = 80,
    CELL_TEXELS = 5,
    CELLS = 36, // across the texture, two for each character
    PHASES = 5,
    MAX_TABLES = 4096,
};

// ---- The plane, whose horizon is the top of the screen

static double texture_column(double x, double y)
{
    return (CELLS * CELL_TEXELS - 2) / 2.0 + (x - WIDTH / 2.0) * 128 / y;
}

// Each of the two planes samples its own corner of a pixel, which smooths the edges.
static double corner(int plane)
{
    return 0.25 + 0.5 * plane;
}

// Counted from the far end. In PHASES frames the text moves by one row.
static int texture_row(int y, int plane, int phase)
{
    const double depth = 27500;
    return (int)floor(depth / TEXT_TOP - depth / (y + corner(plane)) + (double)phase / PHASES);
}

// ---- Mapping tables

// The pixels of a screen word that each texel of a cell lights.
typedef struct {
    unsigned masks[CELL_TEXELS];
} Table;

static Table tables[MAX_TABLES];
static int table_count;

static bool same_table(const Table *a, const Table *b)
{
    for (int i = 0; i < CELL_TEXELS; i++)
        if (a->masks[i] != b->masks[i])
            return false;
    return true;
}

static int table_number(Table table)
{
    for (int i = 0; i < table_count; i++)
        if (same_table(&tables[i], &table))
            return i;
    if (table_count == MAX_TABLES)
        tool_fail("more than %d mapping tables", MAX_TABLES);
    tables[table_count] = table;
    return table_count++;
}

// The entries of all tables for one value of a cell lie side by side.
static void write_tables(void)
{
    FILE *file = tool_open("tables.bin", "wb");
    for (int value = 0; value < 1 << CELL_TEXELS; value++) {
        for (int i = 0; i < table_count; i++) {
            unsigned word = 0;
            for (int texel = 0; texel < CELL_TEXELS; texel++)
                word |= value >> texel & 1 ? tables[i].masks[texel] : 0;
            put_word(file, word);
        }
    }
    tool_close(file);
}

// ---- The code, in the macros of perspective-scroller.s

// The texel under each pixel of a line, and the pixels from `left` up to `right` that have one.
typedef struct {
    int texels[WIDTH], left, right;
} Line;

static Line cast_line(int y, int plane)
{
    Line line = {.left = WIDTH};
    for (int x = 0; x < WIDTH; x++) {
        line.texels[x] = (int)floor(texture_column(x + corner(plane), y + corner(plane)));
        if (line.texels[x] >= 0 && line.texels[x] < CELLS * CELL_TEXELS) {
            line.left = x < line.left ? x : line.left;
            line.right = x + 1;
        }
    }
    return line;
}

static int cell_at(const Line *line, int x)
{
    return line->texels[x] / CELL_TEXELS;
}

// Takes the pixels from *x on that share its cell and its word.
static Table take_run(const Line *line, int *x)
{
    Table table = {0};
    int cell = cell_at(line, *x);
    do {
        table.masks[line->texels[*x] % CELL_TEXELS] |= 0x8000 >> *x % 16;
    } while (++*x < line->right && *x % 16 && cell_at(line, *x) == cell);
    return table;
}

static void put_line(FILE *file, int y, int plane, int row)
{
    Line line = cast_line(y, plane);
    fprintf(file, "\tLINE\t%d,%d,%d,%d,%d\n", plane, y, line.left / 16, row,
            cell_at(&line, line.left));
    for (int x = line.left; x < line.right;) {
        if (x == line.left || cell_at(&line, x) != cell_at(&line, x - 1))
            fputs("\tCELL\n", file);
        const char *macro = x == line.left || x % 16 == 0 ? "MAP" : "MIX";
        fprintf(file, "\t%s\t%d\n", macro, table_number(take_run(&line, &x)));
        if (x == line.right || x % 16 == 0)
            fputs("\tPUT\n", file);
    }
}

// A phase draws the lines that show another row than in the phase before.
static void put_phase(FILE *file, int phase)
{
    fprintf(file, "Phase%d:\n", phase);
    for (int y = TEXT_TOP; y < HEIGHT; y++)
        for (int plane = 0; plane < 2; plane++)
            if (texture_row(y, plane, phase) != texture_row(y, plane, phase - 1))
                put_line(file, y, plane, texture_row(y, plane, phase));
    fputs("\trts\n", file);
}

static void write_phases(void)
{
    FILE *file = tool_open("phases.i", "w");
    fputs("Phases:\n", file);
    for (int phase = 0; phase < PHASES; phase++)
        fprintf(file, "\tdc.l\tPhase%d\n", phase);
    for (int phase = 0; phase < PHASES; phase++)
        put_phase(file, phase);
    tool_close(file);
}

// ---- The font: for each row of each character from the space on, the values of its two cells

enum { GLYPHS = 64, GLYPH_ROWS = 10 };

static unsigned glyph_cell(char character, int left, int y)
{
    Stroke strokes[FONT_MAX_STROKES];
    Vec scale = vec(1.5, (GLYPH_ROWS - 2) / 6.0, 0);
    unsigned value = 0;
    for (int n = font_strokes(character, strokes); n--;) {
        Vec from = vec_multiply(strokes[n].from, scale), to = vec_multiply(strokes[n].to, scale);
        for (int x = 0; x < CELL_TEXELS; x++)
            value |= (segment_distance(vec(left + x - 0.5, y - 0.5, 0), from, to) < 0.97) << x;
    }
    return value;
}

static void write_font(void)
{
    FILE *file = tool_open("font.bin", "wb");
    for (int y = 0; y < GLYPH_ROWS; y++)
        for (int i = 0; i < 2 * GLYPHS; i++)
            fputc((int)glyph_cell((char)(' ' + i / 2), i % 2 * CELL_TEXELS, y), file);
    tool_close(file);
}

// For each line, the colour of a pixel that one plane covers, and that of one that both do.
static void write_inks(void)
{
    static const unsigned inks[] = {0x100008, 0x802818, 0xD07010, 0xFFB020, 0xFFD840, 0xFFF088};
    FILE *file = tool_open("inks.bin", "wb");
    for (int y = TEXT_TOP; y < HEIGHT; y++) {
        Vec ink = gradient(inks, 6, (double)(y - TEXT_TOP) / (HEIGHT - TEXT_TOP));
        put_word(file, to_rgb12(vec_scale(ink, 0.6)));
        put_word(file, to_rgb12(ink));
    }
    tool_close(file);
}

// ---- The sky, in eight blues

enum { SKY_COLOURS = 8 };

static double nebula(double x, double y)
{
    double band = smoothstep(75, 0, fabs(y - 105 + 0.42 * x));
    double wisps = 0.5 + 0.8 * clouds(x / 60, y / 45, 64, 5);
    return 0.5 * band * wisps * smoothstep(0, 40, fmin(y, fmin(x, WIDTH - x)));
}

// Paints a ringed planet over `behind`. The point is in its radii.
static double add_planet(double behind, Vec point)
{
    point = vec_rotate_z(point, 0.05);
    double depth = 1 - vec_dot(point, point), ring = length_of(point.x, point.y / 0.26);
    if (ring > 1.35 && ring < 2.1 && fabs(ring - 1.8) > 0.05 && (depth < 0 || point.y > 0))
        return (0.62 + 0.1 * sine(2.5 * ring)) * (1 - 0.14 * point.x);
    if (depth < 0)
        return behind;
    double light = vec_dot(vec(point.x, point.y, sqrt(depth)), vec_unit(vec(-0.8, -0.4, 0.45)));
    return fmax(light, 0) * (0.85 + 0.15 * noise(0.5, 7 * point.y - 2 * sqrt(depth), 64, 2));
}

static double sky(int x, int y)
{
    double star = random_at(x, y, 1) < 0.005 ? 0.25 + 0.75 * power(random_at(x, y, 2), 3) : 0;
    return add_planet(fmax(nebula(x, y), star), vec((x - 250) / 27.0, (y - 42) / 27.0, 0));
}

static int sky_colour(int x, int y)
{
    return nearest((SKY_COLOURS - 1) * clamp(sky(x, y), 0, 1) + 0.95 * dither_at(x, y));
}

static void write_sky(void)
{
    Palette palette = {SKY_COLOURS, {0x000, 0x102, 0x214, 0x327, 0x35A, 0x58C, 0x9CE, 0xEFF}};
    write_palette("sky-colours.bin", &palette);
    write_planes("sky.bin", indexed_render(WIDTH, HEIGHT, sky_colour), 3, PLANES_SEPARATE);
}

static void write_sizes(void)
{
    FILE *file = tool_open("sizes.i", "w");
    PUT_CONSTANT(file, TEXT_TOP);
    PUT_CONSTANT(file, CELLS);
    PUT_CONSTANT(file, PHASES);
    PUT_CONSTANT(file, GLYPHS);
    PUT_CONSTANT(file, GLYPH_ROWS);
    put_constant(file, "TABLES", table_count);
    put_constant(file, "ROWS_IN_VIEW", texture_row(HEIGHT - 1, 1, PHASES - 1) + 1);
    tool_close(file);
}

int main(void)
{
    write_phases();
    write_tables();
    write_font();
    write_inks();
    write_sky();
    write_sizes();
    return 0;
}
