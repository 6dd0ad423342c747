// The maze's plan, its walls as a list, their textures, and the colours of the floor and ceiling.
#include "artlib/art.h"

#include <string.h>

// ---- The plan

enum { SIDE = 13, MAP_PITCH = 16, CELL = 256, GRID_ENTRY = 8 };

// An open cell says where the tour goes from it. It rests on entering one with a letter.
// clang-format off
static const char plan[SIDE][SIDE + 1] = {
    "##%#%###=@=@=",
    "#>>>>v@v<v>v=",
    "%^###v#v@v%v@",
    "#^#v@>>E>>>v%",
    "%^#v#%#^@^%v@",
    "@^<<<<#^<^>v=",
    "###^###====v=",
    "#>>^<<#v=v<<@",
    "%^@^%^#v=v=%=",
    "@>>^<W<<<<<<=",
    "%^@^%^#=^%=^@",
    "#>>^<<#=^<=^=",
    "##%#%###=@===",
};
// clang-format on

static const char materials[] = "#%=@", ways[] = ">v<^ESWN";
enum { MATERIALS = 4, SOLID = 0x80 };

// -1 for an open cell.
static int material_at(int x, int y)
{
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE)
        return 0;
    const char *found = strchr(materials, plan[y][x]);
    return found ? (int)(found - materials) : -1;
}

static void write_map(void)
{
    FILE *file = tool_open("map.bin", "wb");
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < MAP_PITCH; x++)
            fputc(material_at(x, y) >= 0 ? SOLID : (int)(strchr(ways, plan[y][x]) - ways), file);
    tool_close(file);
}

// ---- The walls

enum { TEXTURE_WIDTH = 64, TEXTURE_HEIGHT = 32, SHADES = 6 };

typedef struct {
    int x, y;
} Step;

static const Step directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// The number of the wall that bounds an open cell in each direction.
static int wall_numbers[SIDE][SIDE][4];
static int wall_count;

// The material that is seen from a cell when looking ahead, or -1 if there is no wall.
static int face_at(int x, int y, Step ahead)
{
    return material_at(x, y) < 0 ? material_at(x + ahead.x, y + ahead.y) : -1;
}

// A wall runs to the right from the cell x, y for as long as its material stays the same.
static void put_wall(FILE *file, int x, int y, int direction)
{
    Step ahead = directions[direction], right = {-ahead.y, ahead.x};
    Step left_end = {x + (1 + ahead.x - right.x) / 2, y + (1 + ahead.y - right.y) / 2};
    int material = face_at(x, y, ahead), length = 0;
    for (; face_at(x + length * right.x, y + length * right.y, ahead) == material; length++)
        wall_numbers[y + length * right.y][x + length * right.x][direction] = wall_count;
    wall_count++;
    put_word(file, ahead.x ? 0 : 2);
    put_word(file, CELL * (ahead.x ? left_end.x : left_end.y));
    put_word(file, ahead.x + ahead.y);
    for (int along = 0; along <= length; along += length) {
        put_word(file, GRID_ENTRY * (left_end.x + along * right.x));
        put_word(file, GRID_ENTRY * (left_end.y + along * right.y));
    }
    put_word(file, material / 2);
    put_long(file, (material * SHADES + (ahead.x != 0)) * TEXTURE_WIDTH * TEXTURE_HEIGHT);
}

static void write_walls(void)
{
    FILE *file = tool_open("walls.bin", "wb");
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        Step ahead = directions[i % 4];
        int x = i / 4 % SIDE, y = i / 4 / SIDE, material = face_at(x, y, ahead);
        if (material >= 0 && face_at(x + ahead.y, y - ahead.x, ahead) != material)
            put_wall(file, x, y, i % 4);
    }
    tool_close(file);
}

// ---- Which walls can be seen from each cell

enum { WALL_SIZE = 20, MAX_WALLS = 4 * SIDE * SIDE, EYES_PER_SIDE = 3, RAYS = 1024 };

// Follows a ray from cell to cell. It must not be parallel to an axis.
static int wall_hit(Vec eye, Vec ray)
{
    for (Step cell = {(int)eye.x, (int)eye.y};;) {
        double to_x = (cell.x + (ray.x > 0) - eye.x) / ray.x;
        double to_y = (cell.y + (ray.y > 0) - eye.y) / ray.y;
        int direction = to_x < to_y ? 2 * (ray.x < 0) : 1 + 2 * (ray.y < 0);
        if (face_at(cell.x, cell.y, directions[direction]) >= 0)
            return wall_numbers[cell.y][cell.x][direction];
        cell = (Step){cell.x + directions[direction].x, cell.y + directions[direction].y};
    }
}

// Looks all round from the cell's corners, the middles of its sides, and its centre.
static void put_visible_walls(FILE *file, int x, int y)
{
    bool seen[MAX_WALLS] = {false};
    for (int i = 0; i < RAYS; i++) {
        Vec ray = vec_rotate_z(vec(1, 0, 0), (i + 0.5) / RAYS);
        for (int down = 0; down < EYES_PER_SIDE; down++)
            for (int across = 0; across < EYES_PER_SIDE; across++)
                seen[wall_hit(vec(x + 0.002 + 0.498 * across, y + 0.002 + 0.498 * down, 0), ray)] =
                    true;
    }
    for (int i = 0; i < wall_count; i++)
        if (seen[i])
            fprintf(file, "\tdc.w\t%d\n", i * WALL_SIZE);
}

// A table like the map, of offsets to lists of walls.
static void write_views(void)
{
    FILE *file = tool_open("views.i", "w");
    fputs("Views:\n", file);
    for (int i = 0; i < SIDE * MAP_PITCH; i++)
        fprintf(file, "\tdc.w\t.cell%d-Views\n", i);
    for (int i = 0; i < SIDE * MAP_PITCH; i++) {
        fprintf(file, ".cell%d\n", i);
        if (material_at(i % MAP_PITCH, i / MAP_PITCH) < 0)
            put_visible_walls(file, i % MAP_PITCH, i / MAP_PITCH);
        fputs("\tdc.w\t-1\n", file);
    }
    tool_close(file);
}

// ---- The textures. Each is the upper half of a wall, with y going up from the height of the eye.

// A course of blocks with bevelled edges; every other course is set off by half a block.
static double masonry(double x, double y, int width, int height)
{
    int course = (int)floor((y + 0.5) / height + 0.5);
    double along = (x + 0.5) / width + 0.5 * course;
    double edge = fmin(width * (0.5 - fabs(fraction(along) - 0.5)),
                       height * (0.5 - fabs(fraction((y + 0.5) / height + 0.5) - 0.5)));
    double tone = random_at(wrap((int)floor(along), TEXTURE_WIDTH / width), course, width);
    double face = 0.62 + 0.22 * tone + 0.16 * clouds(x / 8, y / 8, 8, height);
    return mix(0.14, face, smoothstep(0.3, 1.7, edge));
}

static Vec brick(double x, double y)
{
    static const unsigned clay[] = {0x000000, 0x401410, 0x883018, 0xB84C20, 0xE06830};
    static const unsigned sand[] = {0x000000, 0x402810, 0x886028, 0xD0A048, 0xFFE090};
    if (y > 27.5)
        return gradient(sand, 5, y < 28.5 ? 0.2 : 0.72);
    return gradient(clay, 5, masonry(x, y, 16, 8));
}

static Vec sun_in_brick(double x, double y)
{
    static const unsigned gold[] = {0x201008, 0x886028, 0xE0A030, 0xFFD860, 0xFFF8C0};
    double radius = length_of(x - 31.5, y + 0.5);
    double ray = 19 - 18 * fabs(fraction(12 * angle_of(x - 31.5, y + 0.5) + 0.5) - 0.5);
    if (radius > 24.5)
        return brick(x, y);
    if (radius > 20.5)
        return gradient(gold, 5, 0.7 - 0.3 * fabs(radius - 22));
    if (radius < 8)
        return gradient(gold, 5, 1.1 - radius / 16);
    return radius > 9 && radius < ray ? gradient(gold, 5, 0.55) : rgb(0x301008);
}

static Vec stone(double x, double y)
{
    static const unsigned slate[] = {0x000000, 0x142040, 0x304878, 0x5880B0, 0xA0C8E8};
    return gradient(slate, 5, masonry(x, y, 32, 13));
}

static Vec crystal_in_stone(double x, double y)
{
    static const unsigned glow[] = {0x001820, 0x086858, 0x20C090, 0x80F8C8, 0xF0FFF8};
    double reach = 1.2 * fabs(x - 31.5) + y + 0.5;
    if (reach > 30)
        return stone(x, y);
    if (reach > 25)
        return rgb(reach > 28.5 ? 0x101830 : 0x88B0D8);
    return gradient(glow, 5, 1.1 - reach / 25 + 0.12 * sine(reach / 8));
}

static Shader *const shaders[MATERIALS] = {brick, sun_in_brick, stone, crystal_in_stone};

// The darker shades are for walls that are farther away, so they are blurred too.
static Vec shaded_texel(Canvas texture, int x, int y, int shade)
{
    static const double light[SHADES] = {1, 0.8, 0.64, 0.5, 0.37, 0.26};
    int across = shade / 2 + shade / 4, up = shade / 3;
    Vec sum = {0};
    for (int row = y - up; row <= y + up; row++)
        for (int column = x - across; column <= x + across; column++)
            sum = vec_add(sum, *canvas_at(texture, column, (int)clamp(row, 0, TEXTURE_HEIGHT - 1)));
    return vec_scale(sum, light[shade] / ((2 * across + 1) * (2 * up + 1)));
}

// Every shade of the two materials that share a palette, side by side.
static Canvas draw_sheet(int palette)
{
    Canvas sheet = canvas_new(2 * SHADES * TEXTURE_WIDTH, TEXTURE_HEIGHT);
    for (int i = 0; i < 2; i++) {
        Canvas texture = canvas_render(TEXTURE_WIDTH, TEXTURE_HEIGHT, shaders[2 * palette + i], 2);
        for (int x = 0; x < SHADES * TEXTURE_WIDTH; x++)
            for (int y = 0; y < TEXTURE_HEIGHT; y++)
                *canvas_at(sheet, i * SHADES * TEXTURE_WIDTH + x, y) =
                    shaded_texel(texture, x, y, x / TEXTURE_WIDTH);
    }
    return sheet;
}

// A texel is the same colour for two pixels, with their bits in turn.
static int doubled_bits(int colour)
{
    return 3 * ((colour & 8) << 3 | (colour & 4) << 2 | (colour & 2) << 1 | (colour & 1));
}

// Column by column. Colour 15 of both palettes is left for the floor and ceiling.
static void write_textures(void)
{
    FILE *textures = tool_open("textures.bin", "wb"), *colours = tool_open("colours.bin", "wb");
    for (int i = 0; i < 2; i++) {
        Canvas sheet = draw_sheet(i);
        Palette palette = {1, {0x000}};
        palette_fit(&palette, sheet, 15);
        Indexed picture = quantise(sheet, &palette, 0);
        for (int x = 0; x < picture.width; x++)
            for (int y = 0; y < picture.height; y++)
                fputc(doubled_bits(*indexed_at(picture, x, y)), textures);
        for (int n = 0; n < 16; n++)
            put_word(colours, palette.colours[n]);
    }
    tool_close(textures);
    tool_close(colours);
}

// ---- The floor and ceiling, a colour for each line

enum { HEIGHT = 200 };

static void write_backdrop(void)
{
    static const unsigned inks[] = {0x483868, 0x302450, 0x181030, 0x000000,
                                    0x282420, 0x504838, 0x787058};
    FILE *file = tool_open("backdrop.bin", "wb");
    for (int y = 0; y < HEIGHT; y++) {
        double weave = (y % 2 ? 0.25 : -0.25) / 15;
        Vec ink = gradient(inks, 7, y / (HEIGHT - 1.0));
        put_word(file, to_rgb12(vec_add(ink, vec(weave, weave, weave))));
    }
    tool_close(file);
}

int main(void)
{
    write_map();
    write_walls();
    write_views();
    write_textures();
    write_backdrop();
    FILE *file = tool_open("sizes.i", "w");
    put_constant(file, "MAP_SIDE", SIDE);
    PUT_CONSTANT(file, MAP_PITCH);
    PUT_CONSTANT(file, HEIGHT);
    tool_close(file);
    return 0;
}
