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
    Hazard hazard = dma_hazard(checker, kind, writer, family, address, now);
    hazard.is_late = reg >= COP1LCH; // the blitter and the disk are checked as they start
    return hazard;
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

// The words are fetched from the slot `first` on, `pace` clocks apart.
static void check_words(Checker *checker, unsigned reg, uint32_t pointer, int count, Clock first,
                        int pace)
{
    if (count <= 0 || !dma_check_pointer(checker, reg, pointer, first))
        return;
    uint32_t offset = pointer & ADDRESS_MASK;
    uint32_t end = MIN(offset + 2 * count, checker->machine->config.chip_size);
    if (!memchr(checker->known->written + offset, false, end - offset))
        return;
    while (offset < end && word_is_written(checker, offset))
        offset += 2;
    Clock slot = first + (offset - (pointer & ADDRESS_MASK)) / 2 * pace;
    Hazard hazard = pointer_hazard(checker, HAZARD_UNWRITTEN_DMA, reg, offset, slot);
    if (offset < end && !system_explains_unwritten(checker, hazard))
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

// With a palette in which two planes' colours repeat, a third can be drawn unseen.
static bool plane_is_invisible(const Denise *denise, unsigned depth, unsigned plane)
{
    enum { HAM_OR_DUAL = 0x0C00 };
    if (depth > 5 || denise->bplcon0 & HAM_OR_DUAL)
        return false;
    for (unsigned n = 0; n < 1U << depth; n++)
        if (denise->color[n] != denise->color[n ^ 1U << plane])
            return false;
    return true;
}

// The fetches of one line, or of a part of it.
typedef struct {
    const Fetch *first;
    unsigned depth;
    int words, pace;
} Stretch;

// The words that lie in the display window for sure, however far the planes are scrolled.
static Span visible_words(const Agnus *agnus, Stretch stretch)
{
    enum { MOST_SCROLL = 15, DELAY = 3 };
    const Denise *denise = agnus->wiring.denise;
    int pixels = 2 * stretch.pace, left = 2 * stretch.first[stretch.depth - 1].hpos + DELAY;
    int opens = denise->diwstrt & 0xFF, closes = (denise->diwstop & 0xFF) | 0x100;
    int from = MAX(0, (opens - left + pixels - 1) / pixels);
    int to = MIN(stretch.words, (closes - left) / pixels);
    bool scrolls = denise->shifters.bplcon1 & 0xFF;
    to -= scrolls && (closes - left - MOST_SCROLL) / pixels < to;
    return (Span){from, MAX(0, to - from)};
}

static void check_plane(Checker *checker, Stretch stretch, unsigned plane, uint32_t pointer,
                        Span visible)
{
    const Agnus *agnus = &checker->machine->agnus;
    const Fetch *fetch = stretch.first;
    while (fetch->plane != plane && fetch < stretch.first + stretch.depth - 1)
        fetch++;
    Clock slot = agnus->beam.line_start + fetch->hpos + visible.start * stretch.pace;
    pointer += 2 * visible.start;
    check_words(checker, BPL1PTH + 4 * plane, pointer, (int)visible.size, slot, stretch.pace);
    uint32_t odd = pointer % GRAIN; // only whole grains are stamped
    if (visible.size > 2)
        fields_show(checker, (Span){(pointer & ADDRESS_MASK) + odd, 2 * visible.size - odd},
                    USE_PLANE, slot, 2 * stretch.pace);
}

static void check_planes(Checker *checker, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    uint32_t pointers[PLANE_COUNT];
    const Fetch *first = first_unchecked_fetch(checker, pointers), *end = first;
    checker->known->planes_checked_at = now;
    const FetchPlan *plan = agnus->fetch_cache.plan;
    for (int hpos = agnus_hpos(agnus, now); end->hpos <= hpos; end++) {
        const Fetch *after_rounds = end + end->rounds_after * plan->plane_count;
        end = after_rounds->hpos <= hpos ? after_rounds : end;
    }
    Stretch stretch = {first, plan->plane_count, .pace = plan->round_clocks};
    if (end == first || !stretch.depth || !stretch.pace)
        return;
    checker->known->planes_shown_at = now;
    stretch.words = (int)(end - first) / (int)stretch.depth;
    if (!stretch.words || planes_are_invisible(agnus->wiring.denise, stretch.depth))
        return;
    Span visible = visible_words(agnus, stretch);
    for (unsigned plane = 0; plane < stretch.depth; plane++)
        if (!plane_is_invisible(agnus->wiring.denise, stretch.depth, plane))
            check_plane(checker, stretch, plane, pointers[plane], visible);
}

// ---- Sprites and sound

static void check_sprites(Checker *checker, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    const Knowledge *known = checker->known;
    if (!(agnus->dma_enabled & DMACON_SPREN) || now - known->planes_shown_at > FIELD_CLOCKS)
        return; // without bitplanes no sprite shows
    for (unsigned n = 0; n < SPRITE_COUNT; n++) {
        int hpos = FIRST_SPRITE_SLOT + 4 * n;
        if (agnus->owner[hpos + 2] != OWNER_SPRITE + n ||
            known->moved_pointers >> (OWNER_SPRITE + n) & 1)
            continue;
        uint32_t pointer = (agnus->sprites.pointer[n] - 4) & ADDRESS_MASK;
        check_words(checker, SPR0PTH + 4 * n, pointer, 2, agnus->beam.line_start + hpos, 2);
        if (agnus->sprites.showing >> n & 1)
            fields_show(checker, (Span){pointer, GRAIN}, USE_SPRITE, agnus->beam.line_start + hpos,
                        0);
    }
}

static void check_audio(Checker *checker, Clock now)
{
    const ocs_machine *machine = checker->machine;
    const DataDma *data = &machine->agnus.data;
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++)
        if (data->requests & PAULA_WANTS_AUDIO0 << n && machine->paula.audio.channels[n].audvol)
            check_words(checker, AUD0LCH + 16 * n, data->audio_pointer[n], 1, now, 0);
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
        check_words(checker, DSKPTH, pointer, in_chip ? (int)buffer.size / 2 : 0, now, 0);
        return;
    }
    unwritten_set(checker,
                  (Span){pointer & checker->machine->agnus.wiring.address_mask, buffer.size}, true);
    if (!in_chip)
        return;
    stray_dma_write(checker, starter, buffer, now);
    buffers_check_disk(checker, starter, buffer, now);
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
