// Seeded random blits against a plain model that works a bit at a time.
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

enum { AREA_START = 0x20000, AREA_WORDS = 0x1000 };

typedef struct {
    uint16_t bltcon0, bltcon1, first_mask, last_mask;
    int width, height;
    int word_at[4], modulo[4]; // A, B, C, D; in words
    uint16_t data[3];
} Blit;

static int minterm_bit(const Blit *blit, int a, int b, int c)
{
    return blit->bltcon0 >> (a << 2 | b << 1 | c) & 1;
}

// Bit `bit` of a word in a stream that is shifted right, or left when descending.
static int shifted_bit(uint16_t word, uint16_t previous, int bit, int shift, bool descending)
{
    int source = descending ? bit - shift : bit + shift;
    return source >= 0 && source < 16 ? word >> source & 1 : previous >> (source + 16) % 16 & 1;
}

static uint16_t model_word(const Blit *blit, const uint16_t now[3], const uint16_t before[2],
                           bool *filling)
{
    bool descending = blit->bltcon1 & BLTCON1_DESC;
    uint16_t result = 0;
    for (int bit = 0; bit < 16; bit++) {
        int a = shifted_bit(now[0], before[0], bit, blit->bltcon0 >> 12, descending);
        int b = shifted_bit(now[1], before[1], bit, blit->bltcon1 >> 12, descending);
        int d = minterm_bit(blit, a, b, now[2] >> bit & 1);
        *filling ^= d;
        if (blit->bltcon1 & (BLTCON1_IFE | BLTCON1_EFE))
            d = *filling || (d && blit->bltcon1 & BLTCON1_IFE);
        result |= d << bit;
    }
    return result;
}

static int word_index(const Blit *blit, int channel, int column, int row)
{
    int distance = row * (blit->width + blit->modulo[channel]) + column;
    return blit->word_at[channel] + (blit->bltcon1 & BLTCON1_DESC ? -distance : distance);
}

// Returns BZERO.
static bool model_blit(const Blit *blit, uint16_t *memory)
{
    uint16_t before[2] = {0, 0}, any = 0;
    bool filling = false;
    for (int n = 0; n < blit->width * blit->height; n++) {
        int column = n % blit->width, row = n / blit->width;
        uint16_t now[3];
        for (int channel = 0; channel < 3; channel++)
            now[channel] = blit->bltcon0 & BLTCON0_USEA >> channel
                               ? memory[word_index(blit, channel, column, row)]
                               : blit->data[channel];
        now[0] &= (column == 0 ? blit->first_mask : 0xFFFF) &
                  (column == blit->width - 1 ? blit->last_mask : 0xFFFF);
        if (!(blit->bltcon0 & BLTCON0_USEB))
            before[1] = now[1]; // it is written twice, so that it rotates into itself
        filling = column == 0 ? blit->bltcon1 & BLTCON1_FCI : filling;
        uint16_t d = model_word(blit, now, before, &filling);
        memcpy(before, now, sizeof before);
        any |= d;
        if (blit->bltcon0 & BLTCON0_USED)
            memory[word_index(blit, 3, column, row)] = d;
    }
    return !any;
}

static Blit random_blit(uint64_t *seed)
{
    static const uint16_t fills[] = {0, 0, BLTCON1_IFE, BLTCON1_EFE};
    Blit blit = {.width = 1 + (int)rig_random(seed, 12), .height = 1 + (int)rig_random(seed, 8)};
    blit.bltcon0 = (uint16_t)rig_random(seed, 0x10000);
    blit.bltcon1 = rig_random(seed, 0x10000) & (0xF000 | BLTCON1_DESC | BLTCON1_FCI);
    blit.bltcon1 |= fills[rig_random(seed, 4)];
    blit.first_mask = (uint16_t)rig_random(seed, 0x10000);
    blit.last_mask = (uint16_t)rig_random(seed, 0x10000);
    for (int channel = 0; channel < 4; channel++) {
        blit.word_at[channel] = AREA_WORDS / 8 * (1 + 2 * channel) + (int)rig_random(seed, 64);
        blit.modulo[channel] = (int)rig_random(seed, 40) - 20;
    }
    for (int channel = 0; channel < 3; channel++)
        blit.data[channel] = (uint16_t)rig_random(seed, 0x10000);
    return blit;
}

static void run_blit(ocs_machine *machine, const Blit *blit)
{
    static const unsigned pointers[] = {BLTAPTH, BLTBPTH, BLTCPTH, BLTDPTH};
    static const unsigned modulos[] = {BLTAMOD, BLTBMOD, BLTCMOD, BLTDMOD};
    rig_poke(machine, BLTCON0, blit->bltcon0);
    rig_poke(machine, BLTCON1, blit->bltcon1);
    rig_poke(machine, BLTAFWM, blit->first_mask);
    rig_poke(machine, BLTALWM, blit->last_mask);
    for (int channel = 0; channel < 4; channel++) {
        rig_poke_long(machine, pointers[channel], AREA_START + 2 * blit->word_at[channel]);
        rig_poke(machine, modulos[channel], (uint16_t)(2 * blit->modulo[channel]));
    }
    rig_poke(machine, BLTADAT, blit->data[0]);
    rig_poke(machine, BLTBDAT, blit->data[1]);
    rig_poke(machine, BLTBDAT, blit->data[1]);
    rig_poke(machine, BLTCDAT, blit->data[2]);
    rig_poke(machine, BLTSIZE, (uint16_t)(blit->height << 6 | blit->width));
    rig_run_clocks(machine, 5 * blit->width * blit->height + 20);
    assert_false(machine->agnus.blitter.running);
}

static void assert_area_equals(const ocs_machine *machine, const uint16_t *expected)
{
    for (int i = 0; i < AREA_WORDS; i++)
        if (load_be16(machine->memory.chip + AREA_START + 2 * i) != expected[i])
            fail_msg("word %d should be $%04X", i, expected[i]);
}

static void area_blits_equal_the_model(void **state)
{
    ocs_machine *machine = *state;
    uint64_t seed = 1;
    uint16_t memory[AREA_WORDS];
    rig_poke(machine, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN);
    for (int round = 0; round < 3000; round++) {
        if (round % 50 == 0) {
            for (int i = 0; i < AREA_WORDS; i++)
                memory[i] = (uint16_t)rig_random(&seed, 0x10000);
            rig_store(machine, AREA_START, memory, AREA_WORDS);
        }
        Blit blit = random_blit(&seed);
        run_blit(machine, &blit);
        assert_int_equal(!!(rig_peek(machine, DMACONR) & DMACON_BZERO), model_blit(&blit, memory));
        assert_area_equals(machine, memory);
    }
}

static void a_fill_with_all_four_channels_reaches_the_last_word(void **state)
{
    Blit blit = {0x0FF0, BLTCON1_DESC | BLTCON1_IFE, 0xFFFF, 0xFFFF, 2, 1, .word_at = {1, 1, 1, 3}};
    RIG_STORE(*state, AREA_START, 0x0100, 0x0010);
    rig_poke(*state, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN);
    run_blit(*state, &blit);
    assert_int_equal(rig_word(*state, AREA_START + 4), 0x01FF);
    assert_int_equal(rig_word(*state, AREA_START + 6), 0xFFF0);
}

static void a_blit_with_no_channel_still_sets_bzero(void **state)
{
    rig_poke(*state, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN);
    for (uint16_t a = 0; a < 2; a++) {
        run_blit(*state, &(Blit){0x00F0, 0, 0xFFFF, 0xFFFF, 1, 1, .data = {a}});
        assert_int_equal(rig_peek(*state, DMACONR) & DMACON_BZERO, a ? 0 : DMACON_BZERO);
    }
}

enum { LINE_WORDS = 8, LINE_SIZE = 16 * LINE_WORDS };

typedef struct {
    int x, y, dx, dy;
    uint16_t pattern;
    bool one_dot_a_row;
} Line;

// Each dot is the nearest to the true line, a half rounding away from the start.
static void model_line(const Line *line, uint16_t *memory)
{
    int length = MAX(abs(line->dx), abs(line->dy)), last_y = -1;
    for (int n = 0; n <= length; n++) {
        int across = (2 * n * abs(line->dx) + length) / (2 * length);
        int down = (2 * n * abs(line->dy) + length) / (2 * length);
        int x = line->x + (line->dx < 0 ? -across : across);
        int y = line->y + (line->dy < 0 ? -down : down);
        if (line->pattern << n % 16 & 0x8000 && !(line->one_dot_a_row && y == last_y))
            memory[y * LINE_WORDS + x / 16] ^= 0x8000 >> x % 16;
        last_y = y;
    }
}

// As the hardware manual sets a line up.
static void run_line(ocs_machine *machine, const Line *line)
{
    bool across = abs(line->dx) >= abs(line->dy);
    int major = across ? line->dx : line->dy, minor = across ? line->dy : line->dx;
    int error = 4 * abs(minor) - 2 * abs(major);
    uint32_t start = AREA_START + 2 * (line->y * LINE_WORDS + line->x / 16);
    rig_poke(machine, BLTCON0, (uint16_t)(line->x % 16 << 12 | 0x0B6A));
    rig_poke(machine, BLTCON1,
             0xF000 | BLTCON1_LINE | (across ? BLTCON1_SUD : 0) | (minor < 0 ? BLTCON1_SUL : 0) |
                 (major < 0 ? BLTCON1_AUL : 0) | (error < 0 ? BLTCON1_SIGN : 0) |
                 (line->one_dot_a_row ? BLTCON1_SING : 0));
    rig_poke_long(machine, BLTAFWM, 0xFFFFFFFF);
    rig_poke(machine, BLTADAT, 0x8000);
    rig_poke(machine, BLTBDAT, line->pattern);
    rig_poke(machine, BLTAPTL, (uint16_t)error);
    rig_poke(machine, BLTAMOD, (uint16_t)(4 * (abs(minor) - abs(major))));
    rig_poke(machine, BLTBMOD, (uint16_t)(4 * abs(minor)));
    rig_poke(machine, BLTCMOD, 2 * LINE_WORDS);
    rig_poke_long(machine, BLTCPTH, start);
    rig_poke_long(machine, BLTDPTH, start);
    rig_poke(machine, BLTSIZE, (uint16_t)((abs(major) + 1) << 6 | 2));
    rig_run_clocks(machine, 5 * LINE_SIZE);
}

static void lines_equal_the_model(void **state)
{
    ocs_machine *machine = *state;
    uint64_t seed = 2;
    uint16_t memory[AREA_WORDS] = {0};
    rig_poke(machine, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN);
    for (int round = 0; round < 1000; round++) {
        Line line = {.pattern = (uint16_t)rig_random(&seed, 0x10000), .one_dot_a_row = round % 2};
        line.x = (int)rig_random(&seed, LINE_SIZE);
        line.y = (int)rig_random(&seed, LINE_SIZE);
        line.dx = (int)rig_random(&seed, LINE_SIZE) - line.x;
        line.dy = (int)rig_random(&seed, LINE_SIZE) - line.y;
        if (!line.dx && !line.dy)
            continue;
        run_line(machine, &line);
        model_line(&line, memory);
        assert_area_equals(machine, memory);

        // ASH, BSH and SIGN keep their last values.
        assert_int_equal(!!(machine->agnus.blitter.bltcon1 & BLTCON1_SIGN),
                         machine->agnus.blitter.pointer[CHANNEL_A] >> 15 & 1);
        int dots = MAX(abs(line.dx), abs(line.dy)) + 1;
        assert_int_equal(machine->agnus.blitter.bltcon1 >> 12, (15 - dots) & 15);
        if (abs(line.dx) >= abs(line.dy))
            assert_int_equal(machine->agnus.blitter.bltcon0 >> 12,
                             (line.x + (line.dx < 0 ? -dots : dots)) & 15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(area_blits_equal_the_model),
        RIG_TEST(a_fill_with_all_four_channels_reaches_the_last_word),
        RIG_TEST(a_blit_with_no_channel_still_sets_bzero), RIG_TEST(lines_equal_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
