#include "core/cia/tod.h"

enum { LOW_12_BITS = 0xFFF };

static bool compare(Tod *tod, uint32_t count)
{
    bool was_matching = tod->matching;
    tod->matching = count == tod->alarm;
    return tod->matching && !was_matching;
}

static uint32_t with_byte(uint32_t value, unsigned byte, uint8_t new_byte)
{
    return (value & ~(0xFFU << 8 * byte)) | (uint32_t)new_byte << 8 * byte;
}

bool tod_tick(Tod *tod)
{
    Clock at = tod->tick_at;
    tod->tick_at = CLOCK_NEVER;
    if (!tod->running)
        return false;
    tod->previous = tod->count;
    tod->visible_at = at + tod->read_lag;
    tod->count = (tod->count + 1) & TOD_MASK;
    // The comparator sees the low 12 bits wrap before their carry reaches the rest
    // (the_alarm_fires_falsely_in_mid_carry).
    bool false_alarm = !(tod->count & LOW_12_BITS) && compare(tod, tod->previous & ~LOW_12_BITS);
    return compare(tod, tod->count) || false_alarm;
}

// Writing the highest byte stops the counter, and writing the lowest starts it.
bool tod_write_count(Tod *tod, unsigned byte, uint8_t value)
{
    tod->previous = tod->count = with_byte(tod->count, byte, value);
    if (byte != 1)
        tod->running = byte == 0;
    return compare(tod, tod->count);
}

bool tod_write_alarm(Tod *tod, unsigned byte, uint8_t value)
{
    tod->alarm = with_byte(tod->alarm, byte, value);
    return compare(tod, tod->count);
}

// Reading the highest byte latches all three until the lowest has been read.
uint8_t tod_read(Tod *tod, unsigned byte, bool may_latch, Clock now)
{
    if (byte == 2 && may_latch && !tod->latched) {
        tod->latch = tod->count;
        tod->latched = true;
    }
    uint32_t live = now > tod->visible_at ? tod->count : tod->previous;
    uint32_t value = tod->latched ? tod->latch : live;
    tod->latched &= byte != 0;
    return (uint8_t)(value >> 8 * byte);
}
