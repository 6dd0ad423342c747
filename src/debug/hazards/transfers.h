// What a blit or a disk transfer is about to do, worked out in the register_write hook that starts
// it.
#ifndef OCS_DEBUG_HAZARDS_TRANSFERS_H
#define OCS_DEBUG_HAZARDS_TRANSFERS_H

#include "debug/hazards/span.h"

enum { DSKLEN_DMAEN = 0x8000, DSKLEN_WRITE = 0x4000 };

static inline bool starts_blit(const Agnus *agnus, unsigned reg)
{
    return reg == BLTSIZE || (reg == BLTSIZH && agnus_is_8372a(agnus));
}

// The blitter as it will be once it has taken that write.
Blitter blit_at_start(const Agnus *agnus, unsigned reg, uint16_t value);

// That write takes a few clocks to arrive.
bool blit_is_about_to_start(const Agnus *agnus);

static inline bool blit_uses(const Blitter *blit, BlitterChannel channel)
{
    static const uint16_t bits[] = {BLTCON0_USEC, BLTCON0_USEB, BLTCON0_USEA, BLTCON0_USED};
    return blit->bltcon0 & bits[channel];
}

static inline int32_t blit_stride(const Blitter *blit, BlitterChannel channel)
{
    return blit->direction * (2 * blit->width + blit->modulo[channel]);
}

// A row of a copy that has yet to start. It may lie beyond either end of chip RAM.
static inline Span blit_row(const Blitter *blit, BlitterChannel channel, unsigned row)
{
    uint32_t first = blit->pointer[channel] + row * (uint32_t)blit_stride(blit, channel);
    return (Span){first - (blit->direction < 0 ? 2U * (blit->width - 1) : 0), 2U * blit->width};
}

// The buffer of the transfer that this write starts. It has no size if none starts.
Span disk_buffer_at_start(ocs_machine *machine, unsigned reg, uint16_t value);

#endif
