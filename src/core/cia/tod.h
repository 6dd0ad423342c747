// The 8520's time-of-day counter: 24 binary bits, a read latch and an alarm.
#ifndef OCS_CIA_TOD_H
#define OCS_CIA_TOD_H

#include "core/base/base.h"

enum { TOD_MASK = 0xFFFFFF };

typedef struct {
    Clock tick_at;    // of the pulse that is on its way, or CLOCK_NEVER
    Clock visible_at; // until then, reads still return `previous`
    uint32_t count, previous, latch, alarm;
    uint16_t read_lag; // from a pulse to `visible_at`
    bool running, latched;
    bool matching; // the alarm fires when the comparison becomes true, not while it is
} Tod;

// Whether the next pulse could set off the alarm. The test is loose, so as to be quick.
static inline bool tod_nears_alarm(const Tod *tod)
{
    return ((tod->count + 1 - tod->alarm) & 0xFFF) == 0;
}

// `byte` is 0 for the lowest. Those that return a bool say whether the alarm fires.
bool tod_tick(Tod *tod);
bool tod_write_count(Tod *tod, unsigned byte, uint8_t value);
bool tod_write_alarm(Tod *tod, unsigned byte, uint8_t value);
uint8_t tod_read(Tod *tod, unsigned byte, bool may_latch, Clock now);

#endif
