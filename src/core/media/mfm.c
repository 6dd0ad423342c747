#include "core/media/mfm.h"

#include <string.h>

// Where the parts of a sector lie in its MFM. Each holds all its odd bits, then all its even bits.
enum {
    SYNC_AT = 4,
    INFO_AT = 8,
    LABEL_AT = 16,
    HEADER_SUM_AT = 48,
    DATA_SUM_AT = 56,
    DATA_AT = 64
};
enum { DATA_BITS = 0x55, AMIGA_FORMAT = 0xFF, ALL_SECTORS = (1 << TRACK_SECTOR_COUNT) - 1 };

static void split_bits(uint8_t *restrict mfm, const uint8_t *restrict data, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mfm[i] = data[i] >> 1 & DATA_BITS;
        mfm[count + i] = data[i] & DATA_BITS;
    }
}

static void join_bits(uint8_t *data, const uint8_t *mfm, size_t count)
{
    for (size_t i = 0; i < count; i++)
        data[i] = (uint8_t)((mfm[i] & DATA_BITS) << 1 | (mfm[count + i] & DATA_BITS));
}

static void store_checksum(uint8_t *sum_at, const uint8_t *mfm, size_t count)
{
    uint8_t sum[4] = {0};
    for (size_t i = 0; i < count; i += sizeof sum)
        for (size_t k = 0; k < sizeof sum; k++)
            sum[k] ^= mfm[i + k];
    split_bits(sum_at, sum, sizeof sum);
}

// Without clock bits and sync words.
static void lay_out_sector(uint8_t *mfm, const uint8_t info[4], const uint8_t *data)
{
    memset(mfm, 0, DATA_AT);
    split_bits(mfm + INFO_AT, info, 4);
    split_bits(mfm + DATA_AT, data, SECTOR_BYTES);
    store_checksum(mfm + HEADER_SUM_AT, mfm + INFO_AT, HEADER_SUM_AT - INFO_AT);
    store_checksum(mfm + DATA_SUM_AT, mfm + DATA_AT, 2 * SECTOR_BYTES);
}

// A clock bit is set between two zeros.
static void add_clock_bits(uint8_t *mfm, size_t count)
{
    unsigned previous = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned bits = mfm[i];
        mfm[i] = (uint8_t)(bits | (~(bits << 1 | bits >> 1 | previous << 7) & ~DATA_BITS));
        previous = bits;
    }
}

void mfm_encode_track(uint8_t mfm[MFM_TRACK_BYTES], const uint8_t data[TRACK_DATA_BYTES],
                      unsigned track)
{
    const size_t gap_at = TRACK_SECTOR_COUNT * MFM_SECTOR_BYTES;
    memset(mfm + gap_at, 0, MFM_TRACK_BYTES - gap_at);
    for (unsigned sector = 0; sector < TRACK_SECTOR_COUNT; sector++) {
        const uint8_t info[4] = {AMIGA_FORMAT, track, sector, TRACK_SECTOR_COUNT - sector};
        lay_out_sector(mfm + sector * MFM_SECTOR_BYTES, info, data + sector * SECTOR_BYTES);
    }
    add_clock_bits(mfm, MFM_TRACK_BYTES);
    for (size_t at = SYNC_AT; at < gap_at; at += MFM_SECTOR_BYTES)
        store_be32(mfm + at, (uint32_t)MFM_SYNC << 16 | MFM_SYNC);
}

static unsigned bit_at(const uint8_t *bytes, uint32_t position)
{
    return bytes[position / 8] >> (7 - position % 8) & 1;
}

void mfm_copy_from_loop(uint8_t *bytes, size_t count, const uint8_t *loop, uint32_t bits,
                        uint32_t position)
{
    if (position % 8 == 0 && position + 8 * count <= bits) {
        memcpy(bytes, loop + position / 8, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (LIKELY(position + 16 <= bits)) {
            bytes[i] = (uint8_t)(load_be16(loop + position / 8) >> (8 - position % 8));
            position += 8;
            continue;
        }
        unsigned byte = 0;
        for (unsigned bit = 0; bit < 8; bit++, position = (position + 1) % bits)
            byte = byte << 1 | bit_at(loop, position);
        bytes[i] = (uint8_t)byte;
    }
}

// A sector is good if encoding its data again gives the same data bits. Returns its bit in a set
// of sectors, or 0.
static unsigned decode_sector(uint8_t *track_data, const uint8_t *mfm, unsigned track)
{
    uint8_t info[4], data[SECTOR_BYTES], expected[MFM_SECTOR_BYTES];
    join_bits(info, mfm + INFO_AT, sizeof info);
    unsigned sector = info[2];
    if (info[0] != AMIGA_FORMAT || info[1] != track || sector >= TRACK_SECTOR_COUNT)
        return 0;
    join_bits(data, mfm + DATA_AT, SECTOR_BYTES);
    lay_out_sector(expected, info, data);
    for (size_t i = LABEL_AT; i < DATA_AT; i++)
        if ((mfm[i] & DATA_BITS) != expected[i])
            return 0;
    memcpy(track_data + sector * SECTOR_BYTES, data, SECTOR_BYTES);
    return 1U << sector;
}

bool mfm_decode_track(uint8_t data[TRACK_DATA_BYTES], const uint8_t *mfm, uint32_t bits,
                      unsigned track)
{
    unsigned found = 0;
    uint16_t shifter = 0;
    for (uint32_t position = 0; position < bits + 16; position++) {
        shifter = (uint16_t)(shifter << 1 | bit_at(mfm, position % bits));
        if (shifter != MFM_SYNC)
            continue;
        uint8_t sector[MFM_SECTOR_BYTES];
        mfm_copy_from_loop(sector + INFO_AT, sizeof sector - INFO_AT, mfm, bits,
                           (position + 1) % bits);
        found |= decode_sector(data, sector, track);
    }
    return found == ALL_SECTORS;
}
