// Denise's half of the sprites. She knows nothing of lines: an armed sprite shows whenever the
// counter meets its position, on every line and even twice in one.
#include "core/denise/stages.h"

#include <string.h>

enum { SPRITE_WIDTH = 16, BLOCK_PIXELS = 2 * SPRITE_WIDTH };

// Lays down all sixteen pixels at once, over what is left of the sprite's last showing.
static void start_sprite(Sprites *sprites, unsigned number, int x)
{
    static const uint16_t bit_of_pixel[SPRITE_WIDTH] = {
        0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100,
        0x80,   0x40,   0x20,   0x10,   8,     4,     2,     1};
    uint16_t data = sprites->sprite[number].data, datb = sprites->sprite[number].datb;
    uint16_t low = (uint16_t)(1 << 2 * number), high = (uint16_t)(low << 1);
    uint16_t *pixels = sprites->pixels + x / 2;
    for (int i = 0; i < SPRITE_WIDTH; i++)
        pixels[i] = (pixels[i] & ~(low | high)) | (data & bit_of_pixel[i] ? low : 0) |
                    (datb & bit_of_pixel[i] ? high : 0);
    if (data | datb)
        sprites->used_blocks |=
            1U << x / BLOCK_PIXELS | 1U << (x + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
}

static void run_sprite(Denise *denise, unsigned number, int until)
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

static void paint_sprite_pixel(Denise *denise, unsigned sprite_bits, int x)
{
    Canvas *canvas = &denise->canvas;
    unsigned pair = (unsigned)__builtin_ctz(sprite_bits) / 4; // lower numbers are in front
    unsigned both = sprite_bits >> 4 * pair & 15;
    unsigned front = both & 3 ? both & 3 : both >> 2;
    unsigned color = 16 + (denise->attached >> pair & 1 ? both : 4 * pair + front);
    for (int i = x; i < x + 2; i++)
        if (pair < canvas->sprites_over[canvas->pixels[i]])
            memcpy(canvas_at(canvas, i), &canvas->shades[color], 3);
}

// Most programs never read CLXDAT, so its bits are soon all set that can be.
static bool may_collide_anew(const Denise *denise, int from, int to)
{
    unsigned sprite_bits = 0;
    for (int i = from / 2; i < to / 2; i++)
        sprite_bits |= denise->sprites.pixels[i];
    return collide_sprites(denise, sprite_bits, denise->clxcon) & ~denise->clxdat;
}

static void show_block(Denise *denise, int from, int to)
{
    const uint16_t *pixels = denise->sprites.pixels;
    unsigned shown = ~(unsigned)denise->canvas.hidden_sprite_bits;
    if (may_collide_anew(denise, from, to))
        for (int x = from; x < to; x += 2)
            denise->clxdat |= collide_sprites(denise, pixels[x / 2], denise->canvas.pixels[x]);
    if (denise->canvas.row)
        for (int x = MAX(from, DENISE_FIELD_LEFT); x < MIN(to, DENISE_FIELD_RIGHT); x += 2)
            if (pixels[x / 2] & shown)
                paint_sprite_pixel(denise, pixels[x / 2] & shown, x);
}

// Sprites stay hidden on each line until its first write to BPL1DAT (denise_test).
void sprites_show(Denise *denise, int from, int to)
{
    from = MAX(from, denise->shifters.first_latch_x);
    if (from >= to)
        return;
    chunky_catch_up(denise);
    uint32_t blocks = denise->sprites.used_blocks & UINT32_MAX << from / BLOCK_PIXELS;
    for (; blocks; blocks &= blocks - 1) {
        int start = __builtin_ctz(blocks) * BLOCK_PIXELS;
        if (start >= to)
            break;
        show_block(denise, MAX(from, start), MIN(to, start + BLOCK_PIXELS));
    }
}
