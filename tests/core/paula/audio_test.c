#include <math.h>

#include "support/rig_io.h"

enum { WAVE = 0x1000, LINE = 227, SAMPLES = 24000 };

typedef struct {
    double sides[2][SAMPLES];
} Recording;

static void play(ocs_machine *machine, unsigned channel, uint16_t words, uint16_t period)
{
    rig_poke_long(machine, AUD0LCH + 16 * channel, WAVE);
    rig_poke(machine, AUD0LEN + 16 * channel, words);
    rig_poke(machine, AUD0PER + 16 * channel, period);
    rig_poke(machine, AUD0VOL + 16 * channel, 64);
    rig_poke(machine, DMACON, SET | DMACON_DMAEN | DMACON_AUD0EN << channel);
}

static void record(ocs_machine *machine, Recording *recording)
{
    for (int settling = 0; settling < 3; settling++)
        ocs_run_frame(machine);
    for (size_t n = 0; n < SAMPLES;) {
        ocs_run_frame(machine);
        ocs_sound sound = ocs_last_sound(machine);
        for (size_t i = 0; i < sound.count && n < SAMPLES; i++, n++) {
            recording->sides[0][n] = sound.samples[2 * i];
            recording->sides[1][n] = sound.samples[2 * i + 1];
        }
    }
}

// A square wave of two samples, at 3,546,895 / (2 x period) Hz.
static void record_square(Recording *recording, unsigned channel, uint16_t period, bool led)
{
    ocs_machine *machine = rig_create();
    rig_write_cia(machine, CIA_A, CIA_PRA, led ? 0 : 2);
    RIG_STORE(machine, WAVE, 0x649C);
    play(machine, channel, 1, period);
    record(machine, recording);
    ocs_destroy(machine);
}

static double amplitude(const double *samples, double hz)
{
    double re = 0, im = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double weighted = samples[i] * (1 - cos(2 * M_PI * i / SAMPLES));
        re += weighted * cos(2 * M_PI * hz * i / OCS_SAMPLE_RATE);
        im += weighted * sin(2 * M_PI * hz * i / OCS_SAMPLE_RATE);
    }
    return 2 * hypot(re, im) / SAMPLES;
}

static double frequency(const double *samples)
{
    int first = 0, last = 0, cycles = -1;
    for (int i = 1; i < SAMPLES; i++) {
        if (samples[i - 1] < 0 && samples[i] >= 0) {
            first = ++cycles ? first : i;
            last = i;
        }
    }
    return (double)cycles * OCS_SAMPLE_RATE / (last - first);
}

static void each_channel_has_its_pitch_and_side(void **state)
{
    (void)state;
    static Recording recording;
    for (unsigned channel = 0; channel < 4; channel++) {
        uint16_t period = 447 + 1000 * channel;
        double hz = OCS_PAL_CLOCK_HZ / (2.0 * period);
        unsigned side = channel == 1 || channel == 2;
        record_square(&recording, channel, period, false);
        assert_float_equal(frequency(recording.sides[side]), hz, (hz / 1000));
        assert_true(amplitude(recording.sides[!side], hz) == 0);
    }
}

static void the_filters_follow_the_circuits(void **state)
{
    (void)state;
    static Recording recording;
    static const uint16_t periods[] = {8000, 1773, 574, 401, 222, 148};
    for (size_t i = 0; i < 2 * COUNT_OF(periods); i++) {
        bool led = i % 2;
        uint16_t period = periods[i / 2];
        double hz = OCS_PAL_CLOCK_HZ / (2.0 * period), x = hz / 3091;
        double expected = 100 * 64 * 1.5 * 4 / M_PI / hypot(1, hz / 4421);
        expected /= led ? hypot(1 - x * x, x / 0.66) : 1;
        record_square(&recording, 0, period, led);
        assert_float_equal(20 * log10(amplitude(recording.sides[0], hz) / expected), 0, 0.25);
    }
}

static void harmonics_do_not_alias(void **state)
{
    (void)state;
    static Recording recording;
    double hz = OCS_PAL_CLOCK_HZ / (2.0 * 251);
    record_square(&recording, 0, 251, false);
    double wanted = amplitude(recording.sides[0], hz);
    for (int harmonic = 5; harmonic < 30; harmonic += 2) {
        double alias = fabs(remainder(harmonic * hz, OCS_SAMPLE_RATE));
        assert_true(amplitude(recording.sides[0], alias) < wanted / 3162); // 70 dB
    }
}

static const AudioChannel *channel_now(ocs_machine *machine, unsigned n)
{
    paula_run(&machine->paula, ocs_clock(machine));
    return &machine->paula.audio.channels[n];
}

static void interrupts_come_at_the_first_fetch_and_at_each_loop(void **state)
{
    Clock line = ocs_clock(*state) + LINE;
    RIG_STORE(*state, WAVE, 0x0102, 0x0304, 0x0506);
    play(*state, 1, 3, 500);
    assert_int_equal(rig_await_interrupt(*state, INT_AUD0 << 1), line + 0x0F + 1);
    rig_run_to(*state, 2, 0x20);
    assert_int_equal(channel_now(*state, 1)->output, 64);
    Clock last_word = line + LINE + 0x0F + 4 * 500;
    assert_int_equal(rig_await_interrupt(*state, INT_AUD0 << 1), last_word + 1);
    assert_int_equal(rig_await_interrupt(*state, INT_AUD0 << 1), last_word + 6 * 500 + 1);
}

static void a_short_period_gets_one_word_a_line(void **state)
{
    play(*state, 0, 10, 1);
    rig_await_interrupt(*state, INT_AUD0);
    Clock loop = rig_await_interrupt(*state, INT_AUD0);
    assert_int_equal(rig_await_interrupt(*state, INT_AUD0) - loop, 10 * LINE);
}

static void zero_means_65536_and_volume_stops_at_64(void **state)
{
    play(*state, 0, 0, 0);
    rig_poke(*state, AUD0VOL, 0x7F);
    rig_run_to(*state, 2, 0x0E);
    const AudioChannel *channel = channel_now(*state, 0);
    assert_int_equal(channel->period_end, ocs_clock(*state) - 1 + 65536);
    assert_int_equal(channel->words_left, 65535);
    assert_int_equal(channel->volume, 64);
    rig_poke(*state, AUD0VOL, 0x85);
    assert_int_equal(channel->audvol, 5);
}

static void dma_off_and_on_within_a_word_carries_on(void **state)
{
    play(*state, 0, 100, 2000);
    rig_run_to(*state, 5, 0);
    rig_poke(*state, DMACON, DMACON_AUD0EN);
    rig_run_to(*state, 7, 0);
    rig_poke(*state, DMACON, SET | DMACON_AUD0EN);
    rig_run_to(*state, 9, 0);
    assert_int_equal(channel_now(*state, 0)->words_left, 98);
    rig_poke(*state, DMACON, DMACON_AUD0EN);
    rig_run_clocks(*state, 4000);
    assert_int_equal(channel_now(*state, 0)->state, AUDIO_IDLE);
}

static void auddat_plays_without_dma(void **state)
{
    rig_poke(*state, AUD0PER, 300);
    rig_poke(*state, AUD0VOL, 2);
    rig_poke(*state, AUD0DAT, 0x10F0);
    Clock first = rig_await_interrupt(*state, INT_AUD0);
    assert_int_equal(channel_now(*state, 0)->output, 32);
    rig_run_clocks(*state, 400);
    assert_int_equal(channel_now(*state, 0)->output, -32);
    assert_int_equal(rig_await_interrupt(*state, INT_AUD0), first + 600);
}

static void a_modulator_is_silent_and_sets_the_next_channel(void **state)
{
    RIG_STORE(*state, WAVE, 0x0020, 0x0345);
    rig_poke(*state, ADKCON, SET | ADKCON_USE0V1 | ADKCON_USE0P1);
    play(*state, 0, 2, 1000);
    rig_run_clocks(*state, 2000);
    assert_int_equal(channel_now(*state, 1)->audvol, 0x20);
    assert_int_equal(channel_now(*state, 1)->audper, 0x345);
    assert_int_equal(channel_now(*state, 0)->output, 0);
}

static int peak(ocs_sound sound, size_t from, size_t to)
{
    int most = 0;
    for (size_t i = from; i < to; i++)
        most = MAX(most, sound.samples[2 * i]);
    return most;
}

// At 12 kHz it takes 24 dB.
static void the_led_filter_acts_from_the_moment_of_the_switch(void **state)
{
    RIG_STORE(*state, WAVE, 0x649C);
    play(*state, 0, 1, 148);
    ocs_run_frame(*state);
    rig_run_to(*state, 156, 0);
    rig_write_cia(*state, CIA_A, CIA_PRA, 0);
    ocs_run_frame(*state);
    ocs_sound sound = ocs_last_sound(*state);
    assert_true(peak(sound, 370, 470) > 8 * peak(sound, 520, 620));
}

static void without_dma_a_short_period_stops_at_the_first_unanswered_interrupt(void **state)
{
    rig_poke(*state, AUD0PER, 20);
    rig_poke(*state, AUD0DAT, 0x10F0);
    rig_await_interrupt(*state, INT_AUD0);
    Paula *paula = &((ocs_machine *)*state)->paula;
    audio_run(paula, ocs_clock(*state) + 1000); // in one step, as after a long instruction
    assert_int_equal(paula->audio.channels[0].state, AUDIO_IDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_channel_has_its_pitch_and_side),
        cmocka_unit_test(the_filters_follow_the_circuits),
        cmocka_unit_test(harmonics_do_not_alias),
        RIG_TEST(interrupts_come_at_the_first_fetch_and_at_each_loop),
        RIG_TEST(a_short_period_gets_one_word_a_line),
        RIG_TEST(zero_means_65536_and_volume_stops_at_64),
        RIG_TEST(dma_off_and_on_within_a_word_carries_on),
        RIG_TEST(auddat_plays_without_dma),
        RIG_TEST(a_modulator_is_silent_and_sets_the_next_channel),
        RIG_TEST(the_led_filter_acts_from_the_moment_of_the_switch),
        RIG_TEST(without_dma_a_short_period_stops_at_the_first_unanswered_interrupt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
