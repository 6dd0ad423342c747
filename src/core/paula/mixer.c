#include "core/paula/mixer.h"

#include <string.h>

#include "ocsemu/ocsemu.h"

enum {
    PHASES = 1 << MIXER_PHASE_BITS,
    KERNEL_BITS = 14, // each row of the kernel sums to exactly this power of two
};

// Filter coefficients, with 16 fraction bits. The poles are those of the A500's circuits at
// OCS_SAMPLE_RATE. Sampling lifts their treble, and a share of the previous input takes that back.
enum {
    FIXED_POLE = 36742, // 360 ohms and 100 nF: 4,421 Hz
    LED_POLE_1 = 93133, // Sallen-Key: 3,091 Hz, Q = 0.66
    LED_POLE_2 = 35508,
    CAPACITOR_RATE = 44, // high-pass at 5.1 Hz
    PREVIOUS_SHARE = 13849,
    UNITY = 1 << 16,
};
_Static_assert(OCS_SAMPLE_RATE == 48000, "the filter coefficients are for this rate");

// ---- The kernel. It is made from integers because hosts round sin() differently.

// Of an angle in 2^-32 turns, with 30 fraction bits.
static int64_t sine(uint32_t angle)
{
    const int64_t one = 1 << 30, half_pi = 1686629713;
    int64_t within_half_turn = angle & 0x7FFFFFFF;
    int64_t x = MIN(within_half_turn, 2 * one - within_half_turn) * half_pi / one;
    int64_t square = x * x / one;
    int64_t series = one;
    for (int n = 10; n > 0; n -= 2)
        series = one - square * series / one / (n * (n + 1));
    return (angle >> 31 ? -x : x) * series / one;
}

static int64_t cosine(uint32_t angle)
{
    return sine(angle + (1U << 30));
}

// A sinc that cuts off at 20 kHz, in a Blackman window. `offset` is in half phases, and odd.
static int64_t impulse_at(int offset)
{
    int64_t samples = (int64_t)offset * (1LL << 32) / (2 * PHASES);
    uint32_t across_window = (uint32_t)(samples / MIXER_TAPS);
    int64_t window = 42 * (1LL << 30) + 50 * cosine(across_window) + 8 * cosine(2 * across_window);
    return sine((uint32_t)(samples * 20000 / OCS_SAMPLE_RATE)) / offset * (window >> 12) >> 16;
}

static void make_kernel_row(int16_t *row, int phase)
{
    int64_t sums[MIXER_TAPS], sum = 0;
    for (int tap = 0; tap < MIXER_TAPS; tap++)
        sums[tap] = sum += impulse_at((tap + 1 - MIXER_TAPS / 2) * 2 * PHASES - (2 * phase + 1));
    // Rounding the running sum, not each tap, makes every step reach its exact height.
    int64_t reached = 0;
    for (int tap = 0; tap < MIXER_TAPS; tap++) {
        row[tap] = (int16_t)((sums[tap] * (1 << KERNEL_BITS) + sum / 2) / sum - reached);
        reached += row[tap];
    }
}

void mixer_init(Mixer *mixer, uint32_t clock_hz)
{
    mixer->samples_per_clock = (((uint64_t)OCS_SAMPLE_RATE << 32) + clock_hz / 2) / clock_hz;
    mixer->on = true;
    mixer->led_filter = false;
    for (int phase = 0; phase < PHASES; phase++)
        make_kernel_row(mixer->kernel[phase], phase);
    mixer_restart(mixer, 0);
}

// ---- Mixing

static void silence(Mixer *mixer)
{
    mixer->rendered = 0;
    memset(mixer->levels, 0, sizeof mixer->levels);
    memset(mixer->sides, 0, sizeof mixer->sides);
}

void mixer_set_on(Mixer *mixer, bool on)
{
    mixer->on = on;
    silence(mixer);
}

void mixer_restart(Mixer *mixer, Clock now)
{
    mixer->start = now;
    mixer->start_position = 0;
    mixer->finished = 0;
    silence(mixer);
}

// In samples from the start of the field, with 32 fraction bits.
static uint64_t position_of(const Mixer *mixer, Clock at)
{
    uint64_t position =
        mixer->start_position + (uint64_t)(at - mixer->start) * mixer->samples_per_clock;
    return MIN(position, (uint64_t)MIXER_CAPACITY << 32);
}

static void add_step(int32_t *restrict steps, const int16_t *restrict row, int16_t height)
{
    for (int tap = 0; tap < MIXER_TAPS; tap++)
        steps[tap] += row[tap] * height;
}

void mixer_set_level(Mixer *mixer, unsigned channel, int level, Clock at)
{
    uint64_t position = position_of(mixer, at);
    MixerSide *side = &mixer->sides[channel == 1 || channel == 2];
    add_step(side->steps + (position >> 32),
             mixer->kernel[(uint32_t)position >> (32 - MIXER_PHASE_BITS)],
             (int16_t)(level - mixer->levels[channel]));
    mixer->levels[channel] = (int16_t)level;
}

static int64_t blend(int64_t from, int64_t to, int64_t share)
{
    return from + ((to - from) * share >> 16);
}

ALWAYS_INLINE int16_t render_sample(MixerSide *side, size_t index, bool led_filter)
{
    int64_t previous_level = side->level, previous_fixed = side->fixed;
    side->level += side->steps[index];
    side->fixed =
        blend(blend(side->level, previous_level, PREVIOUS_SHARE), previous_fixed, FIXED_POLE);

    int64_t out = side->fixed;
    if (led_filter) {
        int64_t in = blend(side->fixed, previous_fixed, PREVIOUS_SHARE);
        out = (in * (UNITY - LED_POLE_1 + LED_POLE_2) + side->led[0] * LED_POLE_1 -
               side->led[1] * LED_POLE_2) >>
              16;
    }
    side->led[1] = side->led[0];
    side->led[0] = out;

    side->offset = blend(side->offset, out, CAPACITOR_RATE);
    // Two channels at full volume reach three quarters of the range, leaving room for overshoot.
    int64_t sample = ((out - side->offset) * 3 + (1 << KERNEL_BITS)) >> (KERNEL_BITS + 1);
    return (int16_t)MAX(INT16_MIN, MIN(INT16_MAX, sample));
}

static void render(Mixer *mixer, Clock until)
{
    size_t end = position_of(mixer, until) >> 32;
    bool led_filter = mixer->led_filter;
    for (size_t i = mixer->rendered; i < end; i++) {
        mixer->samples[2 * i] = render_sample(&mixer->sides[0], i, led_filter);
        mixer->samples[2 * i + 1] = render_sample(&mixer->sides[1], i, led_filter);
    }
    mixer->rendered = end;
}

void mixer_set_led_filter(Mixer *mixer, bool on, Clock now)
{
    if (mixer->on)
        render(mixer, now);
    mixer->led_filter = on;
}

// Keeps the tails of the last steps for the next field.
static void drop_steps(MixerSide *side, size_t count)
{
    memmove(side->steps, side->steps + count, MIXER_TAPS * sizeof side->steps[0]);
    memset(side->steps + MIXER_TAPS, 0, count * sizeof side->steps[0]);
}

void mixer_end_field(Mixer *mixer, Clock now)
{
    if (mixer->on) {
        render(mixer, now);
        drop_steps(&mixer->sides[0], mixer->rendered);
        drop_steps(&mixer->sides[1], mixer->rendered);
    }
    mixer->finished = mixer->on ? mixer->rendered : 0;
    mixer->rendered = 0;
    mixer->start_position = (uint32_t)position_of(mixer, now);
    mixer->start = now;
}
