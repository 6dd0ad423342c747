// The AmigaDOS track format: eleven sectors of 512 bytes in MFM, then a gap.
#ifndef OCS_MEDIA_MFM_H
#define OCS_MEDIA_MFM_H

#include "core/base/base.h"

enum {
    SECTOR_BYTES = 512,
    TRACK_SECTOR_COUNT = 11,
    TRACK_DATA_BYTES = TRACK_SECTOR_COUNT * SECTOR_BYTES,
    MFM_SECTOR_BYTES = 1088,
    MFM_TRACK_BYTES = 12668, // one turn at 300 rpm
    MFM_SYNC = 0x4489,
};

// What a head picks up where there is no signal: repeatable, and never a sync word.
static inline uint8_t mfm_noise(uint64_t place)
{
    uint64_t mixed = place * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15 >> 56 & 0x55;
}

void mfm_encode_track(uint8_t mfm[MFM_TRACK_BYTES], const uint8_t data[TRACK_DATA_BYTES],
                      unsigned track);

// Finds the sectors at any bit position in a loop of `bits` bits. Returns whether all eleven are
// there with good checksums and with nothing that an ADF would lose, such as a sector label.
bool mfm_decode_track(uint8_t data[TRACK_DATA_BYTES], const uint8_t *mfm, uint32_t bits,
                      unsigned track);

// Copies bytes out of a loop of `bits` bits, from any bit position within it.
void mfm_copy_from_loop(uint8_t *bytes, size_t count, const uint8_t *loop, uint32_t bits,
                        uint32_t position);

#endif
