#include "core/paula/interrupts.h"

#include "core/base/registers.h"

static unsigned older(unsigned index)
{
    return (index - 1) % INTERRUPT_HISTORY;
}

static unsigned newer(unsigned index)
{
    return (index + 1) % INTERRUPT_HISTORY;
}

static uint8_t level_of(uint16_t intena, uint16_t intreq)
{
    static const uint8_t level_of_bit[15] = {1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6};
    unsigned active = intena & intreq;
    return intena & INT_INTEN && active ? level_of_bit[31 - __builtin_clz(active)] : 0;
}

ALWAYS_INLINE void work_out_state(InterruptChange *change, const InterruptChange *before)
{
    change->intena = before->intena;
    change->intreq = before->intreq;
    change->lines = before->lines;
    switch (change->cause) {
    case CHANGE_INTENA: change->intena = apply_set_clear(change->intena, change->value); break;
    case CHANGE_INTREQ: change->intreq = apply_set_clear(change->intreq, change->value); break;
    case CHANGE_LINES: change->lines = apply_set_clear(change->lines, change->value); break;
    default: change->intreq |= change->value; break;
    }
    change->intreq |= change->lines;
    change->level = level_of(change->intena, change->intreq);
}

void interrupts_reset(Interrupts *interrupts)
{
    *interrupts = (Interrupts){0};
    for (unsigned i = 0; i < INTERRUPT_HISTORY; i++)
        interrupts->changes[i].at = -CLOCK_NEVER;
}

// Moves up the changes that come later, and returns the index that this frees.
static unsigned make_room(Interrupts *interrupts, InterruptCause cause, Clock at)
{
    unsigned index = interrupts->newest = newer(interrupts->newest);
    for (unsigned moved = 0; moved < INTERRUPT_HISTORY - 2; moved++) {
        const InterruptChange *before = &interrupts->changes[older(index)];
        if (before->at < at || (before->at == at && before->cause <= cause))
            break;
        interrupts->changes[index] = *before;
        index = older(index);
    }
    return index;
}

bool interrupts_enter(Interrupts *interrupts, InterruptCause cause, uint16_t value, Clock at)
{
    InterruptChange *changes = interrupts->changes, *last = &changes[interrupts->newest];
    if (LIKELY(last->at < at)) {
        InterruptChange *change = &changes[interrupts->newest = newer(interrupts->newest)];
        *change = (InterruptChange){.at = at, .value = value, .cause = cause};
        work_out_state(change, last);
        interrupts->coming_level = MAX(interrupts->coming_level, change->level);
        return change->level != last->level;
    }
    unsigned index = make_room(interrupts, cause, at);
    changes[index] = (InterruptChange){
        .at = at, .value = value, .cause = cause, .level = changes[older(index)].level};

    bool level_changed = false;
    for (; index != newer(interrupts->newest); index = newer(index)) {
        uint8_t old_level = changes[index].level;
        work_out_state(&changes[index], &changes[older(index)]);
        level_changed |= changes[index].level != old_level;
        interrupts->coming_level = MAX(interrupts->coming_level, changes[index].level);
    }
    return level_changed;
}

static unsigned index_at(const Interrupts *interrupts, Clock at)
{
    unsigned index = interrupts->newest;
    while (interrupts->changes[index].at > at && older(index) != interrupts->newest)
        index = older(index);
    return index;
}

const InterruptChange *interrupts_state_at(const Interrupts *interrupts, Clock at)
{
    return &interrupts->changes[index_at(interrupts, at)];
}

bool interrupts_forget_past(Interrupts *interrupts, Clock now)
{
    uint8_t highest = interrupts->changes[interrupts->newest].level;
    if (highest == interrupts->coming_level)
        return false;
    for (unsigned index = index_at(interrupts, now - INTERRUPT_PIN_DELAY);
         index != interrupts->newest; index = newer(index))
        highest = MAX(highest, interrupts->changes[index].level);
    bool fell = highest != interrupts->coming_level;
    interrupts->coming_level = highest;
    return fell;
}

Clock interrupts_next_pin_change(const Interrupts *interrupts, Clock after)
{
    unsigned index = index_at(interrupts, after - INTERRUPT_PIN_DELAY);
    uint8_t level = interrupts->changes[index].level;
    while (index != interrupts->newest) {
        index = newer(index);
        if (interrupts->changes[index].level != level)
            return interrupts->changes[index].at + INTERRUPT_PIN_DELAY;
    }
    return CLOCK_NEVER;
}
