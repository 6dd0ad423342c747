// A seamless bed of flowers, and the poses of a butterfly.
#include "artlib/art.h"

enum { TILE = 128, SPRITE_WIDTH = 64, SPRITE_HEIGHT = 56, POSES = 8 };

// ---- The texture

typedef struct {
    double x, y, radius;
    int petals, rings;
    unsigned inks[4]; // from the root of a petal to its tip
} Flower;

// From the back to the front. The first two are rosettes of leaves.
static const Flower flowers[] = {
    {64, 0, 40, 7, 2, {0x001810, 0x045030, 0x20A040, 0xA0E050}},
    {0, 64, 40, 7, 2, {0x001810, 0x045030, 0x20A040, 0xA0E050}},
    {64, 64, 42, 8, 3, {0x200040, 0x7010A0, 0xF040B0, 0xFFD8F0}},
    {0, 0, 52, 10, 3, {0x600010, 0xE02010, 0xFF9010, 0xFFF070}},
    {64, 0, 15, 5, 1, {0x3050C0, 0x70A0F0, 0xE0F0FF, 0xFFFFFF}},
    {0, 64, 15, 5, 1, {0x003080, 0x0080D0, 0x30E0E0, 0xD0FFFF}},
};

// How far a point is from the middle of a ring of petals, where the ring's edge is 1.
static double petal_reach(const Flower *flower, int ring, double x, double y, double *across)
{
    double radius = flower->radius * (1 - 0.25 * ring);
    double turns = angle_of(x, y) + 0.03 * length_of(x, y) / radius;
    *across = 2 * fraction(turns * flower->petals + 0.5 * ring) - 1;
    double edge = 1 - 0.30 * *across * *across - 0.12 * fabs(*across);
    return length_of(x, y) / (radius * edge);
}

static Vec add_ring(Vec under, const Flower *flower, int ring, double x, double y)
{
    double across, reach = petal_reach(flower, ring, x, y, &across);
    if (reach > 1)
        return vec_scale(under, mix(0.3, 1, smoothstep(0.95, 1.3, reach)));
    Vec colour = gradient(flower->inks, 4, 1.35 * reach - 0.32 + 0.04 * ring);
    return vec_scale(colour, 1.05 - 0.42 * across * across * across * across - 0.1 * across);
}

static Vec add_heart(Vec under, double x, double y)
{
    static const unsigned gold[] = {0xFFFFFF, 0xFFE040, 0xE08000, 0x602000};
    if (length_of(x, y) > 1)
        return vec_scale(under, mix(0.3, 1, smoothstep(1, 1.5, length_of(x, y))));
    return gradient(gold, 4, length_of(x + 0.3, y + 0.3) / 1.4);
}

static double from_nearest(double position, double centre)
{
    return TILE * (fraction((position - centre) / TILE + 0.5) - 0.5);
}

static Vec flower_bed(double column, double row)
{
    Vec colour = rgb(0x082848);
    for (size_t i = 0; i < sizeof flowers / sizeof *flowers; i++) {
        const Flower *flower = &flowers[i];
        double x = from_nearest(column, flower->x), y = from_nearest(row, flower->y);
        for (int ring = 0; ring < flower->rings; ring++)
            colour = add_ring(colour, flower, ring, x, y);
        double heart = 2 + flower->radius / 7;
        colour = add_heart(colour, x / heart, y / heart);
    }
    return colour;
}

// ---- The butterfly, which faces up. Black is clear.

typedef struct {
    double heading, length, width; // of a lobe that grows from the shoulder; angles in turns
} Wing;

static bool paint_wing(Wing wing, double x, double y, Vec *colour)
{
    static const unsigned blues[] = {0x101850, 0x1040D0, 0x10A0FF, 0x90FFFF, 0x2070F0};
    double across = (fraction(angle_of(x, y) - wing.heading + 0.5) - 0.5) / wing.width;
    if (fabs(across) >= 1)
        return false;
    double edge = wing.length * power(1 - across * across, 0.3) * (1 - 0.14 * across);
    double radius = length_of(x, y), cell = fabs(fraction(2.5 * across) - 0.5);
    if (radius > edge)
        return false;
    if (radius > edge - 4.5 || fabs(across) > 0.9) {
        bool spot = radius > 14 && length_of(cell * radius / 3.5, radius - edge + 2.3) < 1.1;
        *colour = rgb(spot ? 0xFFFFFF : 0x111122);
    } else {
        bool vein = (0.5 - cell) * radius < 1.3;
        *colour = vec_scale(gradient(blues, 5, radius / (edge - 4)), vein ? 0.6 : 1);
    }
    return true;
}

static Vec butterfly(double x, double y, double spread)
{
    Vec point = vec(fabs(x), y, 0), colour = {0};
    double body = fmin(segment_distance(point, vec(0, -4, 0), vec(0, 12, 0)) - 2 + fmax(y, 0) / 14,
                       length_of(x, y + 7) - 2.3);
    if (body < 0)
        return rgb(body < -1.1 ? 0x556688 : 0x111122);
    if (segment_distance(point, vec(1, -8, 0), vec(5, -19, 0)) < 0.55 ||
        length_of(point.x - 5, y + 19) < 1.2)
        return rgb(0x111122);
    if (!paint_wing((Wing){-0.075, 32, 0.105}, point.x / spread, y, &colour))
        paint_wing((Wing){0.115, 23, 0.115}, point.x / spread, y - 1, &colour);
    return colour;
}

static Canvas draw_poses(void)
{
    Canvas sheet = canvas_new(SPRITE_WIDTH * POSES, SPRITE_HEIGHT);
    for (int x = 0; x < sheet.width; x++) {
        int pose = x / SPRITE_WIDTH;
        double spread = 0.7 + 0.3 * cosine((double)pose / POSES);
        for (int y = 0; y < sheet.height; y++) {
            Vec point = vec_rotate_z(vec(x % SPRITE_WIDTH - 32.5, y - 29.5, 0), -0.035);
            *canvas_at(sheet, x, y) = butterfly(point.x, point.y, spread);
        }
    }
    return sheet;
}

int main(void)
{
    write_ham7("texture.bin", canvas_render(TILE, TILE, flower_bed, 3));

    Canvas sheet = draw_poses();
    Palette palette = {3, {0x000, 0x112, 0xFFF}};
    palette_fit(&palette, sheet, 16);
    write_palette("butterfly-colours.bin", &palette);
    write_attached_sprites("butterfly.bin", quantise(sheet, &palette, 0));
    return 0;
}
