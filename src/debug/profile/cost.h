// What time is spent on. All of it is in colour clocks, of which a raster line has 227 and each of
// which is two of the CPU's cycles.
#ifndef OCS_DEBUG_PROFILE_COST_H
#define OCS_DEBUG_PROFILE_COST_H

#include "core/agnus/slots.h"

// Each of the CPU's clocks is in exactly one.
typedef enum {
    PART_RUNNING,       // what the 68000's manual says that an instruction takes
    PART_BUS_BITPLANES, // held up, because these had the bus
    PART_BUS_SPRITES,
    PART_BUS_COPPER,
    PART_BUS_BLITTER,
    PART_BUS_OTHER,   // refresh, disk and audio
    PART_BUS_E_CLOCK, // on the way to a CIA
    PART_BLITTER_WAIT,
    PART_IDLE, // waiting for the beam, an interrupt or the user
    PART_COUNT,
} CostPart;

typedef struct {
    uint64_t parts[PART_COUNT];
} Cost;

// Of the blits that one place has started.
typedef struct {
    uint64_t count;
    uint64_t clocks;       // from their starts to their ends
    uint64_t slots_used;   // in which they had the bus
    uint64_t slots_waited; // for the bus or for their DMA. The remainder are idle cycles
    uint64_t rest_before;  // since the blit before each
} BlitCost;

// Of the whole machine, over some stretch of time.
typedef struct {
    Cost cpu;         // adds up to the stretch
    uint64_t used;    // the CPU was not idle, or the blitter ran: the "raster time"
    uint64_t blitter; // it ran
    uint64_t in_main; // the CPU was busy outside interrupts
} Load;

static inline uint64_t cost_between(const Cost *cost, CostPart first, CostPart end)
{
    uint64_t sum = 0;
    for (CostPart part = first; part < end; part++)
        sum += cost->parts[part];
    return sum;
}

static inline uint64_t cost_bus(const Cost *cost)
{
    return cost_between(cost, PART_BUS_BITPLANES, PART_BLITTER_WAIT);
}

// All but idling.
static inline uint64_t cost_busy(const Cost *cost)
{
    return cost_between(cost, PART_RUNNING, PART_IDLE);
}

static inline uint64_t cost_total(const Cost *cost)
{
    return cost_between(cost, PART_RUNNING, PART_COUNT);
}

static inline double raster_lines(uint64_t clocks)
{
    return (double)clocks / SHORT_LINE;
}

// A picture's time as it is told and limited: a line that is begun counts.
static inline unsigned whole_lines(uint64_t clocks)
{
    return (unsigned)((clocks + SHORT_LINE - 1) / SHORT_LINE);
}

void cost_add(Cost *sum, const Cost *cost);
void blit_cost_add(BlitCost *sum, const BlitCost *cost);
void load_add(Load *sum, const Load *load);
Load load_since(const Load *now, const Load *before);

// The used time in which the blitter held the CPU up, or ran while it idled.
uint64_t load_blitter_bound(const Load *load);

#endif
