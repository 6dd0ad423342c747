// The beam counters. Positions are numbered so that the first refresh slot is hpos 1.
#ifndef OCS_AGNUS_BEAM_H
#define OCS_AGNUS_BEAM_H

#include "core/agnus/slots.h"

typedef struct {
    Clock line_start;
    int16_t vpos;
    int16_t frozen_vpos; // what reads give while ERSY waits for a sync that never comes, or -1
    uint8_t ntsc;
    uint8_t long_frame, long_line; // LOF and LOL
    uint8_t interlace;
} Beam;

static inline int beam_line_length(const Beam *beam)
{
    return SHORT_LINE + beam->long_line;
}

static inline Clock beam_line_end(const Beam *beam)
{
    return beam->line_start + beam_line_length(beam);
}

static inline int beam_long_frame_last_line(const Beam *beam)
{
    return beam->ntsc ? 262 : 312;
}

static inline int beam_last_line(const Beam *beam)
{
    return beam_long_frame_last_line(beam) - !beam->long_frame;
}

static inline int beam_first_drawn_line(const Beam *beam)
{
    return beam->ntsc ? 21 : 26;
}

static inline int beam_drawn_lines(const Beam *beam)
{
    return beam->ntsc ? 240 : 286;
}

void beam_next_line(Beam *beam);
void beam_set_bplcon0(Beam *beam, uint16_t bplcon0);

// VPOSR in the high half, without Agnus's ID, and VHPOSR in the low.
uint32_t beam_read_position(const Beam *beam, Clock now);

#endif
