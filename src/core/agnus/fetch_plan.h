// The bitplane sequencer: the flip-flops that decide, slot by slot, which plane is fetched.
//
// Its inputs seldom change, so it is run ahead to the end of the line and the result is kept. A
// write in the middle of a line asks for a new plan from there on.
#ifndef OCS_AGNUS_FETCH_PLAN_H
#define OCS_AGNUS_FETCH_PLAN_H

#include "core/agnus/slots.h"

enum {
    SEQUENCER_COUNTER = 0x07, // the place in the fetch unit
    SEQUENCER_RUNNING = 0x08,
    SEQUENCER_STOP_SEEN = 0x10,
    SEQUENCER_LAST_UNIT = 0x20,
    SEQUENCER_MAY_START = 0x40, // set at the hard start, cleared when a run ends
    SEQUENCER_IN_DDF = 0x80,    // the 8372A's: set at DDFSTRT, cleared at DDFSTOP
};

enum { DDF_NO_MATCH = 0xFF };

typedef struct {
    uint8_t from_hpos;
    uint8_t sequencer; // its flip-flops at from_hpos
    uint8_t ddfstrt, ddfstop;
    uint8_t mode;    // HIRES and BPU: the top four bits of BPLCON0
    uint8_t enabled; // DMA is on, and the line is inside the window
    uint8_t long_line;
    uint8_t model; // an ocs_agnus; 0 in a plan that is not in use
} FetchInputs;

typedef struct {
    uint8_t hpos, plane;
    uint8_t adds_modulo;
    uint8_t rounds_after; // plane 1's: how many whole rounds of the planes follow, with no modulo
} Fetch;

typedef struct {
    FetchInputs inputs;
    uint8_t plane_count;
    uint8_t round_clocks;          // from one word of a plane to the next
    uint8_t restarts;              // runs that follow another, and so a modulo
    uint8_t first_running_hpos;    // or UINT8_MAX
    uint8_t owner[LINE_SLOTS];     // refresh and bitplane slots
    uint8_t sequencer[LINE_SLOTS]; // before each slot; at LONG_LINE, for the next line
    Fetch fetches[LONG_LINE + 1];  // ends with hpos UINT8_MAX
} FetchPlan;

enum { KEPT_PLANS = 32 };

// Finds the plan for these inputs among those kept, or works it out in place of one of them.
const FetchPlan *fetch_plan_for(FetchPlan kept[KEPT_PLANS], FetchInputs inputs);

#endif
