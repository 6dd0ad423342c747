// Where the bitplane, sprite, audio and disk channels point. The culprit is whatever last wrote the
// channel's pointer or, if nothing has, whatever last switched DMA or bitplanes.
#include "core/base/register_table.h"
#include "debug/hazards/families.h"

enum { FIELD_CLOCKS = MOST_LINES * LONG_LINE };

// A generated copper list makes the same mistake on every line.
Hazard dma_hazard(const Checker *checker, HazardKind kind, Culprit culprit, unsigned reg,
                  uint32_t address, Clock now)
{
    Hazard hazard = hazard_at(checker, kind, culprit, address, now);
    if (culprit.is_copper)
        hazard.place = NOWHERE + reg;
    return hazard;
}

static Hazard pointer_hazard(const Checker *checker, HazardKind kind, unsigned reg,
                             uint32_t address, Clock now)
{
    Culprit writer = checker->known->pointer_writers[reg / 4];
    if (!writer.pc && !writer.is_copper)
        writer = checker->known->dma_switcher;
    unsigned family = reg >= SPR0PTH ? SPR0PTH : reg >= BPL1PTH ? BPL1PTH : reg;
    return dma_hazard(checker, kind, writer, family, address, now);
}

static int pointer_name_length(unsigned reg)
{
    return (int)strlen(register_info(reg)->name) - 1;
}

bool dma_check_pointer(Checker *checker, unsigned reg, uint32_t pointer, Clock now)
{
    pointer &= ADDRESS_MASK;
    if (pointer < checker->machine->config.chip_size)
        return true;
    Hazard hazard = pointer_hazard(checker, HAZARD_DMA_OUTSIDE_CHIP, reg, pointer, now);
    RAISE(checker, &hazard, "%.*s leads DMA to %s, which is not in chip RAM.",
          pointer_name_length(reg), register_info(reg)->name,
          checker_describe(checker, pointer).text);
    return false;
}

static void check_words(Checker *checker, unsigned reg, uint32_t pointer, int count, Clock now)
{
    if (count <= 0 || !dma_check_pointer(checker, reg, pointer, now))
        return;
    uint32_t offset = pointer & ADDRESS_MASK;
    uint32_t end = MIN(offset + 2 * count, checker->machine->config.chip_size);
    if (!memchr(checker->known->written + offset, false, end - offset))
        return;
    while (offset < end && word_is_written(checker, offset))
        offset += 2;
    Hazard hazard = pointer_hazard(checker, HAZARD_UNWRITTEN_DMA, reg, offset, now);
    if (offset < end)
        RAISE(checker, &hazard, "%.*s leads DMA to %s, which nothing has written.",
              pointer_name_length(reg), register_info(reg)->name,
              checker_describe(checker, offset).text);
}

// ---- Bitplanes

// A picture is often drawn while it is on the screen in black.
static bool planes_are_invisible(const Denise *denise, unsigned depth)
{
    for (unsigned n = 1; n < MIN(1U << depth, COUNT_OF(denise->color)); n++)
        if (denise->color[n] != denise->color[0])
            return false;
    return depth < 5 || !denise->color[0];
}

// Words are fetched late, so the pointers mostly still stand where the last check left off. A write
// to the planes, or a debugger that looks at each slot, has made Agnus go on from there.
static const Fetch *first_unchecked_fetch(const Checker *checker, uint32_t pointers[PLANE_COUNT])
{
    const Agnus *agnus = &checker->machine->agnus;
    const Bitplanes *planes = &agnus->bitplanes;
    const Fetch *plan = agnus->fetch_cache.plan->fetches, *fetch = plan + planes->fetches_done;
    Clock checked = checker->known->planes_checked_at - agnus->beam.line_start;
    memcpy(pointers, planes->pointer, sizeof planes->pointer);
    while (fetch > plan && fetch[-1].hpos > checked) {
        fetch--;
        pointers[fetch->plane] -= 2 + (fetch->adds_modulo ? planes->modulo[fetch->plane % 2] : 0);
    }
    return fetch;
}

// The first and last word of a line may be outside the window.
static void check_planes(Checker *checker, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    uint32_t pointers[PLANE_COUNT];
    const Fetch *first = first_unchecked_fetch(checker, pointers), *end = first;
    checker->known->planes_checked_at = now;
    unsigned depth = 0;
    for (int hpos = agnus_hpos(agnus, now); end->hpos <= hpos; end++)
        depth = MAX(depth, end->plane + 1U);
    if (depth == 0)
        return;
    checker->known->planes_shown_at = now;
    if (planes_are_invisible(agnus->wiring.denise, depth))
        return;
    int words = (int)(end - first) / (int)depth - 2;
    for (unsigned plane = 0; plane < depth; plane++)
        check_words(checker, BPL1PTH + 4 * plane, pointers[plane] + 2, words, now);
}

// ---- Sprites and sound

static void check_sprites(Checker *checker, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    const Knowledge *known = checker->known;
    if (!(agnus->dma_enabled & DMACON_SPREN) || now - known->planes_shown_at > FIELD_CLOCKS)
        return; // without bitplanes no sprite shows
    for (unsigned n = 0; n < SPRITE_COUNT; n++)
        if (agnus->owner[FIRST_SPRITE_SLOT + 4 * n + 2] == OWNER_SPRITE + n &&
            !(known->moved_pointers >> (OWNER_SPRITE + n) & 1))
            check_words(checker, SPR0PTH + 4 * n, agnus->sprites.pointer[n] - 4, 2, now);
}

static void check_audio(Checker *checker, Clock now)
{
    const ocs_machine *machine = checker->machine;
    const DataDma *data = &machine->agnus.data;
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++)
        if (data->requests & PAULA_WANTS_AUDIO0 << n && machine->paula.audio.channels[n].audvol)
            check_words(checker, AUD0LCH + 16 * n, data->audio_pointer[n], 1, now);
}

void dma_end_line(Checker *checker, Clock now)
{
    check_planes(checker, now);
    check_sprites(checker, now);
    check_audio(checker, now);
    checker->known->moved_pointers = 0;
}

// ---- The disk

// A loader may decode a track while it comes in, so the whole buffer counts as written at once.
static void start_disk(Checker *checker, Culprit starter, Span buffer, uint16_t dsklen, Clock now)
{
    uint32_t pointer = buffer.start;
    heads_start_transfer(checker, starter, now);
    bool in_chip = dma_check_pointer(checker, DSKPTH, pointer, now) &&
                   dma_check_pointer(checker, DSKPTH, pointer + buffer.size - 2, now);
    if (dsklen & DSKLEN_WRITE) {
        check_words(checker, DSKPTH, pointer, in_chip ? (int)buffer.size / 2 : 0, now);
        return;
    }
    unwritten_mark(checker, pointer & checker->machine->agnus.wiring.address_mask, buffer.size);
    if (in_chip)
        stray_dma_write(checker, starter, buffer, now);
}

static bool changes_fetch(unsigned reg)
{
    return (reg >= BPL1PTH && reg <= BPLCON0) || reg == BPL1MOD || reg == BPL2MOD ||
           (reg >= DIWSTRT && reg <= DMACON);
}

void dma_register_write(Checker *checker, Culprit writer, unsigned reg, uint16_t value, Clock now)
{
    Knowledge *known = checker->known;
    if (changes_fetch(reg))
        check_planes(checker, now);
    if (reg == DMACON || reg == BPLCON0)
        known->dma_switcher = writer;
    if (reg >= SPR0PTH && reg < SPR0POS)
        known->moved_pointers |= 1U << (OWNER_SPRITE + (reg - SPR0PTH) / 4);
    Span buffer = disk_buffer_at_start(checker->machine, reg, value);
    if (buffer.size)
        start_disk(checker, writer, buffer, value, now);
    // The high half decides which kind of RAM it is, and comes first in a copper list.
    if (reg % 4 == 0 || known->pointer_writers[reg / 4].pc != writer.pc - 4 * writer.is_copper)
        known->pointer_writers[reg / 4] = writer;
}
