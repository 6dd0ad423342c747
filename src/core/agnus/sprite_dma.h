// Agnus's half of the sprites: which lines each is on, and the fetch of its words for Denise.
#ifndef OCS_AGNUS_SPRITE_DMA_H
#define OCS_AGNUS_SPRITE_DMA_H

#include "core/agnus/slots.h"

enum { FIRST_SPRITE_SLOT = 0x15 }; // sprite n has $15 + 4n and $17 + 4n

typedef struct {
    uint32_t pointer[8];
    int16_t vstart[8], vstop[8];
    uint8_t showing;  // a bit for each sprite that is between its two lines
    uint64_t planned; // the early slots that are to run late. Not state
} SpriteDma;

void sprite_dma_begin_line(Agnus *agnus);
void sprite_dma_switched(Agnus *agnus, Clock now); // on or off, by DMACON
void sprite_dma_run_slot(Agnus *agnus, int hpos);
void sprite_dma_plan_slots(Agnus *agnus); // before the first of them
void sprite_dma_catch_up(Agnus *agnus, Clock now);
void sprite_dma_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);

#endif
