// What is known of the memory that the display and the copper use, for fields.c and tears.c.
//
// Each grain of chip RAM is stamped with the time at which it was last shown: fetched for a plane
// or a sprite, or run by the copper. Changes close to the beam are noted, and when the field is
// over the stamps say which of them it has shown.
#ifndef OCS_DEBUG_HAZARDS_FIELDS_H
#define OCS_DEBUG_HAZARDS_FIELDS_H

#include "debug/hazards/hazard.h"

enum { GRAIN = 4, MOST_CHANGES = 4096, MOST_TRACES = 32, MOST_SUSPECTS = 8 };

// The clock in the upper bits, so that it wraps after five minutes, and a Use in the lower.
typedef uint32_t Stamp;
typedef enum { USE_NONE, USE_PLANE, USE_SPRITE, USE_COPPER } Use;
enum { STAMP_CLOCK = 4 };

static inline Stamp stamp_of(Clock clock, Use use)
{
    return (uint32_t)clock * STAMP_CLOCK + use;
}

static inline Use stamp_use(Stamp stamp)
{
    return stamp % STAMP_CLOCK;
}

// In colour clocks.
static inline uint32_t stamp_age(Stamp stamp, Clock now)
{
    return (stamp_of(now, USE_COPPER) - stamp) / STAMP_CLOCK;
}

// How a grain has been changing.
typedef struct {
    uint8_t field;          // in which it last did, in part
    uint8_t streak : 2;     // in how many recent fields before that one
    uint8_t is_unshown : 1; // something was drawn behind the beam, and has not been shown since
} History;

// Times count from the start of the field.
typedef struct {
    uint32_t offset;
    int32_t from, to; // a blit's progress is seen only now and then
    Culprit culprit;
    uint16_t opcode; // the CPU's
    uint16_t blit;   // a number, or 0 for the CPU
    uint8_t trace;
    bool was_behind;   // the beam, when it was made
    bool is_repainted; // the grain changes in field after field
    bool wipes_unshown;
} Change;

typedef struct {
    uint32_t pc;
    int64_t frame;
} Suspect;

typedef struct {
    Clock start;
    Clock wary_until;   // changes ahead of the beam are noted only after one behind it
    Clock copper_at;    // when it fetched the instruction
    uint32_t copper_pc; // that was stamped last
    uint32_t racer;     // the instruction that was blamed for the last copper race
    Suspect suspects[MOST_SUSPECTS];
    CallTrace traces[MOST_TRACES];
    unsigned trace_count, count;
    bool has_behind;
    Change changes[MOST_CHANGES];
} Field;

// These lie in the checker's bytes, and cover chip RAM.
typedef struct {
    Stamp *stamps;
    History *history;
    uint8_t *contents; // as last shown or changed
} Shown;

#endif
