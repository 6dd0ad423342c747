#include "debug/history/snapshots.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 2048,
    USUAL_BUDGET = 72 << 20,
    USUAL_SPACING = 40,
    FEWEST_SNAPSHOTS = 12, // whatever the budget, or every step back would replay the whole run
};

struct SharedBlock {
    size_t users;
    uint64_t serial; // unlike its address, never that of another
    uint8_t bytes[BLOCK_BYTES];
};

Snapshots snapshots_create(void)
{
    return (Snapshots){.budget = USUAL_BUDGET, .spacing = USUAL_SPACING};
}

static size_t block_count(size_t size)
{
    return (size + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static SnapshotPart store_part(Snapshots *snapshots, Bytes bytes, SnapshotPart neighbour)
{
    size_t count = block_count(bytes.size);
    SnapshotPart part = {memory_allocate(count * sizeof(SharedBlock *)), bytes.size};
    snapshots->bytes += count * sizeof(SharedBlock *);
    for (size_t i = 0, at = 0; i < count; i++, at += BLOCK_BYTES) {
        size_t size = MIN(BLOCK_BYTES, bytes.size - at);
        SharedBlock *block = at + size <= neighbour.size ? neighbour.blocks[i] : NULL;
        if (!block || memcmp(block->bytes, bytes.data + at, size) != 0) {
            block = memory_resize(NULL, sizeof *block);
            block->users = 0;
            block->serial = ++snapshots->last_serial;
            memcpy(block->bytes, bytes.data + at, size);
            snapshots->bytes += sizeof *block;
        }
        block->users++;
        part.blocks[i] = block;
    }
    return part;
}

static void drop(Snapshots *snapshots, size_t index)
{
    Snapshot *gone = &snapshots->items[index];
    for (SnapshotPart *part = gone->parts; part < gone->parts + SNAPSHOT_PARTS; part++) {
        for (size_t i = 0; i < block_count(part->size); i++) {
            snapshots->bytes -= sizeof(SharedBlock *);
            if (--part->blocks[i]->users == 0) {
                snapshots->bytes -= sizeof(SharedBlock);
                free(part->blocks[i]);
            }
        }
        free(part->blocks);
    }
    memmove(gone, gone + 1, (--snapshots->count - index) * sizeof *gone);
}

// The one whose loss leaves the smallest gap for its distance from the present.
static size_t least_missed(const Snapshots *snapshots, Moment present)
{
    const Snapshot *items = snapshots->items;
    size_t least = 1;
    double least_loss = (double)MOMENT_NEVER;
    for (size_t i = 1; i + 1 < snapshots->count; i++) {
        double gap = (double)(items[i + 1].moment - items[i - 1].moment);
        double loss = gap / (double)(llabs(items[i].moment - present) + 1);
        if (loss < least_loss) {
            least_loss = loss;
            least = i;
        }
    }
    return least;
}

void snapshots_add(Snapshots *snapshots, Moment moment, int64_t frame,
                   const Bytes parts[SNAPSHOT_PARTS])
{
    const Snapshot *before = snapshots_before(snapshots, moment);
    size_t index = before ? (size_t)(before - snapshots->items) + 1 : 0;
    Snapshot snapshot = {.moment = moment, .frame = frame};
    for (unsigned part = 0; part < SNAPSHOT_PARTS; part++)
        snapshot.parts[part] =
            store_part(snapshots, parts[part], before ? before->parts[part] : (SnapshotPart){0});
    LIST_APPEND(snapshots, snapshot);
    Snapshot *place = &snapshots->items[index];
    memmove(place + 1, place, (snapshots->count - 1 - index) * sizeof snapshot);
    *place = snapshot;
    while (snapshots->bytes > snapshots->budget && snapshots->count > FEWEST_SNAPSHOTS)
        drop(snapshots, least_missed(snapshots, moment));
}

void snapshots_forget_after(Snapshots *snapshots, Moment moment)
{
    while (snapshots->count > 0 && snapshots->items[snapshots->count - 1].moment > moment)
        drop(snapshots, snapshots->count - 1);
}

void snapshots_free(Snapshots *snapshots)
{
    snapshots_forget_after(snapshots, -1);
    free(snapshots->items);
    snapshots->items = NULL;
    bytes_free(&snapshots->view);
    free(snapshots->view_serials);
    snapshots->view_serials = NULL;
}

const Snapshot *snapshots_before(const Snapshots *snapshots, Moment moment)
{
    for (size_t i = snapshots->count; i-- > 0;)
        if (snapshots->items[i].moment <= moment)
            return &snapshots->items[i];
    return NULL;
}

void snapshot_read(const Snapshot *snapshot, unsigned part, void *out)
{
    const SnapshotPart *stored = &snapshot->parts[part];
    for (size_t at = 0; at < stored->size; at += BLOCK_BYTES)
        memcpy((uint8_t *)out + at, stored->blocks[at / BLOCK_BYTES]->bytes,
               MIN(BLOCK_BYTES, stored->size - at));
}

const uint8_t *snapshots_view(Snapshots *snapshots, const Snapshot *snapshot, unsigned part)
{
    const SnapshotPart *stored = &snapshot->parts[part];
    size_t count = block_count(stored->size);
    if (count * BLOCK_BYTES > snapshots->view.size) {
        bytes_free(&snapshots->view);
        free(snapshots->view_serials);
        snapshots->view = (Bytes){memory_allocate(count * BLOCK_BYTES), count * BLOCK_BYTES};
        snapshots->view_serials = memory_allocate(count * sizeof *snapshots->view_serials);
    }
    for (size_t i = 0; i < count; i++) {
        const SharedBlock *block = stored->blocks[i];
        if (snapshots->view_serials[i] != block->serial)
            memcpy(snapshots->view.data + i * BLOCK_BYTES, block->bytes, BLOCK_BYTES);
        snapshots->view_serials[i] = block->serial;
    }
    return snapshots->view.data;
}
