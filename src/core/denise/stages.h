// What Denise's stages call in each other. A span is the pixels from `from` up to `to`, both even,
// over which no register changes but the colours.
#ifndef OCS_DENISE_STAGES_H
#define OCS_DENISE_STAGES_H

#include "core/base/register_table.h"
#include "core/denise/denise.h"

enum { ODD_PLANES = 0x15, EVEN_PLANES = 0x2A };

void shifters_write(Denise *denise, unsigned reg, uint16_t value, Clock now);
void shifters_run(Shifters *shifters, int last_hpos);
void shifters_next_line(Shifters *shifters, int line_length);

void chunky_catch_up(Denise *denise); // brings canvas.pixels up to date

void sprites_run(Denise *denise, int until);
void sprites_next_line(Sprites *sprites);
void sprites_collide(Denise *denise, int from, int to);
void sprites_paint(Denise *denise, int from, int to); // over which no colour changes either

// The first x from `from` on at which a sprite may show, or DENISE_NOWHERE.
int sprites_next_x(const Denise *denise, int from);

enum { CLXDAT_PLAYFIELDS = 1 };
void collide_playfields(Denise *denise, int from, int to);
uint16_t collide_sprites(const Denise *denise, unsigned sprite_bits, unsigned plane_bits);

void painter_set_mode(Denise *denise);
void painter_init(Denise *denise);
void paint_span(Denise *denise, int from, int to); // it applies the colours' changes on its way

// These are for a whole line, which ends at `end_x`, before any span of it has run. The first draws
// it and returns true if a row at hand was drawn from the same; or else it notes what this one is.
bool row_repeat(Denise *denise, int end_x);
void row_remember(Denise *denise); // after the spans

enum { HALF_BRITE_SHADES = 32 };

// From a nibble in each of three bytes, red lowest.
static inline Shade shade_of_nibbles(Shade nibbles)
{
    Shade shade = nibbles * 0x11000011; // times 17, and twice over
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(shade) : shade;
}

static inline Shade nibbles_of_color(unsigned color)
{
    return ((color << 24 | color) & 0xF000F00) >> 8 | (color & 0xF0) << 4;
}

static inline void painter_set_color(Canvas *canvas, size_t index, uint16_t color)
{
    Shade nibbles = nibbles_of_color(color);
    canvas->shades[index] = shade_of_nibbles(nibbles);
    canvas->shades[HALF_BRITE_SHADES + index] = shade_of_nibbles(nibbles >> 1 & 0x070707);
}

static inline void apply_color(Denise *denise, const DeniseChange *change)
{
    size_t index = change->reg / 2U % COUNT_OF(denise->color);
    painter_set_color(&denise->canvas, index, denise->color[index] = change->value & 0xFFF);
}

static inline DeniseChange change_of_write(const Denise *denise, unsigned reg, uint16_t value,
                                           Clock now)
{
    int x = 4 * (int)(now - denise->origin) + register_info(reg)->denise_delay;
    return (DeniseChange){(int16_t)x, (uint16_t)reg, value};
}

static inline uint8_t *canvas_at(const Canvas *canvas, int x)
{
    return canvas->row + 3 * (x - DENISE_FIELD_LEFT);
}

#endif
