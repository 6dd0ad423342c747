// CLXDAT. A playfield "is there" where its enabled planes have the values that CLXCON asks for.
#include "core/denise/stages.h"

static unsigned mismatched_planes(const Denise *denise, unsigned plane_bits)
{
    return (plane_bits ^ denise->clxcon) & denise->clxcon >> 6 & (ODD_PLANES | EVEN_PLANES);
}

// Like the sprites, the comparison waits for the line's first BPL1DAT (measured/collisions_test).
void collide_playfields(Denise *denise, int from, int to)
{
    from = MAX(from, denise->shifters.first_latch_x);
    if (from >= to)
        return;
    chunky_catch_up(denise);
    bool found = false;
    for (int x = from; x < to; x++)
        found |= !mismatched_planes(denise, denise->canvas.pixels[x]);
    denise->clxdat |= found ? CLXDAT_PLAYFIELDS : 0;
}

// A bit for each pair that has a pixel here. An odd sprite counts only if CLXCON enables it.
static unsigned colliding_pairs(const Denise *denise, unsigned sprite_bits)
{
    unsigned opaque = sprite_bits | sprite_bits >> 1;
    unsigned even = opaque & 0x1111, odd = opaque >> 2 & 0x1111;
    enum { GATHER = 0x1248 }; // multiplying by it brings bits 0, 4, 8 and 12 together at 12 to 15
    return (even * GATHER | (odd * GATHER & denise->clxcon)) >> 12 & 15;
}

uint16_t collide_sprites(const Denise *denise, unsigned sprite_bits, unsigned plane_bits)
{
    // Bits 9 to 14: pairs 0 and 1, 0 and 2, 0 and 3, 1 and 2, 1 and 3, 2 and 3.
    static const uint8_t among_pairs[16] = {0, 0, 0, 1, 0, 2, 8, 11, 0, 4, 16, 21, 32, 38, 56, 63};
    unsigned pairs = colliding_pairs(denise, sprite_bits);
    unsigned mismatched = mismatched_planes(denise, plane_bits);
    // With a single playfield, the odd planes match only where the even ones do too.
    unsigned odd_needs = denise->bplcon0 & BPLCON0_DBLPF ? ODD_PLANES : ODD_PLANES | EVEN_PLANES;
    return (uint16_t)(among_pairs[pairs] << 9 | (mismatched & EVEN_PLANES ? 0 : pairs << 5) |
                      (mismatched & odd_needs ? 0 : pairs << 1));
}
