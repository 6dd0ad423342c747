#include "debug/inspect/slot.h"

static const char *const owner_names[OWNER_BLITTER_IDLE + 1] = {
    "free",       "CPU",        "refresh",    "disk",       "audio 0",     "audio 1",
    "audio 2",    "audio 3",    "sprite 0",   "sprite 1",   "sprite 2",    "sprite 3",
    "sprite 4",   "sprite 5",   "sprite 6",   "sprite 7",   "bitplane 1",  "bitplane 2",
    "bitplane 3", "bitplane 4", "bitplane 5", "bitplane 6", "copper",      "copper idle",
    "blitter A",  "blitter B",  "blitter C",  "blitter D",  "blitter idle"};

static const struct {
    const char *name;
    SlotOwner first;
} groups[GROUP_COUNT] = {
    {"free", OWNER_NONE},          {"CPU", OWNER_CPU},       {"refresh", OWNER_REFRESH},
    {"disk", OWNER_DISK},          {"audio", OWNER_AUDIO},   {"sprites", OWNER_SPRITE},
    {"bitplanes", OWNER_BITPLANE}, {"copper", OWNER_COPPER}, {"blitter", OWNER_BLITTER_A},
};

const char *slot_owner_name(SlotOwner owner)
{
    return owner_names[owner];
}

OwnerGroup slot_owner_group(SlotOwner owner)
{
    OwnerGroup group = GROUP_BLITTER;
    while (owner < groups[group].first)
        group--;
    return group;
}

const char *owner_group_name(OwnerGroup group)
{
    return groups[group].name;
}

uint32_t blit_words_done(const Blitter *blitter)
{
    if (blitter->line_mode)
        return blitter->row;
    uint32_t computed = (uint32_t)blitter->row * blitter->width + blitter->column;
    bool one_is_unwritten =
        blitter->running && blitter->d_waiting && blitter->bltcon0 & BLTCON0_USED;
    return computed - one_is_unwritten;
}

void slot_tracker_start(SlotTracker *tracker, const ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    const Blitter *blitter = &agnus->blitter;
    *tracker = (SlotTracker){
        .clock = agnus->clock,
        .copper_pc = agnus->copper.pc,
        .copper_ready =
            agnus->copper.state == COPPER_FETCH_FIRST && agnus->dma_enabled & DMACON_COPEN,
        .copper_half_fetched = agnus->copper.state == COPPER_FETCH_SECOND,
        .words_done = blit_words_done(blitter),
        .cycle = blitter->next_cycle,
        .blit_running = blitter->running,
        .blit_starting = blitter->running && blitter->next_cycle < FIRST_WORD_CYCLE,
        .blit_draining = blitter->end_due != CLOCK_NEVER,
    };
}

static unsigned copper_events(const SlotTracker *before, const SlotTracker *after,
                              const Copper *copper, SlotOwner owner)
{
    bool fetched = owner == OWNER_COPPER;
    unsigned events = 0;
    if (after->copper_ready && !(before->copper_ready && before->copper_pc == after->copper_pc))
        events |= SLOT_COPPER_READY;
    if (fetched && after->copper_half_fetched && !before->copper_ready)
        events |= SLOT_COPPER_READY; // its DMA came on in this very slot
    if (fetched && !after->copper_half_fetched) {
        bool moved = !(copper->ir1 & 1) && !copper->skip && copper->state != COPPER_HALTED;
        events |= SLOT_COPPER_FETCHED | (moved ? SLOT_COPPER_MOVED : 0);
    }
    return events;
}

static unsigned blitter_events(const SlotTracker *before, const SlotTracker *after,
                               const Blitter *blitter, SlotOwner owner)
{
    if (after->blit_starting && !before->blit_starting)
        return SLOT_BLIT_STARTED | (before->blit_running ? SLOT_BLIT_ENDED : 0);
    if (!before->blit_running)
        return 0;
    unsigned events = after->blit_running ? 0 : SLOT_BLIT_ENDED;
    if (owner >= OWNER_BLITTER_A)
        events |= SLOT_BLIT_TOOK;
    else if (after->cycle == before->cycle && after->blit_running && !before->blit_draining)
        events |= SLOT_BLIT_WAITED;
    if (after->words_done > before->words_done) {
        bool ends_row = blitter->line_mode || after->words_done % MAX(blitter->width, 1) == 0;
        events |= SLOT_BLIT_WORD | (ends_row ? SLOT_BLIT_ROW : 0);
    }
    return events;
}

// Bitplanes are fetched late and leave no address on the bus, so it is taken from the pointer.
static void describe_plane_fetch(Slot *slot, Agnus *agnus, unsigned plane)
{
    bitplanes_fetch(agnus, agnus->clock - 1);
    slot->address = agnus->bitplanes.pointer[plane] & agnus->wiring.address_mask;
    slot->value = load_be16(agnus->wiring.ram + slot->address);
}

static void describe_transfer(Slot *slot, ocs_machine *machine)
{
    Agnus *agnus = &machine->agnus;
    SlotOwner owner = slot->owner;
    if (owner < OWNER_DISK || owner == OWNER_COPPER_IDLE || owner == OWNER_BLITTER_IDLE)
        return;
    bool from_disk = owner == OWNER_DISK && !(agnus->data.requests & PAULA_WRITES_DISK);
    slot->events |= from_disk || owner == OWNER_BLITTER_D ? SLOT_WROTE : SLOT_READ;
    slot->address = agnus->bus_address;
    slot->value = agnus->bus_data;
    if (owner >= OWNER_BITPLANE && owner < OWNER_COPPER)
        describe_plane_fetch(slot, agnus, owner - OWNER_BITPLANE);
}

static Slot last_slot(ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    int hpos = agnus_hpos(agnus, agnus->clock - 1);
    Slot slot = {.place = {machine->frame, agnus->beam.vpos, hpos},
                 .owner = hpos < 0 ? OWNER_NONE : agnus->owner[hpos],
                 .reg = agnus->copper.ir1 & 0x1FE};
    describe_transfer(&slot, machine);
    return slot;
}

Slot slot_tracker_next(SlotTracker *tracker, ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    SlotTracker before = *tracker;
    slot_tracker_start(tracker, machine);
    Slot slot = last_slot(machine);
    slot.events |= copper_events(&before, tracker, &agnus->copper, slot.owner) |
                   blitter_events(&before, tracker, &agnus->blitter, slot.owner);
    return slot;
}

Slot slot_of_event(ocs_machine *machine, unsigned events)
{
    Slot slot = last_slot(machine);
    slot.events |= (events & CHIP_COPPER_READY ? SLOT_COPPER_READY : 0) |
                   (events & CHIP_COPPER_MOVED ? SLOT_COPPER_MOVED : 0) |
                   (events & CHIP_BLIT_STARTED ? SLOT_BLIT_STARTED : 0) |
                   (events & CHIP_BLIT_ENDED ? SLOT_BLIT_ENDED : 0);
    return slot;
}
