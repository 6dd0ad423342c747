#include "core/media/disk.h"

#include <string.h>

void disk_forget_encoding(Disk *disk)
{
    memset(disk->encoded_track, 0, sizeof disk->encoded_track);
}

void disk_erase(Disk *disk)
{
    memset(disk->kinds, TRACK_UNFORMATTED, sizeof disk->kinds);
    disk_forget_encoding(disk);
    disk->written = false;
}

uint32_t disk_track_bits(const Disk *disk, unsigned track)
{
    return disk->kinds[track] == TRACK_RAW ? disk->raw_bits[track] : 8 * MFM_TRACK_BYTES;
}

static void encode(const Disk *disk, unsigned track, uint8_t *mfm)
{
    if (disk->kinds[track] == TRACK_SECTORS) {
        mfm_encode_track(mfm, disk->sectors[track], track);
        return;
    }
    for (size_t i = 0; i < MFM_TRACK_BYTES; i++)
        mfm[i] = mfm_noise(track * MFM_TRACK_BYTES + i);
}

static const uint8_t *bits_of(Disk *disk, unsigned track)
{
    if (disk->kinds[track] == TRACK_RAW)
        return disk->raw[track];
    unsigned side = track % 2;
    if (disk->encoded_track[side] != track + 1) {
        encode(disk, track, disk->encoded[side]);
        disk->encoded_track[side] = (uint8_t)(track + 1);
    }
    return disk->encoded[side];
}

void disk_read(Disk *disk, unsigned track, uint32_t position, uint8_t *bytes, size_t count)
{
    mfm_copy_from_loop(bytes, count, bits_of(disk, track), disk_track_bits(disk, track), position);
}

void disk_write(Disk *disk, unsigned track, uint32_t position, uint8_t byte)
{
    if (disk->kinds[track] != TRACK_RAW) {
        encode(disk, track, disk->raw[track]);
        disk->raw_bits[track] = disk_track_bits(disk, track);
        disk->kinds[track] = TRACK_RAW;
    }
    for (int bit = 7; bit >= 0; bit--, position = (position + 1) % disk->raw_bits[track]) {
        uint8_t *target = &disk->raw[track][position / 8];
        uint8_t mask = 0x80 >> position % 8;
        *target = byte >> bit & 1 ? *target | mask : *target & ~mask;
    }
    disk->written = true;
}
