#include "core/agnus/agnus.h"

// On this line every sprite fetches its first control words.
static int first_line(const Beam *beam)
{
    return beam->sixty_hertz ? 19 : 25;
}

static void compare_line(Agnus *agnus, unsigned number)
{
    SpriteDma *sprites = &agnus->sprites;
    int line = agnus->beam.vcount;
    if (line == sprites->vstart[number] && line > first_line(&agnus->beam))
        sprites->showing |= 1 << number;
    if (line == sprites->vstop[number])
        sprites->showing &= ~(1 << number);
}

static bool fetches_control(const Agnus *agnus, unsigned number)
{
    int line = agnus->beam.vcount;
    return line == agnus->sprites.vstop[number] || line == first_line(&agnus->beam);
}

static void plan(Agnus *agnus)
{
    const SpriteDma *sprites = &agnus->sprites;
    int line = agnus->beam.vcount;
    agnus->early_slots &= (1ULL << FIRST_SPRITE_SLOT) - 1;
    if (!(agnus->dma_enabled & DMACON_SPREN) || line < first_line(&agnus->beam) ||
        line >= beam_last_count(&agnus->beam))
        return;
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        if (sprites->showing >> number & 1 || fetches_control(agnus, number))
            agnus->early_slots |= 5ULL << (FIRST_SPRITE_SLOT + 4 * number);
}

// The slot in which the DMACON write lands has already been decided (agnus_test).
void sprite_dma_switched(Agnus *agnus, Clock now)
{
    uint64_t decided = 1ULL << MIN(agnus_hpos(agnus, now), 63), before = agnus->early_slots;
    plan(agnus);
    agnus->early_slots = (agnus->early_slots & ~decided) | (before & decided);
}

void sprite_dma_begin_line(Agnus *agnus)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        compare_line(agnus, number);
    if (agnus->beam.vcount >= beam_last_count(&agnus->beam))
        agnus->sprites.showing = 0;
    plan(agnus);
}

static void set_lines(Agnus *agnus, unsigned reg, uint16_t value)
{
    SpriteDma *sprites = &agnus->sprites;
    unsigned number = (reg - SPR0POS) / 8;
    if (reg - 8 * number == SPR0POS) {
        sprites->vstart[number] = (int16_t)((sprites->vstart[number] & ~0xFF) | value >> 8);
    } else {
        // The 8372A has a tenth bit for each line, so a stray one hides a sprite (ecs_test).
        unsigned tenth = agnus_is_8372a(agnus) ? value : 0;
        sprites->vstart[number] =
            (int16_t)((tenth & 0x40) << 3 | (value & 4) << 6 | (sprites->vstart[number] & 0xFF));
        sprites->vstop[number] = (int16_t)((tenth & 0x20) << 4 | (value & 2) << 7 | value >> 8);
    }
    compare_line(agnus, number);
}

// Bitplanes take the sprites' slots from the one before their fetch starts (agnus_test).
static uint64_t slots_left(const Agnus *agnus)
{
    int first_lost = agnus->bitplanes.first_running_hpos - 1;
    return first_lost > 63 ? UINT64_MAX : (1ULL << MAX(first_lost, 0)) - 1;
}

static unsigned sprite_of_slot(int hpos)
{
    return (unsigned)(hpos - FIRST_SPRITE_SLOT) / 4;
}

// Of the slots that run late, only the last can leave its word on the bus.
ALWAYS_INLINE void fetch(Agnus *agnus, int hpos, bool shows_on_bus)
{
    unsigned number = sprite_of_slot(hpos), offset = (unsigned)(hpos - FIRST_SPRITE_SLOT) % 4;
    bool is_control = fetches_control(agnus, number);
    unsigned reg = (is_control ? SPR0POS : SPR0DATA) + 8 * number + offset;
    uint32_t *pointer = &agnus->sprites.pointer[number];
    uint16_t word = shows_on_bus ? agnus_dma_read(agnus, *pointer) : agnus_peek(agnus, *pointer);
    *pointer += 2;
    if (UNLIKELY(is_control))
        set_lines(agnus, reg, word);
    denise_write_sprite(agnus->wiring.denise, reg, word, agnus->beam.line_start + hpos);
}

void sprite_dma_run_slot(Agnus *agnus, int hpos)
{
    if (slots_left(agnus) >> hpos & 1) {
        agnus->owner[hpos] = (uint8_t)(OWNER_SPRITE + sprite_of_slot(hpos));
        fetch(agnus, hpos, true);
    }
}

void sprite_dma_plan_slots(Agnus *agnus)
{
    uint64_t planned = agnus->early_slots & UINT64_MAX << FIRST_SPRITE_SLOT & slots_left(agnus);
    if (!planned || agnus->probe.marks)
        return;
    agnus->sprites.planned = planned;
    agnus->early_slots ^= planned;
    for (; planned; planned &= planned - 1) {
        int hpos = __builtin_ctzll(planned);
        unsigned number = sprite_of_slot(hpos);
        agnus->owner[hpos] = (uint8_t)(OWNER_SPRITE + number);
        agnus_watch(agnus, agnus->sprites.pointer[number] + (hpos - FIRST_SPRITE_SLOT) % 4);
    }
}

void sprite_dma_catch_up(Agnus *agnus, Clock now)
{
    uint64_t planned = agnus->sprites.planned;
    agnus->sprites.planned = 0;
    agnus->early_slots |= planned;
    for (int end = agnus_hpos(agnus, now); planned; planned &= planned - 1) {
        int hpos = __builtin_ctzll(planned);
        if (hpos < end) {
            fetch(agnus, hpos, hpos + 1 == end);
        } else {
            agnus->owner[hpos] = OWNER_NONE;
            agnus_expect(agnus, agnus->beam.line_start + hpos);
        }
    }
}

void sprite_dma_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    sprite_dma_catch_up(agnus, now);
    if (reg >= SPR0POS) {
        set_lines(agnus, reg, value);
        plan(agnus);
        return;
    }
    unsigned number = (reg - SPR0PTH) / 4;
    if (!agnus_pointer_is_busy(agnus, OWNER_SPRITE + number, now))
        set_pointer_half(&agnus->sprites.pointer[number], reg, value);
}
