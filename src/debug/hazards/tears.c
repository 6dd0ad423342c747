// A field that shows part of what one piece of work changed, and not the rest. Work that stays
// ahead of the beam, or behind it, is whole however close it comes; so are two pieces on either
// side.
#include "core/base/register_table.h"
#include "debug/hazards/families.h"

#include <stdlib.h>

enum { SAME_WORK = 4 * SHORT_LINE, SAME_PLACE = 16 * SHORT_LINE, UNROLLED_BYTES = 16 };
enum { LOOK_BACK = 16, LEAST_WIPED = 4, RECURS_WITHIN = 100 };

typedef enum { SIDE_UNKNOWN, SIDE_SHOWN, SIDE_MISSED } Side;

typedef struct {
    Checker *checker;
    Field *field;
    Clock now;
} Verdict;

// From the start of the field, so negative for an earlier one.
static int32_t shown_at(const Verdict *verdict, const Change *change)
{
    Stamp stamp = verdict->checker->shown.stamps[change->offset / GRAIN];
    return (int32_t)(verdict->now - verdict->field->start - stamp_age(stamp, verdict->now));
}

static Use use_of(const Verdict *verdict, const Change *change)
{
    return stamp_use(verdict->checker->shown.stamps[change->offset / GRAIN]);
}

// A plane's stamp is right to within the fetch of a grain.
static Side side_of(const Verdict *verdict, const Change *change)
{
    int32_t at = shown_at(verdict, change), doubt = use_of(verdict, change) == USE_PLANE ? 16 : 0;
    if (at > change->to + doubt)
        return SIDE_SHOWN;
    return at >= 0 && at < change->from - doubt ? SIDE_MISSED : SIDE_UNKNOWN;
}

// Memory that is shown, refilled and shown again in one field holds no picture of its own. Nor does
// a word that is written over and over, as when a decruncher flashes a colour.
static bool has_no_versions(const Verdict *verdict, const Change *work)
{
    const Change *change = verdict->field->changes, *end = change + verdict->field->count;
    unsigned writes = 0;
    for (; change < end; change++) {
        if (change->culprit.pc != work->culprit.pc)
            continue;
        writes += change->offset == work->offset;
        if (writes > 2 ||
            (change->was_behind && shown_at(verdict, change) > change->to + SAME_WORK))
            return true;
    }
    return false;
}

// Two loops in a row are two pieces of work, even if they are alike.
static bool is_unrolled(const Verdict *verdict, const Change *first, const Change *second)
{
    bool is_movem = (first->opcode & 0xFF80) == 0x4880;
    for (const Change *change = first; change < second; change++) {
        bool loops = !is_movem && change > verdict->field->changes &&
                     change[-1].culprit.pc == change->culprit.pc;
        if (loops || change->blit || change[1].blit ||
            change[1].culprit.pc - change->culprit.pc > UNROLLED_BYTES ||
            (change->opcode & 0xF1F8) != (change[1].opcode & 0xF1F8))
            return false;
    }
    return true;
}

static bool is_same_work(const Verdict *verdict, const Change *first, const Change *second)
{
    if (first->offset / GRAIN == second->offset / GRAIN ||
        use_of(verdict, first) != use_of(verdict, second))
        return false;
    if (first->blit && first->blit == second->blit)
        return true;
    return (first->culprit.pc == second->culprit.pc || is_unrolled(verdict, first, second)) &&
           second->from - first->to < SAME_WORK &&
           abs(shown_at(verdict, first) - shown_at(verdict, second)) < SAME_PLACE;
}

// The register pair if the two changes are to the values of MOVEs to its halves, or else 0.
static unsigned pointer_of(const Verdict *verdict, const Change *first, const Change *second)
{
    const ocs_machine *machine = verdict->checker->machine;
    if (use_of(verdict, first) != USE_COPPER || abs((int)(first->offset - second->offset)) != 4 ||
        second->from - first->to >= SAME_WORK)
        return 0;
    unsigned reg = guest_word(machine, first->offset - 2),
             other = guest_word(machine, second->offset - 2);
    reg = (reg ^ other) == 2 && reg < CUSTOM_BYTES ? reg & ~2U : 0;
    bool is_pointer = (reg >= BLTCPTH && reg <= BLTDPTH) || reg == COP1LCH || reg == COP2LCH ||
                      (reg >= BPL1PTH && reg < BPLCON0) || (reg >= SPR0PTH && reg < SPR0POS);
    return is_pointer ? reg : 0;
}

// ---- Raising

// A picture that tears once, as when one part is cleared away for the next, is no fault to mend.
static bool recurs(const Verdict *verdict, const Change *change)
{
    int64_t frame = verdict->checker->machine->frame;
    Suspect *suspects = verdict->field->suspects, *place = suspects;
    for (Suspect *suspect = suspects; suspect < suspects + MOST_SUSPECTS; suspect++)
        if (place->pc != change->culprit.pc &&
            (suspect->pc == change->culprit.pc || suspect->frame < place->frame))
            place = suspect;
    bool again = place->pc == change->culprit.pc && frame - place->frame <= RECURS_WITHIN;
    *place = (Suspect){change->culprit.pc, frame};
    return again;
}

// The slot at fault is the one that fetched what was not yet, or no longer, right.
static Hazard hazard_of(const Verdict *verdict, HazardKind kind, const Change *change)
{
    Field *field = verdict->field;
    Hazard hazard = hazard_in_past(verdict->checker, kind, change->culprit, change->offset,
                                   field->start + shown_at(verdict, change));
    if (change->trace < field->trace_count)
        hazard.trace = field->traces[change->trace];
    if (kind == HAZARD_COPPER_RACE)
        hazard.place = place_near(&field->racer, hazard.place);
    return hazard;
}

static const char *writer_of(const Change *change)
{
    return change->blit ? "A blit" : "The CPU";
}

static void raise_half_pointer(const Verdict *verdict, const Change *missed, unsigned reg)
{
    Hazard hazard = hazard_of(verdict, HAZARD_COPPER_RACE, missed);
    const char *name = register_info(reg)->name;
    RAISE(verdict->checker, &hazard,
          "The copper sets one half of %.*s anew, and the other, from %s, as it was.",
          (int)strlen(name) - 1, name, checker_describe(verdict->checker, missed->offset).text);
}

static void raise_crossing(const Verdict *verdict, const Change *missed, const Change *shown)
{
    Checker *checker = verdict->checker;
    Use use = use_of(verdict, missed);
    Hazard hazard =
        hazard_of(verdict, use == USE_COPPER ? HAZARD_COPPER_RACE : HAZARD_TORN_PICTURE, missed);
    if (use == USE_COPPER)
        RAISE(
            checker, &hazard,
            "%s changes a list while the copper runs it. The field gets the old %s and the new %s.",
            writer_of(missed), checker_describe(checker, missed->offset).text,
            checker_describe(checker, shown->offset).text);
    else if (recurs(verdict, missed))
        RAISE(checker, &hazard,
              "%s changes %s as the beam crosses it. The field shows the old %s and the new %s.",
              writer_of(missed), use == USE_SPRITE ? "a sprite" : "a bitplane",
              checker_describe(checker, missed->offset).text,
              checker_describe(checker, shown->offset).text);
}

// ---- Judging

// Returns whether the two make a finding.
static bool judge_pair(const Verdict *verdict, const Change *first, const Change *second)
{
    Side side = side_of(verdict, first);
    if (side == SIDE_UNKNOWN || side == side_of(verdict, second))
        return false;
    const Change *missed = side == SIDE_MISSED ? first : second,
                 *shown = side == SIDE_MISSED ? second : first;
    unsigned pointer = pointer_of(verdict, first, second);
    bool is_picture = use_of(verdict, missed) != USE_COPPER;
    if (!missed->was_behind || (!pointer && !is_same_work(verdict, first, second)) ||
        (is_picture && !(missed->is_repainted && shown->is_repainted)) ||
        has_no_versions(verdict, missed))
        return false;
    if (pointer)
        raise_half_pointer(verdict, missed, pointer);
    else
        raise_crossing(verdict, missed, shown);
    return true;
}

// A field has at most one finding about the copper, and one about the picture.
static void find_crossings(const Verdict *verdict, bool found[2])
{
    const Change *changes = verdict->field->changes;
    for (unsigned i = 1; i < verdict->field->count; i++) {
        bool *is_found = &found[use_of(verdict, &changes[i]) == USE_COPPER];
        if (side_of(verdict, &changes[i]) == SIDE_UNKNOWN)
            continue;
        for (unsigned before = i; !*is_found && before-- > 0 && i - before <= LOOK_BACK;)
            *is_found = judge_pair(verdict, &changes[before], &changes[i]);
    }
}

// What is drawn behind the beam and cleared ahead of it is never shown at all.
static void find_wipes(const Verdict *verdict)
{
    const Change *change = verdict->field->changes, *end = change + verdict->field->count;
    for (unsigned wiped = 0; change < end; change++) {
        wiped += change->wipes_unshown && change->is_repainted &&
                 use_of(verdict, change) != USE_COPPER && side_of(verdict, change) == SIDE_SHOWN;
        if (wiped < LEAST_WIPED)
            continue;
        Hazard hazard = hazard_of(verdict, HAZARD_TORN_PICTURE, change);
        if (recurs(verdict, change))
            RAISE(verdict->checker, &hazard,
                  "%s clears %s, which was drawn after the beam had passed, before any field has "
                  "shown it.",
                  writer_of(change), checker_describe(verdict->checker, change->offset).text);
        return;
    }
}

void tears_end_field(Checker *checker, Clock now)
{
    Field *field = &checker->known->field;
    Verdict verdict = {checker, field, now};
    bool found[2] = {false, false};
    if (field->has_behind)
        find_crossings(&verdict, found);
    if (field->has_behind && !found[false])
        find_wipes(&verdict);
    field->count = field->trace_count = field->has_behind = 0;
    field->start = now + 1;
}
