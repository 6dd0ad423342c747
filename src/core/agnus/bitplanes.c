#include "core/agnus/agnus.h"

#include <string.h>

enum { WORTH_A_BATCH = 32 }; // colour clocks

typedef uint16_t Words __attribute__((vector_size(sizeof(PlaneWords))));
enum { LANES = sizeof(Words) / 2 };

ALWAYS_INLINE Words load_words(const uint8_t *bytes)
{
    Words words;
    memcpy(&words, bytes, sizeof words);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? words : words << 8 | words >> 8;
}

// Three perfect shuffles turn eight words of each plane into eight rounds.
ALWAYS_INLINE void transpose(Words words[LANES])
{
#pragma GCC unroll 3
    for (int shuffle = 0; shuffle < 3; shuffle++) {
        Words mixed[LANES];
#pragma GCC unroll 4
        for (int i = 0; i < LANES / 2; i++) {
            Words a = words[i], b = words[i + LANES / 2];
            mixed[2 * i] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
            mixed[2 * i + 1] = __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
        }
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++)
            words[i] = mixed[i];
    }
}

// The middle of a line is taken eight rounds at a time. Returns how many fetches that has covered.
static unsigned fetch_rounds(Agnus *agnus, const Fetch *before, int end)
{
    const FetchPlan *plan = agnus->fetch_cache.plan;
    Denise *denise = agnus->wiring.denise;
    uint32_t mask = agnus->wiring.address_mask, *pointers = agnus->bitplanes.pointer;
    unsigned count = MIN(before->rounds_after, (end - 1 - before->hpos) / plan->round_clocks);
    const uint8_t *sources[PLANE_COUNT];
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        uint32_t address = plane < plan->plane_count ? pointers[plane] & mask : 0;
        if (UNLIKELY(address + WATCH_BYTES > mask))
            return 0; // it may wrap
        sources[plane] = agnus->wiring.ram + address;
    }
    PlaneWords rounds[WATCH_BYTES / 2];
    for (unsigned first = 0; first < count; first += LANES) {
        Words words[LANES] = {0};
#pragma GCC unroll 6
        for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
            words[plane] = load_words(sources[plane] + 2 * first);
        transpose(words);
#pragma GCC unroll 8
        for (unsigned i = 0; i < LANES; i++)
            memcpy(&rounds[first + i], &words[i], sizeof *words);
    }
    for (unsigned plane = 0; plane < plan->plane_count; plane++)
        pointers[plane] += 2 * count;
    denise_latch_rounds(denise, (PlaneRounds){rounds, count, plan->plane_count, plan->round_clocks},
                        agnus->beam.line_start + before->hpos);
    return count * plan->plane_count;
}

void bitplanes_fetch(Agnus *agnus, Clock until)
{
    Bitplanes *planes = &agnus->bitplanes;
    Denise *denise = agnus->wiring.denise;
    const Fetch *first = agnus->fetch_cache.plan->fetches, *fetch = first + planes->fetches_done;
    const uint8_t *ram = agnus->wiring.ram;
    uint32_t mask = agnus->wiring.address_mask;
    for (int end = agnus_hpos(agnus, until); fetch->hpos < end; fetch++) {
        unsigned plane = fetch->plane;
        denise->shifters.bpldat[plane] = load_be16(ram + (planes->pointer[plane] & mask));
        planes->pointer[plane] += 2;
        if (UNLIKELY(fetch->adds_modulo))
            planes->pointer[plane] += (uint32_t)planes->modulo[plane % 2];
        if (plane == 0)
            denise_latch_planes(denise, agnus->beam.line_start + fetch->hpos);
        if (fetch->rounds_after && end - fetch->hpos > WORTH_A_BATCH)
            fetch += fetch_rounds(agnus, fetch, end);
    }
    planes->fetches_done = (uint8_t)(fetch - first);
}

static void watch(Agnus *agnus, uint32_t address)
{
    if (UNLIKELY(agnus->probe.marks))
        probe_plane(agnus, address);
    agnus_watch(agnus, address);
    agnus_watch(agnus, address + WATCH_BYTES);
}

static void watch_planes(Agnus *agnus)
{
    const Bitplanes *planes = &agnus->bitplanes;
    if (agnus->fetch_cache.plan->fetches[planes->fetches_done].hpos == UINT8_MAX)
        return;
    const FetchPlan *plan = agnus->fetch_cache.plan;
    unsigned plane_count = plan->plane_count;
    for (unsigned plane = 0; plane < plane_count; plane++)
        watch(agnus, planes->pointer[plane]);
    for (unsigned modulos = plan->restarts; UNLIKELY(modulos); modulos--)
        for (unsigned plane = 0; plane < plane_count; plane++)
            watch(agnus, planes->pointer[plane] + modulos * (uint32_t)planes->modulo[plane % 2]);
}

void bitplanes_rebuild_cache(Agnus *agnus)
{
    FetchCache *cache = &agnus->fetch_cache;
    Bitplanes *planes = &agnus->bitplanes;
    cache->plan = fetch_plan_for(cache->kept, planes->planned);
    planes->fetches_done = 0;
    while (cache->plan->fetches[planes->fetches_done].hpos < agnus_hpos(agnus, agnus->clock))
        planes->fetches_done++;
    watch_planes(agnus);
}

static void plan_from(Agnus *agnus, int hpos, uint8_t sequencer, uint16_t ddfstrt)
{
    Bitplanes *planes = &agnus->bitplanes;
    FetchCache *cache = &agnus->fetch_cache;
    planes->planned = (FetchInputs){
        .from_hpos = (uint8_t)hpos,
        .sequencer = sequencer,
        .ddfstrt = (uint8_t)ddfstrt,
        .ddfstop = (uint8_t)planes->ddfstop,
        .mode = planes->bplcon0 >> 12,
        .enabled = planes->dma_on && planes->in_window,
        .long_line = agnus->beam.long_line,
        .model = (uint8_t)agnus->wiring.model,
    };
    cache->plan = fetch_plan_for(cache->kept, planes->planned);
    planes->fetches_done = 0;
    if (planes->first_running_hpos >= hpos)
        planes->first_running_hpos = cache->plan->first_running_hpos;
    memcpy(agnus->owner + hpos, cache->plan->owner + hpos, LINE_SLOTS - hpos);
    watch_planes(agnus);
}

static int window_first_line(const Bitplanes *planes)
{
    return planes->diwstrt >> 8 | (planes->uses_diwhigh ? (planes->diwhigh & 7) << 8 : 0);
}

static int window_end_line(const Bitplanes *planes)
{
    int implied = planes->diwstop & 0x8000 ? 0 : 0x100;
    return planes->diwstop >> 8 | (planes->uses_diwhigh ? planes->diwhigh & 0x700 : implied);
}

// The vertical window is a flip-flop too.
static bool window_after_compare(const Agnus *agnus)
{
    const Bitplanes *planes = &agnus->bitplanes;
    int line = agnus->beam.vcount;
    if (line == window_end_line(planes) || line == beam_long_frame_last_line(&agnus->beam))
        return false;
    return planes->in_window || line == window_first_line(planes);
}

void bitplanes_begin_line(Agnus *agnus)
{
    FetchCache *cache = &agnus->fetch_cache;
    agnus->bitplanes.in_window = window_after_compare(agnus);
    cache->watch_mark = cache->watch_mark % UINT8_MAX + 1;
    plan_from(agnus, 0, cache->plan ? cache->plan->sequencer[LONG_LINE] : 0,
              agnus->bitplanes.ddfstrt);
}

static void replan(Agnus *agnus, Clock now, bool ddfstrt_is_changing)
{
    agnus_catch_up_dma(agnus, now);
    int hpos = agnus_hpos(agnus, now);
    uint16_t ddfstrt = agnus->bitplanes.ddfstrt;
    // A DDFSTRT that lands on its own position is too late for it.
    if (ddfstrt_is_changing && ddfstrt == hpos)
        ddfstrt = DDF_NO_MATCH;
    plan_from(agnus, hpos, agnus->fetch_cache.plan->sequencer[hpos], ddfstrt);
}

void bitplanes_beam_moved(Agnus *agnus, int old_hpos, Clock now)
{
    agnus->bitplanes.in_window = window_after_compare(agnus);
    int hpos = agnus_hpos(agnus, now);
    unsigned sequencer = agnus->fetch_cache.plan->sequencer[old_hpos];
    // Units begin and end on even slots, so the counter's lowest bit stays the beam's (beam_test).
    if (sequencer & SEQUENCER_RUNNING)
        sequencer = (sequencer & ~1U) | (hpos & 1);
    plan_from(agnus, hpos, (uint8_t)sequencer, agnus->bitplanes.ddfstrt);
}

static void write_window(Agnus *agnus, uint16_t *reg, uint16_t value, Clock now)
{
    enum { FLIP_FLOP_DELAY = 2 };
    *reg = value;
    agnus->bitplanes.uses_diwhigh = reg == &agnus->bitplanes.diwhigh;
    bool in_window = window_after_compare(agnus);
    if (in_window == agnus->bitplanes.in_window)
        return;
    if (now + FLIP_FLOP_DELAY < beam_line_end(&agnus->beam))
        agnus_delay_write(agnus, SIGNAL_VERTICAL_WINDOW, in_window, now + FLIP_FLOP_DELAY);
    else
        agnus->bitplanes.in_window = in_window; // before the next line's compare
}

static void write_pointer(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    unsigned plane = (reg - BPL1PTH) / 4;
    if (reg >= BPL1MOD)
        agnus->bitplanes.modulo[reg == BPL2MOD] = (int16_t)(value & 0xFFFE);
    else if (!agnus_pointer_is_busy(agnus, OWNER_BITPLANE + plane, now))
        set_pointer_half(&agnus->bitplanes.pointer[plane], reg, value);
    watch_planes(agnus);
}

void bitplanes_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    uint16_t ddf_bits = agnus_is_8372a(agnus) ? 0xFE : 0xFC;
    Bitplanes *planes = &agnus->bitplanes;
    bitplanes_fetch(agnus, now);
    switch (reg) {
    case DIWSTRT: write_window(agnus, &planes->diwstrt, value, now); return;
    case DIWSTOP: write_window(agnus, &planes->diwstop, value, now); return;
    case DIWHIGH: write_window(agnus, &planes->diwhigh, value, now); return;
    case DDFSTRT: planes->ddfstrt = value & ddf_bits; break;
    case DDFSTOP: planes->ddfstop = value & ddf_bits; break;
    case SIGNAL_BITPLANE_DMA: planes->dma_on = (uint8_t)value; break;
    case SIGNAL_VERTICAL_WINDOW: planes->in_window = (uint8_t)value; break;
    case BPLCON0:
        beam_set_bplcon0(&agnus->beam, value);
        planes->bplcon0 = value;
        if (value >> 12 == planes->planned.mode)
            return;
        break;
    default: write_pointer(agnus, reg, value, now); return;
    }
    replan(agnus, now, reg == DDFSTRT);
}
