#include "core/paula/pots.h"

#include "core/base/registers.h"

#include <string.h>

enum {
    POTGO_START = 0x0001,
    ALL_PINS = POT_DATLX | POT_DATLY | POT_DATRX | POT_DATRY,
    LINE_CLOCKS = 227,
    DISCHARGE_LINES = 8,
};

uint16_t pots_read_potgor(const Pots *pots)
{
    // Each pin's OUT bit is the one above its DAT bit.
    unsigned driven_low = pots->potgo >> 1 & ~pots->potgo;
    return ALL_PINS & ~driven_low & ~pots->grounded;
}

static unsigned charged_pins(const Pots *pots)
{
    enum { PULLED_UP = POT_DATLX | POT_DATLY };
    unsigned driven = pots->potgo >> 1;
    return pots_read_potgor(pots) & (PULLED_UP | driven);
}

static void count_lines(Pots *pots, Clock now)
{
    if (now <= pots->counted_to)
        return;
    Clock lines = (now - pots->counted_to) / LINE_CLOCKS;
    pots->counted_to += lines * LINE_CLOCKS;
    for (unsigned pin = 0; pin < COUNT_OF(pots->counters); pin++)
        if (!(charged_pins(pots) & POT_DATLX << 2 * pin))
            pots->counters[pin] += (uint8_t)lines;
}

void pots_write_potgo(Pots *pots, uint16_t value, Clock now)
{
    count_lines(pots, now);
    pots->potgo = value;
    if (value & POTGO_START) {
        memset(pots->counters, 0, sizeof pots->counters);
        pots->counted_to = now + DISCHARGE_LINES * LINE_CLOCKS;
    }
}

void pots_set_grounded(Pots *pots, uint16_t pins, Clock now)
{
    count_lines(pots, now);
    pots->grounded = pins;
}

uint16_t pots_read_counters(Pots *pots, unsigned port, Clock now)
{
    count_lines(pots, now);
    return (uint16_t)(pots->counters[2 * port + 1] << 8 | pots->counters[2 * port]);
}
