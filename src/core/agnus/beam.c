#include "core/agnus/beam.h"

#include "core/base/registers.h"

// The counter that programs see is five slots ahead, and its line changes at 2 (agnus_test).
enum { READ_AHEAD = 5, NEW_LINE_HPOS = 2 };

// A counter that has been set past the field's end runs on until its bits overflow.
static int lines_to_wrap(const Beam *beam)
{
    if (UNLIKELY(beam->vcount > beam_long_frame_last_line(beam)))
        return beam->vcount_mask - beam->vcount;
    return MAX(beam_last_count(beam) - beam->vcount, 0);
}

static int next_vcount(const Beam *beam)
{
    return lines_to_wrap(beam) ? beam->vcount + 1 : 0;
}

int beam_last_line(const Beam *beam)
{
    return MIN(beam->vpos + lines_to_wrap(beam), beam_long_frame_last_line(beam));
}

void beam_reset(Beam *beam)
{
    beam->long_frame = true;
    beam->beamcon0 = beam->ntsc ? 0 : BEAMCON0_PAL;
}

void beam_next_line(Beam *beam)
{
    enum { FIRST_END = 261 }; // of any field. A switch of standard that comes later waits
    beam->line_start = beam_line_end(beam);
    beam->long_line = !(beam->beamcon0 & (BEAMCON0_PAL | BEAMCON0_LOLDIS)) && !beam->long_line;
    beam->vcount = (int16_t)next_vcount(beam);
    if (beam->vcount == 0)
        beam->long_frame ^= beam->interlace;
    if (beam->vcount == 0 || beam->vpos++ >= beam_long_frame_last_line(beam))
        beam->added_clocks = beam->vpos = 0;
    if (beam->vpos < FIRST_END)
        beam->sixty_hertz = !(beam->beamcon0 & BEAMCON0_PAL);
}

void beam_set_bplcon0(Beam *beam, uint16_t bplcon0)
{
    beam->interlace = (bplcon0 & BPLCON0_LACE) != 0;
    if (!(bplcon0 & BPLCON0_ERSY))
        beam->frozen_vcount = -1;
    else if (beam->frozen_vcount < 0)
        beam->frozen_vcount = beam->vcount;
}

uint32_t beam_read_position(const Beam *beam, Clock now)
{
    int line = beam->vcount, hpos = (int)(now - beam->line_start) + READ_AHEAD;
    if (hpos >= beam_line_length(beam)) {
        hpos -= beam_line_length(beam);
        line = hpos >= NEW_LINE_HPOS ? next_vcount(beam) : line;
    }
    if (UNLIKELY(beam->frozen_vcount >= 0))
        line = beam->frozen_vcount, hpos = 0;
    return (uint32_t)beam->long_frame << 31 | (uint32_t)(beam->long_line << 23 | line << 8 | hpos);
}

int beam_take_vhposw(Beam *beam, uint16_t value)
{
    int length = beam_line_length(beam), seen = MIN(value & 0xFF, length - 1);
    beam->vcount = (int16_t)((beam->vcount & ~0xFF) | value >> 8);
    if (seen >= NEW_LINE_HPOS && seen < READ_AHEAD)
        beam->vcount = (int16_t)(beam->vcount ? beam->vcount - 1 : beam_last_count(beam));
    return (seen - READ_AHEAD + length) % length;
}

void beam_take_vposw(Beam *beam, uint16_t value)
{
    beam->long_frame = value >> 15;
    beam->vcount = (int16_t)((value << 8 | (beam->vcount & 0xFF)) & beam->vcount_mask);
}
