#include "core/agnus/agnus.h"
#include "core/base/register_table.h"

static void set_dmacon(Agnus *agnus, uint16_t value, Clock now)
{
    enum { WRITABLE = 0x07FF, BITPLANE_DMA_DELAY = 3 };
    uint16_t before = agnus->dma_enabled;
    agnus_catch_up_plans(agnus, now);
    agnus->dmacon = apply_set_clear(agnus->dmacon, value) & WRITABLE;
    agnus->dma_enabled = agnus->dmacon & DMACON_DMAEN ? agnus->dmacon : 0;
    uint16_t changed = before ^ agnus->dma_enabled;

    if (changed & DMACON_BPLEN)
        agnus_delay_write(agnus, SIGNAL_BITPLANE_DMA, (agnus->dma_enabled & DMACON_BPLEN) != 0,
                          now + BITPLANE_DMA_DELAY);
    if (changed & DMACON_SPREN)
        sprite_dma_switched(agnus, now);
    if (changed & agnus->dma_enabled & DMACON_COPEN)
        copper_dma_turned_on(agnus, now);
    blitter_update_demand(agnus);
    paula_write(agnus->wiring.paula, DMACON, value, now);
    agnus_heed_paula(agnus, now);
}

static void land(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    if (reg >= BLTCON0 && reg <= BLTADAT)
        blitter_write(agnus, reg, value, now);
    else if (reg == COPCON || (reg >= COP1LCH && reg <= COPJMP2))
        copper_write(agnus, reg, value, now);
    else if (reg == DMACON)
        set_dmacon(agnus, value, now);
    else if (reg == VPOSW || reg == VHPOSW)
        agnus_move_beam(agnus, reg, value, now);
    else if (reg == BEAMCON0)
        agnus->beam.beamcon0 = value;
    else if (reg <= DSKPTL || (reg >= AUD0LCH && reg < BPL1PTH))
        data_dma_write(agnus, reg, value, now);
    else if (reg >= SPR0PTH && reg < COLOR00)
        sprite_dma_write(agnus, reg, value, now);
    else
        bitplanes_write(agnus, reg, value, now);
}

void agnus_delay_write(Agnus *agnus, unsigned reg, uint16_t value, Clock due)
{
    WriteQueue *queue = &agnus->writes;
    if (queue->count == COUNT_OF(queue->writes))
        return; // out of reach at one write a slot
    DelayedWrite *place = &queue->writes[queue->count++];
    for (; place > queue->writes && place[-1].due <= due; place--)
        *place = place[-1];
    *place = (DelayedWrite){due, (uint16_t)reg, value};
    agnus_expect(agnus, due);
}

void agnus_land_writes(Agnus *agnus, Clock now)
{
    WriteQueue *queue = &agnus->writes;
    while (write_queue_next_due(queue) <= now) {
        DelayedWrite write = queue->writes[--queue->count];
        land(agnus, write.reg, write.value, now);
    }
}

// OCS ignores these. Programs for any Amiga write only zeros to them, to calm an AGA machine.
static void note_absent_register(Agnus *agnus, unsigned reg, uint16_t value)
{
    enum { DENISEID = 0x07C, BPL8PTL = 0x0FE, FMODE = 0x1FC, FMODE_WIDE_FETCHES = 0xF };
    if (reg == DENISEID) // a read of a register that is not there is a write
        agnus->aga.sought = true;
    else if (reg == FMODE ? value & FMODE_WIDE_FETCHES : reg == BPL8PTL && value)
        agnus->aga.used = true;
}

static void write_to_agnus(Agnus *agnus, const RegisterInfo *info, unsigned reg, uint16_t value,
                           Clock now)
{
    if (UNLIKELY(info->flags & REGISTER_BIG_AGNUS) && !agnus_is_8372a(agnus))
        return;
    // A blitter at rest cannot tell when its control registers change.
    bool may_be_early =
        (reg == BLTCON0 || reg == BLTCON1) && !agnus->blitter.running && !agnus->writes.count;
    if (info->agnus_delay && !may_be_early)
        agnus_delay_write(agnus, reg, value, now + info->agnus_delay);
    else
        land(agnus, reg, value, now);
}

static NEVER_INLINE void write_to_any(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    const RegisterInfo *info = register_info(reg);
    if (UNLIKELY(agnus->write_hook)) {
        if (reg >= COLOR00)
            copper_catch_up(agnus, now); // the hook hears of a register's writes in order
        agnus->write_hook(agnus->hook_context, reg, value, now);
    }
    if (UNLIKELY(!info->flags))
        note_absent_register(agnus, reg, value);
    if (info->flags & REGISTER_IN_SHIFTERS)
        bitplanes_fetch(agnus, now);
    if (reg >= SPR0POS && reg < COLOR00)
        sprite_dma_catch_up(agnus, now);
    if (info->flags & REGISTER_IN_DENISE)
        denise_write(agnus->wiring.denise, reg, value, now);
    if (info->flags & REGISTER_IN_PAULA) {
        paula_write(agnus->wiring.paula, reg, value, now);
        agnus_heed_paula(agnus, now);
    }
    if (info->flags & REGISTER_IN_AGNUS)
        write_to_agnus(agnus, info, reg, value, now);
}

void agnus_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    const RegisterInfo *info = register_info(reg);
    if (info->flags == REGISTER_IN_AGNUS && !agnus->write_hook)
        write_to_agnus(agnus, info, reg, value, now);
    else
        write_to_any(agnus, reg, value, now);
}

static uint16_t chip_id(const Agnus *agnus)
{
    return (agnus_is_8372a(agnus) ? 0x2000 : 0) | (agnus->beam.ntsc ? 0x1000 : 0);
}

static uint16_t blitter_flags(const Blitter *blitter, Clock now)
{
    bool shows_nonzero = blitter->nonzero && now >= blitter->bzero_falls_at;
    return (blitter->busy ? DMACON_BBUSY : 0) | (shows_nonzero ? 0 : DMACON_BZERO);
}

uint16_t agnus_read(Agnus *agnus, unsigned reg, Clock now)
{
    switch (reg) {
    case DMACONR: return agnus->dmacon | blitter_flags(&agnus->blitter, now);
    case VPOSR: return beam_read_position(&agnus->beam, now) >> 16 | chip_id(agnus);
    case VHPOSR: return (uint16_t)beam_read_position(&agnus->beam, now);
    default: agnus_catch_up_dma(agnus, now); return denise_read_clxdat(agnus->wiring.denise, now);
    }
}

bool agnus_previous_dma_word(Agnus *agnus, uint16_t *word, Clock now)
{
    int hpos = agnus_hpos(agnus, now);
    unsigned owner = hpos ? agnus->owner[hpos - 1] : OWNER_REFRESH;
    if (owner < OWNER_DISK || owner == OWNER_COPPER_IDLE || owner == OWNER_BLITTER_IDLE)
        return false;
    agnus_catch_up_dma(agnus, now);
    bool is_plane = owner >= OWNER_BITPLANE && owner < OWNER_COPPER;
    *word =
        is_plane ? agnus->wiring.denise->shifters.bpldat[owner - OWNER_BITPLANE] : agnus->bus_data;
    return true;
}
