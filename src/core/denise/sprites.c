// Denise's half of the sprites. She knows nothing of lines: an armed sprite shows whenever the
// counter meets its position, on every line and even twice in one.
#include "core/denise/stages.h"

#include <string.h>

enum { SPRITE_WIDTH = 16, BLOCK_PIXELS = 2 * SPRITE_WIDTH };

typedef uint16_t HalfBlock __attribute__((vector_size(16)));

// Lays down all sixteen pixels at once, over what is left of the sprite's last showing.
static void start_sprite(Sprites *sprites, unsigned number, int x)
{
    uint16_t data = sprites->sprite[number].data, datb = sprites->sprite[number].datb;
    uint16_t low = (uint16_t)(1 << 2 * number), high = (uint16_t)(low << 1);
    HalfBlock bit = {0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100}, pixels;
    for (int half = 0; half < 2; half++, bit >>= 8) {
        uint16_t *place = sprites->pixels + x / 2 + 8 * half;
        memcpy(&pixels, place, sizeof pixels);
        pixels &= (uint16_t) ~(low | high);
        pixels |=
            ((HalfBlock)((bit & data) == bit) & low) | ((HalfBlock)((bit & datb) == bit) & high);
        memcpy(place, &pixels, sizeof pixels);
    }
    if (data | datb)
        sprites->used_blocks |=
            1U << x / BLOCK_PIXELS | 1U << (x + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
}

ALWAYS_INLINE void run_sprite(Denise *denise, unsigned number, int until)
{
    Sprite *sprite = &denise->sprites.sprite[number];
    if (sprite->armed) {
        int x = denise_x_of(denise, (sprite->pos & 0xFF) << 1 | (sprite->ctl & 1)) + 2;
        if (x >= sprite->x && x < until)
            start_sprite(&denise->sprites, number, x);
    }
    sprite->x = (int16_t)MAX(sprite->x, until);
}

void sprites_run(Denise *denise, int until)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        run_sprite(denise, number, until);
}

void sprites_write(Denise *denise, unsigned reg, uint16_t value, int x)
{
    unsigned number = (reg - SPR0POS) / 8;
    Sprite *sprite = &denise->sprites.sprite[number];
    run_sprite(denise, number, x);
    switch (reg - 8 * number) {
    case SPR0POS: sprite->pos = value; break;
    case SPR0CTL: sprite->ctl = value, sprite->armed = false; break;
    case SPR0DATA: sprite->data = value, sprite->armed = true; break;
    default: sprite->datb = value; break;
    }
}

void sprites_next_line(Sprites *sprites)
{
    if (sprites->used_blocks)
        memset(sprites->pixels, 0, sizeof sprites->pixels);
    sprites->used_blocks = 0;
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        sprites->sprite[number].x = 0;
}

static void paint_sprites(Denise *denise, int from, int to)
{
    // By the four bits of a pair that is not attached. Its even sprite is in front.
    static const uint8_t front[16] = {0, 1, 2, 3, 1, 1, 2, 3, 2, 1, 2, 3, 3, 1, 2, 3};
    const Canvas *canvas = &denise->canvas;
    unsigned shown = ~(unsigned)canvas->hidden_sprite_bits, attached = denise->attached;
    uint8_t *rgb = canvas_at(canvas, from);
    for (size_t x = (size_t)from; x < (size_t)to; x += 2, rgb += 6) {
        unsigned bits = denise->sprites.pixels[x / 2] & shown;
        if (!bits)
            continue;
        unsigned shift = (unsigned)__builtin_ctz(bits) & 12, pair = shift / 4; // the lowest wins
        unsigned both = bits >> shift & 15;
        Shade shade = canvas->shades[16 + (attached >> pair & 1 ? both : shift + front[both])];
        if (pair < canvas->sprites_over[canvas->pixels[x]])
            memcpy(rgb, &shade, 3);
        if (pair < canvas->sprites_over[canvas->pixels[x + 1]])
            memcpy(rgb + 3, &shade, 3);
    }
}

// Most programs never read CLXDAT, so its bits are soon all set that can be.
static bool may_collide_anew(const Denise *denise, uint32_t blocks)
{
    enum { AMONG_SPRITES = 0x7E00 };
    HalfBlock all = {0}, overlaps = {0}, pixels;
    for (; blocks; blocks &= blocks - 1) {
        for (int half = 0; half < 2; half++) {
            memcpy(&pixels,
                   denise->sprites.pixels + SPRITE_WIDTH * __builtin_ctz(blocks) + 8 * half,
                   sizeof pixels);
            all |= pixels;
            pixels |= pixels >> 1;
            pixels = (pixels | pixels >> 2) & 0x1111;
            overlaps |= pixels & (pixels - 1);
        }
    }
    unsigned sprite_bits = 0, pairs_overlap = 0;
    for (int i = 0; i < 8; i++)
        sprite_bits |= all[i], pairs_overlap |= overlaps[i];
    unsigned possible = collide_sprites(denise, sprite_bits, denise->clxcon);
    return possible & ~denise->clxdat & ~(pairs_overlap ? 0U : AMONG_SPRITES);
}

static void collide(Denise *denise, int from, int to)
{
    for (int x = from; x < to; x += 2)
        if (denise->sprites.pixels[x / 2])
            denise->clxdat |=
                collide_sprites(denise, denise->sprites.pixels[x / 2], denise->canvas.pixels[x]);
}

// Sprites stay hidden on each line until its first write to BPL1DAT (denise_test).
void sprites_show(Denise *denise, int from, int to)
{
    from = MAX(from, denise->shifters.first_latch_x);
    if (from >= to)
        return;
    uint32_t blocks = denise->sprites.used_blocks & UINT32_MAX << from / BLOCK_PIXELS &
                      UINT32_MAX >> (31 - (to - 1) / BLOCK_PIXELS);
    bool collides = blocks && may_collide_anew(denise, blocks);
    if (!blocks || (!collides && !denise->canvas.row))
        return;
    chunky_catch_up(denise);
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctz(blocks) * BLOCK_PIXELS;
        int start = MAX(from, block), end = MIN(to, block + BLOCK_PIXELS);
        if (collides)
            collide(denise, start, end);
        if (denise->canvas.row && end > DENISE_FIELD_LEFT && start < DENISE_FIELD_RIGHT)
            paint_sprites(denise, MAX(start, DENISE_FIELD_LEFT), MIN(end, DENISE_FIELD_RIGHT));
    }
}
