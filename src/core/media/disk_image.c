#include "core/media/disk_image.h"

#include <string.h>

enum { STANDARD_TRACKS = 160, MAGIC_BYTES = 8 };

// An extended ADF is a header, a table of tracks, then each track's bytes.
//   UAE-1ADF: magic, 0.w, tracks.w; for each track 0.w, raw.w, bytes.l, bits.l
//   UAE--ADF: magic; for each of 160 tracks sync.w (0 for sectors), bytes.w
static const char EXTENDED_MAGIC[MAGIC_BYTES] = {'U', 'A', 'E', '-', '1', 'A', 'D', 'F'};
static const char OLD_MAGIC[MAGIC_BYTES] = {'U', 'A', 'E', '-', '-', 'A', 'D', 'F'};
enum { EXTENDED_HEADER_BYTES = 12, EXTENDED_ENTRY_BYTES = 12, OLD_ENTRY_BYTES = 4 };

// A track as a file holds it.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    TrackKind kind;
    uint32_t bits; // of a raw track
    uint16_t sync; // if not zero, it goes before the bytes
} StoredTrack;

// ---- Loading

static ocs_error list_adf(StoredTrack *tracks, const uint8_t *image, size_t size)
{
    if (size == 0)
        return OCS_ERROR_DISK;
    if (size > STANDARD_TRACKS * TRACK_DATA_BYTES)
        size -= size % SECTOR_BYTES;
    if (size > DISK_TRACKS * TRACK_DATA_BYTES)
        return OCS_ERROR_DISK_TOO_BIG;
    for (size_t track = 0; track < STANDARD_TRACKS || size > 0; track++) {
        size_t part = MIN(size, TRACK_DATA_BYTES);
        tracks[track] = (StoredTrack){.bytes = image, .size = part, .kind = TRACK_SECTORS};
        image += part;
        size -= part;
    }
    return OCS_OK;
}

static StoredTrack parse_entry(const uint8_t *entry)
{
    return (StoredTrack){.kind = load_be16(entry + 2) ? TRACK_RAW : TRACK_SECTORS,
                         .size = load_be32(entry + 4),
                         .bits = load_be32(entry + 8)};
}

static StoredTrack parse_old_entry(const uint8_t *entry)
{
    uint16_t sync = load_be16(entry), size = load_be16(entry + 2);
    return (StoredTrack){
        .kind = sync ? TRACK_RAW : TRACK_SECTORS, .size = size, .bits = 8U * size, .sync = sync};
}

static ocs_error check_track(StoredTrack *track, size_t bytes_left)
{
    bool raw = track->kind == TRACK_RAW;
    size_t bytes_used = raw ? ((size_t)track->bits + 7) / 8 : track->size;
    if (track->size > bytes_left || bytes_used > track->size)
        return OCS_ERROR_DISK_DAMAGED;
    if (raw ? bytes_used + sizeof track->sync > DISK_MAX_RAW_BYTES
            : track->bits > 8 * TRACK_DATA_BYTES && bytes_used == 2 * TRACK_DATA_BYTES)
        return OCS_ERROR_DISK_TOO_BIG;
    if (bytes_used == 0)
        track->kind = TRACK_UNFORMATTED;
    return OCS_OK;
}

static ocs_error list_extended(StoredTrack *tracks, const uint8_t *image, size_t size, bool old)
{
    if (size < EXTENDED_HEADER_BYTES)
        return OCS_ERROR_DISK_DAMAGED;
    size_t count = old ? STANDARD_TRACKS : load_be16(image + 10);
    size_t table_at = old ? MAGIC_BYTES : EXTENDED_HEADER_BYTES;
    size_t entry_bytes = old ? OLD_ENTRY_BYTES : EXTENDED_ENTRY_BYTES;
    size_t at = table_at + count * entry_bytes;
    if (at > size)
        return OCS_ERROR_DISK_DAMAGED;
    if (count > DISK_TRACKS)
        return OCS_ERROR_DISK_TOO_BIG;
    for (size_t track = 0; track < count; track++) {
        const uint8_t *entry = image + table_at + track * entry_bytes;
        tracks[track] = old ? parse_old_entry(entry) : parse_entry(entry);
        tracks[track].bytes = image + at;
        ocs_error error = check_track(&tracks[track], size - at);
        if (error)
            return error;
        at += tracks[track].size;
    }
    return OCS_OK;
}

static bool starts_with(const uint8_t *image, size_t size, const char *magic)
{
    return size >= MAGIC_BYTES && memcmp(image, magic, MAGIC_BYTES) == 0;
}

static void load_track(Disk *disk, unsigned track, const StoredTrack *stored)
{
    disk->kinds[track] = stored->kind;
    if (stored->kind == TRACK_SECTORS) {
        size_t size = MIN(stored->size, TRACK_DATA_BYTES);
        memcpy(disk->sectors[track], stored->bytes, size);
        memset(disk->sectors[track] + size, 0, TRACK_DATA_BYTES - size);
    } else if (stored->kind == TRACK_RAW) {
        size_t sync_bytes = stored->sync ? sizeof stored->sync : 0;
        store_be16(disk->raw[track], stored->sync);
        memcpy(disk->raw[track] + sync_bytes, stored->bytes, (stored->bits + 7) / 8);
        disk->raw_bits[track] = stored->bits + 8 * sync_bytes;
    }
}

ocs_error disk_image_load(Disk *disk, const uint8_t *image, size_t size)
{
    StoredTrack tracks[DISK_TRACKS] = {0};
    bool old = starts_with(image, size, OLD_MAGIC);
    ocs_error error = old || starts_with(image, size, EXTENDED_MAGIC)
                          ? list_extended(tracks, image, size, old)
                          : list_adf(tracks, image, size);
    if (error)
        return error;
    disk_erase(disk);
    for (unsigned track = 0; track < DISK_TRACKS; track++)
        load_track(disk, track, &tracks[track]);
    return OCS_OK;
}

// ---- Saving

// The plainest form that holds the track. Its bytes may be in `decoded`.
static StoredTrack plainest_form(const Disk *disk, unsigned track, uint8_t *decoded)
{
    uint32_t bits = disk->raw_bits[track];
    StoredTrack sectors = {disk->sectors[track], TRACK_DATA_BYTES, TRACK_SECTORS,
                           8 * TRACK_DATA_BYTES, 0};
    if (disk->kinds[track] == TRACK_SECTORS)
        return sectors;
    if (disk->kinds[track] == TRACK_UNFORMATTED)
        return (StoredTrack){.bytes = decoded, .kind = TRACK_RAW};
    if (!mfm_decode_track(decoded, disk->raw[track], bits, track))
        return (StoredTrack){disk->raw[track], (bits + 15) / 16 * 2, TRACK_RAW, bits, 0};
    sectors.bytes = decoded;
    return sectors;
}

static unsigned count_tracks(const Disk *disk)
{
    unsigned count = DISK_TRACKS;
    while (count > STANDARD_TRACKS && disk->kinds[count - 1] == TRACK_UNFORMATTED)
        count--;
    return count;
}

static void store_entry(uint8_t *entry, const StoredTrack *track)
{
    store_be32(entry, track->kind == TRACK_RAW);
    store_be32(entry + 4, (uint32_t)track->size);
    store_be32(entry + 8, track->bits);
}

size_t disk_image_save(const Disk *disk, uint8_t *image, size_t capacity)
{
    uint8_t decoded[TRACK_DATA_BYTES];
    unsigned count = count_tracks(disk);
    size_t track_bytes = 0;
    bool extended = false;
    for (unsigned track = 0; track < count; track++) {
        StoredTrack stored = plainest_form(disk, track, decoded);
        track_bytes += stored.size;
        extended |= stored.kind == TRACK_RAW;
    }
    size_t at = extended ? EXTENDED_HEADER_BYTES + count * EXTENDED_ENTRY_BYTES : 0;
    if (at + track_bytes > capacity)
        return at + track_bytes;

    if (extended) {
        memcpy(image, EXTENDED_MAGIC, MAGIC_BYTES);
        store_be32(image + MAGIC_BYTES, count);
    }
    for (unsigned track = 0; track < count; track++) {
        StoredTrack stored = plainest_form(disk, track, decoded);
        if (extended)
            store_entry(image + EXTENDED_HEADER_BYTES + track * EXTENDED_ENTRY_BYTES, &stored);
        memcpy(image + at, stored.bytes, stored.size);
        at += stored.size;
    }
    return at;
}
