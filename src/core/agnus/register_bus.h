// Carries register writes to the chips that hold them, after the delays in the register table.
#ifndef OCS_AGNUS_REGISTER_BUS_H
#define OCS_AGNUS_REGISTER_BUS_H

#include "core/agnus/slots.h"

// Signals that reach the bitplane sequencer later than the write that causes them. They travel in
// the queue under addresses that no register has.
enum { SIGNAL_BITPLANE_DMA = 0x200, SIGNAL_VERTICAL_WINDOW = 0x202 };

typedef struct {
    Clock due;
    uint16_t reg, value;
} DelayedWrite;

typedef struct {
    DelayedWrite writes[16]; // the soonest is last
    uint8_t count;
} WriteQueue;

static inline Clock write_queue_next_due(const WriteQueue *queue)
{
    return queue->count ? queue->writes[queue->count - 1].due : CLOCK_NEVER;
}

// A write by the CPU or the copper, which has the slot `now`.
void agnus_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);

// DMACONR, VPOSR, VHPOSR and CLXDAT.
uint16_t agnus_read(Agnus *agnus, unsigned reg, Clock now);

// The word that DMA moved in the slot before `now`. False if DMA moved none.
bool agnus_previous_dma_word(Agnus *agnus, uint16_t *word, Clock now);

void agnus_delay_write(Agnus *agnus, unsigned reg, uint16_t value, Clock due);
void agnus_land_writes(Agnus *agnus, Clock now);

#endif
