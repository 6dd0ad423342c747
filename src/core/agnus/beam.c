#include "core/agnus/beam.h"

#include "core/base/registers.h"

static int next_vpos(const Beam *beam)
{
    return beam->vpos >= beam_last_line(beam) ? 0 : beam->vpos + 1;
}

void beam_next_line(Beam *beam)
{
    beam->line_start = beam_line_end(beam);
    beam->long_line ^= beam->ntsc;
    beam->vpos = (int16_t)next_vpos(beam);
    if (beam->vpos == 0)
        beam->long_frame ^= beam->interlace;
}

void beam_set_bplcon0(Beam *beam, uint16_t bplcon0)
{
    beam->interlace = (bplcon0 & BPLCON0_LACE) != 0;
    if (!(bplcon0 & BPLCON0_ERSY))
        beam->frozen_vpos = -1;
    else if (beam->frozen_vpos < 0)
        beam->frozen_vpos = beam->vpos;
}

// The counter that programs read is five slots ahead, and its line changes at 2 (agnus_test).
uint32_t beam_read_position(const Beam *beam, Clock now)
{
    enum { READ_AHEAD = 5, NEW_LINE_HPOS = 2 };
    int vpos = beam->vpos, hpos = (int)(now - beam->line_start) + READ_AHEAD;
    if (hpos >= beam_line_length(beam)) {
        hpos -= beam_line_length(beam);
        vpos = hpos >= NEW_LINE_HPOS ? next_vpos(beam) : vpos;
    }
    if (UNLIKELY(beam->frozen_vpos >= 0))
        vpos = beam->frozen_vpos, hpos = 0;
    return (uint32_t)beam->long_frame << 31 | (uint32_t)(beam->long_line << 23 | vpos << 8 | hpos);
}
