// Denise's half of the sprites. She knows nothing of lines: an armed sprite shows whenever the
// counter meets its position, on every line and even twice in one.
#include "core/denise/stages.h"

#include <string.h>

enum { SPRITE_WIDTH = 16, BLOCK_PIXELS = 2 * SPRITE_WIDTH };

typedef uint16_t HalfBlock __attribute__((vector_size(16)));

// Lays down all sixteen pixels at once, over what is left of the sprite's last showing.
ALWAYS_INLINE void start_sprite(Sprites *sprites, unsigned number, int x)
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
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): x is in the line
            1U << x / BLOCK_PIXELS | 1U << (x + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
}

static NEVER_INLINE void compare(Denise *denise, unsigned number, int until)
{
    const Sprite *sprite = &denise->sprites.sprite[number];
    int x = denise_x_of(denise, (sprite->pos & 0xFF) << 1 | (sprite->ctl & 1)) + 2;
    if (x >= sprite->x && x < until)
        start_sprite(&denise->sprites, number, x);
}

ALWAYS_INLINE void run_sprite(Denise *denise, unsigned number, int until)
{
    Sprite *sprite = &denise->sprites.sprite[number];
    int from = sprite->x;
    if (sprite->armed && (4 * (sprite->pos & 0xFF) < until || denise->vpos < FREE_RUNNING_LINES))
        compare(denise, number, until);
    sprite->x = (int16_t)MAX(from, until);
}

void sprites_run(Denise *denise, int until)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        run_sprite(denise, number, until);
}

void denise_write_sprite(Denise *denise, unsigned reg, uint16_t value, Clock now)
{
    DeniseChange change = change_of_write(denise, reg, value, now);
    unsigned number = (reg - SPR0POS) / 8, first_sprites = reg - 8 * number;
    Sprite *sprite = &denise->sprites.sprite[number];
    run_sprite(denise, number, change.x);
    if (first_sprites == SPR0DATB) {
        sprite->datb = value;
    } else if (first_sprites == SPR0DATA) {
        sprite->data = value;
        sprite->armed = true;
    } else if (first_sprites == SPR0POS) {
        sprite->pos = value;
    } else {
        bool flips_attach_bit = number % 2 && (sprite->ctl ^ value) & SPRCTL_ATTACH;
        sprite->ctl = value;
        sprite->armed = false;
        if (flips_attach_bit)
            denise_insert_change(denise, change);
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

// Sprites stay hidden on each line until its first write to BPL1DAT (denise_test).
int sprites_next_x(const Denise *denise, int from)
{
    unsigned x = (unsigned)MAX(from, denise->shifters.first_latch_x);
    uint32_t blocks = x < DENISE_LINE_PIXELS ? denise->sprites.used_blocks >> x / BLOCK_PIXELS : 0;
    if (!blocks)
        return DENISE_NOWHERE;
    return (int)(blocks & 1 ? x
                            : (x / BLOCK_PIXELS + (unsigned)__builtin_ctz(blocks)) * BLOCK_PIXELS);
}

void sprites_paint(Denise *denise, int from, int to)
{
    // By the four bits of a pair that is not attached. Its even sprite is in front.
    static const uint8_t front[16] = {0, 1, 2, 3, 1, 1, 2, 3, 2, 1, 2, 3, 3, 1, 2, 3};
    const Canvas *canvas = &denise->canvas;
    size_t shown = (uint16_t)~canvas->hidden_sprite_bits, attached = denise->attached;
    uint8_t *row = canvas->row;
    bool has_hires = canvas->has_hires;
    for (size_t i = (size_t)from / 2; i < (size_t)to / 2; i++) {
        size_t bits = denise->sprites.pixels[i] & shown;
        if (!bits) {
            if (!(denise->sprites.used_blocks >> i / SPRITE_WIDTH & 1))
                i |= SPRITE_WIDTH - 1;
            continue;
        }
        size_t shift = (size_t)__builtin_ctzll(bits) & 12, pair = shift / 4; // the lowest wins
        size_t both = bits >> shift & 15;
        Shade shade = canvas->shades[16 + (attached >> pair & 1 ? both : shift + front[both])];
        uint8_t *rgb = row + 6 * (i - DENISE_FIELD_LEFT / 2);
        if (pair < canvas->sprites_over[canvas->pixels[2 * i]])
            has_hires ? memcpy(rgb, &shade, 3) : memcpy(rgb, &shade, 6);
        if (has_hires && pair < canvas->sprites_over[canvas->pixels[2 * i + 1]])
            memcpy(rgb + 3, &shade, 3);
    }
}

// Most programs never read CLXDAT, so its bits are soon all set that can be.
static bool may_collide_anew(const Denise *denise)
{
    enum { AMONG_SPRITES = 0x7E00 };
    HalfBlock all = {0}, overlaps = {0}, pixels;
    for (uint32_t blocks = denise->sprites.used_blocks; blocks; blocks &= blocks - 1) {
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

void sprites_collide(Denise *denise, int from, int to)
{
    from = sprites_next_x(denise, from);
    if (from >= to || !may_collide_anew(denise))
        return;
    chunky_catch_up(denise);
    for (int x = from; x < to; x += 2) {
        unsigned bits = denise->sprites.pixels[x / 2];
        if (bits)
            denise->clxdat |= collide_sprites(denise, bits, denise->canvas.pixels[x]);
        else if (x % BLOCK_PIXELS == 0)
            x = MAX(x, sprites_next_x(denise, x) - 2);
    }
}
