// Stamps what the beam shows, and notes the changes to it.
#include "debug/hazards/families.h"

enum { FIELD = MOST_LINES * SHORT_LINE, RECENT = 8 * FIELD, WARY_FOR = 250 * FIELD };
enum { NEAR_BEAM = 24 * SHORT_LINE, RECENT_FIELDS = 64, FIELD_NUMBERS = 256 };

// ---- What is shown

void fields_show(Checker *checker, Span span, Use use, Clock first, int clocks_a_grain)
{
    const ocs_machine *machine = checker->machine;
    if (span.start >= machine->config.chip_size || span_end(span) > machine->config.chip_size)
        return;
    uint32_t from = span.start / GRAIN, count = span.size / GRAIN;
    Stamp *stamps = checker->shown.stamps + from, stamp = stamp_of(first, use);
    for (uint32_t i = 0; i < count; i++, stamp += clocks_a_grain * STAMP_CLOCK)
        stamps[i] = stamp;
    memcpy(checker->shown.contents + from * GRAIN, machine->memory.chip + from * GRAIN,
           count * GRAIN);
}

static void show_instruction(Checker *checker, uint32_t pc, Clock now)
{
    fields_show(checker, (Span){pc + 2, GRAIN}, USE_COPPER, now, 0);
}

// Only a MOVE is seen as it runs. A WAIT is fetched right after what comes before it.
void fields_follow_copper(Checker *checker, Clock now, bool has_moved)
{
    enum { MOST_PASSED = 32, FETCH_CLOCKS = 4 };
    const Agnus *agnus = &checker->machine->agnus;
    Field *field = &checker->known->field;
    uint32_t pc = agnus->copper.instruction_pc & agnus->wiring.address_mask;
    if (!has_moved && (pc == field->copper_pc || agnus->copper.state == COPPER_FETCH_SECOND))
        return;
    bool follows = pc - field->copper_pc <= MOST_PASSED && field->copper_at >= field->start;
    for (uint32_t passed = field->copper_pc + 4; follows && passed < pc; passed += 4)
        show_instruction(checker, passed, MIN(field->copper_at + FETCH_CLOCKS, now));
    if (!has_moved && pc == field->copper_pc + 4 && follows)
        now = MIN(field->copper_at + FETCH_CLOCKS, now);
    show_instruction(checker, pc, now);
    field->copper_pc = pc;
    field->copper_at = now;
}

// ---- What changes

static bool is_behind(const Field *field, Stamp stamp, Clock now)
{
    return stamp && stamp_age(stamp, now) <= now - field->start;
}

// A change ahead of the beam matters only if there are others behind it.
static bool matters(const Field *field, Stamp stamp, Clock now)
{
    return stamp && stamp_age(stamp, now) < RECENT &&
           (is_behind(field, stamp, now) || now < field->wary_until ||
            stamp_use(stamp) == USE_COPPER);
}

// As far as can be told from where in a field it was last shown.
static bool is_near_beam(Stamp stamp, Clock now)
{
    return (stamp_age(stamp, now) + NEAR_BEAM) % FIELD < 2 * NEAR_BEAM;
}

static uint8_t keep_trace(Field *field, CallTrace trace)
{
    unsigned i = 0;
    while (i < field->trace_count && memcmp(&field->traces[i], &trace, sizeof trace) != 0)
        i++;
    if (i == field->trace_count && i < MOST_TRACES)
        field->traces[field->trace_count++] = trace;
    return (uint8_t)i;
}

static void add_to_history(Checker *checker, Change *change, Stamp stamp, bool clears)
{
    History *history = &checker->shown.history[change->offset / GRAIN];
    unsigned number = checker->machine->frame % FIELD_NUMBERS;
    unsigned since = (number - history->field) % FIELD_NUMBERS;
    bool was_shown_last_field =
        !change->was_behind && stamp_age(stamp, checker->known->field.start) < FIELD;
    change->wipes_unshown = clears && history->is_unshown && since == 1 && was_shown_last_field;
    if (since)
        history->streak = since < RECENT_FIELDS ? MIN(history->streak + 1, 3) : 0;
    history->field = number;
    history->is_unshown = change->was_behind && !clears;
    change->is_repainted = history->streak >= 2;
}

// Of a run of changes to one line, the first stands for all.
static bool repeats_last(const Checker *checker, const Change *change, Stamp stamp)
{
    const Field *field = &checker->known->field;
    const Change *last = &field->changes[field->count - !!field->count];
    return field->count && last->culprit.pc == change->culprit.pc && last->blit == change->blit &&
           last->was_behind == change->was_behind && last->is_repainted >= change->is_repainted &&
           last->wipes_unshown >= change->wipes_unshown && stamp_use(stamp) != USE_COPPER &&
           change->to - last->to < SHORT_LINE / 2 &&
           (checker->shown.stamps[last->offset / GRAIN] - stamp) / STAMP_CLOCK + SHORT_LINE / 2 <
               SHORT_LINE;
}

static void note_change(Checker *checker, Change change, Clock now, bool clears)
{
    Field *field = &checker->known->field;
    Stamp stamp = checker->shown.stamps[change.offset / GRAIN];
    change.was_behind = is_behind(field, stamp, now);
    change.to = (int32_t)(now - field->start);
    add_to_history(checker, &change, stamp, clears);
    if (change.was_behind && stamp_use(stamp) != USE_COPPER)
        field->wary_until = now + WARY_FOR;
    if ((!is_near_beam(stamp, now) && !change.wipes_unshown) || field->count == MOST_CHANGES ||
        repeats_last(checker, &change, stamp))
        return;
    if (change.was_behind || change.wipes_unshown) {
        change.trace =
            keep_trace(field, change.blit ? checker->known->blit.trace : checker_trace(checker));
        field->has_behind = true;
    }
    field->changes[field->count++] = change;
}

// Whether the word differs from what was known, and is from now on known.
static bool has_changed(Checker *checker, uint32_t offset, Clock now)
{
    uint8_t *known = checker->shown.contents + offset;
    const uint8_t *word = checker->machine->memory.chip + offset;
    if (memcmp(known, word, 2) == 0 ||
        !matters(&checker->known->field, checker->shown.stamps[offset / GRAIN], now))
        return false;
    memcpy(known, word, 2);
    return true;
}

void fields_cpu_write(Checker *checker, uint32_t offset)
{
    const ocs_machine *machine = checker->machine;
    Clock now = machine->agnus.clock - 1;
    offset &= ~1U;
    if (!has_changed(checker, offset, now))
        return;
    Change change = {offset, (int32_t)(now - checker->known->field.start),
                     .culprit = {.pc = machine->cpu.instruction_pc & ADDRESS_MASK},
                     .opcode = machine->cpu.ird};
    uint16_t opcode = change.opcode;
    bool stores = opcode < 0x4000 || (opcode & 0xFF00) == 0x4200 || (opcode & 0xFF80) == 0x4880;
    note_change(checker, change, now, stores && !load_be16(machine->memory.chip + offset));
}

// ---- The blitter's changes, which are looked at when a line or the blit ends

static void look_at_words(Checker *checker, Span words, Clock now)
{
    const RunningBlit *running = &checker->known->blit;
    const Field *field = &checker->known->field;
    const Stamp *stamps = checker->shown.stamps;
    uint32_t end = span_end(words);
    if (words.start >= checker->machine->config.chip_size ||
        end > checker->machine->config.chip_size ||
        !(matters(field, stamps[(words.start + words.size / 2) / GRAIN], now) ||
          matters(field, stamps[words.start / GRAIN], now) ||
          matters(field, stamps[(end - 1) / GRAIN], now)))
        return;
    bool clears = !running->rest.line_mode && !(running->rest.bltcon0 & 0x0E00);
    Change change = {.from = (int32_t)(running->looked_at - field->start),
                     .culprit = running->starter,
                     .blit = running->number | 1};
    for (change.offset = words.start; change.offset < end; change.offset += 2)
        if (has_changed(checker, change.offset, now))
            note_change(checker, change, now,
                        clears && !load_be16(checker->shown.contents + change.offset));
}

void fields_follow_blit(Checker *checker, Clock now)
{
    RunningBlit *running = &checker->known->blit;
    const Blitter *live = &checker->machine->agnus.blitter;
    Blitter *rest = &running->rest;
    if (blit_is_about_to_start(&checker->machine->agnus))
        return;
    unsigned done = live->busy ? live->row - (!rest->line_mode && live->row && live->column <= 1)
                               : rest->height;
    bool has_new_rows = !rest->line_mode && rest->row < done;
    if (rest->line_mode && rest->row < done && now >= checker->known->field.wary_until) {
        look_at_words(checker, (Span){rest->pointer[CHANNEL_C], 2}, now);
        rest->row = rest->height;
    }
    for (; rest->row < MIN(done, rest->height); rest->row++) {
        look_at_words(checker,
                      rest->line_mode ? (Span){rest->pointer[CHANNEL_C], 2}
                                      : blit_row(rest, CHANNEL_D, rest->row),
                      now);
        if (rest->line_mode)
            blitter_step_to_next_dot(rest);
    }
    if (rest->line_mode || has_new_rows)
        running->looked_at = MAX(running->looked_at, now - (rest->line_mode ? 0 : 2 * rest->width));
}
