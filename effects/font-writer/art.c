// A 16 x 16 font with each character's settings, the page's backdrop, and its colours by line.
#include "artlib/art.h"

enum { WIDTH = 640, HEIGHT = 448, CELL = 16, FIRST = ' ', LAST = 'Z' };
// For kerning, a character's edges are measured in bands. No neighbour goes deeper than TUCK.
enum { BANDS = 4, TUCK = 5, SPACE_WIDTH = 6 };
enum { TITLE_TOP = 28, TITLE_HEIGHT = 64, BODY_TOP = 136, BODY_PITCH = 30 };

// ---- The font

// Slanting sides give the kerning something to do.
static int strokes_of(char character, Stroke strokes[FONT_MAX_STROKES])
{
    if (character == 'I') {
        strokes[0] = (Stroke){vec(0, 0, 0), vec(0, 6, 0)};
        return 1;
    }
    if (character != 'A' && character != 'V')
        return font_strokes(character, strokes);
    double tip = character == 'A' ? 0 : 6;
    strokes[0] = (Stroke){vec(0, 6 - tip, 0), vec(1.8, tip, 0)};
    strokes[1] = (Stroke){vec(4, 6 - tip, 0), vec(2.2, tip, 0)};
    strokes[2] = (Stroke){vec(0.7, 4.4, 0), vec(3.3, 4.4, 0)};
    return character == 'A' ? 3 : 2;
}

static double stretch_of(char character)
{
    switch (character) {
    case 'A':
    case 'M':
    case 'V':
    case 'W': return 3;
    case 'E':
    case 'F':
    case 'L': return 2;
    default: return 2.5;
    }
}

// How far a character hangs below the line.
static int drop_of(char character)
{
    return character == ',' ? 2 : 0;
}

// Against the left of its cell, in three levels of cover.
static Indexed draw_glyph(char character)
{
    Stroke strokes[FONT_MAX_STROKES];
    int count = strokes_of(character, strokes);
    double left = 4;
    for (int i = 0; i < count; i++)
        left = fmin(left, fmin(strokes[i].from.x, strokes[i].to.x));
    Vec scale = vec(stretch_of(character), 2, 0);
    Indexed glyph = indexed_new(CELL, CELL);
    for (int pixel = 0; pixel < CELL * CELL; pixel++) {
        int x = pixel % CELL, y = pixel / CELL + drop_of(character);
        Vec at = vec(x - 1.5 + left * scale.x, y - 1.5, 0);
        double distance = CELL;
        for (int i = 0; i < count; i++)
            distance = fmin(distance, segment_distance(at, vec_multiply(strokes[i].from, scale),
                                                       vec_multiply(strokes[i].to, scale)));
        glyph.pixels[pixel] = nearest(3 * clamp(2.2 - distance, 0, 1));
    }
    return glyph;
}

typedef struct {
    int left, right;
} Edges;

static Edges edges_of(Indexed glyph, int top, int bottom)
{
    Edges edges = {CELL, 0};
    for (int y = (int)fmax(top, 0); y < bottom && y < CELL; y++)
        for (int x = 0; x < CELL; x++)
            if (*indexed_at(glyph, x, y))
                edges = (Edges){(int)fmin(edges.left, x), (int)fmax(edges.right, x + 1)};
    return edges;
}

static void put_glyph(FILE *file, char character)
{
    Indexed glyph = draw_glyph(character);
    int width = edges_of(glyph, 0, CELL).right, tuck = (int)fmin(TUCK, width / 2.0);
    put_word(file, width);
    put_word(file, drop_of(character));
    for (int band = 0; band < BANDS; band++) {
        Edges edges = edges_of(glyph, band * CELL / BANDS - 1, (band + 1) * CELL / BANDS + 1);
        put_word(file, (int)fmin(edges.left, tuck));
        put_word(file, width ? (int)fmax(edges.right, width - tuck) : SPACE_WIDTH);
    }
    for (int row = 0; row < 2 * CELL; row++) {
        unsigned word = 0;
        for (int x = 0; x < CELL; x++)
            word = word << 1 | (*indexed_at(glyph, x, row % CELL) >> row / CELL & 1);
        put_word(file, word);
    }
}

// ---- The page

// Woven waves, as on a banknote: lines that only hires and interlace can draw.
static void write_backdrop(void)
{
    Indexed picture = indexed_new(WIDTH, HEIGHT);
    for (int thread = 0; thread < 28; thread++) {
        for (int step = 0; step < 2 * WIDTH; step++) {
            double along = step / (2.0 * WIDTH), phase = thread / 28.0;
            double swing = 125 * sine(1.5 * along + phase) + 34 * sine(along + 2 * phase);
            int y = nearest(282 + swing * sine(along / 2));
            *indexed_at(picture, step / 2, y) = *indexed_at(picture, step / 2, y + 1) = 1;
        }
    }
    write_planes("backdrop.bpl", picture, 1, PLANES_SEPARATE);
}

static Vec paper_at(int y)
{
    static const unsigned dusk[] = {0x000, 0x001, 0x002, 0x003, 0x103, 0x104,
                                    0x104, 0x103, 0x102, 0x002, 0x001, 0x000};
    int from_rule = y - (TITLE_TOP + TITLE_HEIGHT + 16);
    if (from_rule >= 0 && from_rule < 6)
        return rgb(from_rule / 2 == 1 ? 0xFF8844 : 0x662244);
    // Dithered by pairs of lines, since single ones would flicker.
    int pair = y / 2;
    return from_rgb12(dusk[(int)(11.0 * y / HEIGHT + 0.2 + 0.2 * (pair * 3 % 4))]);
}

static Vec ink_at(int y)
{
    static const unsigned gold[] = {0xFFFFCC, 0xFFDD44, 0xFF8833, 0xEE3377};
    static const unsigned ice[] = {0xFFFFFF, 0xEEFFFF, 0x88CCFF, 0x5588EE};
    if (y < BODY_TOP)
        return gradient(gold, 4, (double)(y - TITLE_TOP) / TITLE_HEIGHT);
    return gradient(ice, 4, (double)((y - BODY_TOP) % BODY_PITCH) / CELL);
}

// For each line: the paper, three levels of ink, and the backdrop.
static void write_colours(void)
{
    FILE *file = tool_open("lines.pal", "wb");
    for (int y = 0; y < HEIGHT; y++) {
        for (int level = 0; level <= 3; level++)
            put_word(file, to_rgb12(vec_mix(paper_at(y), ink_at(y), level / 3.0)));
        put_word(file, to_rgb12(vec_add(paper_at(y), rgb(0x111122))));
    }
    tool_close(file);
}

int main(void)
{
    FILE *file = tool_open("font.bin", "wb");
    for (int character = FIRST; character <= LAST; character++)
        put_glyph(file, (char)character);
    tool_close(file);
    write_backdrop();
    write_colours();
    return 0;
}
