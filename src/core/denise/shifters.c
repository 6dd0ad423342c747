// The bitplane shift registers. A write to BPL1DAT latches all planes; the odd and the even ones
// then load when Denise's counter next meets their nibble of BPLCON1. Scrolling, and what an
// off-grid DDFSTRT or a mid-line change does, all follow from that.
#include "core/denise/stages.h"

#include <stddef.h>
#include <string.h>

enum { WRAP_HPOS = COUNTER_END / 2 };

static int clocks_of_word(const Shifters *shifters)
{
    return shifters->bplcon0 & BPLCON0_HIRES ? 4 : 8;
}

static unsigned scroll_of(const Shifters *shifters, unsigned group)
{
    return shifters->bplcon1 >> 4 * group & 15;
}

static int16_t next_load_hpos(const Shifters *shifters, unsigned group, int earliest)
{
    int period_mask = clocks_of_word(shifters) - 1;
    int phase = (int)scroll_of(shifters, group) / 2;
    int hpos = earliest + ((phase - earliest) & period_mask);
    if (UNLIKELY(hpos >= WRAP_HPOS)) {
        earliest = MAX(earliest, WRAP_HPOS);
        int counter = earliest - WRAP_HPOS + COUNTER_FIRST / 2;
        hpos = earliest + ((phase - counter) & period_mask);
    }
    return (int16_t)hpos;
}

// Seven planes show as six: Agnus fetches four, and BPL5DAT and BPL6DAT repeat (ham7_test).
static unsigned shown_planes(const Shifters *shifters)
{
    unsigned count = (shifters->bplcon0 & BPLCON0_BPU) >> 12;
    return (1U << MIN(count, PLANE_COUNT)) - 1;
}

ALWAYS_INLINE PlaneLoad *new_load(Shifters *shifters)
{
    PlaneLoad *load = &shifters->loads[shifters->load_count];
    shifters->load_count += shifters->load_count < DENISE_MAX_LOADS - 1;
    return load;
}

ALWAYS_INLINE void load(Shifters *shifters, unsigned group, unsigned planes)
{
    PlaneLoad *load = new_load(shifters);
    memcpy(load->words, shifters->latched, sizeof load->words);
    load->x = (int16_t)(4 * shifters->load_hpos[group] + 2 + 2 * (scroll_of(shifters, group) & 1));
    load->planes = (uint8_t)(planes & shown_planes(shifters));
    load->hires = shifters->bplcon0 >> 15;
    shifters->load_hpos[group] = DENISE_NOWHERE;
}

ALWAYS_INLINE void run(Shifters *shifters, int last_hpos)
{
    if (shifters->load_hpos[0] <= last_hpos) {
        if (shifters->load_hpos[1] < shifters->load_hpos[0]) // in time order, however it is cut
            load(shifters, 1, EVEN_PLANES);
        bool together = shifters->load_hpos[0] == shifters->load_hpos[1] &&
                        scroll_of(shifters, 0) == scroll_of(shifters, 1);
        load(shifters, 0, together ? ODD_PLANES | EVEN_PLANES : ODD_PLANES);
        if (together)
            shifters->load_hpos[1] = DENISE_NOWHERE;
    }
    if (shifters->load_hpos[1] <= last_hpos)
        load(shifters, 1, EVEN_PLANES);
}

void shifters_run(Shifters *shifters, int last_hpos)
{
    run(shifters, last_hpos);
}

void denise_latch_planes(Denise *denise, Clock now)
{
    Shifters *shifters = &denise->shifters;
    int hpos = (int)(now - denise->origin);
    run(shifters, hpos);
    // Word by word: one wide load of words that have just been stored would stall the host.
    const volatile uint16_t *bpldat = shifters->bpldat;
#pragma GCC unroll 6
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        shifters->latched[plane] = bpldat[plane];
    for (unsigned group = 0; group < 2; group++)
        shifters->load_hpos[group] = next_load_hpos(shifters, group, hpos + 1);
    // During the colour burst, the write does not reveal the sprites (denise_test).
    enum { BURST_FIRST_X = 2 * 0x40, BURST_END_X = 2 * 0x52 };
    int x = 4 * hpos + 4;
    if (x < shifters->first_latch_x && (x < BURST_FIRST_X || x >= BURST_END_X))
        shifters->first_latch_x = (int16_t)x;
}

// Once a latch has come a word's time after the one before, every further one makes `each` loads
// like its own, a word later. A load is taken as eight lanes: the planes, x, and the flags.
static void repeat_loads(Shifters *shifters, PlaneRounds rounds, unsigned first, unsigned each)
{
    typedef uint16_t Words __attribute__((vector_size(sizeof(PlaneLoad))));
    static const Words plane_of_lane = {0, 1, 2, 3, 4, 5, 8, 8};
    Words is_new = (Words)(plane_of_lane < (uint16_t)rounds.planes), step = {0}, load, words;
    step[offsetof(PlaneLoad, x) / 2] = (uint16_t)(4 * rounds.clocks_apart);
    for (unsigned group = 0; group < each; group++) {
        PlaneLoad *place = &shifters->loads[shifters->load_count - each + group];
        memcpy(&load, place, sizeof load);
        load &= ~is_new;
        for (unsigned i = first; i < rounds.count; i++) {
            memcpy(&words, &rounds.words[i - 1], sizeof words);
            load += step;
            words = load | (words & is_new);
            memcpy(place += each, &words, sizeof words);
        }
    }
    unsigned repeats = rounds.count - first;
    shifters->load_count += each * repeats;
    for (unsigned group = 0; group < 2; group++)
        shifters->load_hpos[group] += repeats * rounds.clocks_apart;
    for (unsigned plane = 0; plane < rounds.planes; plane++)
        shifters->latched[plane] = shifters->bpldat[plane] =
            rounds.words[rounds.count - 1].word[plane];
}

void denise_latch_rounds(Denise *denise, PlaneRounds rounds, Clock before)
{
    Shifters *shifters = &denise->shifters;
    int pace = rounds.clocks_apart;
    bool is_steady = pace == clocks_of_word(shifters) &&
                     before - denise->origin + (int)(rounds.count + 1) * pace < WRAP_HPOS &&
                     shifters->load_count + 2 * rounds.count < DENISE_MAX_LOADS - 1;
    for (unsigned i = 0; i < rounds.count;) {
        unsigned loads_before = shifters->load_count;
        for (unsigned plane = 0; plane < rounds.planes; plane++)
            shifters->bpldat[plane] = rounds.words[i].word[plane];
        denise_latch_planes(denise, before + (Clock)++i * pace);
        if (is_steady && shifters->first_latch_x != DENISE_NOWHERE) {
            repeat_loads(shifters, rounds, i, shifters->load_count - loads_before);
            return;
        }
    }
}

// The bits that are still in the registers at `x` leave at the new pace (shifters_model_test).
static void change_pace(Shifters *shifters, int x, bool hires)
{
    PlaneLoad rest = {.x = (int16_t)x, .hires = hires};
    for (unsigned i = 0; i < shifters->load_count; i++) {
        const PlaneLoad *load = &shifters->loads[i];
        unsigned gone = (unsigned)(x - load->x) / (load->hires ? 1 : 2);
        if (gone >= 16)
            continue;
        rest.planes |= load->planes;
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            if (load->planes >> plane & 1)
                rest.words[plane] = (uint16_t)(load->words[plane] << gone);
    }
    if (!rest.planes)
        return;
    if (hires) // the lores word would have reached further
        *new_load(shifters) = (PlaneLoad){.x = rest.x, .planes = rest.planes};
    *new_load(shifters) = rest;
}

static void set_control(Shifters *shifters, uint16_t *bplcon, uint16_t value, int hpos)
{
    shifters_run(shifters, hpos);
    bool was_hires = shifters->bplcon0 & BPLCON0_HIRES;
    *bplcon = value;
    bool hires = shifters->bplcon0 & BPLCON0_HIRES;
    if (hires != was_hires)
        change_pace(shifters, 4 * (hpos + 1), hires);
    for (unsigned group = 0; group < 2; group++) {
        int16_t *load_hpos = &shifters->load_hpos[group];
        if (*load_hpos == DENISE_NOWHERE)
            continue;
        // The comparison with BPLCON1 turns to hires one lores pixel after the pace does.
        bool too_early =
            hires && !was_hires && scroll_of(shifters, group) % 2 == 0 && *load_hpos != hpos + 1;
        *load_hpos = next_load_hpos(shifters, group, hpos + 1 + too_early);
    }
}

void shifters_write(Denise *denise, unsigned reg, uint16_t value, Clock now)
{
    Shifters *shifters = &denise->shifters;
    if (reg < BPL1DAT) {
        uint16_t *bplcon = reg == BPLCON0 ? &shifters->bplcon0 : &shifters->bplcon1;
        set_control(shifters, bplcon, value, (int)(now - denise->origin));
        return;
    }
    shifters->bpldat[(reg - BPL1DAT) / 2] = value;
    if (reg == BPL1DAT)
        denise_latch_planes(denise, now);
}

void shifters_next_line(Shifters *shifters, int line_length)
{
    for (unsigned group = 0; group < 2; group++)
        if (shifters->load_hpos[group] != DENISE_NOWHERE)
            shifters->load_hpos[group] = (int16_t)(shifters->load_hpos[group] - line_length);
    shifters->first_latch_x = DENISE_NOWHERE;
    shifters->load_count = 0;
}
