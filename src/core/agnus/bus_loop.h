// The bus loop, which decides slot after slot. The CPU's bus cycles inline it.
#ifndef OCS_AGNUS_BUS_LOOP_H
#define OCS_AGNUS_BUS_LOOP_H

#include "core/agnus/blitter_cycle.h"

// Without BLTPRI, the blitter leaves the CPU a slot once it has missed three.
enum { CPU_PATIENCE = 3 };

// Each of these takes the slot `*now`, and those after it up to the next event. It returns true,
// with `*now` at that slot, if the CPU may have one.

ALWAYS_INLINE bool pass_slots(const Agnus *agnus, Clock *now, Clock wanted, bool cpu_waits)
{
    Clock end = MAX(agnus->next_event, *now + 1);
    for (*now = MAX(*now, MIN(wanted, end)); cpu_waits && *now < end; ++*now)
        if (!agnus->owner[*now - agnus->beam.line_start])
            return true;
    return false;
}

ALWAYS_INLINE bool run_blitter(Agnus *agnus, Clock *now, Clock wanted, bool cpu_waits)
{
    uint8_t *owner = &agnus->owner[*now - agnus->beam.line_start];
    do {
        if (*owner++)
            continue;
        if (cpu_waits && *now >= wanted + CPU_PATIENCE && !(agnus->dmacon & DMACON_BLTPRI))
            return true;
        unsigned outcome = blitter_run_cycle(agnus, owner - 1, *now);
        if (cpu_waits && !(outcome & BLITTER_TOOK_SLOT) && *now >= wanted)
            return true;
        if (UNLIKELY(outcome & BLITTER_MAY_REST) && !agnus->blitter.wants_slots) {
            ++*now;
            break;
        }
    } while (++*now < agnus->next_event && (cpu_waits || *now < wanted));
    return false;
}

// Decides the slots before `wanted`. If the CPU waits, it goes on until the CPU has one, which is
// then the one before `clock`. False if the horizon came first; call it again with the same
// `wanted`.
ALWAYS_INLINE bool run_bus(Agnus *agnus, Clock wanted, bool cpu_waits)
{
    Clock now = agnus->clock;
    while (cpu_waits || now < wanted) {
        if (now >= agnus->next_event) {
            if (UNLIKELY(now >= agnus->horizon))
                break;
            agnus_run_events(agnus, now);
        }
        if (agnus->blitter.wants_slots ? run_blitter(agnus, &now, wanted, cpu_waits)
                                       : pass_slots(agnus, &now, wanted, cpu_waits)) {
            agnus->owner[now - agnus->beam.line_start] = OWNER_CPU;
            agnus->clock = now + 1;
            return true;
        }
    }
    agnus->clock = now;
    return false;
}

#endif
