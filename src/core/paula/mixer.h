// Turns the four channels' output into stereo samples, as heard at an A500's sockets.
//
// Each change of level is added as a band-limited step, so the cost follows the number of changes
// and nothing aliases. The sum then passes the fixed low-pass filter, the LED filter if it is on,
// and the output capacitor. All arithmetic is integer. The guest cannot see any of it.
#ifndef OCS_PAULA_MIXER_H
#define OCS_PAULA_MIXER_H

#include "core/base/base.h"

enum {
    MIXER_TAPS = 16,
    MIXER_PHASE_BITS = 8,
    MIXER_CAPACITY = 2048, // samples; a field that the guest stretches beyond this is cut short
};

typedef struct {
    int32_t steps[MIXER_CAPACITY + MIXER_TAPS]; // differences between neighbouring samples
    int64_t level;                              // their running sum
    int64_t fixed;                              // the last output of each filter
    int64_t led[2];
    int64_t offset; // what the output capacitor has charged to
} MixerSide;

typedef struct {
    uint64_t samples_per_clock; // these two have 32 fraction bits
    uint64_t start_position;
    Clock start; // of the field
    size_t rendered, finished;
    bool on;
    bool led_filter;
    int16_t levels[4];
    MixerSide sides[2];
    int16_t samples[2 * MIXER_CAPACITY];
    int16_t kernel[1 << MIXER_PHASE_BITS][MIXER_TAPS];
} Mixer;

void mixer_init(Mixer *mixer, uint32_t clock_hz);

// While it is off, it only keeps time. Tell it the levels again after turning it on.
void mixer_set_on(Mixer *mixer, bool on);

// Forgets all sound so far and puts a sample boundary at `now`.
void mixer_restart(Mixer *mixer, Clock now);

// `level` is the sample times the volume. Channels may be reported in any order within a field.
void mixer_set_level(Mixer *mixer, unsigned channel, int level, Clock at);

// These two need every level up to `now`. Ending a field leaves `finished` pairs in `samples`.
void mixer_set_led_filter(Mixer *mixer, bool on, Clock now);
void mixer_end_field(Mixer *mixer, Clock now);

#endif
