// Planar to chunky: turns the shifters' loads into the planes' bits at each pixel.
#include "core/denise/stages.h"

#include <string.h>

// A byte of a plane becomes eight bytes, each 0 or 1, the first pixel first.
#define SPREAD_1(n)                                                                                \
    {                                                                                              \
        {                                                                                          \
            (n) >> 7 & 1, (n) >> 6 & 1, (n) >> 5 & 1, (n) >> 4 & 1, (n) >> 3 & 1, (n) >> 2 & 1,    \
                (n) >> 1 & 1, (n)&1                                                                \
        }                                                                                          \
    }
#define SPREAD_4(n)  SPREAD_1(n), SPREAD_1((n) + 1), SPREAD_1((n) + 2), SPREAD_1((n) + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4((n) + 4), SPREAD_4((n) + 8), SPREAD_4((n) + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16((n) + 16), SPREAD_16((n) + 32), SPREAD_16((n) + 48)
static const union {
    uint8_t pixels[8];
    uint64_t all;
} spread[256] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

static const uint64_t EACH_BYTE = 0x0101010101010101;

typedef uint8_t Pixels __attribute__((vector_size(16)));
typedef uint64_t PixelHalves __attribute__((vector_size(16)));

// `planes` is a constant, so this has no branches.
ALWAYS_INLINE Pixels to_chunky(const PlaneLoad *load, unsigned planes)
{
    PixelHalves pixels = {0};
#pragma GCC unroll 6
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        unsigned word = load->words[plane];
        if (planes >> plane & 1)
            pixels |= (PixelHalves){spread[word >> 8].all, spread[word & 0xFF].all} << plane;
    }
    return (Pixels)pixels;
}

static void merge(uint8_t *line, Pixels pixels, Pixels kept_planes)
{
    Pixels old;
    memcpy(&old, line, sizeof old);
    old = (old & kept_planes) | pixels;
    memcpy(line, &old, sizeof old);
}

ALWAYS_INLINE void expand(Canvas *canvas, const PlaneLoad *load, unsigned group)
{
    enum { FIRST_FOUR = 0x0F };
    uint8_t *line = canvas->pixels + load->x;
    unsigned planes = load->planes & group;
    Pixels kept_planes = (Pixels) ~(PixelHalves){planes * EACH_BYTE, planes * EACH_BYTE};
    Pixels p = ~kept_planes & (planes <= FIRST_FOUR ? to_chunky(load, group & FIRST_FOUR)
                                                    : to_chunky(load, group));
    if (load->hires) {
        canvas->has_hires = true;
        merge(line, p, kept_planes);
        return;
    }
    merge(line, __builtin_shufflevector(p, p, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
          kept_planes);
    merge(line + 16,
          __builtin_shufflevector(p, p, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15),
          kept_planes);
}

ALWAYS_INLINE void expand_planes(Denise *denise, unsigned planes)
{
    const PlaneLoad *loads = denise->shifters.loads, *end = loads + denise->shifters.load_count;
    for (const PlaneLoad *load = loads + denise->canvas.loads_expanded; load < end; load++)
        if (load->planes & planes)
            expand(&denise->canvas, load, planes);
}

void chunky_catch_up(Denise *denise)
{
    // Taken in turn, odd and even words that are scrolled apart would each wait for the other's
    // store, which they half overlap.
    unsigned bplcon1 = denise->shifters.bplcon1;
    if ((bplcon1 ^ bplcon1 >> 4) & 15) {
        expand_planes(denise, ODD_PLANES);
        expand_planes(denise, EVEN_PLANES);
    } else {
        expand_planes(denise, ODD_PLANES | EVEN_PLANES);
    }
    denise->canvas.loads_expanded = denise->shifters.load_count;
}
