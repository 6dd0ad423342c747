// Plays each ProTracker command on a sine wave, and holds every tick's pitch and level against
// openmpt123's.
#include "core/base/base.h"
#include "trackmo/ear.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, ROWS = 64, PATTERNS = 5, CELL = 4, SPEED = 6 };
enum { HEADERS_AT = 20, HEADER = 30, LENGTH_AT = 950, MARK_AT = 1080, PATTERNS_AT = 1084 };
enum { SAMPLES_AT = PATTERNS_AT + PATTERNS * ROWS * CHANNELS * CELL, CYCLE = 16, WAV_HEADER = 44 };

typedef struct {
    int number, length, loop, looped, finetune, volume;
    bool decays;
} Sample;

static const Sample samples[] = {
    {1, 64, 0, 64, 0, 64, false},        {2, 4096, 0, 2, 0, 64, true},
    {3, 64, 0, 64, 5, 40, false},        {4, 64, 0, 64, -7, 20, false},
    {5, 2048, 1024, CYCLE, 0, 64, true}, {0x1F, 64, 0, 64, 0, 30, false},
};

// A row is a period in decimal, then a sample and a command in hexadecimal, and a space.
static const char *const phrases[][2] = {
    {"notes", "42801000 85601000 21400000 12700000"},
    {"finetune", "42803000 21403000 42804000 67804000"},
    {"the last sample", "3391F000"},
    {"a sample that ends", "19002000 00000000 00000000"},
    {"a loop after an attack", "21405000 00000000 00000000"},
    {"a sample without a note", "42801C10 00001000"},
    {"0 arpeggio", "42801047 000000C3 00000000 33903037"},
    {"0 after a slide", "42801000 00000205 00000047"},
    {"1 and 2 slides", "42801108 00000000 00000220 000002F0"},
    {"3 glide", "42801000 28500308 00000300 00000000 00000340 57000320"},
    {"4 vibrato", "42801448 00000400 0000040F 000004C0 00000000 42800400"},
    {"5 glide and fade", "42801000 28500306 00000504 42800520"},
    {"6 vibrato and fade", "42801468 00000604 00000620"},
    {"7 tremolo", "42801C20 00000746 00000700 000007A0"},
    {"9 offset", "42802904 42802908 42802900"},
    {"9 stays in force", "42802902 42800000 00000901 42800000 42802000"},
    {"A fade", "42801A04 00000A0F 00000A30 00000AF0"},
    {"C volume", "42801C20 00000C01 00000C40"},
    {"E0 filter", "14301E00 00000000 00000E01"},
    {"E1 and E2 fine slides", "42801E1F 00000E1F 00000E28"},
    {"E3 glissando", "42801E31 28500309 00000300 00000E30"},
    {"E4 vibrato's wave", "42801E41 4280045A 00000400 00000E42 42800400 00000400 00000E40"},
    {"E4 without a restart", "42801E44 4280043A 42800400 00000E40"},
    {"E5 finetune", "42801E57 33900000 42801E59 42801000"},
    {"E7 tremolo's wave", "42801E72 42801C20 00000766 00000700 00000E70"},
    {"E9 retrigger", "21402E92 00000000 00000E94"},
    {"EA and EB fine fades", "42801EBF 00000EBF 00000EA8"},
    {"EC cut", "42801EC3 42801EC0"},
    {"ED late note", "42801000 28501ED3 33901ED0"},
};

typedef struct {
    uint8_t bytes[SAMPLES_AT + 8192];
    size_t size;
    const char *topics[PATTERNS * ROWS]; // of each row's time, for a failure
} Module;

static void put_sample(Module *module, Sample sample)
{
    uint8_t *header = module->bytes + HEADERS_AT + (sample.number - 1) * HEADER;
    store_be16(header + 22, sample.length / 2);
    store_be16(header + 24, (sample.finetune & 15) << 8 | sample.volume);
    store_be16(header + 26, sample.loop / 2);
    store_be16(header + 28, sample.looped / 2);
    for (int at = 0; at < sample.length; at++) {
        double level = 120 - (sample.decays ? 100.0 * at / sample.length : 0);
        module->bytes[module->size++] = (uint8_t)lround(level * sin(2 * M_PI * (at + 0.5) / CYCLE));
    }
}

static void begin_module(Module *module, int positions)
{
    *module = (Module){.size = SAMPLES_AT};
    for (int i = 0; i < 31; i++)
        store_be16(module->bytes + HEADERS_AT + i * HEADER + 28, 1);
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        put_sample(module, samples[i]);
    store_be16(module->bytes + LENGTH_AT, positions << 8 | 127);
    for (int i = 0; i < PATTERNS; i++)
        module->bytes[LENGTH_AT + 2 + i] = i;
    store_be32(module->bytes + MARK_AT, 0x4D2E4B2E); // M.K.
}

// Returns the next row.
static int put_rows(Module *module, int row, int channel, const char *text)
{
    for (size_t at = 0; at < strlen(text); at += sizeof "42801000", row++) {
        uint32_t period = strtoul((char[]){text[at], text[at + 1], text[at + 2], 0}, NULL, 10);
        uint32_t rest = strtoul(text + at + 3, NULL, 16);
        assert_in_range(row, 0, PATTERNS * ROWS - 1);
        store_be32(module->bytes + PATTERNS_AT + (row * CHANNELS + channel) * CELL,
                   (rest & 0x10000) << 12 | period << 16 | (rest & 0xFFFF));
    }
    return row;
}

static ocs_sound play(const Module *module, size_t ticks)
{
    scratch_write("a.mod", module->bytes, module->size);
    scratch_write_text("a.ini", "[part a]\nprogram = opening-part.exe\nmusic = a.mod\n");
    ShellResult result = shell("ocsemu disk a.ini --output a.adf --programs '%1$s' --kernel "
                               "'%1$s/trackmo/trackmo.kernel'",
                               OCS_BINARY_DIR "/effects");
    assert_string_equal(result.err_text, "");
    assert_int_equal(shell("ocsemu capture a.adf --frames %zu --wav a.wav", ticks + 200).status, 0);
    Bytes wav = scratch_read("a.wav");
    return ear_trim((Bytes){wav.data + WAV_HEADER, wav.size - WAV_HEADER});
}

// A tick is heard between the changes at its two ends.
enum { HEARD = TICK * 5 / 8, MIDDLE = TICK * 9 / 16 };

static Tone tone_of_tick(ocs_sound sound, int side, size_t tick)
{
    return ear_tone(sound, (Passage){side, tick * TICK + MIDDLE - HEARD / 2, HEARD});
}

// Both songs begin with a note at full volume, on the left.
static void compare(const Module *module, size_t ticks)
{
    ocs_sound ours = play(module, ticks), theirs = ear_render("a.mod");
    assert_true(MIN(ours.count, theirs.count) / TICK >= ticks);
    double our_step = tone_of_tick(ours, LEFT, 1).level / 64;
    double their_step = tone_of_tick(theirs, LEFT, 1).level / 64;
    double most_cents = 0, most_steps = 0, levels[SIDES] = {0};
    int wrong = 0;
    for (size_t i = 0; i < SIDES * ticks; i++) {
        Tone our = tone_of_tick(ours, i % SIDES, i / SIDES);
        Tone their = tone_of_tick(theirs, i % SIDES, i / SIDES);
        double cents = our.level && their.level ? 1200 * log2(our.hertz / their.hertz) : 0;
        // openmpt spreads some changes of volume over their tick, which Paula cannot.
        double level = our.level / our_step, their_level = their.level / their_step;
        double sliding = levels[i % SIDES] + (level - levels[i % SIDES]) * MIDDLE / TICK;
        double steps = fmin(fabs(level - their_level), fabs(sliding - their_level));
        levels[i % SIDES] = level;
        most_cents = fmax(most_cents, fabs(cents));
        most_steps = fmax(most_steps, steps);
        const char *topic = module->topics[i / SIDES / SPEED];
        if (!(fabs(cents) < 10 && steps < 2) && wrong++ < 20)
            print_message("%s, tick %zu: %.1f Hz at %.1f, and not %.1f Hz at %.1f\n",
                          topic ? topic : "song", i / SIDES, our.hertz, level, their.hertz,
                          their_level);
    }
    print_message("%zu ticks: within %.1f cents and %.1f steps of volume\n", ticks, most_cents,
                  most_steps);
    assert_int_equal(wrong, 0);
}

static void every_command_sounds_as_in_openmpt(void **state)
{
    (void)state;
    static Module module;
    begin_module(&module, 3);
    int row = 0;
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        for (int end = put_rows(&module, row, i % CHANNELS, phrases[i][1]); row < end; row++)
            module.topics[row] = phrases[i][0];
        row = put_rows(&module, row, i % CHANNELS, "00000C00");
    }
    compare(&module, 3 * ROWS * SPEED);
}

// EFF turns over a byte of the loop in each tick. Here the loop is a square wave.
static void ef_inverts_the_loop_byte_by_byte(void **state)
{
    (void)state;
    static Module module;
    begin_module(&module, 1);
    put_rows(&module, 0, 0, "42801000 42801EFF 00000EF0");
    memset(module.bytes + SAMPLES_AT, 100, 64);
    for (int at = 32; at < 64; at++)
        module.bytes[SAMPLES_AT + at] = (uint8_t)-100;
    ocs_sound sound = play(&module, 4 * SPEED);
    // Six of the 32 high bytes have become low, so 26 in 64 are high.
    int high = 0, count = 4 * TICK;
    for (int i = 0; i < count; i++)
        high += sound.samples[SIDES * (3 * SPEED * TICK + i) + LEFT] > 0;
    assert_in_range(100 * high / count, 38, 43);
}

static void time_passes_as_in_openmpt(void **state)
{
    (void)state;
    static Module module;
    begin_module(&module, 1);
    int row = put_rows(&module, 0, 0, "42801E60 33900000 28500E62");        // 54 ticks
    row = put_rows(&module, row, 0, "42801EE2 33900EE1 21400EE1");          // 42
    put_rows(&module, row - 2, 1, "42801E18 00000EBF");                     // again in each repeat
    row = put_rows(&module, row, 0, "42801F03 33900000 28500F09 21400F06"); // 21
    // Six ticks at 150 last as long as 5 at the usual tempo, and six at 50 as 15.
    put_rows(&module, row, 0, "00000F96 00000F32 00000F7D 33900000 28500D00"); // 38
    compare(&module, 155);
}

static void jumps_and_breaks_go_where_they_do_in_openmpt(void **state)
{
    (void)state;
    static Module module;
    begin_module(&module, PATTERNS);
    // Without a tempo, openmpt takes it for NoiseTracker's, whose breaks name no row.
    put_rows(&module, 0, 0, "42801F7D 40400D12");
    put_rows(&module, ROWS + 11, 1, "85601000 38101000 36000B03");
    put_rows(&module, 3 * ROWS, 2, "33901000 32000B02");
    put_rows(&module, 3 * ROWS, 1, "00000C00");
    put_rows(&module, 3 * ROWS + 1, 3, "00000D62");
    put_rows(&module, 2 * ROWS + 61, 2, "85601000 30201000 28500B04");
    put_rows(&module, 4 * ROWS, 0, "26901000 25400D00");
    compare(&module, 10 * SPEED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_command_sounds_as_in_openmpt),
        SCRATCH_TEST(ef_inverts_the_loop_byte_by_byte),
        SCRATCH_TEST(time_passes_as_in_openmpt),
        SCRATCH_TEST(jumps_and_breaks_go_where_they_do_in_openmpt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
