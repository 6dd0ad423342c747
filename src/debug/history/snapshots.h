// A stack of machine states for going back in time. The newest is kept whole, and each older one as
// the blocks in which it differs from the next. The oldest are dropped to stay within a budget.
#ifndef OCS_DEBUG_SNAPSHOTS_H
#define OCS_DEBUG_SNAPSHOTS_H

#include "debug/inspect/peek.h"
#include "util/memory.h"

enum { SNAPSHOT_BUDGET = 72 << 20 };

typedef struct {
    Moment moment;
    size_t size;
    Bytes changes; // what turns the next newer state into this one
} Snapshot;

// All zero is an empty stack.
typedef struct {
    Snapshot *items; // the oldest is first
    size_t count;
    Bytes newest;
    size_t change_bytes;
} Snapshots;

// Takes over the state.
void snapshots_push(Snapshots *snapshots, Moment moment, Bytes *state);

// Drops those that are later than the moment, but never the last that is left.
void snapshots_rewind(Snapshots *snapshots, Moment moment);
void snapshots_free(Snapshots *snapshots);

// MOMENT_NEVER if there is none.
Moment snapshots_oldest(const Snapshots *snapshots);
Moment snapshots_newest(const Snapshots *snapshots);

#endif
