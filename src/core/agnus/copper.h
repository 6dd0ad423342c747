// The copper. It acts on even slots, and only in one that fixed DMA leaves free.
//
//     MOVE   fetch, fetch and write
//     WAIT   fetch, fetch, idle, then compare until true
//     SKIP   fetch, fetch, idle, idle; decided as the next instruction is fetched
//
// A WAIT is solved once a line, and the copper sleeps until the slot found. A run of MOVEs to
// colours has its slots planned, and is carried out late.
#ifndef OCS_AGNUS_COPPER_H
#define OCS_AGNUS_COPPER_H

#include "core/agnus/slots.h"

typedef enum {
    COPPER_HALTED,
    COPPER_FETCH_FIRST,
    COPPER_FETCH_SECOND,
    COPPER_DECODE,    // the idle cycle of WAIT and SKIP
    COPPER_COMPARE,   // a WAIT's first look at the beam
    COPPER_WAIT_BEAM, // asleep, or about to look again
    COPPER_WAIT_BLITTER,
    COPPER_IDLE,       // one free cycle, then a fetch
    COPPER_JUMP_FIRST, // the two cycles after its own COPJMP
    COPPER_JUMP_SECOND,
    COPPER_RESTART, // at line 0
} CopperState;

typedef struct {
    Clock due; // its next cycle, or CLOCK_NEVER while it sleeps
    uint32_t location[2];
    uint32_t pc;
    uint32_t instruction_pc; // of the instruction in ir1 and ir2
    uint16_t ir1, ir2;
    uint8_t state;
    uint8_t list; // which location it last jumped to
    uint8_t skip;
    uint8_t danger;
    uint8_t ran_this_frame;
} Copper;

// The hpos of each word that is planned, from the second of a MOVE on. Not state.
typedef struct {
    size_t count;
    uint8_t began, slots[LINE_SLOTS / 2];
} CopperRun;

void copper_catch_up(Agnus *agnus, Clock now);
void copper_begin_line(Agnus *agnus);
void copper_run_cycle(Agnus *agnus, Clock now);
void copper_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);
void copper_beam_moved(Agnus *agnus, Clock now);
void copper_dma_turned_on(Agnus *agnus, Clock now);
void copper_blitter_finished(Agnus *agnus, Clock now);

// A MOVE to any other register halts it. With CDANG, the 8372A's may write them all.
bool copper_may_write(const Agnus *agnus, unsigned reg);

#endif
