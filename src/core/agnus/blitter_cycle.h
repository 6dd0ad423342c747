// One cycle of the blitter: the innermost step of the emulator.
#ifndef OCS_AGNUS_BLITTER_CYCLE_H
#define OCS_AGNUS_BLITTER_CYCLE_H

#include "core/agnus/agnus.h"

void blitter_end_rows(Agnus *agnus, Clock now);
bool blitter_run_other_cycle(Agnus *agnus, BlitterCycle cycle, uint8_t *owner, Clock now);
bool blitter_run_line_cycle(Agnus *agnus, BlitterCycle cycle, uint8_t *owner, Clock now);

ALWAYS_INLINE uint16_t blitter_minterm(const Blitter *blitter, unsigned a, unsigned b, unsigned c)
{
    const uint16_t *term = blitter->minterm;
    unsigned without_a = term[0] ^ (c & term[1]) ^ (b & (term[2] ^ (c & term[3])));
    unsigned with_a = term[4] ^ (c & term[5]) ^ (b & (term[6] ^ (c & term[7])));
    return (uint16_t)(without_a ^ (a & with_a));
}

// The bits that a shift pushes out go into the next word, even across rows.
ALWAYS_INLINE uint16_t blitter_shift(const Blitter *blitter, uint32_t word, uint32_t previous,
                                     unsigned bltcon)
{
    unsigned shift = bltcon >> 12;
    if (shift == 0)
        return (uint16_t)word;
    return (uint16_t)(blitter->direction < 0 ? (word << 16 | previous) >> (16 - shift)
                                             : (previous << 16 | word) >> shift);
}

ALWAYS_INLINE void blitter_load_b(Blitter *blitter, uint16_t word)
{
    blitter->shifted_b = blitter_shift(blitter, word, blitter->previous_b, blitter->bltcon1);
    blitter->b = blitter->previous_b = word;
}

// From right to left, each set bit flips the fill: that is a running parity.
ALWAYS_INLINE uint16_t blitter_fill(Blitter *blitter, unsigned word)
{
    unsigned filled = word ^ blitter->fill_carry;
    filled ^= filled << 1;
    filled ^= filled << 2;
    filled ^= filled << 4;
    filled ^= filled << 8;
    blitter->fill_carry = filled >> 15 & 1;
    return (uint16_t)(blitter->bltcon1 & BLTCON1_EFE ? filled : filled | word);
}

// In a copy or a fill, BZERO falls this long after a word's last cycle (measured/blitter_test).
enum { BZERO_DELAY = 3 };

ALWAYS_INLINE void blitter_note_result(Blitter *blitter, uint16_t d, Clock shown_at)
{
    if (!blitter->nonzero && UNLIKELY(d)) {
        blitter->nonzero = d;
        blitter->bzero_falls_at = shown_at;
    }
}

ALWAYS_INLINE bool blitter_at_last_column(const Blitter *blitter)
{
    return blitter->column + 1 >= blitter->width;
}

// Returns whether it was the last.
ALWAYS_INLINE bool blitter_end_word(Agnus *agnus, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    bool ends_row = blitter_at_last_column(blitter);
    uint16_t masked = blitter->a & (blitter->column ? 0xFFFF : blitter->first_word_mask) &
                      (ends_row ? blitter->last_word_mask : 0xFFFF);
    uint16_t a = blitter_shift(blitter, masked, blitter->previous_a, blitter->bltcon0);
    uint16_t d = blitter_minterm(blitter, a, blitter->shifted_b, blitter->c);
    if (blitter->bltcon1 & (BLTCON1_IFE | BLTCON1_EFE))
        d = blitter_fill(blitter, d);
    blitter->previous_a = masked;
    blitter->d = d;
    blitter_note_result(blitter, d, now + BZERO_DELAY);
    blitter->d_waiting = true;
    blitter->d_ends_row = ends_row;
    blitter->next_cycle = FIRST_WORD_CYCLE;
    blitter->column++;
    if (!ends_row)
        return false;
    blitter->column = 0;
    blitter->fill_carry = (blitter->bltcon1 & BLTCON1_FCI) != 0;
    if (LIKELY(++blitter->row < blitter->height))
        return false;
    blitter_end_rows(agnus, now);
    return true;
}

ALWAYS_INLINE uint32_t blitter_advance(Blitter *blitter, BlitterChannel channel, bool ends_row)
{
    uint32_t address = blitter->pointer[channel];
    int32_t step = 2 + (ends_row ? blitter->modulo[channel] : 0);
    blitter->pointer[channel] += (uint32_t)(step * blitter->direction);
    return address;
}

ALWAYS_INLINE uint16_t blitter_fetch(Agnus *agnus, BlitterChannel channel)
{
    Blitter *blitter = &agnus->blitter;
    return agnus_dma_read(agnus,
                          blitter_advance(blitter, channel, blitter_at_last_column(blitter)));
}

ALWAYS_INLINE void blitter_store(Agnus *agnus, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    blitter->d_waiting = false;
    agnus_dma_write(agnus, blitter_advance(blitter, CHANNEL_D, blitter->d_ends_row), blitter->d,
                    now);
}

enum { BLITTER_TOOK_SLOT = 1, BLITTER_MAY_REST = 2 };

// In a slot that the blitter may have. Returns a sum of those.
ALWAYS_INLINE unsigned blitter_run_cycle(Agnus *agnus, uint8_t *owner, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    unsigned cycle = blitter->cycles[blitter->next_cycle++], outcome = BLITTER_TOOK_SLOT;
    if (cycle == CYCLE_IDLE)
        return 0;
    if (cycle == CYCLE_A) {
        blitter->a = blitter_fetch(agnus, CHANNEL_A);
        *owner = OWNER_BLITTER_A;
        return BLITTER_TOOK_SLOT;
    }
    if (LIKELY((cycle & ~CYCLE_ENDS_WORD) == CYCLE_D) && LIKELY(blitter->d_waiting)) {
        *owner = OWNER_BLITTER_D;
        blitter_store(agnus, now);
    } else if (cycle == CYCLE_B) {
        blitter_load_b(blitter, blitter_fetch(agnus, CHANNEL_B));
        *owner = OWNER_BLITTER_B;
        return BLITTER_TOOK_SLOT;
    } else if ((cycle & ~CYCLE_ENDS_WORD) == CYCLE_C) {
        blitter->c = blitter_fetch(agnus, CHANNEL_C);
        *owner = OWNER_BLITTER_C;
    } else if ((cycle & ~CYCLE_ENDS_WORD) >= CYCLE_OTHER) {
        return BLITTER_MAY_REST | blitter_run_other_cycle(agnus, cycle, owner, now);
    } else {
        outcome = 0;
    }
    if (cycle & CYCLE_ENDS_WORD && blitter_end_word(agnus, now))
        outcome |= BLITTER_MAY_REST;
    return outcome;
}

#endif
