// Line mode. A's pointer is Bresenham's error term, ASH the dot's place in its word and BSH the
// place in the pattern. They are stepped in the registers, so they stay after the blit.
#include "core/agnus/blitter_cycle.h"

enum { SHIFT_STEP = 0x1000 };

static void step_x(Blitter *blitter, bool left)
{
    bool leaves_word = blitter->bltcon0 >> 12 == (left ? 0 : 15);
    blitter->bltcon0 += left ? -SHIFT_STEP : SHIFT_STEP;
    if (leaves_word)
        blitter->pointer[CHANNEL_C] += left ? -2U : 2U;
}

static void step_y(Blitter *blitter, bool up)
{
    int modulo = blitter->modulo[CHANNEL_C];
    blitter->pointer[CHANNEL_C] += (uint32_t)(up ? -modulo : modulo);
    blitter->row_has_dot = false;
}

void blitter_step_to_next_dot(Blitter *blitter)
{
    uint16_t bltcon1 = blitter->bltcon1;
    bool mainly_across = bltcon1 & BLTCON1_SUD, straight = bltcon1 & BLTCON1_SIGN;
    blitter->row_has_dot = true;
    (mainly_across ? step_x : step_y)(blitter, bltcon1 & BLTCON1_AUL);
    if (!straight)
        (mainly_across ? step_y : step_x)(blitter, bltcon1 & BLTCON1_SUL);
    if (blitter->bltcon0 & BLTCON0_USEA)
        blitter->pointer[CHANNEL_A] += (uint32_t)blitter->modulo[straight ? CHANNEL_B : CHANNEL_A];
    bool negative = blitter->pointer[CHANNEL_A] & 0x8000;
    blitter->bltcon1 = ((bltcon1 & ~BLTCON1_SIGN) | (negative ? BLTCON1_SIGN : 0)) - SHIFT_STEP;
}

// The pattern passes through B's shifter, always rightwards. A later blit without B DMA uses what
// it leaves there (measured/blitter_test).
static void shift_pattern(Blitter *blitter)
{
    uint32_t both = (uint32_t)blitter->previous_b << 16 | blitter->b;
    blitter->shifted_b = (uint16_t)(both >> (blitter->bltcon1 >> 12));
    blitter->previous_b = blitter->b;
}

// When BSH wraps between two dots, the minterm is worked out once more, for BZERO alone. B then has
// all its bits set but two, for no known reason (measured/blitter_test).
static void note_dot(Blitter *blitter, unsigned a, unsigned b, Clock now)
{
    enum { B_AT_WRAP = 0xD7FF };
    blitter_note_result(blitter, blitter->d, now);
    if (blitter->bltcon1 >> 12 == 0 && !(blitter->bltcon0 & BLTCON0_USEB) &&
        blitter->row + 1 < blitter->height)
        blitter_note_result(blitter, blitter_minterm(blitter, a, b | B_AT_WRAP, blitter->c),
                            now + BZERO_DELAY);
}

// The first dot goes to D's pointer and the others to C's. It is C that must be enabled, not D.
static SlotOwner draw_dot(Agnus *agnus, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    unsigned a = (blitter->a & blitter->first_word_mask) >> (blitter->bltcon0 >> 12);
    shift_pattern(blitter);
    unsigned b = blitter->shifted_b & 1 ? 0xFFFF : 0;
    blitter->d = blitter_minterm(blitter, a, b, blitter->c);
    if (!blitter->nonzero)
        note_dot(blitter, a, b, now);

    SlotOwner taken = OWNER_NONE;
    if (blitter->bltcon0 & BLTCON0_USEC) {
        bool left_out = blitter->bltcon1 & BLTCON1_SING && blitter->row_has_dot;
        taken = left_out ? OWNER_BLITTER_IDLE : OWNER_BLITTER_D;
        if (!left_out)
            agnus_dma_write(agnus, blitter->pointer[CHANNEL_D], blitter->d, now);
    }
    blitter_step_to_next_dot(blitter);
    if (blitter->bltcon0 & BLTCON0_USEB)
        shift_pattern(blitter);
    blitter->pointer[CHANNEL_D] = blitter->pointer[CHANNEL_C];
    blitter->next_cycle = FIRST_WORD_CYCLE;
    if (++blitter->row >= blitter->height)
        blitter_end_rows(agnus, now);
    return taken;
}

bool blitter_run_line_cycle(Agnus *agnus, BlitterCycle cycle, uint8_t *owner, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    switch (cycle) {
    case CYCLE_LINE_B:
        blitter->b = agnus_dma_read(agnus, blitter->pointer[CHANNEL_B]);
        blitter->pointer[CHANNEL_B] += (uint32_t)blitter->modulo[CHANNEL_B];
        *owner = OWNER_BLITTER_B;
        break;
    case CYCLE_LINE_C:
        blitter->c = agnus_dma_read(agnus, blitter->pointer[CHANNEL_C]);
        *owner = OWNER_BLITTER_C;
        break;
    case CYCLE_LINE_WASTED: *owner = OWNER_BLITTER_IDLE; break;
    default: *owner = (uint8_t)draw_dot(agnus, now); break;
    }
    return *owner != OWNER_NONE;
}
