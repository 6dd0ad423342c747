// Paula's four potentiometer pins, which the mouse and the joystick use for their extra buttons.
//
// A pin reads high unless POTGO or a button pulls it down. After START, its counter counts lines
// until something has charged it: POTGO, or the mouse's pull-up resistors. A joystick has none, so
// its port's counters run free, as a photograph of an A500 shows (WinUAE issue 167; ports_test).
#ifndef OCS_PAULA_POTS_H
#define OCS_PAULA_POTS_H

#include "core/base/base.h"

typedef struct {
    Clock counted_to;
    uint16_t potgo;
    uint16_t grounded; // pins whose button is down
    uint8_t counters[4];
} Pots;

void pots_write_potgo(Pots *pots, uint16_t value, Clock now);
void pots_set_grounded(Pots *pots, uint16_t pins, Clock now);
uint16_t pots_read_potgor(const Pots *pots);
uint16_t pots_read_counters(Pots *pots, unsigned port, Clock now);

#endif
