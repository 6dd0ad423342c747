// A circuit board of four screens, the fuse that crosses it, the spark, and what lights up.
#include "artlib/solid.h"
#include "artlib/track.h"

enum { WIDTH = 640, HEIGHT = 512, PLANES = 4, SPARK_SIZE = 32, SPARK_FRAMES = 8 };
// The fuse is GOLD. Setting plane 0 makes it FLAME, and plane 1 instead makes it EMBER.
enum { BLACK, SHADOW, BOARD, COPPER, PLASTIC, GREY, SILVER, WHITE, GOLD, FLAME, EMBER, CHROME };
enum { CHROMES = 5, CHROME_STEPS = 80 };
// The processor's lid, which is copied in whole words.
enum { LID_LEFT = 240, LID_TOP = 208, LID_WIDTH = 160, LID_HEIGHT = 96 };

static Indexed board, taken;

static const Track fuse = {22,
                           {{30, 130},  {110, 130}, {130, 110}, {250, 110}, {278, 82},  {350, 82},
                            {382, 114}, {530, 114}, {566, 150}, {566, 230}, {538, 258}, {538, 370},
                            {502, 406}, {390, 406}, {366, 430}, {290, 430}, {262, 402}, {130, 402},
                            {98, 370},  {98, 290},  {134, 254}, {222, 254}}};

typedef struct {
    int left, top, pins, height;
    const char *name;
} Chip;

static const Chip chips[] = {
    {72, 36, 16, 36, "DENISE"},  {400, 36, 18, 40, "AGNUS"},  {432, 152, 10, 28, "CIA A"},
    {432, 336, 10, 28, "CIA B"}, {128, 444, 15, 36, "PAULA"}, {400, 444, 8, 24, "RAM"},
    {480, 444, 8, 24, "RAM"},    {560, 444, 8, 24, "RAM"},    {24, 176, 14, 36, "ROM"},
    {132, 324, 9, 28, "GARY"},   {568, 292, 7, 24, "74F"},    {16, 420, 7, 24, "DAC"},
};

// The corners of the lamps that the spark lights; x is a multiple of 16.
static const Point lamps[] = {
    {160, 116}, {208, 116}, {304, 88},  {448, 98},  {496, 98},  {576, 176}, {576, 208}, {512, 272},
    {512, 304}, {448, 390}, {320, 436}, {208, 386}, {160, 386}, {64, 336},  {64, 304},  {160, 238}};
enum { LAMP_WIDTH = 16, LAMP_HEIGHT = 10, LAMPS = sizeof lamps / sizeof *lamps };

// ---- Drawing

static void box(int left, int top, int width, int height, int colour)
{
    indexed_rectangle(board, left, top, width, height, colour);
}

static void raised_box(int left, int top, int width, int height, int colour, int light)
{
    box(left + 2, top + 3, width, height, SHADOW);
    box(left, top, width, height, BLACK);
    box(left, top, width - 1, height - 1, light);
    box(left + 1, top + 1, width - 2, height - 2, colour);
}

static void disc(int x, int y, double radius, int colour)
{
    for (int row = -(int)radius; row <= radius; row++) {
        int half = (int)sqrt(radius * radius - row * row);
        box(x - half, y + row, 2 * half + 1, 1, colour);
    }
}

static void label(const char *text, int middle, int y, int scale, int colour)
{
    int width = nearest(text_width(text) * scale);
    for (int row = -1; row <= 7 * scale; row++)
        for (int column = -1; column <= width + 1; column++)
            if (text_distance(text, (double)column / scale, (double)row / scale) < 0.52)
                box(middle - width / 2 + column, y - 3 * scale + row, 1, 1, colour);
}

static void via(Point at)
{
    disc(at.x, at.y, 2.3, SILVER);
    box(at.x, at.y, 1, 1, BLACK);
    box(at.x - 1, at.y - 1, 1, 1, WHITE);
}

// With a margin.
static void reserve(int left, int top, int width, int height)
{
    indexed_rectangle(taken, left - 2, top - 2, width + 4, height + 4, 1);
}

static bool is_vacant(int left, int top, int width, int height)
{
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            if (*indexed_at(taken, x, y))
                return false;
    return true;
}

static void stroke(const Track *track, int offset, int size, int colour)
{
    for (int i = 0; i < track_length(track); i++) {
        Point at = track_pixel(track, i);
        box(at.x + offset, at.y + offset, size, size, colour);
    }
}

static void route(Point from, Heading heading, int steps, int seed)
{
    Track track = track_grow(taken, from, heading, steps, seed);
    if (track_length(&track) < 2 * TRACK_PITCH)
        return;
    stroke(&track, 0, 2, SHADOW);
    stroke(&track, -1, 2, COPPER);
    Point end = track.corners[track.count - 1];
    via(end);
    reserve(end.x, end.y, 1, 1);
}

// ---- The parts

static void draw_chip(const Chip *chip)
{
    int width = 8 * chip->pins, middle = chip->top + chip->height / 2;
    for (int x = chip->left + 2; x < chip->left + width; x += 8)
        raised_box(x, chip->top - 6, 5, chip->height + 12, SILVER, WHITE);
    raised_box(chip->left, chip->top, width, chip->height, PLASTIC, GREY);
    box(chip->left + 1, chip->top + chip->height - 3, width - 1, 2, BLACK);
    disc(chip->left + 7, middle + 1, 3.3, GREY);
    disc(chip->left + 7, middle, 3.3, BLACK);
    label(chip->name, chip->left + width / 2 + 2, middle - 1, chip->height > 30 ? 2 : 1, SILVER);
}

static void route_chip(const Chip *chip, int seed)
{
    for (int pin = 0; pin < chip->pins; pin++) {
        int x = chip->left + 4 + 8 * pin, steps = 14 + 3 * (pin % 7);
        route((Point){x, chip->top - 8}, NORTH, steps, seed);
        route((Point){x, chip->top + chip->height + 8}, SOUTH, steps, seed + 50);
    }
}

static void draw_processor(void)
{
    for (int x = LID_LEFT - 2; x < LID_LEFT + LID_WIDTH; x += 8)
        raised_box(x, LID_TOP - 18, 5, LID_HEIGHT + 36, GOLD, WHITE);
    for (int y = LID_TOP + 4; y < LID_TOP + LID_HEIGHT; y += 8)
        raised_box(LID_LEFT - 18, y, LID_WIDTH + 36, 5, GOLD, WHITE);
    raised_box(LID_LEFT - 9, LID_TOP - 9, LID_WIDTH + 18, LID_HEIGHT + 18, PLASTIC, GREY);
    box(LID_LEFT - 1, LID_TOP - 1, LID_WIDTH + 2, LID_HEIGHT + 2, GREY);
    box(LID_LEFT - 1, LID_TOP - 1, LID_WIDTH + 1, LID_HEIGHT + 1, BLACK);
    box(LID_LEFT, LID_TOP, LID_WIDTH, LID_HEIGHT, PLASTIC);
    label("68000", WIDTH / 2, HEIGHT / 2 - 8, 4, GREY);
    label("7.09 MHZ", WIDTH / 2, HEIGHT / 2 + 26, 1, SILVER);
}

static void route_processor(void)
{
    for (int i = 0; i < LID_WIDTH / 8; i++) {
        route((Point){LID_LEFT + 8 * i, LID_TOP - 20}, NORTH, 11 + i % 3 * 2, 7);
        route((Point){LID_LEFT + 8 * i, LID_TOP + LID_HEIGHT + 20}, SOUTH, 13 + i % 4 * 2, 9);
    }
    for (int i = 0; i < LID_HEIGHT / 8; i++) {
        route((Point){LID_LEFT - 20, LID_TOP + 6 + 8 * i}, WEST, 14 + i % 4 * 3, 3);
        route((Point){LID_LEFT + LID_WIDTH + 20, LID_TOP + 6 + 8 * i}, EAST, 17 + i % 3 * 3, 4);
    }
}

static void draw_capacitor(int x, int y)
{
    disc(x, y, 14.4, WHITE);
    disc(x, y, 13.4, BOARD);
    disc(x + 3, y + 4, 12.4, SHADOW);
    disc(x, y, 12.4, BLACK);
    disc(x - 1, y - 1, 10.4, GREY);
    disc(x, y, 10.4, PLASTIC);
    disc(x - 1, y - 1, 7.4, WHITE);
    disc(x, y, 7.4, SILVER);
    box(x - 5, y, 11, 1, GREY);
    box(x, y - 5, 1, 11, GREY);
}

static void draw_resistor(int x, int y, int number)
{
    char name[8];
    snprintf(name, sizeof name, "R%d", 10 + number % 90);
    raised_box(x - 11, y + 1, 23, 4, SILVER, WHITE);
    raised_box(x - 7, y - 1, 15, 8, number % 2 ? GOLD : GREY, WHITE);
    for (int band = 0; band < 3; band++)
        box(x - 4 + 3 * band, y, 1, 6, (number >> band & 2) ? EMBER : BLACK);
    label(name, x, y - 7, 1, WHITE);
}

// Small parts, and then loose tracks, go wherever there is room.
static void fill_gaps(void)
{
    for (int i = 0; i < 3000; i++) {
        int x = 16 + 4 * (int)(random_at(i, 0, 1) * (WIDTH - 32) / 4);
        int y = 16 + 4 * (int)(random_at(i, 1, 1) * (HEIGHT - 32) / 4);
        if (i < 130 && is_vacant(x - 15, y - 15, 31, 31)) {
            draw_capacitor(x, y);
            reserve(x - 14, y - 14, 29, 29);
        } else if (i < 450 && is_vacant(x - 13, y - 12, 27, 22)) {
            draw_resistor(x, y, i);
            reserve(x - 12, y - 11, 25, 20);
        } else if (i >= 450 && is_vacant(x - 6, y - 6, 13, 13)) {
            route((Point){x, y}, 2 * (i % 4), 30, i);
            via((Point){x, y});
            reserve(x, y, 1, 1);
        }
    }
}

static void draw_lamp(Point at, bool lit)
{
    raised_box(at.x, at.y + 2, 14, 5, SILVER, WHITE);
    disc(at.x + 7, at.y + 4, 4.4, lit ? EMBER : BLACK);
    disc(at.x + 7, at.y + 4, 3.2, lit ? FLAME : PLASTIC);
    box(at.x + 6, at.y + 3, 2, 2, lit ? WHITE : GREY);
}

static void reserve_parts(void)
{
    reserve(LID_LEFT - 17, LID_TOP - 17, LID_WIDTH + 34, LID_HEIGHT + 34);
    for (size_t i = 0; i < sizeof chips / sizeof *chips; i++)
        reserve(chips[i].left, chips[i].top - 5, 8 * chips[i].pins, chips[i].height + 10);
    for (int i = 0; i < LAMPS; i++)
        reserve(lamps[i].x - 1, lamps[i].y - 1, LAMP_WIDTH + 2, LAMP_HEIGHT + 2);
    for (int i = 0; i < track_length(&fuse); i++) {
        Point at = track_pixel(&fuse, i);
        reserve(at.x - 4, at.y - 4, 9, 9);
    }
}

static void draw_board(void)
{
    box(0, 0, WIDTH, HEIGHT, BOARD);
    reserve_parts();
    route_processor();
    for (size_t i = 0; i < sizeof chips / sizeof *chips; i++) {
        route_chip(&chips[i], (int)i);
        draw_chip(&chips[i]);
    }
    fill_gaps();
    draw_processor();
    for (int i = 0; i < LAMPS; i++)
        draw_lamp(lamps[i], false);
    stroke(&fuse, -3, 7, SHADOW);
    disc(fuse.corners[0].x, fuse.corners[0].y, 5.4, SILVER);
    stroke(&fuse, -1, 3, GOLD);
}

// ---- What changes: the lamps, each at a pixel of the fuse, and the lid

static void light_lid(void)
{
    for (int y = 0; y < LID_HEIGHT; y++) {
        for (int x = 0; x < LID_WIDTH; x++) {
            double letter = text_distance("68000", (x - 79.5) / 4.2 + 14, (y - 28) / 6.5);
            double rim = -solid_box(vec(x, y, 0), vec(79.5, 47.5, 0), vec(79, 47, 99), 10);
            double slope = (x + 4 * y) / 30.0 + (letter < 0.7 ? 2 * letter * letter : rim / 3);
            int colour = rim > 9 && rim < 12 && (x + y) % 2 ? EMBER : BLACK;
            if (letter < 0.7 || (rim > 0 && rim < 8))
                colour = CHROME + wrap((int)slope, CHROMES);
            box(LID_LEFT + x, LID_TOP + y, 1, 1, colour);
        }
    }
}

static void write_piece(const char *path, Point corner, int width, int height)
{
    Indexed piece = indexed_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *indexed_at(piece, x, y) = *indexed_at(board, corner.x + x, corner.y + y);
    write_planes(path, piece, PLANES, PLANES_INTERLEAVED);
}

static int nearest_on_fuse(Point corner)
{
    int best = 0;
    double least = HUGE_VAL;
    for (int i = 0; i < track_length(&fuse); i++) {
        Point at = track_pixel(&fuse, i);
        double distance = length_of(at.x - corner.x - 7, at.y - corner.y - 4);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static void write_changes(void)
{
    FILE *file = tool_open("fuse.bin", "wb");
    put_track(file, &fuse);
    tool_close(file);

    file = tool_open("lamps.i", "w");
    for (int i = 0; i < LAMPS; i++)
        fprintf(file, "\tdc.w\t%d,%d,%d\n", nearest_on_fuse(lamps[i]), lamps[i].x, lamps[i].y);
    put_constant(file, "FUSE_PIXELS", track_length(&fuse));
    tool_close(file);

    box(lamps[0].x, lamps[0].y, LAMP_WIDTH, LAMP_HEIGHT, BOARD);
    draw_lamp(lamps[0], true);
    write_piece("lamp.bpl", lamps[0], LAMP_WIDTH, LAMP_HEIGHT);
    light_lid();
    write_piece("lid.bpl", (Point){LID_LEFT, LID_TOP}, LID_WIDTH, LID_HEIGHT);
}

// ---- The spark: a white core, flickering rays, and embers that fly outwards

static int spark_colour(int frame, double x, double y)
{
    double radius = length_of(x, y);
    double rays = fmax(noise(14 * angle_of(x, y), frame + 0.5, 14, frame), 0);
    double heat = 1.25 - radius / (5.5 + 15 * rays);
    for (int i = 0; i < 14; i++) {
        double age = fraction(random_at(i, 0, 5) + (double)frame / SPARK_FRAMES);
        Vec ember = vec_rotate_z(vec(5 + 10 * age, 0, 0), random_at(i, 1, 5));
        if (length_of(x - ember.x, y - ember.y) < 0.9)
            heat = fmax(heat, 1 - 0.6 * age);
    }
    return heat < 0.2 ? 0 : 1 + (int)clamp(15 * heat, 0, 14);
}

// The frames lie side by side.
static int spark_sheet(int x, int y)
{
    return spark_colour(x / SPARK_SIZE, x % SPARK_SIZE - 16, y - 16);
}

static void write_colours(void)
{
    static const unsigned fire[] = {0x880000, 0xEE4400, 0xFFBB22, 0xFFFFAA, 0xFFFFFF};
    static const unsigned steel[] = {0x223366, 0x5588DD, 0xFFFFFF, 0xAACCEE, 0x556699, 0x223366};
    Palette palette = palette_gradient(fire, 5, 16);
    write_palette("spark.pal", &palette);
    FILE *file = tool_open("chrome.pal", "wb");
    for (int i = 0; i < 2 * CHROME_STEPS; i++)
        put_word(file, to_rgb12(gradient(steel, 6, fraction((double)i / CHROME_STEPS))));
    tool_close(file);
}

int main(void)
{
    board = indexed_new(WIDTH, HEIGHT);
    taken = indexed_new(WIDTH, HEIGHT);
    draw_board();
    write_planes("board.bpl", board, PLANES, PLANES_INTERLEAVED);
    write_changes();
    write_attached_sprites("sparks.spr",
                           indexed_render(SPARK_FRAMES * SPARK_SIZE, SPARK_SIZE, spark_sheet));
    write_colours();
    return 0;
}
