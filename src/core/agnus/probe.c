#include "core/agnus/agnus.h"

static bool is_marked(const Agnus *agnus, uint32_t address, unsigned mark)
{
    return agnus->probe.marks[(address & agnus->wiring.address_mask) / 2] & mark;
}

static bool copper_is_ready(const Agnus *agnus)
{
    return agnus->copper.state == COPPER_FETCH_FIRST && agnus->dma_enabled & DMACON_COPEN;
}

void probe_attach(Agnus *agnus, bool on, const uint8_t *marks)
{
    agnus->probe = (Probe){.marks = on ? marks : NULL,
                           .on = on,
                           .events = on ? agnus->probe.events : 0,
                           .copper_was_ready = copper_is_ready(agnus),
                           .copper_pc = agnus->copper.pc,
                           .planes_marked_on = CLOCK_NEVER};
    if (agnus->probe.marks) {
        bitplanes_fetch(agnus, agnus->clock);
        bitplanes_rebuild_cache(agnus);
    }
}

void probe_raise(Agnus *agnus, ChipEvent event)
{
    if (!agnus->probe.on)
        return;
    agnus->probe.events |= event;
    agnus_set_horizon(agnus, agnus->clock); // which is no later than this slot
}

void probe_transfer(Agnus *agnus, unsigned mark)
{
    if (is_marked(agnus, agnus->bus_address, mark))
        probe_raise(agnus, CHIP_TRANSFERRED);
}

void probe_plane(Agnus *agnus, uint32_t address)
{
    uint32_t mask = agnus->wiring.address_mask;
    const uint8_t *marks = agnus->probe.marks + (address & mask) / 2;
    uint8_t found = (address & mask) + WATCH_BYTES > mask ? MARK_READ : 0; // it may wrap
    for (unsigned word = 0; word < WATCH_BYTES / 2; word++)
        found |= marks[word];
    if (found & MARK_READ) {
        agnus->probe.planes_marked_on = agnus->beam.line_start;
        agnus_expect(agnus, agnus->clock);
    }
}

static void probe_copper(Agnus *agnus, bool fetched)
{
    Probe *probe = &agnus->probe;
    const Copper *copper = &agnus->copper;
    bool ready = copper_is_ready(agnus), half_fetched = copper->state == COPPER_FETCH_SECOND;
    bool arrived = ready && !(probe->copper_was_ready && probe->copper_pc == copper->pc);
    bool just_woken = fetched && half_fetched && !probe->copper_was_ready;
    if ((arrived || just_woken) &&
        is_marked(agnus, arrived ? copper->pc : copper->instruction_pc, MARK_COPPER))
        probe_raise(agnus, CHIP_COPPER_READY);
    probe->copper_was_ready = ready;
    probe->copper_pc = copper->pc;

    if (fetched && !half_fetched && !(copper->ir1 & 1) && !copper->skip &&
        copper->state != COPPER_HALTED &&
        probe->marks[(CUSTOM_REGISTERS + (copper->ir1 & 0x1FE)) / 2] & MARK_WRITE)
        probe_raise(agnus, CHIP_COPPER_MOVED);
}

void probe_slot(Agnus *agnus, Clock now)
{
    unsigned owner = agnus->owner[agnus_hpos(agnus, now)];
    probe_copper(agnus, owner == OWNER_COPPER);
    if (agnus->probe.planes_marked_on == agnus->beam.line_start) {
        agnus_expect(agnus, now + 1);
        if (owner >= OWNER_BITPLANE && owner < OWNER_COPPER)
            probe_raise(agnus, CHIP_TRANSFERRED);
    }
}
