// An AmigaDOS track is eleven sectors and a gap. Each field is stored as its odd bits and then its
// even bits, with a clock bit before every data bit.
#include "rom/devices/devices.h"

enum { SYNC_WORD = 0x4489, DATA_BITS = 0x55555555, FORMAT_AMIGA = 0xFF };
enum { SECTOR_LONGS = SECTOR_BYTES / 4, LABEL_LONGS = LABEL_BYTES / 4, GAP_WORDS = 400 };

typedef struct {
    uint32_t info[2]; // the format, track, sector, and sectors until the gap
    uint32_t label[2 * LABEL_LONGS];
    uint32_t header_sum[2], data_sum[2];
    uint32_t data[2 * SECTOR_LONGS];
} RawSector;

static uint32_t join(uint32_t odd, uint32_t even)
{
    return (odd & DATA_BITS) << 1 | (even & DATA_BITS);
}

static uint32_t sum(const uint32_t *from, const uint32_t *to)
{
    uint32_t bits = 0;
    while (from < to)
        bits ^= *from++;
    return bits & DATA_BITS;
}

// Gives the sum of what was there.
static uint32_t decode_data(uint32_t *odd)
{
    uint32_t bits = 0;
    for (const uint32_t *even = odd + SECTOR_LONGS, *end = even; odd < end;) {
        uint32_t high = *odd, low = *even++;
        bits ^= high ^ low;
        *odd++ = join(high, low);
    }
    return bits & DATA_BITS;
}

// Gives whether a sector begins here, be it of use or not.
static bool decode_sector(RawSector *raw, unsigned track, SectorMap sectors)
{
    if (sum(raw->info, raw->header_sum) != join(raw->header_sum[0], raw->header_sum[1]))
        return false;
    uint32_t info = join(raw->info[0], raw->info[1]);
    uint8_t number = info >> 8;
    if (info >> 16 != (FORMAT_AMIGA << 8 | track) || number >= TRACK_SECTORS)
        return false;
    if (!sectors[number] && decode_data(raw->data) == join(raw->data_sum[0], raw->data_sum[1]))
        sectors[number] = (uint8_t *)raw->data;
    return true;
}

// The sync word that started the transfer is not in the buffer.
void sectors_decode(uint16_t *raw, unsigned track, SectorMap sectors)
{
    const uint16_t *last = raw + RAW_TRACK_WORDS - sizeof(RawSector) / 2;
    memset(sectors, 0, sizeof(SectorMap));
    for (;;) {
        while (raw <= last && *raw == SYNC_WORD)
            raw++;
        if (raw > last)
            return;
        if (decode_sector((RawSector *)raw, track, sectors))
            raw += sizeof(RawSector) / 2;
        while (raw <= last && *raw != SYNC_WORD)
            raw++;
    }
}

void sectors_take_label(const uint8_t *sector, uint8_t *label)
{
    const RawSector *raw = (const RawSector *)(sector - offsetof(RawSector, data));
    uint32_t longs[LABEL_LONGS];
    for (unsigned i = 0; i < LABEL_LONGS; i++)
        longs[i] = join(raw->label[i], raw->label[LABEL_LONGS + i]);
    memcpy(label, longs, sizeof longs);
}

static void split(uint32_t *to, const uint32_t *from, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        to[i] = from[i] >> 1 & DATA_BITS;
        to[count + i] = from[i] & DATA_BITS;
    }
}

// A clock bit is set between two clear data bits.
static void add_clocks(uint16_t *word, const uint16_t *end)
{
    for (uint32_t bits = 0; word < end; word++) {
        bits = bits << 16 | *word;
        if (*word != SYNC_WORD)
            *word |= ~(bits << 1 | bits >> 1) & ~DATA_BITS;
    }
}

uint16_t sectors_encode(uint16_t *raw, unsigned number, const Track *track)
{
    const uint8_t *bytes = track->bytes;
    memset(raw, 0, 2 * RAW_TRACK_WORDS);
    uint16_t *end = raw + GAP_WORDS;
    for (unsigned i = 0; i < TRACK_SECTORS; i++, bytes += SECTOR_BYTES) {
        end[2] = end[3] = SYNC_WORD;
        RawSector *sector = (RawSector *)(end + 4);
        uint32_t info = (uint32_t)FORMAT_AMIGA << 24 | number << 16 | i << 8 | (TRACK_SECTORS - i);
        end = (uint16_t *)(sector + 1);
        split(sector->info, &info, 1);
        split(sector->label, (const uint32_t *)track->labels[i], LABEL_LONGS);
        split(sector->data, (const uint32_t *)bytes, SECTOR_LONGS);
        split(sector->header_sum, &(uint32_t){sum(sector->info, sector->header_sum)}, 1);
        split(sector->data_sum, &(uint32_t){sum(sector->data, (uint32_t *)end)}, 1);
    }
    end += 2; // the last bits written never reach the disk
    add_clocks(raw, end);
    return end - raw;
}
