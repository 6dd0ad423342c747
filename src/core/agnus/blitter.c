// The blitter's registers, and how a blit starts and ends.
#include "core/agnus/blitter_cycle.h"

#include <string.h>

static void decode_minterm(Blitter *blitter)
{
    unsigned terms = blitter->bltcon0 & 0xFF;
    terms ^= (terms & 0x55) << 1;
    terms ^= (terms & 0x33) << 2;
    terms ^= (terms & 0x0F) << 4;
    for (unsigned n = 0; n < 8; n++)
        blitter->minterm[n] = terms >> n & 1 ? 0xFFFF : 0;
}

static bool fills(const Blitter *blitter)
{
    return blitter->bltcon1 & (BLTCON1_IFE | BLTCON1_EFE);
}

static uint8_t *list_copy_cycles(const Blitter *blitter, uint8_t *cycle)
{
    uint16_t bltcon0 = blitter->bltcon0;
    *cycle++ = bltcon0 & BLTCON0_USEA ? CYCLE_A : CYCLE_IDLE;
    if (bltcon0 & BLTCON0_USEB)
        *cycle++ = CYCLE_B;
    if (bltcon0 & BLTCON0_USEC)
        *cycle++ = CYCLE_C;
    if (bltcon0 & BLTCON0_USED)
        *cycle++ = CYCLE_D;
    if (!(bltcon0 & BLTCON0_USEC) && (fills(blitter) || !(bltcon0 & BLTCON0_USED)))
        *cycle++ = CYCLE_IDLE;
    cycle[-1] |= CYCLE_ENDS_WORD;
    return cycle;
}

static uint8_t *list_line_cycles(const Blitter *blitter, uint8_t *cycle)
{
    bool uses_b = blitter->bltcon0 & BLTCON0_USEB;
    *cycle++ = CYCLE_IDLE;
    if (uses_b)
        *cycle++ = CYCLE_LINE_B;
    *cycle++ = blitter->bltcon0 & BLTCON0_USEC ? CYCLE_LINE_C : CYCLE_IDLE;
    *cycle++ = CYCLE_IDLE;
    if (uses_b)
        *cycle++ = CYCLE_LINE_WASTED;
    *cycle++ = CYCLE_LINE_DOT;
    return cycle;
}

void blitter_decode(Blitter *blitter)
{
    decode_minterm(blitter);
    blitter->direction = blitter->bltcon1 & BLTCON1_DESC ? -1 : 1;
    uint8_t *first = blitter->cycles + FIRST_WORD_CYCLE;
    uint8_t *end = (blitter->line_mode ? list_line_cycles : list_copy_cycles)(blitter, first);
    // A blit whose list has just been cut short still comes to the end of its word.
    memset(end, end[-1], (size_t)(blitter->cycles + LAST_D_CYCLE - end));
    blitter->cycles[LAST_D_CYCLE] = CYCLE_LAST_D;
}

void blitter_update_demand(Agnus *agnus)
{
    Blitter *blitter = &agnus->blitter;
    blitter->wants_slots = blitter->running && !blitter->frozen &&
                           blitter->end_due == CLOCK_NEVER && agnus->dma_enabled & DMACON_BLTEN;
}

static bool owes_last_word(const Blitter *blitter)
{
    return blitter->running && !blitter->busy && blitter->d_waiting &&
           blitter->bltcon0 & BLTCON0_USED;
}

static void start(Agnus *agnus, unsigned reg, uint16_t size, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    // A blit started as soon as BBUSY clears must not cost the last its final word (blitter_test).
    if (owes_last_word(blitter))
        blitter_store(agnus, now);
    probe_raise(agnus, CHIP_BLIT_STARTED | (blitter->running ? CHIP_BLIT_ENDED : 0));
    blitter_set_size(blitter, reg, size);
    blitter->column = blitter->row = 0;
    blitter->previous_a = blitter->previous_b = blitter->nonzero = 0;
    blitter->running = blitter->busy = true;
    blitter->d_waiting = blitter->row_has_dot = blitter->frozen = false;
    blitter->fill_carry = (blitter->bltcon1 & BLTCON1_FCI) != 0;
    if (blitter->line_mode != (blitter->bltcon1 & BLTCON1_LINE)) {
        blitter->line_mode ^= 1;
        blitter_decode(blitter);
    }
    blitter->next_cycle = 0;
    blitter->end_due = CLOCK_NEVER;
    blitter_update_demand(agnus);
}

void blitter_end_rows(Agnus *agnus, Clock now)
{
    enum { DRAIN_SLOTS = 2 };
    Blitter *blitter = &agnus->blitter;
    blitter->busy = blitter->wants_slots = false;
    blitter->end_due = now + DRAIN_SLOTS;
    agnus_expect(agnus, blitter->end_due);
}

static void finish(Agnus *agnus, Clock now)
{
    agnus->blitter.running = agnus->blitter.wants_slots = false;
    copper_blitter_finished(agnus, now);
    probe_raise(agnus, CHIP_BLIT_ENDED);
    if (agnus->probe.marks)
        probe_slot(agnus, now);
}

// The interrupt does not wait for the last word to find a slot.
void blitter_drain(Agnus *agnus, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    blitter->end_due = CLOCK_NEVER;
    blitter->next_cycle = LAST_D_CYCLE;
    agnus_interrupt(agnus, INT_BLIT, now, 1);
    if (owes_last_word(blitter))
        blitter_update_demand(agnus);
    else
        finish(agnus, now);
}

bool blitter_run_other_cycle(Agnus *agnus, BlitterCycle cycle, uint8_t *owner, Clock now)
{
    if (cycle != CYCLE_LAST_D)
        return blitter_run_line_cycle(agnus, cycle, owner, now);
    blitter_store(agnus, now);
    *owner = OWNER_BLITTER_D;
    finish(agnus, now);
    return true;
}

// A size of 0 is the largest.
static unsigned size_field(unsigned value, unsigned limit)
{
    return (value - 1) % limit + 1;
}

void blitter_set_size(Blitter *blitter, unsigned reg, uint16_t value)
{
    if (reg != BLTSIZV)
        blitter->width = (uint16_t)size_field(value, reg == BLTSIZE ? 64 : 2048);
    if (reg != BLTSIZH)
        blitter->height =
            (uint16_t)(reg == BLTSIZE ? size_field(value >> 6, 1024) : size_field(value, 32768));
}

static bool has_cycle_for_fill(const Blitter *blitter)
{
    return !blitter->line_mode && fills(blitter) &&
           (blitter->bltcon0 & (BLTCON0_USEC | BLTCON0_USED)) == BLTCON0_USED;
}

// Taking a fill's extra cycle away in mid-blit freezes the blitter. Absolute Inebriation relies on
// it, as seen on an A500 (Minimig-AGA_MiSTer pull request 236; blitter_test).
static void write_control(Agnus *agnus, uint16_t *bltcon, uint16_t value)
{
    Blitter *blitter = &agnus->blitter;
    bool needs_fill = blitter->busy && has_cycle_for_fill(blitter);
    bool changes_more_than_shift = (*bltcon ^ value) & 0x0FFF;
    *bltcon = value;
    if (changes_more_than_shift)
        blitter_decode(blitter);
    if (needs_fill && !fills(blitter)) {
        blitter->frozen = true;
        blitter_update_demand(agnus);
    }
}

void blitter_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    Blitter *blitter = &agnus->blitter;
    switch (reg) {
    case BLTCON0L: value = (blitter->bltcon0 & 0xFF00) | (value & 0xFF); // fall through
    case BLTCON0: write_control(agnus, &blitter->bltcon0, value); break;
    case BLTCON1: write_control(agnus, &blitter->bltcon1, value); break;
    case BLTAFWM: blitter->first_word_mask = value; break;
    case BLTALWM: blitter->last_word_mask = value; break;
    case BLTSIZV: blitter_set_size(blitter, reg, value); break;
    case BLTSIZE:
    case BLTSIZH: start(agnus, reg, value, now); break;
    case BLTADAT: blitter->a = value; break;
    case BLTBDAT: blitter_load_b(blitter, value); break; // shifted as it is written
    case BLTCDAT: blitter->c = value; break;
    default:
        if (reg >= BLTCMOD)
            blitter->modulo[(reg - BLTCMOD) / 2] = (int16_t)(value & 0xFFFE);
        else
            set_pointer_half(&blitter->pointer[(reg - BLTCPTH) / 4], reg, value);
    }
}
