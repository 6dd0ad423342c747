// What Denise's stages call in each other. A span is the pixels from `from` up to `to`, both even,
// over which no register changes.
#ifndef OCS_DENISE_STAGES_H
#define OCS_DENISE_STAGES_H

#include "core/base/registers.h"
#include "core/denise/denise.h"

enum { ODD_PLANES = 0x15, EVEN_PLANES = 0x2A };

// Denise's counter runs from 2 to $1C7, so it wraps one colour clock after Agnus's.
enum { COUNTER_FIRST = 2, COUNTER_END = 0x1C8 };

void shifters_write(Denise *denise, unsigned reg, uint16_t value, Clock now);
void shifters_run(Shifters *shifters, int last_hpos);
void shifters_next_line(Shifters *shifters, int line_length);

void chunky_catch_up(Denise *denise); // brings canvas.pixels up to date

void sprites_write(Denise *denise, unsigned reg, uint16_t value, int x);
void sprites_run(Denise *denise, int until);
void sprites_next_line(Sprites *sprites);
void sprites_show(Denise *denise, int from, int to);

enum { CLXDAT_PLAYFIELDS = 1 };
void collide_playfields(Denise *denise, int from, int to);
uint16_t collide_sprites(const Denise *denise, unsigned sprite_bits, unsigned plane_bits);

void painter_set_color(Canvas *canvas, unsigned index, uint16_t color);
void painter_set_mode(Denise *denise);
void painter_init(Denise *denise);
void paint_border(Canvas *canvas, int from, int to);
void paint_playfield(Denise *denise, int from, int to);

static inline uint8_t *canvas_at(const Canvas *canvas, int x)
{
    return canvas->row + 3 * (x - DENISE_FIELD_LEFT);
}

#endif
