// A floppy disk: 84 cylinders of two tracks, each a loop of MFM bits.
//
// A track is kept as its eleven sectors, and encoded when a head comes to it, until the guest
// writes to it. From then on it is kept raw. A Disk is large, but the pages of raw tracks that
// are never used are never touched: get one from calloc.
#ifndef OCS_MEDIA_DISK_H
#define OCS_MEDIA_DISK_H

#include "core/base/base.h"
#include "core/media/mfm.h"

enum { DISK_CYLINDERS = 84, DISK_TRACKS = 2 * DISK_CYLINDERS, DISK_MAX_RAW_BYTES = 16384 };

typedef enum { TRACK_UNFORMATTED, TRACK_SECTORS, TRACK_RAW } TrackKind;

typedef struct {
    uint8_t kinds[DISK_TRACKS];
    uint32_t raw_bits[DISK_TRACKS];
    bool written;
    uint8_t sectors[DISK_TRACKS][TRACK_DATA_BYTES];
    uint8_t raw[DISK_TRACKS][DISK_MAX_RAW_BYTES];

    // A cache of the last track encoded on each side.
    uint8_t encoded_track[2]; // plus one
    uint8_t encoded[2][MFM_TRACK_BYTES];
} Disk;

// Makes every track unformatted.
void disk_erase(Disk *disk);

// After its tracks have been changed from outside.
void disk_forget_encoding(Disk *disk);

uint32_t disk_track_bits(const Disk *disk, unsigned track);

// Bytes from bit `position` on, around the end of the track if need be.
void disk_read(Disk *disk, unsigned track, uint32_t position, uint8_t *bytes, size_t count);
void disk_write(Disk *disk, unsigned track, uint32_t position, uint8_t byte);

#endif
