// Agnus owns the beam and the chip bus. She decides who has each slot, in true time order:
//
//     fixed DMA    refresh; disk and audio (data_dma.c); sprites (sprite_dma.c); bitplanes
//     copper.c     on even slots
//     blitter.c    whatever is left
//     the CPU      whatever is left then, or a slot after missing three, unless BLTPRI is set
//
// She also drives the register bus (register_bus.c), so every write to Denise and Paula passes
// here.
//
// Bitplanes, sprites and the copper's runs of colours only feed Denise. Their slots are planned
// ahead in `owner`, and their words are moved late: at the latest before anything could change
// them.
//
// Slots in which nothing is due are skipped: `next_event` says when something is. She never runs
// past `horizon`, which the machine sets no later than the end of the line, and which she pulls in
// when Paula has news.
#ifndef OCS_AGNUS_AGNUS_H
#define OCS_AGNUS_AGNUS_H

#include "core/agnus/beam.h"
#include "core/agnus/bitplanes.h"
#include "core/agnus/blitter.h"
#include "core/agnus/copper.h"
#include "core/agnus/data_dma.h"
#include "core/agnus/probe.h"
#include "core/agnus/register_bus.h"
#include "core/agnus/slots.h"
#include "core/agnus/sprite_dma.h"
#include "core/base/registers.h"
#include "core/denise/denise.h"
#include "core/paula/paula.h"
#include "ocsemu/ocsemu.h"

// What she is soldered to. Not state.
typedef struct {
    uint8_t *ram;
    uint32_t address_mask; // of a word that DMA can reach
    ocs_agnus model;       // never OCS_AGNUS_AUTO
    Denise *denise;
    Paula *paula;
    Row *rows; // where Denise draws this field, or NULL
} AgnusWiring;

struct Agnus {
    Clock clock; // the next slot to be decided
    Clock horizon;
    Clock next_event;      // no later than the horizon, the copper's next cycle and the one below
    Clock next_rare_event; // a delayed write, an early slot or the end of a blit
    Beam beam;
    uint16_t dmacon;
    uint16_t dma_enabled; // DMACON, or 0 while DMAEN is clear
    uint32_t bus_address; // of a DMA access in the slot before `clock`, bitplanes apart
    uint16_t bus_data;
    uint64_t early_slots;      // by hpos, where disk, audio, sprites or Denise have something to do
    uint8_t owner[LINE_SLOTS]; // a SlotOwner by hpos: the record up to `clock`, the plan after it
    Blitter blitter;
    Copper copper;
    Bitplanes bitplanes;
    SpriteDma sprites;
    DataDma data;
    WriteQueue writes;

    AgnusWiring wiring;
    void (*write_hook)(void *context, unsigned reg, uint16_t value, Clock now); // or NULL
    void *hook_context;
    Probe probe;
    bool copper_is_watched; // an observer may look at it at any moment
    CopperRun copper_run;
    struct {
        bool sought, used;
    } aga;                   // signs of a program for the later chips, only for messages
    bool strobe_may_be_late; // for Denise's next line. Only an economy: it is safe to set
    FetchCache fetch_cache;
};

void agnus_init(Agnus *agnus, AgnusWiring wiring, bool ntsc);

// Works out all that is not state, after the state has been loaded.
void agnus_derive(Agnus *agnus);

// The reset line: DMA stops, and the beam runs on.
void agnus_reset(Agnus *agnus);

// Call it when `clock` has reached beam_line_end().
void agnus_next_line(Agnus *agnus);

void agnus_set_horizon(Agnus *agnus, Clock horizon);

// Decides the slots before `until`, or before the horizon if that comes first.
void agnus_run(Agnus *agnus, Clock until);

// These bring what runs late up to the slot `now`, or to `clock`. The first is for the copper and
// the sprites, which give up the slots that they had planned from there on. The second adds
// bitplanes, and the third Denise.
void agnus_catch_up_plans(Agnus *agnus, Clock now);
void agnus_catch_up_dma(Agnus *agnus, Clock now);
void agnus_catch_up(Agnus *agnus);

// ---- For the units in this folder

// Does all that is due in this slot, but for the blitter's cycle.
void agnus_run_events(Agnus *agnus, Clock now);

// A write to VPOSW or VHPOSW, as it lands.
void agnus_move_beam(Agnus *agnus, unsigned reg, uint16_t value, Clock now);

static inline int agnus_hpos(const Agnus *agnus, Clock now)
{
    return (int)(now - agnus->beam.line_start);
}

static inline bool agnus_is_8372a(const Agnus *agnus)
{
    return agnus->wiring.model == OCS_AGNUS_8372A;
}

static inline void agnus_expect(Agnus *agnus, Clock when)
{
    agnus->next_rare_event = MIN(agnus->next_rare_event, when);
    agnus->next_event = MIN(agnus->next_event, when);
}

// After any call to Paula: hands control to the machine if she now needs it sooner.
static inline void agnus_heed_paula(Agnus *agnus, Clock now)
{
    const Paula *paula = agnus->wiring.paula;
    if (paula->level_changed || paula->deadline < agnus->horizon) {
        Clock wanted = paula->level_changed ? now + 1 : MAX(paula->deadline, now + 1);
        agnus->horizon = MIN(agnus->horizon, wanted);
        agnus_expect(agnus, agnus->horizon);
    }
}

static inline void agnus_interrupt(Agnus *agnus, uint16_t bits, Clock now, int delay)
{
    paula_request_interrupt(agnus->wiring.paula, bits, now + delay);
    agnus_heed_paula(agnus, now);
}

ALWAYS_INLINE uint16_t agnus_peek(const Agnus *agnus, uint32_t address)
{
    return load_be16(agnus->wiring.ram + (address & agnus->wiring.address_mask));
}

// For the rest of this line, a write near the word must let what runs late go first.
ALWAYS_INLINE void agnus_watch(Agnus *agnus, uint32_t address)
{
    FetchCache *cache = &agnus->fetch_cache;
    cache->watched[(address & agnus->wiring.address_mask) / WATCH_BYTES] = cache->watch_mark;
}

ALWAYS_INLINE void agnus_before_ram_write(Agnus *agnus, uint32_t offset, Clock now)
{
    const FetchCache *cache = &agnus->fetch_cache;
    if (UNLIKELY(cache->watched[offset / WATCH_BYTES] == cache->watch_mark))
        agnus_catch_up_dma(agnus, now);
}

ALWAYS_INLINE uint16_t agnus_dma_read(Agnus *agnus, uint32_t address)
{
    agnus->bus_address = address &= agnus->wiring.address_mask;
    if (UNLIKELY(agnus->probe.marks))
        probe_transfer(agnus, MARK_READ);
    return agnus->bus_data = load_be16(agnus->wiring.ram + address);
}

ALWAYS_INLINE void agnus_dma_write(Agnus *agnus, uint32_t address, uint16_t value, Clock now)
{
    agnus->bus_address = address &= agnus->wiring.address_mask;
    agnus->bus_data = value;
    if (UNLIKELY(agnus->probe.marks))
        probe_transfer(agnus, MARK_WRITE);
    agnus_before_ram_write(agnus, address, now);
    store_be16(agnus->wiring.ram + address, value);
}

// Writes half of a pointer: the high half's register comes first.
static inline void set_pointer_half(uint32_t *pointer, unsigned reg, uint16_t value)
{
    *pointer = reg & 2 ? (*pointer & 0xFFFF0000) | (value & 0xFFFE)
                       : (uint32_t)value << 16 | (*pointer & 0xFFFF);
}

// A write to a pointer is lost if its channel had the slot before the write lands (agnus_test).
static inline bool agnus_pointer_is_busy(const Agnus *agnus, unsigned channel, Clock now)
{
    int hpos = agnus_hpos(agnus, now);
    return hpos > 0 && agnus->owner[hpos - 1] == channel;
}

#endif
