// Lines, and the events in them.
#include "core/agnus/agnus.h"

#include <string.h>

static void begin_line(Agnus *agnus)
{
    agnus->early_slots = 1ULL << DENISE_FIRST_HPOS;
    bitplanes_begin_line(agnus);
    data_dma_begin_line(agnus);
    sprite_dma_begin_line(agnus);
    copper_begin_line(agnus);
    agnus_expect(agnus, agnus->beam.line_start + __builtin_ctzll(agnus->early_slots));
}

void agnus_init(Agnus *agnus, AgnusWiring wiring, bool ntsc)
{
    memset(agnus, 0, sizeof *agnus);
    agnus->wiring = wiring;
    agnus->beam = (Beam){.ntsc = ntsc,
                         .sixty_hertz = ntsc,
                         .frozen_vcount = -1,
                         .vcount_mask = agnus_is_8372a(agnus) ? 0x7FF : 0x1FF};
    beam_reset(&agnus->beam);
    agnus->blitter.end_due = agnus->copper.due = CLOCK_NEVER;
    blitter_decode(&agnus->blitter);
    denise_reset(wiring.denise, 0);
    begin_line(agnus);
    agnus->early_slots &= ~(1ULL << DENISE_FIRST_HPOS);
}

void agnus_reset(Agnus *agnus)
{
    agnus_catch_up_dma(agnus, agnus->clock);
    agnus->writes.count = 0;
    agnus->aga.sought = agnus->aga.used = false;
    agnus->blitter = (Blitter){.end_due = CLOCK_NEVER};
    blitter_decode(&agnus->blitter);
    agnus->copper.danger = false;
    beam_reset(&agnus->beam);
    agnus_write(agnus, DMACON, 0x7FFF, agnus->clock);
    agnus_write(agnus, BPLCON0, 0, agnus->clock);
}

static Row *row_of_line(const Agnus *agnus, int vpos)
{
    int y = vpos - beam_first_drawn_line(&agnus->beam);
    if (!agnus->wiring.rows || y < 0 || y >= beam_drawn_lines(&agnus->beam))
        return NULL;
    return &agnus->wiring.rows[y];
}

void agnus_derive(Agnus *agnus)
{
    Denise *denise = agnus->wiring.denise;
    agnus->next_event = agnus->next_rare_event = 0;
    agnus->copper_run.count = 0;
    agnus->sprites.planned = 0;
    agnus->strobe_may_be_late = true;
    agnus->dma_enabled = agnus->dmacon & DMACON_DMAEN ? agnus->dmacon : 0;
    blitter_decode(&agnus->blitter);
    blitter_update_demand(agnus);
    bitplanes_rebuild_cache(agnus);
    denise_rebuild_canvas(denise, row_of_line(agnus, denise->vpos));
}

static void next_denise_line(Agnus *agnus)
{
    const Beam *beam = &agnus->beam;
    denise_next_line(agnus->wiring.denise, beam->line_start, beam->vpos,
                     row_of_line(agnus, beam->vpos));
    agnus->early_slots &= ~(1ULL << DENISE_FIRST_HPOS);
    agnus->strobe_may_be_late = false;
}

// Where the beam has not been, because the field was short, the monitor stays black.
static void blank_lines_from(Agnus *agnus, int vpos)
{
    for (Row *row; (row = row_of_line(agnus, vpos)); vpos++) {
        memset(row->rgb, 0, DENISE_ROW_BYTES);
        row_forget(row);
    }
}

void agnus_next_line(Agnus *agnus)
{
    int ended = agnus->beam.vpos;
    agnus_catch_up_dma(agnus, agnus->beam.line_start + LONG_LINE);
    beam_next_line(&agnus->beam);
    begin_line(agnus);
    if (agnus->beam.vpos == 0) {
        next_denise_line(agnus); // at once, so that the field is whole when it ends
        blank_lines_from(agnus, ended + 1);
    }
    if (agnus->beam.vcount == 0)
        agnus_interrupt(agnus, INT_VERTB, agnus->clock, 0);
}

// Denise has a counter of her own, and learns of the move only from the next line's strobe. So DMA
// and the copper shift against the picture, which is how a demo scrolls copper colours finely.
static void move_along_line(Agnus *agnus, int from, int to, Clock now)
{
    Beam *beam = &agnus->beam;
    if (agnus->early_slots >> DENISE_FIRST_HPOS & 1)
        next_denise_line(agnus);
    agnus->strobe_may_be_late = true;
    agnus->early_slots &= UINT64_MAX << MIN(from, FIRST_SPRITE_SLOT); // Paula is served once
    if (to > from)
        memset(agnus->owner + from, OWNER_NONE, (size_t)(to - from));
    else if (to > 0)
        agnus->owner[to - 1] = OWNER_NONE; // it is no longer the slot that has just passed
    beam->line_start = now - to;
    beam->added_clocks += from - to;
    agnus_set_horizon(agnus, MIN(agnus->horizon, beam_line_end(beam)));
}

void agnus_move_beam(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    Beam *beam = &agnus->beam;
    agnus_catch_up_dma(agnus, now);
    int from = agnus_hpos(agnus, now), to = from, line = beam->vcount;
    if (reg == VPOSW)
        beam_take_vposw(beam, value);
    else
        to = beam_take_vhposw(beam, value);
    if (beam->added_clocks + from - to > MOST_ADDED_CLOCKS)
        to = from;
    if (to == from && beam->vcount == line)
        return;
    if (to != from)
        move_along_line(agnus, from, to, now);
    bitplanes_beam_moved(agnus, from, now);
    sprite_dma_begin_line(agnus);
    copper_beam_moved(agnus, now);
}

// Without a strobe, Denise begins a line by herself.
static NEVER_INLINE void await_late_strobe(Agnus *agnus, Clock now)
{
    Denise *denise = agnus->wiring.denise;
    if (now >= denise_line_limit(denise)) {
        agnus_catch_up_dma(agnus, now);
        denise_next_line(denise, now - DENISE_FIRST_HPOS, denise->vpos, denise->canvas.record);
    }
    agnus->next_rare_event = MIN(agnus->next_rare_event, denise_line_limit(denise));
}

void agnus_set_horizon(Agnus *agnus, Clock horizon)
{
    agnus->horizon = horizon;
    agnus_expect(agnus, horizon);
}

void agnus_catch_up_plans(Agnus *agnus, Clock now)
{
    if (agnus->copper_run.count)
        copper_catch_up(agnus, now);
    if (agnus->sprites.planned)
        sprite_dma_catch_up(agnus, now);
}

void agnus_catch_up_dma(Agnus *agnus, Clock now)
{
    agnus_catch_up_plans(agnus, now);
    bitplanes_fetch(agnus, now);
}

void agnus_catch_up(Agnus *agnus)
{
    agnus_catch_up_dma(agnus, agnus->clock);
    denise_run(agnus->wiring.denise, agnus->clock);
}

static void run_early_slot(Agnus *agnus, int hpos, Clock now)
{
    if (hpos >= FIRST_SPRITE_SLOT) {
        sprite_dma_run_slot(agnus, hpos);
    } else if (hpos == DENISE_FIRST_HPOS) {
        agnus_catch_up_dma(agnus, now);
        next_denise_line(agnus);
        sprite_dma_plan_slots(agnus);
    } else {
        data_dma_run_slot(agnus, hpos, now);
    }
}

ALWAYS_INLINE void run_rare_events(Agnus *agnus, Clock now)
{
    if (now >= write_queue_next_due(&agnus->writes))
        agnus_land_writes(agnus, now);
    Clock next = agnus->horizon;
    int hpos = agnus_hpos(agnus, now);
    if (hpos < 63) {
        if (agnus->early_slots >> hpos & 1)
            run_early_slot(agnus, hpos, now);
        uint64_t later = agnus->early_slots >> (hpos + 1);
        next = later ? MIN(agnus->horizon, now + 1 + __builtin_ctzll(later)) : agnus->horizon;
    }
    if (agnus->writes.count)
        next = MIN(next, write_queue_next_due(&agnus->writes));
    Clock blit_ends = agnus->blitter.end_due; // if that is now, it is about to be dealt with
    agnus->next_rare_event = blit_ends > now ? MIN(next, blit_ends) : next;
    if (UNLIKELY(agnus->strobe_may_be_late))
        await_late_strobe(agnus, now);
}

void agnus_run_events(Agnus *agnus, Clock now)
{
    if (now >= agnus->next_rare_event)
        run_rare_events(agnus, now);
    if (now >= agnus->copper.due)
        copper_run_cycle(agnus, now);
    if (UNLIKELY(now >= agnus->blitter.end_due))
        blitter_drain(agnus, now);
    if (UNLIKELY(agnus->probe.marks))
        probe_slot(agnus, now);
    agnus->next_event = MIN(agnus->next_rare_event, agnus->copper.due);
}
