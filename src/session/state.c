#include "session/state.h"

#include "core/base/base.h"
#include "core/machine/host_chunk.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

// ---- Snapshots

typedef struct {
    SwapDisk *in_drive[OCS_MAX_DRIVES];
    int64_t frame, input_frame;
    size_t next_event;
    unsigned mouse_buttons;
    bool frame_is_begun;
    Bytes written[];
} Snapshot;

Bytes emulation_snapshot(const Emulation *emulation)
{
    const SwapList *disks = &emulation->program.disks;
    size_t size = sizeof(Snapshot) + disks->count * sizeof(Bytes);
    Snapshot *snapshot = memory_allocate(size);
    memcpy(snapshot->in_drive, emulation->in_drive, sizeof snapshot->in_drive);
    snapshot->frame = emulation->frame;
    snapshot->input_frame = emulation->input_frame;
    snapshot->next_event = emulation->next_event;
    snapshot->mouse_buttons = emulation->mouse_buttons;
    snapshot->frame_is_begun = emulation->frame_is_begun;
    for (size_t i = 0; i < disks->count; i++)
        snapshot->written[i] = disks->items[i].written;
    return (Bytes){(uint8_t *)snapshot, size};
}

void emulation_restore(Emulation *emulation, Bytes snapshot)
{
    const Snapshot *then = (const Snapshot *)snapshot.data;
    memcpy(emulation->in_drive, then->in_drive, sizeof then->in_drive);
    emulation->frame = then->frame;
    emulation->input_frame = then->input_frame;
    emulation->next_event = then->next_event;
    emulation->mouse_buttons = then->mouse_buttons;
    emulation->frame_is_begun = then->frame_is_begun;
    for (size_t i = 0; i < emulation->program.disks.count; i++)
        emulation->program.disks.items[i].written = then->written[i];
}

void emulation_exchange(Emulation *emulation, Emulation *other)
{
    Emulation first = *emulation;
    *emulation = *other;
    *other = first;
    ocs_set_folder(emulation->machine, folder_callbacks(&emulation->program.folder));
    ocs_set_folder(other->machine, folder_callbacks(&other->program.folder));
}

// ---- The session's chunk of a state, which core/machine/state/README.md describes

typedef struct {
    Bytes name, image; // borrowed
    bool is_written;
} StoredDisk;

typedef struct {
    int64_t frame, input_frame;
    uint32_t mouse_buttons;
    uint32_t in_drive[OCS_MAX_DRIVES]; // from 1, or 0
    StoredDisk *items;
    size_t count;
} Stored;

static void put_number(StringBuilder *chunk, uint64_t number)
{
    uint8_t bytes[4];
    store_be32(bytes, (uint32_t)number);
    string_add_bytes(chunk, bytes, sizeof bytes);
}

static void put_bytes(StringBuilder *chunk, const void *bytes, size_t size)
{
    put_number(chunk, size);
    string_add_bytes(chunk, bytes, size);
}

static StringBuilder write_chunk(Emulation *emulation)
{
    const SwapList *disks = &emulation->program.disks;
    StringBuilder chunk = {0};
    emulation_note_writes(emulation);
    put_number(&chunk, emulation->input_frame - emulation->frame_is_begun);
    put_number(&chunk, emulation->input_frame);
    put_number(&chunk, emulation->mouse_buttons);
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++)
        put_number(&chunk,
                   emulation->in_drive[drive] ? emulation->in_drive[drive] - disks->items + 1 : 0);
    for (size_t i = 0; i < disks->count; i++) {
        const SwapDisk *disk = &disks->items[i];
        put_bytes(&chunk, path_name(disk->path), strlen(path_name(disk->path)));
        put_number(&chunk, disk->written.data != NULL);
        put_bytes(&chunk, swap_disk_contents(disk).data, swap_disk_contents(disk).size);
    }
    return chunk;
}

Bytes emulation_make_state(Emulation *emulation)
{
    size_t size = ocs_state_size(emulation->machine);
    StringBuilder chunk = write_chunk(emulation);
    Bytes state = {memory_allocate(size + HOST_CHUNK_HEADER_BYTES + chunk.length), size};
    ocs_save_state(emulation->machine, state.data, size);
    state.size = host_chunk_add(state.data, size, (uint8_t *)chunk.text, chunk.length);
    free(chunk.text);
    return state;
}

// These take from the front of `rest`, and make its data NULL if it is too short.
static Bytes take(Bytes *rest, size_t size)
{
    if (!rest->data || size > rest->size)
        return *rest = (Bytes){0};
    Bytes taken = {rest->data, size};
    *rest = (Bytes){rest->data + size, rest->size - size};
    return taken;
}

static uint32_t take_number(Bytes *rest)
{
    Bytes number = take(rest, 4);
    return number.data ? load_be32(number.data) : 0;
}

static bool read_chunk(Bytes rest, Stored *stored)
{
    enum { MOST_DISKS = 4096 };
    stored->frame = take_number(&rest);
    stored->input_frame = take_number(&rest);
    stored->mouse_buttons = take_number(&rest);
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++)
        stored->in_drive[drive] = take_number(&rest);
    while (rest.size > 0 && stored->count < MOST_DISKS) {
        StoredDisk disk = {.name = take(&rest, take_number(&rest))};
        disk.is_written = take_number(&rest);
        disk.image = take(&rest, take_number(&rest));
        if (disk.image.size == 0)
            return false;
        LIST_APPEND(stored, disk);
    }
    return rest.data && rest.size == 0 && stored->in_drive[0] <= stored->count &&
           stored->in_drive[1] <= stored->count;
}

// ---- Loading

// A state may be a stranger's, so its name for a disk never leads to a folder or a hidden file.
static char *harmless_name(Bytes stored)
{
    enum { LONGEST_NAME = 100 };
    char *name = string_slice((const char *)stored.data, MIN(stored.size, LONGEST_NAME));
    text_make_printable(name);
    for (char *letter = name; *letter; letter++)
        if (strchr("/\\:?", *letter) || (letter == name && *letter == '.'))
            *letter = '_';
    return name;
}

// The same disk of this run keeps its file, and what the guest wrote still counts as written.
static void place_disk(Emulation *emulation, size_t place, const StoredDisk *stored)
{
    SwapList *disks = &emulation->program.disks;
    if (place == disks->count)
        program_add_disk(&emulation->program, "", true, &(Bytes){0});
    SwapDisk *disk = &disks->items[place];
    Bytes own_name = {(uint8_t *)path_name(disk->path), strlen(path_name(disk->path))};
    bool is_ours = disk->image.data && bytes_equal(own_name, stored->name);
    if (is_ours && (stored->is_written || bytes_equal(disk->image, stored->image))) {
        emulation_set_contents(emulation, disk, stored->image);
        return;
    }
    char *path = is_ours ? string_copy(disk->path) : harmless_name(stored->name);
    free(disk->path);
    bytes_free(&disk->image);
    *disk = (SwapDisk){path, true, .image = bytes_copy(stored->image.data, stored->image.size)};
}

static size_t count_differences(Bytes image, Bytes other)
{
    size_t shared = MIN(image.size, other.size), count = 0;
    for (size_t i = 0; i < shared; i++)
        count += image.data[i] != other.data[i];
    return count;
}

// A state of format 1, or of the library alone, has only the disks in its drives. Each stands for
// the one in the list that is most like it.
static void recognise_disk(Emulation *emulation, unsigned drive)
{
    SwapList *disks = &emulation->program.disks;
    Bytes image = emulation_export_disk(emulation, drive);
    SwapDisk *best = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; image.data && i < disks->count; i++) {
        size_t differences = count_differences(image, disks->items[i].image);
        if (differences < fewest && (drive == 0 || emulation->in_drive[0] != &disks->items[i])) {
            fewest = differences;
            best = &disks->items[i];
        }
    }
    emulation->in_drive[drive] = best;
    if (best && (fewest > 0 && !ocs_disk_written(emulation->machine, drive))) {
        Bytes name = {(uint8_t *)path_name(best->path), strlen(path_name(best->path))};
        place_disk(emulation, best - disks->items, &(StoredDisk){name, image, false});
    } else if (best) {
        best->written = (Bytes){0};
    }
    bytes_free(&image);
}

static void follow(Emulation *emulation, const Stored *stored)
{
    const InputScript *script = &emulation->options->script;
    emulation->frame = stored->frame;
    emulation->mouse_buttons = stored->mouse_buttons;
    emulation->next_event = 0;
    while (emulation->next_event < script->count &&
           script->items[emulation->next_event].frame < stored->input_frame)
        emulation->next_event++;
    emulation_begin_frame(emulation);
}

static void take_disks(Emulation *emulation, const Stored *stored)
{
    for (size_t i = 0; i < stored->count; i++)
        place_disk(emulation, i, &stored->items[i]);
    for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++)
        emulation->in_drive[drive] =
            stored->in_drive[drive] ? &emulation->program.disks.items[stored->in_drive[drive] - 1]
                                    : NULL;
}

ocs_error emulation_take_state(Emulation *emulation, Bytes state)
{
    Stored stored = {0};
    Bytes chunk = {0};
    chunk.data = (uint8_t *)host_chunk_find(state.data, state.size, &chunk.size);
    ocs_error failure = chunk.data && !read_chunk(chunk, &stored)
                            ? OCS_ERROR_STATE_DAMAGED
                            : ocs_load_state(emulation->machine, state.data, state.size);
    if (!failure && chunk.data) {
        take_disks(emulation, &stored);
    } else if (!failure) {
        for (unsigned drive = 0; drive < OCS_MAX_DRIVES; drive++)
            recognise_disk(emulation, drive);
        stored.frame = ocs_frame_count(emulation->machine);
        stored.input_frame = stored.frame + 1;
    }
    if (!failure)
        follow(emulation, &stored);
    free(stored.items);
    return failure;
}
