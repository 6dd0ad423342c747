// A copper that has left its list, or that a protected register has halted.
#include "core/base/register_table.h"
#include "debug/hazards/families.h"

// Or `now`, if it has made none on this line.
static Clock last_fetch(const Agnus *agnus, Clock now)
{
    for (int hpos = agnus_hpos(agnus, now); hpos >= 0; hpos--)
        if (agnus->owner[hpos] == OWNER_COPPER)
            return agnus->beam.line_start + hpos;
    return now;
}

static Hazard copper_hazard(const Checker *checker, HazardKind kind, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    Culprit copper = {agnus->copper.instruction_pc & agnus->wiring.address_mask, true};
    return hazard_in_past(checker, kind, copper, copper.pc, last_fetch(agnus, now));
}

static void raise_runaway(Checker *checker, const char *what, Clock now)
{
    const Copper *copper = &checker->machine->agnus.copper;
    Hazard hazard = copper_hazard(checker, HAZARD_COPPER_RUNAWAY, now);
    hazard.place = hazard.address = copper->location[copper->list] & ADDRESS_MASK;
    RAISE(checker, &hazard, "The list at %s has no end, and runs into %s.",
          checker_describe(checker, hazard.address).text, what);
}

static void raise_protected(Checker *checker, Clock now)
{
    unsigned reg = checker->machine->agnus.copper.ir1 & (CUSTOM_BYTES - 2);
    const char *name = register_info(reg)->name;
    Hazard hazard = copper_hazard(checker, HAZARD_COPPER_PROTECTED, now);
    RAISE(checker, &hazard, "The copper writes $%03X%s%s, which %s.", reg, name ? " " : "",
          name ? name : "", reg >= BLTCON0 ? "needs CDANG in COPCON" : "it never may");
}

bool copper_check(Checker *checker, Clock now)
{
    const Agnus *agnus = &checker->machine->agnus;
    const Copper *copper = &agnus->copper;
    bool halted = copper->state == COPPER_HALTED, is_news = !checker->known->copper_halt_seen;
    checker->known->copper_halt_seen = halted;
    if (!(agnus->dma_enabled & DMACON_COPEN) || (halted && !is_news) ||
        copper->pc - copper->instruction_pc > 4) // it has jumped, and fetched nothing yet
        return true;
    if ((copper->instruction_pc & ADDRESS_MASK) >= checker->machine->config.chip_size)
        return dma_check_pointer(checker, COP1LCH + 4 * copper->list, copper->instruction_pc,
                                 last_fetch(agnus, now));
    if (!word_is_written(checker, copper->instruction_pc & agnus->wiring.address_mask))
        raise_runaway(checker, "memory that nothing has written", now);
    else if (halted && copper->ir1 == 0)
        raise_runaway(checker, "zeros", now);
    else if (halted)
        raise_protected(checker, now);
    else
        return true;
    return false;
}
