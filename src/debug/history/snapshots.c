#include "debug/history/snapshots.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 256 };

typedef struct {
    uint32_t offset;
    uint8_t bytes[BLOCK_BYTES];
} Block;

static Bytes differences(Bytes older, Bytes newer)
{
    Block *blocks = memory_resize(NULL, (older.size / BLOCK_BYTES + 1) * sizeof(Block));
    size_t count = 0;
    for (size_t at = 0; at < older.size; at += BLOCK_BYTES) {
        size_t size = MIN(BLOCK_BYTES, older.size - at);
        if (at + size <= newer.size && memcmp(older.data + at, newer.data + at, size) == 0)
            continue;
        blocks[count].offset = (uint32_t)at;
        memcpy(blocks[count++].bytes, older.data + at, size);
    }
    Bytes changes = bytes_copy(blocks, count * sizeof(Block));
    free(blocks);
    return changes;
}

static void forget_changes(Snapshots *snapshots, Snapshot *snapshot)
{
    snapshots->change_bytes -= snapshot->changes.size;
    bytes_free(&snapshot->changes);
}

void snapshots_push(Snapshots *snapshots, Moment moment, Bytes *state)
{
    if (snapshots->count > 0) {
        Snapshot *last = &snapshots->items[snapshots->count - 1];
        last->changes = differences(snapshots->newest, *state);
        snapshots->change_bytes += last->changes.size;
    }
    bytes_free(&snapshots->newest);
    snapshots->newest = *state;
    Snapshot snapshot = {.moment = moment, .size = state->size};
    LIST_APPEND(snapshots, snapshot);
    *state = (Bytes){0};
    while (snapshots->change_bytes > SNAPSHOT_BUDGET) {
        forget_changes(snapshots, snapshots->items);
        memmove(snapshots->items, snapshots->items + 1, --snapshots->count * sizeof snapshot);
    }
}

static void pop(Snapshots *snapshots)
{
    Snapshot *older = &snapshots->items[--snapshots->count - 1];
    Bytes *state = &snapshots->newest;
    *state = (Bytes){memory_resize(state->data, older->size), older->size};
    const Block *blocks = (const Block *)older->changes.data;
    for (size_t i = 0; i < older->changes.size / sizeof(Block); i++)
        memcpy(state->data + blocks[i].offset, blocks[i].bytes,
               MIN(BLOCK_BYTES, state->size - blocks[i].offset));
    forget_changes(snapshots, older);
}

void snapshots_rewind(Snapshots *snapshots, Moment moment)
{
    while (snapshots->count > 1 && snapshots_newest(snapshots) > moment)
        pop(snapshots);
}

void snapshots_free(Snapshots *snapshots)
{
    for (size_t i = 0; i < snapshots->count; i++)
        bytes_free(&snapshots->items[i].changes);
    free(snapshots->items);
    bytes_free(&snapshots->newest);
    *snapshots = (Snapshots){0};
}

Moment snapshots_oldest(const Snapshots *snapshots)
{
    return snapshots->count ? snapshots->items[0].moment : MOMENT_NEVER;
}

Moment snapshots_newest(const Snapshots *snapshots)
{
    return snapshots->count ? snapshots->items[snapshots->count - 1].moment : MOMENT_NEVER;
}
