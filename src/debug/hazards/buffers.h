// What is known of the program's memory and of the loops that write to it, for buffers.c.
#ifndef OCS_DEBUG_HAZARDS_BUFFERS_H
#define OCS_DEBUG_HAZARDS_BUFFERS_H

#include "debug/hazards/hazard.h"
#include "debug/hazards/span.h"

enum { MOST_ALLOCATIONS = 256, LOOP_SLOTS = 64, MOST_CROSSINGS = 4, RECENT_BUFFERS = 16 };

// The writes of one instruction at even steps, with an even jump from row to row.
typedef struct {
    uint32_t pc;
    uint32_t first, last; // addresses, of each turn's first write
    int32_t step, jump;
    uint8_t below, above; // how far a turn writes to either side of that address
    bool has_crossed, jumps_again;
    bool is_called; // anew for each turn, perhaps for buffers that only happen to be neighbours
    uint32_t turns;
    uint32_t began; // in the CPU's bus cycles
    uint32_t call;  // tells one call of its routine from the next
    Span buffer;    // in which it began; looked up once it is a loop
    Span block;     // the last that its base register lay in
} Loop;

// A loop that has left its buffer, and is judged when it ends.
typedef struct {
    Loop loop;
    Hazard hazard;
    uint32_t idle, patience; // in bus cycles at its own interrupt level
    uint8_t level;
} Crossing;

// Forgotten after each field, since symbols may come and go.
typedef struct {
    Span spans[RECENT_BUFFERS];
    unsigned next;
    uint32_t writers[RECENT_BUFFERS]; // pages of code, from 1
} RecentBuffers;

typedef struct {
    Span allocations[MOST_ALLOCATIONS];
    unsigned allocation_count, crossing_count;
    uint32_t cycles, cycles_at_line, last_write; // the last is the cycle
    Loop loops[LOOP_SLOTS];
    Crossing crossings[MOST_CROSSINGS];
    RecentBuffers recent;
    uint32_t writer;      // the instruction that is being judged, if parts come and go
    uint32_t last_blamed; // loop
} Buffers;

#endif
