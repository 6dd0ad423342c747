// States from all over a run, for going back in time. Neighbours share the blocks in which they
// agree. To stay within a budget they are thinned out, so that they lie dense near the present and
// sparse far from it; the first always stays.
#ifndef OCS_DEBUG_SNAPSHOTS_H
#define OCS_DEBUG_SNAPSHOTS_H

#include "debug/inspect/peek.h"
#include "util/memory.h"

// Parts may grow and shrink without shifting each other's blocks.
enum { SNAPSHOT_PARTS = 4 };

typedef struct SharedBlock SharedBlock;

typedef struct {
    SharedBlock **blocks;
    size_t size;
} SnapshotPart;

typedef struct {
    Moment moment;
    int64_t frame;
    SnapshotPart parts[SNAPSHOT_PARTS];
} Snapshot;

typedef struct {
    Snapshot *items; // in order of time
    size_t count;
    size_t bytes;
    uint64_t last_serial;
    Bytes view;
    uint64_t *view_serials; // of the blocks that are in it

    // The owner may change these.
    size_t budget; // in bytes
    int spacing;   // the frames from one snapshot to the next, before any thinning
} Snapshots;

Snapshots snapshots_create(void);
void snapshots_free(Snapshots *snapshots);

// Copies the parts. Its moment counts as the present, and must be a new one.
void snapshots_add(Snapshots *snapshots, Moment moment, int64_t frame,
                   const Bytes parts[SNAPSHOT_PARTS]);
void snapshots_forget_after(Snapshots *snapshots, Moment moment);

// The last at or before the moment, or NULL. It holds until the next is added.
const Snapshot *snapshots_before(const Snapshots *snapshots, Moment moment);

// `out` takes as many bytes as the part has.
void snapshot_read(const Snapshot *snapshot, unsigned part, void *out);

// The same in a buffer that holds until the next view. Only what differs from the last is copied.
const uint8_t *snapshots_view(Snapshots *snapshots, const Snapshot *snapshot, unsigned part);

#endif
