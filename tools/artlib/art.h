// What each effect's art.c draws with. A generator is a main() that writes files into the
// current folder, for its effect to INCBIN or INCLUDE.
//
// Goldens depend on every bit, so the result must be the same on every host. IEEE 754 fixes the
// results of + - * /, sqrt, floor, fabs and fmod, but not those of the C library's other functions,
// which are therefore replaced here. C leaves the order of a call's arguments open, so randomness
// is a hash of its arguments and has no state.
#ifndef TOOLS_ARTLIB_ART_H
#define TOOLS_ARTLIB_ART_H

#include "cross/tool.h"

#include <math.h>
#include <stdbool.h>

#pragma GCC poison sin cos tan asin acos atan atan2 exp exp2 log log2 pow hypot cbrt tanh rand

// ---- Numbers (maths.c). Angles are in turns: 0.25 is a right angle.

#define TAU 6.283185307179586

double sine(double turns);
double cosine(double turns);
double angle_of(double x, double y); // 0 to 1, from +x towards +y
double length_of(double x, double y);
double exponential(double x);
double logarithm(double x);
double power(double base, double exponent); // 0 if the base is not positive

int nearest(double x);
int wrap(int x, int period); // 0 to period - 1, for negative x too
double fraction(double x);
double clamp(double x, double low, double high);
double mix(double from, double to, double amount);
double smoothstep(double from, double to, double x); // 0 at `from`, 1 at `to`, either way round

// A point, a direction, or a colour with components from 0 to 1.
typedef struct {
    double x, y, z;
} Vec;

Vec vec(double x, double y, double z);
Vec vec_add(Vec a, Vec b);
Vec vec_subtract(Vec a, Vec b);
Vec vec_multiply(Vec a, Vec b);
Vec vec_scale(Vec a, double factor);
Vec vec_mix(Vec from, Vec to, double amount);
Vec vec_cross(Vec a, Vec b);
Vec vec_unit(Vec a);
Vec vec_rotate_x(Vec a, double turns);
Vec vec_rotate_y(Vec a, double turns);
Vec vec_rotate_z(Vec a, double turns);
double vec_dot(Vec a, Vec b);
double vec_length(Vec a);

// A shape: the distance from a point to its surface, negative inside.
typedef double Shape(Vec point);

// How far a ray goes before it meets the shape; `limit` or more if it does not.
double shape_trace(Shape *shape, Vec origin, Vec direction, double limit);
Vec shape_normal(Shape *shape, Vec point);
double smooth_minimum(double a, double b, double radius);
double segment_distance(Vec point, Vec from, Vec to);

// ---- Noise (noise.c)

double random_at(int x, int y, int seed);                // 0 to 1
double noise(double x, double y, int period, int seed);  // about -1 to 1; repeats after `period`
double clouds(double x, double y, int period, int seed); // four octaves of it

// ---- Colours (colour.c)

Vec rgb(unsigned rrggbb);
Vec hue(double turns); // the pure colours, from red
// The colour at `position` (0 to 1) along evenly spaced 0xRRGGBB stops.
Vec gradient(const unsigned *stops, int count, double position);

unsigned to_rgb12(Vec colour);
unsigned to_rgb12_dithered(Vec colour, int x, int y);
Vec from_rgb12(unsigned colour);
unsigned ham7_sample(unsigned rgb12);
double dither_at(int x, int y); // an ordered pattern, -0.5 to 0.5

// ---- True-colour pictures (canvas.c). A pixel's centre is at whole coordinates.

typedef struct {
    int width, height;
    Vec *pixels;
} Canvas;

// The colour at a point, given in pixels.
typedef Vec Shader(double x, double y);

Canvas canvas_new(int width, int height);
Canvas canvas_render(int width, int height, Shader *shader, int samples_per_side);
Vec *canvas_at(Canvas canvas, int x, int y);                             // wraps round
void canvas_blend(Canvas canvas, int x, int y, Vec colour, double part); // clips
// Smooth-edged, with round ends.
void canvas_line(Canvas canvas, Vec from, Vec to, double thickness, Vec colour);

// ---- The font (font.c): capitals, digits and punctuation, as strokes between the points of a grid
// that is 0 to 4 wide and 0 to 6 high. At scale 1 and thickness 1 it is a 5 x 7 pixel font.

enum { FONT_MAX_STROKES = 24, FONT_ADVANCE = 6 };

typedef struct {
    Vec from, to;
} Stroke;

int font_strokes(char character, Stroke strokes[FONT_MAX_STROKES]); // returns how many
double text_width(const char *text);                                // in grid units
double text_distance(const char *text, double x, double y);         // to the nearest stroke
void canvas_text(Canvas canvas, const char *text, double x, double y, double scale,
                 double thickness, Vec colour);

// ---- Pictures with a palette (indexed.c)

typedef struct {
    int count;
    uint16_t colours[64]; // $0rgb
} Palette;

typedef struct {
    int width, height;
    uint8_t *pixels;
} Indexed;

// The index of a pixel.
typedef int IndexShader(int x, int y);

Indexed indexed_new(int width, int height);
Indexed indexed_render(int width, int height, IndexShader *shader);
uint8_t *indexed_at(Indexed picture, int x, int y); // wraps round

Palette palette_gradient(const unsigned *stops, int stop_count, int count);
// Adds the colours that suit the picture best until there are `count`. Those already there stay.
void palette_fit(Palette *palette, Canvas canvas, int count);
int palette_nearest(const Palette *palette, Vec colour);
// `dither` is the strength of an ordered dither: 0 for none, about 0.1 for 16 or 32 colours.
Indexed quantise(Canvas canvas, const Palette *palette, double dither);

// ---- Files (output.c). put_word and put_long write any other table.

typedef enum { PLANES_SEPARATE, PLANES_INTERLEAVED } PlaneOrder;

// A line "NAME = value", for a file that the effect INCLUDEs.
void put_constant(FILE *file, const char *name, int value);
#define PUT_CONSTANT(file, name) put_constant(file, #name, name)

void write_palette(const char *path, const Palette *palette);
void write_indexes(const char *path, Indexed picture); // a byte for each pixel
// Rows are padded to whole words.
void write_planes(const char *path, Indexed picture, int planes, PlaneOrder order);
void write_rgb12(const char *path, Canvas canvas); // a word for each pixel
void write_ham7(const char *path, Canvas canvas);  // the same, as HAM7 samples

// One sprite for each column of 16 pixels, each (height + 2) * 4 bytes with its control words.
void write_sprites(const char *path, Indexed picture);
// The same with two sprites for each column, for 15 colours.
void write_attached_sprites(const char *path, Indexed picture);

#endif
