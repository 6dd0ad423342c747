// The beam. Positions are numbered so that the first refresh slot is hpos 1.
//
// Agnus acts on her line counter, `vcount`, which a program can set. The monitor only ever moves
// down: `vpos` counts its lines. A field ends when the counter wraps, or when the monitor has come
// to the bottom without that. The two are equal until VPOSW or VHPOSW is written.
#ifndef OCS_AGNUS_BEAM_H
#define OCS_AGNUS_BEAM_H

#include "core/agnus/slots.h"

typedef struct {
    Clock line_start; // hpos 0 by the counter, so VHPOSW moves it
    int16_t vpos, vcount;
    int16_t frozen_vcount; // what reads give while ERSY waits for a sync that never comes, or -1
    int16_t vcount_mask;   // nine bits, or eleven on the 8372A
    int32_t added_clocks;  // by VHPOSW, in this field
    uint16_t beamcon0;     // only the 8372A's can be written
    uint8_t ntsc;          // the machine, and so the lines that its monitor shows
    uint8_t sixty_hertz;   // the counters
    uint8_t long_frame, long_line; // LOF and LOL
    uint8_t interlace;
} Beam;

// A program could keep a line from ever ending. Past this, the beam refuses to move back.
enum { MOST_ADDED_CLOCKS = 313 * SHORT_LINE };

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
    return beam->sixty_hertz ? 262 : 312;
}

// The line counter wraps after this one.
static inline int beam_last_count(const Beam *beam)
{
    return beam_long_frame_last_line(beam) - !beam->long_frame;
}

// The `vpos` of this field's last line, if nothing moves the beam before then.
int beam_last_line(const Beam *beam);

static inline int beam_first_drawn_line(const Beam *beam)
{
    return beam->ntsc ? 21 : 26;
}

static inline int beam_drawn_lines(const Beam *beam)
{
    return beam->ntsc ? 240 : 286;
}

// Gives the counters the machine's own standard.
void beam_reset(Beam *beam);

void beam_next_line(Beam *beam);
void beam_set_bplcon0(Beam *beam, uint16_t bplcon0);

// VPOSR in the high half, without Agnus's ID, and VHPOSR in the low.
uint32_t beam_read_position(const Beam *beam, Clock now);

// The hpos at which VHPOSR reads as this write to VHPOSW. It sets the line counter to suit.
int beam_take_vhposw(Beam *beam, uint16_t value);
void beam_take_vposw(Beam *beam, uint16_t value);

#endif
