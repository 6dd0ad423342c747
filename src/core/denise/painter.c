// From the planes' bits to RGB. Each display mode is a table from those bits to a shade.
#include "core/denise/stages.h"

#include <string.h>

enum { HAM_SHADES = 64, SPRITE_PAIRS = SPRITE_COUNT / 2 };

static Shade shade_of_color(unsigned color)
{
    return shade_of_nibbles(nibbles_of_color(color));
}

static const uint8_t shift_by_control[4] = {0, 0, 8, 4}; // HAM's palette, blue, red and green

static void set_ham_keeps(Canvas *canvas)
{
    for (unsigned control = 1; control < 4; control++) {
        unsigned shown = control & ~(canvas->hidden_planes / 16U);
        canvas->ham_keep[control] =
            shown ? shade_of_color(0xFFF ^ 15U << shift_by_control[shown]) : 0;
    }
}

void denise_hide(Denise *denise, HiddenLayers hidden)
{
    Canvas *canvas = &denise->canvas;
    canvas->hidden_sprite_bits = 0;
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        canvas->hidden_sprite_bits |= (hidden.sprites >> number & 1U) * 3 << 2 * number;
    if (canvas->hidden_planes == hidden.planes)
        return;
    canvas->hidden_planes = hidden.planes;
    set_ham_keeps(canvas);
    painter_set_mode(denise);
}

void painter_init(Denise *denise)
{
    Canvas *canvas = &denise->canvas;
    for (unsigned bits = 16; bits < 64; bits++) {
        unsigned shift = shift_by_control[bits / 16];
        canvas->shades[HAM_SHADES + bits - 16] = shade_of_color(bits % 16 << shift);
    }
    set_ham_keeps(canvas);
    for (unsigned index = 0; index < COUNT_OF(denise->color); index++)
        painter_set_color(canvas, index, denise->color[index]);
    painter_set_mode(denise);
}

typedef struct {
    unsigned color, priority;
} PlayfieldPixel;

static unsigned every_other_bit(unsigned bits)
{
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4);
}

// A playfield with a priority code above 4 shows colour 0, yet still hides the other.
static PlayfieldPixel dual_playfield(uint16_t bplcon2, unsigned bits)
{
    unsigned first = every_other_bit(bits), second = every_other_bit(bits >> 1);
    PlayfieldPixel pixel = {first, bplcon2 & 7};
    if (second && (!first || bplcon2 & BPLCON2_PF2PRI))
        pixel = (PlayfieldPixel){8 + second, bplcon2 >> 3 & 7};
    if (pixel.priority > SPRITE_PAIRS)
        pixel.color = 0;
    return pixel;
}

// A single playfield takes PF2P. With a code above 4, plane 5 blanks planes 1 to 4, but not in HAM.
static PlayfieldPixel single_playfield(uint16_t bplcon2, unsigned bits, bool ham)
{
    PlayfieldPixel pixel = {bits, bplcon2 >> 3 & 7};
    if (pixel.priority > SPRITE_PAIRS && bits & 16 && !ham)
        pixel.color &= 48;
    return pixel;
}

void painter_set_mode(Denise *denise)
{
    Canvas *canvas = &denise->canvas;
    bool ham = denise->bplcon0 & BPLCON0_HOMOD;
    canvas->is_plain = true;
    for (unsigned all_bits = 0; all_bits < 64; all_bits++) {
        unsigned bits = all_bits & ~canvas->hidden_planes;
        PlayfieldPixel pixel = denise->bplcon0 & BPLCON0_DBLPF
                                   ? dual_playfield(denise->bplcon2, bits)
                                   : single_playfield(denise->bplcon2, bits, ham);
        if (ham && bits >= 16)
            pixel.color = HAM_SHADES + (bits & 48) - 16 + pixel.color % 16;
        canvas->shade_of[all_bits] = (uint8_t)pixel.color;
        canvas->sprites_over[all_bits] = (uint8_t)(bits ? pixel.priority : SPRITE_PAIRS);
        canvas->is_plain &= pixel.color == all_bits;
    }
}

typedef enum { BORDER, PLAIN, MAPPED, HAM } Lookup;

ALWAYS_INLINE Shade next_shade(const Canvas *canvas, Lookup lookup, Shade last, size_t x)
{
    if (lookup == BORDER)
        return last;
    size_t bits = canvas->pixels[x];
    Shade shade = canvas->shades[lookup == PLAIN ? bits : canvas->shade_of[bits]];
    return lookup == HAM ? shade | (last & canvas->ham_keep[bits / 16]) : shade;
}

// A store is wider than its pixel; the next one covers the excess.
ALWAYS_INLINE Shade paint_pixels(const Canvas *canvas, Lookup lookup, size_t width, Shade shade,
                                 size_t x, size_t to)
{
    enum { AT_A_TIME = 8 };
    uint8_t *rgb = canvas_at(canvas, (int)x);
    for (; x + AT_A_TIME * width <= to; x += AT_A_TIME * width, rgb += 3 * width * AT_A_TIME) {
#pragma GCC unroll 8
        for (size_t i = 0; i < AT_A_TIME; i++) {
            shade = next_shade(canvas, lookup, shade, x + i * width);
            memcpy(rgb + 3 * width * i, &shade, 4 * width);
        }
    }
#pragma GCC unroll 1
    for (; x < to; x += width, rgb += 3 * width) {
        shade = next_shade(canvas, lookup, shade, x);
        memcpy(rgb, &shade, 4 * width);
    }
    return shade;
}

ALWAYS_INLINE void paint(Denise *denise, Lookup lookup, int width, int x, int to)
{
    Canvas *canvas = &denise->canvas;
    const DeniseChange *change = denise->changes + denise->changes_done,
                       *last = denise->changes + denise->change_count;
    int sprite_x = lookup == BORDER ? DENISE_NOWHERE : sprites_next_x(denise, x);
    Shade shade = canvas->last_shade;
    for (;; apply_color(denise, change++)) {
        int end = change < last ? MIN(change->x, to) : to, shown_end = MIN(end, DENISE_FIELD_RIGHT);
        shade = lookup == BORDER ? canvas->shades[0] : shade;
        for (; lookup != BORDER && UNLIKELY(x < DENISE_FIELD_LEFT) && x < end; x += width)
            shade = next_shade(canvas, lookup, shade, (size_t)x);
        x = MAX(x, DENISE_FIELD_LEFT);
        if (x < shown_end) {
            shade =
                paint_pixels(canvas, lookup, (size_t)width, shade, (size_t)x, (size_t)shown_end);
            if (sprite_x < shown_end) {
                sprites_paint(denise, MAX(x, sprite_x), shown_end);
                sprite_x = sprites_next_x(denise, end);
            }
        }
        if (end == to)
            break;
        x = end;
    }
    canvas->last_shade = shade;
    denise->changes_done = (uint16_t)(change - denise->changes);
}

ALWAYS_INLINE void paint_at_width(Denise *denise, int width, int from, int to)
{
    if (denise->canvas.is_plain)
        paint(denise, PLAIN, width, from, to);
    else if (denise->bplcon0 & BPLCON0_HOMOD)
        paint(denise, HAM, width, from, to);
    else
        paint(denise, MAPPED, width, from, to);
}

void paint_span(Denise *denise, int from, int to)
{
    if (!denise->window_open) {
        paint(denise, BORDER, 2, from, to);
        return;
    }
    if (denise->canvas.loads_expanded != denise->shifters.load_count)
        chunky_catch_up(denise);
    if (denise->canvas.has_hires)
        paint_at_width(denise, 1, from, to);
    else
        paint_at_width(denise, 2, from, to);
}
