// Splits a ProTracker module into its score and its samples, which alone need chip memory, and puts
// in range what the replay routine takes on trust.
#include "core/base/base.h"
#include "trackmo/trackmo.h"

#include <string.h>

enum {
    SAMPLES_AT = 20,
    SAMPLES = 31,
    SAMPLE_HEADER_SIZE = 30,
    LENGTH_AT = 950,
    ORDERS_AT = 952,
    ORDERS = 128,
    MARK_AT = 1080,
    PATTERNS_AT = 1084,
    PATTERN_SIZE = 1024,
    CELL_SIZE = 4,
};
enum { SAMPLE_LENGTH = 22, SAMPLE_VOLUME = 25, SAMPLE_LOOP = 26, SAMPLE_LOOP_LENGTH = 28 };
enum { MAX_VOLUME = 64, LOWEST_NOTE = 856, HIGHEST_NOTE = 113 };

static bool has_four_channels(Bytes module)
{
    static const char *const marks[] = {"M.K.", "M!K!", "FLT4", "4CHN"};
    for (size_t i = 0; i < COUNT_OF(marks) && module.size >= PATTERNS_AT; i++)
        if (memcmp(module.data + MARK_AT, marks[i], 4) == 0)
            return true;
    return false;
}

static size_t score_size(const uint8_t *module)
{
    unsigned last = 0;
    for (int i = 0; i < ORDERS; i++)
        last = MAX(last, module[ORDERS_AT + i]);
    return PATTERNS_AT + (last + 1) * PATTERN_SIZE;
}

// Returns the sample's size.
static size_t mend_sample(uint8_t *header)
{
    int length = load_be16(header + SAMPLE_LENGTH);
    int loop = load_be16(header + SAMPLE_LOOP), looped = load_be16(header + SAMPLE_LOOP_LENGTH);
    store_be16(header + SAMPLE_LOOP_LENGTH, MAX(1, MIN(looped, length - loop)));
    header[SAMPLE_VOLUME] = MIN(header[SAMPLE_VOLUME], MAX_VOLUME);
    return 2 * (size_t)length;
}

static void mend_patterns(Trackmo *trackmo, Bytes score)
{
    for (size_t at = PATTERNS_AT; at < score.size; at += CELL_SIZE) {
        uint8_t *cell = score.data + at;
        cell[0] &= 0x1F;
        int period = load_be16(cell) & 0xFFF;
        trackmo->tune_exceeds_range |= period && (period < HIGHEST_NOTE || period > LOWEST_NOTE);
    }
}

bool module_split(Trackmo *trackmo, Bytes module, Error *error)
{
    if (!has_four_channels(module))
        return FAIL(error, "not a four-channel ProTracker module");
    if (module.data[LENGTH_AT] == 0 || module.data[LENGTH_AT] > ORDERS)
        return FAIL(error, "the module is damaged: its song has %d positions",
                    module.data[LENGTH_AT]);
    size_t samples_at = score_size(module.data), samples_size = 0;
    if (module.size < samples_at)
        return FAIL(error, "the module is truncated: it ends in its patterns");
    Bytes score = trackmo->tune[POOL_OTHER].bytes = bytes_copy(module.data, samples_at);
    for (int i = 0; i < SAMPLES; i++)
        samples_size += mend_sample(score.data + SAMPLES_AT + i * SAMPLE_HEADER_SIZE);
    if (module.size < samples_at + samples_size)
        return FAIL(error, "the module is truncated: its samples lack %zu bytes",
                    samples_at + samples_size - module.size);
    trackmo->tune[POOL_CHIP].bytes = bytes_copy(module.data + samples_at, samples_size);
    mend_patterns(trackmo, score);
    return true;
}
