#include "core/agnus/agnus.h"

enum { COPPER_CYCLE = 2, IR1_NOT_MOVE = 1, IR2_SKIP = 1, IR2_BFD = 0x8000, WRAP_HPOS = 0xE0 };

static void go_to(Agnus *agnus, CopperState state, Clock due)
{
    agnus->copper.state = (uint8_t)state;
    agnus->copper.due = due;
    agnus->next_event = MIN(agnus->next_event, due);
}

static Clock even_slot_from(const Agnus *agnus, Clock now)
{
    return now + (agnus_hpos(agnus, now) & 1);
}

// The first hpos from `hpos` on at which the beam is at or past the instruction's position.
// The comparator sees the beam two slots ahead, and so wraps at $E0. Bit 7 of the line always
// counts.
static int first_match(const Agnus *agnus, int hpos)
{
    const Copper *copper = &agnus->copper;
    int v_mask = copper->ir2 >> 8 | 0x80, h_mask = copper->ir2 & 0xFE;
    int v_past = (agnus->beam.vcount & v_mask) - (copper->ir1 >> 8 & v_mask);
    if (v_past)
        return v_past > 0 ? hpos : LINE_SLOTS;
    int h_wanted = copper->ir1 & h_mask;
    if (hpos < WRAP_HPOS)
        hpos = MAX(hpos, h_wanted - 2);
    while (hpos < LINE_SLOTS && ((hpos + 2) % (WRAP_HPOS + 2) & h_mask) < h_wanted)
        hpos++;
    return hpos;
}

static bool waits_for_blitter(const Agnus *agnus)
{
    return !(agnus->copper.ir2 & IR2_BFD) && agnus->blitter.running;
}

static void sleep_until_match(Agnus *agnus, int from_hpos)
{
    int hpos = first_match(agnus, from_hpos);
    bool on_this_line = hpos < beam_line_length(&agnus->beam);
    go_to(agnus, COPPER_WAIT_BEAM, on_this_line ? agnus->beam.line_start + hpos : CLOCK_NEVER);
}

// Asking for $E0 blocks that slot for everyone, and the cycle slips to $E1 (copper_test).
static bool slot_is_usable(Agnus *agnus, int hpos)
{
    if (agnus->owner[hpos])
        return false;
    if (UNLIKELY(hpos == WRAP_HPOS + agnus->beam.long_line)) {
        agnus->owner[hpos] = OWNER_COPPER_IDLE;
        return false;
    }
    return true;
}

static uint16_t fetch(Agnus *agnus, int hpos)
{
    agnus->owner[hpos] = OWNER_COPPER;
    agnus->copper.pc += 2;
    return agnus_dma_read(agnus, agnus->copper.pc - 2);
}

static void jump(Copper *copper, unsigned list)
{
    copper->list = (uint8_t)list;
    copper->pc = copper->location[list];
    copper->ir1 = 0; // a SKIP does not reach across a jump
}

static bool skips_next(const Agnus *agnus, int hpos)
{
    const Copper *copper = &agnus->copper;
    return copper->ir1 & IR1_NOT_MOVE && copper->ir2 & IR2_SKIP &&
           first_match(agnus, hpos) == hpos && !waits_for_blitter(agnus);
}

bool copper_may_write(const Agnus *agnus, unsigned reg)
{
    return reg >= COP1LCH || (agnus->copper.danger && (reg >= BLTCON0 || agnus_is_8372a(agnus)));
}

// A WAIT's look at the beam.
static void compare(Agnus *agnus, int hpos, Clock now)
{
    if (first_match(agnus, hpos) == hpos)
        go_to(agnus, COPPER_FETCH_FIRST, now + COPPER_CYCLE);
    else
        sleep_until_match(agnus, hpos + 1);
}

// Most cycles need a usable slot. Only a jump's first, and the look after a blit, can be at $E0.
ALWAYS_INLINE bool has_cycle(Agnus *agnus, int hpos)
{
    CopperState state = agnus->copper.state;
    if (LIKELY(state <= COPPER_COMPARE))
        return slot_is_usable(agnus, hpos);
    if (state == COPPER_WAIT_BLITTER)
        return !agnus->owner[hpos] || agnus->owner[hpos] == OWNER_BLITTER_D;
    return state == COPPER_JUMP_FIRST ||
           (slot_is_usable(agnus, hpos) && (state != COPPER_WAIT_BEAM || hpos % 2 == 0));
}

static bool moves_color(unsigned ir1)
{
    return (ir1 & (0x1C0 | IR1_NOT_MOVE)) == COLOR00;
}

// Takes the copper's next slot after `*hpos`. False if that is not an even one before `end`.
ALWAYS_INLINE bool plan_slot(uint8_t *owner, ptrdiff_t *hpos, ptrdiff_t end)
{
    while ((*hpos += COPPER_CYCLE) < end) {
        if (LIKELY(!owner[*hpos])) {
            owner[*hpos] = OWNER_COPPER;
            return true;
        }
        if (!owner[*hpos + 1])
            break;
    }
    return false;
}

// After the first word of such a MOVE. The run ends with the first word of anything else, and
// before Denise's next line.
static NEVER_INLINE void plan_run(Agnus *agnus, ptrdiff_t hpos)
{
    CopperRun *run = &agnus->copper_run;
    uint32_t pc = agnus->copper.pc & agnus->wiring.address_mask;
    if (hpos % 2 || pc + 2 * sizeof run->slots > agnus->wiring.address_mask)
        return;
    ptrdiff_t end = agnus->early_slots >> DENISE_FIRST_HPOS & 1 ? DENISE_FIRST_HPOS : WRAP_HPOS;
    end = MIN(end, agnus_hpos(agnus, agnus->horizon));
    const uint8_t *words = agnus->wiring.ram + pc;
    size_t count = 0;
    run->began = (uint8_t)hpos;
    while (plan_slot(agnus->owner, &hpos, end)) {
        run->slots[count++] = (uint8_t)hpos;
        if (!plan_slot(agnus->owner, &hpos, end))
            break;
        run->slots[count++] = (uint8_t)hpos;
        if (!moves_color(load_be16(words + 2 * count - 2)))
            break;
    }
    run->count = count;
    if (!count)
        return;
    agnus->copper.due = agnus->beam.line_start + run->slots[count - 1] + COPPER_CYCLE;
    for (uint32_t at = 0; at < 2 * count; at += WATCH_BYTES)
        agnus_watch(agnus, pc + at);
    agnus_watch(agnus, pc + 2 * (uint32_t)count - 2);
}

static void tell_of_run(Agnus *agnus, size_t count)
{
    Copper *copper = &agnus->copper;
    for (size_t word = 0; word < count; word += 2) {
        copper->instruction_pc = copper->pc + 2 * (uint32_t)word - 2;
        unsigned ir1 = word ? agnus_peek(agnus, copper->instruction_pc) : copper->ir1;
        agnus->write_hook(agnus->hook_context, ir1 & 0x1FE,
                          agnus_peek(agnus, copper->instruction_pc + 2),
                          agnus->beam.line_start + agnus->copper_run.slots[word]);
    }
}

static NEVER_INLINE void carry_out_run(Agnus *agnus, Clock now)
{
    Copper *copper = &agnus->copper;
    CopperRun *run = &agnus->copper_run;
    Clock line_start = agnus->beam.line_start;
    size_t count = run->count;
    for (run->count = 0; count && line_start + run->slots[count - 1] >= now;)
        agnus->owner[run->slots[--count]] = OWNER_NONE;
    Clock last = line_start + (count ? run->slots[count - 1] : run->began);
    go_to(agnus, count % 2 ? COPPER_FETCH_FIRST : COPPER_FETCH_SECOND,
          MAX(now, last + COPPER_CYCLE));
    if (!count)
        return;
    if (UNLIKELY(agnus->write_hook))
        tell_of_run(agnus, count);
    Denise *denise = agnus->wiring.denise;
    const uint8_t *words = agnus->wiring.ram + (copper->pc & agnus->wiring.address_mask);
    uint16_t ir1 = copper->ir1, ir2 = 0;
    for (size_t word = 0; word < count; word += 2) {
        ir2 = load_be16(words + 2 * word);
        denise_write_color(denise, ir1 & 0x1FE, ir2, line_start + run->slots[word]);
        ir1 = word + 1 < count ? load_be16(words + 2 * word + 2) : ir1;
    }
    copper->ir1 = ir1;
    copper->ir2 = ir2;
    copper->pc += 2 * (uint32_t)count;
    copper->instruction_pc = copper->pc - (count % 2 ? 4 : 2);
    if (last + 1 == now)
        agnus_dma_read(agnus, copper->pc - 2); // for the bus to hold
}

void copper_catch_up(Agnus *agnus, Clock now)
{
    if (agnus->copper_run.count)
        carry_out_run(agnus, now);
}

// The state machine. The next cycle is two slots on, unless a case says otherwise.
ALWAYS_INLINE void run_cycle(Agnus *agnus, int hpos, Clock now)
{
    Copper *copper = &agnus->copper;
    unsigned reg = copper->ir1 & 0x1FE;
    copper->due = now + COPPER_CYCLE;
    switch (copper->state) {
    case COPPER_FETCH_FIRST:
        copper->skip = skips_next(agnus, hpos);
        copper->instruction_pc = copper->pc;
        copper->ir1 = fetch(agnus, hpos);
        copper->state = COPPER_FETCH_SECOND;
        if (moves_color(copper->ir1) && !copper->skip && !agnus->copper_is_watched)
            plan_run(agnus, hpos);
        break;
    case COPPER_FETCH_SECOND:
        copper->ir2 = fetch(agnus, hpos);
        copper->state = COPPER_FETCH_FIRST;
        if (copper->ir1 & IR1_NOT_MOVE) {
            copper->state = COPPER_DECODE;
        } else if (UNLIKELY(!copper_may_write(agnus, reg))) { // even in a MOVE that is skipped
            go_to(agnus, COPPER_HALTED, CLOCK_NEVER);
        } else if (copper->skip) {
            break;
        } else if (UNLIKELY(reg == COPJMP1 || reg == COPJMP2)) {
            copper->list = reg == COPJMP2;
            copper->state = COPPER_JUMP_FIRST;
        } else {
            agnus_write(agnus, reg, copper->ir2, now);
        }
        break;
    case COPPER_DECODE:
        copper->state = copper->ir2 & IR2_SKIP ? COPPER_IDLE : COPPER_COMPARE;
        break;
    case COPPER_COMPARE:
    case COPPER_WAIT_BEAM:
    case COPPER_WAIT_BLITTER: compare(agnus, hpos, now); break;
    case COPPER_JUMP_FIRST: // it does not wait for a free slot, though it holds one that is
        if (!agnus->owner[hpos])
            agnus->owner[hpos] = OWNER_COPPER_IDLE;
        go_to(agnus, COPPER_JUMP_SECOND, now + (hpos == WRAP_HPOS ? 1 : COPPER_CYCLE));
        break;
    case COPPER_JUMP_SECOND:
        jump(copper, copper->list);
        copper->state = COPPER_FETCH_FIRST;
        break;
    case COPPER_RESTART:
        agnus->owner[hpos] = OWNER_COPPER_IDLE;
        jump(copper, 0);
        copper->state = COPPER_FETCH_FIRST;
        break;
    default: copper->state = COPPER_FETCH_FIRST; break;
    }
}

void copper_run_cycle(Agnus *agnus, Clock now)
{
    Copper *copper = &agnus->copper;
    int hpos = agnus_hpos(agnus, now);
    copper_catch_up(agnus, now);
    bool is_waiting = copper->state >= COPPER_COMPARE && copper->state <= COPPER_WAIT_BLITTER;
    if (UNLIKELY(!(agnus->dma_enabled & DMACON_COPEN)))
        copper->due = CLOCK_NEVER;
    else if (UNLIKELY(is_waiting) && waits_for_blitter(agnus))
        go_to(agnus, COPPER_WAIT_BLITTER, CLOCK_NEVER);
    else if (has_cycle(agnus, hpos))
        run_cycle(agnus, hpos, now);
    else
        copper->due = now + 1;
}

void copper_begin_line(Agnus *agnus)
{
    Copper *copper = &agnus->copper;
    if (agnus->beam.vcount == 0) {
        copper->ran_this_frame = (agnus->dma_enabled & DMACON_COPEN) != 0;
        jump(copper, 0);
        go_to(agnus, copper->ran_this_frame ? COPPER_RESTART : COPPER_FETCH_FIRST,
              agnus->beam.line_start);
    } else if (copper->state == COPPER_WAIT_BEAM) {
        sleep_until_match(agnus, 0);
    }
}

void copper_beam_moved(Agnus *agnus, Clock now)
{
    Copper *copper = &agnus->copper;
    if (copper->state == COPPER_WAIT_BEAM)
        sleep_until_match(agnus, agnus_hpos(agnus, now));
    else if (copper->due != CLOCK_NEVER)
        go_to(agnus, copper->state, even_slot_from(agnus, copper->due));
}

void copper_dma_turned_on(Agnus *agnus, Clock now)
{
    Copper *copper = &agnus->copper;
    copper->ran_this_frame = true;
    if (copper->due == CLOCK_NEVER && copper->state != COPPER_HALTED)
        go_to(agnus, copper->state, even_slot_from(agnus, now));
}

void copper_blitter_finished(Agnus *agnus, Clock now)
{
    if (agnus->copper.state != COPPER_WAIT_BLITTER)
        return;
    // The blit's last slot can serve as the copper's look at the beam.
    int hpos = agnus_hpos(agnus, now);
    if (hpos % 2 == 0 && has_cycle(agnus, hpos))
        compare(agnus, hpos, now);
    else
        go_to(agnus, COPPER_WAIT_BLITTER, now + 1);
}

void copper_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    Copper *copper = &agnus->copper;
    copper_catch_up(agnus, now);
    if (reg == COPCON) {
        copper->danger = (value & COPCON_CDANG) != 0;
    } else if (reg >= COPJMP1) {
        jump(copper, reg == COPJMP2);
        go_to(agnus, COPPER_IDLE, even_slot_from(agnus, now + 1));
    } else {
        unsigned list = reg >= COP2LCH;
        set_pointer_half(&copper->location[list], reg, value);
        // The restart at line 0 is still pending while DMA has been off all frame (copper_test).
        if (!copper->ran_this_frame && copper->list == list)
            copper->pc = copper->location[list];
    }
}
