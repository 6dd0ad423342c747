// A ship as points, faces and edges, and the sky that it flies in.
#include "artlib/art.h"

#include <ctype.h>
#include <string.h>

// ---- The ship. A capital names a point on its right side, and the small letter the mirror image.

enum { POINTS = 23, MAX_EDGES = 100, RADIUS = 8192, VERTEX_SIZE = 4, NO_FACE = 0 };

// x is to the right, y up and z ahead.
// clang-format off
static const Vec points[POINTS] = {
    {0, -3, 112},                                                // A: the nose
    {9, 13, 22},   {24, 0, 28},    {13, -11, 28},                // B to D: the shoulder
    {17, 14, -58}, {32, 0, -58},   {19, -13, -58},               // E to G: the stern
    {0, 6, 66},    {0, 24, 26},    {0, 14, -14},                 // H to J: the canopy
    {88, -12, -30}, {88, -12, -62}, {96, 14, -66}, {88, -12, 22}, // K to N: a wing, its tip and gun
    {13, 14, -18}, {28, 46, -56},  {28, 46, -72},                // O to Q: a fin
    {5, 7, -58},   {19, 7, -58},   {19, -6, -58},  {5, -6, -58}, // R to U: an engine
    {12, 0, -100},                                               // V: its flame
    {56, -6, -60},                                               // W: the wing's flap
};
// clang-format on

// Each is clockwise when seen from outside.
static const char *const faces[] = {
    "ABb",  "ACB",  "Abc",  "ADC",    "Acd", "AdD", "BEeb", "BCFE", "befc",
    "CDGF", "cfgd", "DdgG", "EFGgfe", "HBI", "HIb", "IBJ",  "IJb",
};
enum { FACES = sizeof faces / sizeof *faces, STERN = 13 };

// Paths on the right side, which the left has too.
static const char *const always_seen[] = {"CKLF", "KML", "KN", "CW", "OPQE"};
static const char *const on_the_stern[] = {"RSTUR", "RVT", "SVU"};

typedef struct {
    int from, to, faces[2];
} Edge;

static Edge edges[MAX_EDGES];
static int edge_count;

static int vertex_of(char name, bool mirrored)
{
    int point = toupper(name) - 'A';
    return 2 * point + (points[point].x != 0 && (islower(name) != 0) != mirrored);
}

static void add_edge(int from, int to, int face)
{
    for (int i = 0; i < edge_count; i++) {
        if (edges[i].from == to && edges[i].to == from) {
            edges[i].faces[1] = face;
            return;
        }
    }
    edges[edge_count++] = (Edge){from, to, {face, face}};
}

static void add_paths(const char *const *paths, size_t count, int face)
{
    for (size_t i = 0; i < count; i++)
        for (const char *at = paths[i]; at[1]; at++)
            for (int side = 0; side < 2; side++)
                add_edge(vertex_of(at[0], side), vertex_of(at[1], side), face);
}

static void write_points(void)
{
    double reach = 0;
    for (int i = 0; i < POINTS; i++)
        reach = fmax(reach, vec_length(points[i]));
    FILE *file = tool_open("points.bin", "wb");
    for (int i = 0; i < POINTS; i++) {
        Vec point = vec_scale(points[i], RADIUS / reach);
        put_word(file, nearest(point.x));
        put_word(file, nearest(-point.y));
        put_word(file, nearest(point.z));
    }
    tool_close(file);
}

// Three corners tell which way a face is turned. Faces count from 1.
static void write_faces(void)
{
    FILE *file = tool_open("faces.bin", "wb");
    for (int i = 0; i < FACES; i++) {
        size_t corners = strlen(faces[i]);
        for (size_t n = 0; n < 3; n++)
            put_word(file, VERTEX_SIZE * vertex_of(faces[i][n * corners / 3], false));
        for (size_t n = 0; n < corners; n++)
            add_edge(vertex_of(faces[i][n], false), vertex_of(faces[i][(n + 1) % corners], false),
                     i + 1);
    }
    tool_close(file);
}

static void write_ship(void)
{
    write_points();
    write_faces();
    add_paths(always_seen, sizeof always_seen / sizeof *always_seen, NO_FACE);
    add_paths(on_the_stern, sizeof on_the_stern / sizeof *on_the_stern, STERN);
    FILE *file = tool_open("edges.bin", "wb");
    for (int i = 0; i < edge_count; i++) {
        put_word(file, edges[i].faces[0]);
        put_word(file, edges[i].faces[1]);
        put_word(file, VERTEX_SIZE * edges[i].from);
        put_word(file, VERTEX_SIZE * edges[i].to);
    }
    tool_close(file);

    file = tool_open("ship.i", "w");
    PUT_CONSTANT(file, POINTS);
    PUT_CONSTANT(file, FACES);
    put_constant(file, "EDGES", edge_count);
    PUT_CONSTANT(file, RADIUS);
    tool_close(file);
}

// ---- The sky: one hires plane, with a colour for each line

enum { WIDTH = 640, HEIGHT = 256 };

// How bright a globe is at a point given in its radii; negative beside it.
static double globe(double x, double y, double grain)
{
    double depth = 1 - x * x - y * y;
    if (depth < 0)
        return -1;
    Vec normal = vec(x, y, sqrt(depth));
    double land = clouds(grain * x / (1 + normal.z), 2 * grain * y / (1 + normal.z), 64, 3);
    double light = vec_dot(normal, vec_unit(vec(0.55, -0.8, -0.25)));
    return clamp(light * (0.8 + 0.9 * land), 0, 1);
}

static double sky(int column, int y)
{
    double x = column / 2.0;
    double body = fmax(globe((x - 70) / 300, (y - 486) / 300.0, 22),
                       globe((x - 282) / 19, (y - 38) / 19.0, 3));
    if (body >= 0)
        return body;
    if (y < 24 && text_distance("WIREFRAME", (column - 16) / 3.0, (y - 8) / 1.5) < 0.45)
        return 1;
    return random_at(column, y, 1) < 0.0011;
}

static void write_sky(void)
{
    static const unsigned inks[] = {0xFFC860, 0xE0A080, 0x8888C0, 0x7080C0, 0x8080C0,
                                    0xB070A0, 0xF08050, 0xC03850, 0x602060};
    Indexed picture = indexed_new(WIDTH, HEIGHT);
    FILE *file = tool_open("sky-colours.bin", "wb");
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            *indexed_at(picture, x, y) = sky(x, y) + dither_at(x, y) > 0.5;
        put_word(file, to_rgb12(gradient(inks, 9, y / (HEIGHT - 1.0))));
    }
    tool_close(file);
    write_planes("sky.bin", picture, 1, PLANES_SEPARATE);
}

int main(void)
{
    write_ship();
    write_sky();
    return 0;
}
