#include "debug/hazards/transfers.h"

#include "core/agnus/blitter_cycle.h"
#include "debug/inspect/peek.h"

Blitter blit_at_start(const Agnus *agnus, unsigned reg, uint16_t value)
{
    Blitter blit = agnus->blitter;
    if (blit.running && blit.d_waiting && blit_uses(&blit, CHANNEL_D))
        blitter_advance(&blit, CHANNEL_D, blit.d_ends_row); // the last blit's last word
    blitter_set_size(&blit, reg, value);
    blit.line_mode = blit.bltcon1 & BLTCON1_LINE;
    blit.row = 0;
    for (BlitterChannel channel = 0; channel < CHANNEL_COUNT; channel++)
        blit.pointer[channel] &= ADDRESS_MASK;
    return blit;
}

Span disk_buffer_at_start(ocs_machine *machine, unsigned reg, uint16_t value)
{
    if (reg != DSKLEN || !(value & machine->paula.disk.dsklen & DSKLEN_DMAEN))
        return (Span){0};
    return (Span){peek_custom_long(machine, DSKPTH) & ADDRESS_MASK,
                  2 * (value & (DSKLEN_WRITE - 1U))};
}

bool blit_is_about_to_start(const Agnus *agnus)
{
    for (unsigned i = 0; i < agnus->writes.count; i++)
        if (agnus->writes.writes[i].reg == BLTSIZE || agnus->writes.writes[i].reg == BLTSIZH)
            return true;
    return false;
}
