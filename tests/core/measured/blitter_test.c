// The blitter, as measured on a real A500. See support/bench.h.
#include "support/bench.h"
#include "support/slot_record.h"

enum { BLITTER_ON = SET | DMACON_DMAEN | DMACON_BLTEN, ONE_WORD = 0x41, A0 = 8 };

static Program blit_program(ocs_machine *machine, uint32_t address, uint16_t bltcon0, uint16_t size)
{
    Program program = program_at(machine, address);
    POKE(machine, BLTCON0, bltcon0, BLTCON1, 0, BLTAFWM, 0xFFFF, BLTALWM, 0xFFFF, BLTDMOD, 0,
         MOVE_LONG(BLTAPTH, BLIT_SOURCE), MOVE_LONG(BLTBPTH, BLIT_SOURCE),
         MOVE_LONG(BLTCPTH, BLIT_SOURCE), MOVE_LONG(BLTDPTH, BLIT_D), DMACON, BLITTER_ON);
    program_launches(&program, BLTSIZE, size);
    return program;
}

static void blit(ocs_machine *machine, uint16_t size)
{
    POKE(machine, DMACON, BLITTER_ON, BLTSIZE, size);
    rig_run_clocks(machine, 100);
}

static uint16_t dots(int count)
{
    return (uint16_t)(count << 6 | 2);
}

static bool reads_bzero(ocs_machine *machine)
{
    return rig_peek(machine, DMACONR) & DMACON_BZERO;
}

// From a beam read that is stored, in chip RAM, to the last one.
static int time_big_clear(ocs_machine *machine, bool stops, uint16_t beam)
{
    Program program = blit_program(machine, RIG_CODE, 0x0100, 220 << 6 | 22);
    // move.w d4,bltsize(a6); tst.w (a4); bne.s over the STOP
    ADD(&program, STORE_BEAM, 0x3D44, BLTSIZE, 0x4A6C, 4, 0x6604, STOP);
    // tst.w dmaconr(a6)
    ADD(&program, 0x4A6E, DMACONR, AWAIT_BLITTER, READ(VHPOSR, 6));
    RIG_STORE(machine, 4, !stops);
    POKE(machine, INTENA, stops ? SET | INT_INTEN | INT_BLIT : 0);
    program_run(&program, beam);
    return clocks_between(beam, program_result(&program, 6));
}

// timing.md, rom-golden-findings-2026-10-14.md (P). Their launch positions are not published, so
// this asks it of most of those that their code can reach.
static void a_big_clear_takes_9923_to_9934_under_a_polling_cpu(void **state)
{
    int inside = 0, count = 0;
    for (uint16_t beam = 0x4060; beam < 0x4078; beam++, count++) {
        int clocks = time_big_clear(*state, false, beam);
        inside += clocks >= 9923 && clocks <= 9934;
    }
    assert_true(inside > count * 3 / 4);
}

// rom-golden-findings-2026-10-14.md (P)
static void a_big_clear_takes_9898_or_9899_under_stop(void **state)
{
    for (uint16_t beam = 0x4060; beam < 0x4078; beam++)
        assert_in_range(time_big_clear(*state, true, beam), 9898, 9899);
}

// a500-bzero-bus-validation-2026-10-16.md
static void only_the_first_read_finds_a_line_of_two_dots_busy(void **state)
{
    Program program = blit_program(*state, OFF_THE_BUS, 0, dots(2));
    POKE(*state, TEST_LINE(0xCA, 0));
    ADD(&program, LAUNCH, READ(DMACONR, 0), READ(DMACONR, 1));
    program_run(&program, 0x4242);
    assert_true(program_result(&program, 0) & DMACON_BBUSY);
    assert_false(program_result(&program, 1) & DMACON_BBUSY);
}

// a500-b-hold-2026-10-17.md (P)
static void a_blit_of_one_word_does_not_slow_the_code_after_it(void **state)
{
    Program program = blit_program(*state, OFF_THE_BUS, 0x01CC, ONE_WORD);
    program.machine->cpu.r[A0] = 0x3000;
    ADD(&program, LAUNCH, 0x3087); // move.w d7,(a0)
    for (unsigned dn = 0; dn < 8; dn++)
        ADD(&program, READ(DMACONR, dn));
    // movem.w d0-d7,20(a0); move.w d0,14(a0); the beam to 0(a0) and to 2(a0)
    ADD(&program, 0x48A8, 0x00FF, 20, 0x3140, 14, 0x316E, VHPOSR, 0, 0x316E, VHPOSR, 2,
        AWAIT_BLITTER, READ(VHPOSR, 0));
    program_run(&program, 0x4242);
    assert_int_equal(rig_word(*state, 0x3000), 0x429C);
    assert_int_equal(rig_word(*state, 0x3002), 0x42A6);
    assert_int_equal(program_result(&program, 0), 0x42BC);
}

// a500-copper-blitter-followup-2026-10-17.md
static void the_last_word_is_there_once_a_poll_has_seen_the_end(void **state)
{
    static const uint16_t bltcon0s[] = {0x01FF, 0x09F0, 0x0FF0};
    rig_fill(*state, BLIT_SOURCE, 0xFFFF, 16);
    for (unsigned i = 0; i < 16 * COUNT_OF(bltcon0s); i++) {
        uint32_t width = 1 + i % 16, last = BLIT_D + 2 * (width - 1);
        Program program = blit_program(*state, OFF_THE_BUS, bltcon0s[i / 16], 0x40 | width);
        rig_fill(*state, last, 0, 1);
        program.machine->cpu.r[A0] = last;
        ADD(&program, LAUNCH, AWAIT_BLITTER, 0x3010, WRITE(BLTCON0, 0)); // move.w (a0),d0
        program_run(&program, 0x4242);
        assert_int_equal(program_result(&program, 0), 0xFFFF);
        assert_int_equal(rig_word(*state, last), 0xFFFF);
    }
}

// timing.md
static void a_source_word_is_read_when_its_turn_comes(void **state)
{
    Program program = blit_program(*state, OFF_THE_BUS, 0x09F0, 0x40 | 32);
    program.machine->cpu.r[A0] = BLIT_SOURCE + 60;
    ADD(&program, LAUNCH, 0x30BC, 0x1234, AWAIT_BLITTER); // move.w #$1234,(a0)
    program_run(&program, 0x4242);
    assert_int_equal(rig_word(*state, BLIT_D + 60), 0x1234);
}

// a500-copper-blitter-followup-2026-10-17.md
static void a_lines_dots_are_bltadat_shifted(void **state)
{
    for (unsigned i = 0; i < 3 * 16; i++) {
        unsigned ash = i / 16 * 2, word = 0x8000U >> i % 16;
        rig_fill(*state, LINE_C, 0, 80);
        POKE(*state, TEST_LINE(ash << 12 | 0xCA, 0), BLTADAT, word, BLTBDAT, 0xFFFF);
        blit(*state, dots(2));
        assert_int_equal(rig_word(*state, BLIT_D), word >> ash);
        assert_int_equal(rig_word(*state, LINE_C + 80), word >> (ash + 1));
    }
}

typedef enum { B_KEPT, B_ZEROED_BEFORE_BLTCON1, B_ZEROED_AFTER_BLTCON1 } Order;

static uint16_t held_b(ocs_machine *machine, Order order)
{
    POKE(machine, BLTCON0, 0x01CC, MOVE_LONG(BLTDPTH, BLIT_D),
         order == B_ZEROED_BEFORE_BLTCON1 ? BLTBDAT : NO_OP, 0, BLTCON1, 0,
         order == B_ZEROED_AFTER_BLTCON1 ? BLTBDAT : NO_OP, 0);
    blit(machine, ONE_WORD);
    return rig_word(machine, BLIT_D);
}

// timing.md
static void a_blit_without_b_uses_the_last_word_fetched(void **state)
{
    RIG_STORE(*state, BLIT_SOURCE, 0x1111, 0x2222);
    blit_program(*state, OFF_THE_BUS, 0x05CC, 0);
    blit(*state, 0x42);
    assert_int_equal(held_b(*state, B_KEPT), 0x2222);
}

static void check_b_after_lines(ocs_machine *machine, uint32_t word, int bsh, int count)
{
    const uint32_t wanted[] = {count == 1 ? word >> bsh
                                          : (word << 16 | word) >> ((bsh - count + 1) & 15),
                               word << 16 >> ((bsh - count) & 15), 0};
    for (unsigned order = 0; order < COUNT_OF(wanted); order++) {
        POKE(machine, BLTCON1, 0, BLTBDAT, word, TEST_LINE(0, bsh), BLTCON0, 0x00CC);
        blit(machine, dots(count));
        assert_int_equal(held_b(machine, order), wanted[order] & 0xFFFF);
    }
}

// a500-copper-blitter-followup-2026-10-17.md, a500-b-hold-2026-10-17.md (P)
static void a_line_leaves_its_pattern_in_bs_shifter(void **state)
{
    static const uint16_t words[] = {0x0001, 0x8000, 0xA55A, 0x1248}, shifts[] = {0, 1, 7, 15};
    for (int i = 0; i < 4 * 4 * 3; i++)
        check_b_after_lines(*state, words[i % 4], shifts[i / 4 % 4], 1 + i / 16);

    static const uint16_t fetched[][5] = {{0x2800, 0xD7FF, 0x5FFF, 0x5FFC, 0},
                                          {0xD7FF, 0x2800, 0xA000, 0xA000, 0}};
    for (unsigned i = 0; i < 2 * 3; i++) {
        rig_store(*state, BLIT_SOURCE, fetched[i / 3], 2);
        POKE(*state, TEST_LINE(0, 0), BLTCON0, 0x04CC, BLTBMOD, 2, MOVE_LONG(BLTBPTH, BLIT_SOURCE));
        blit(*state, dots(2));
        assert_int_equal(held_b(*state, i % 3), fetched[i / 3][2 + i % 3]);
    }
}

static bool line_is_zero(ocs_machine *machine, const uint16_t abc[3], unsigned minterm, int bsh,
                         int count)
{
    rig_fill(machine, LINE_C, abc[2], 40 * (size_t)count + 1);
    POKE(machine, TEST_LINE(minterm, bsh), BLTADAT, abc[0], BLTBDAT, abc[1]);
    blit(machine, dots(count));
    return reads_bzero(machine);
}

// a500-line-bzero-2026-10-15.md: A, B, C, then the terms that clear BZERO in one dot and in two.
static void a_line_works_out_its_minterm_again_when_the_pattern_wraps(void **state)
{
    static const uint16_t cases[][5] = {{0, 0, 0, 0x01, 0x05},
                                        {0x8000, 0, 0, 0x11, 0x55},
                                        {0x8000, 0xFFFF, 0, 0x44, 0x44},
                                        {0x8000, 0, 0xFFFF, 0x22, 0xAA},
                                        {0, 0, 0xFFFF, 0x02, 0x0A}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (unsigned minterm = 0; minterm < 256; minterm++)
            for (int count = 1; count <= 2; count++)
                assert_int_equal(line_is_zero(*state, cases[i], minterm, 0, count),
                                 !(minterm & cases[i][2 + count]));
}

// a500-bzero-bus-validation-2026-10-16.md, a500-copper-blitter-followup-2026-10-17.md
static void the_wrap_comes_after_bsh_dots_and_spares_two_bits(void **state)
{
    static const int shifts[] = {0, 1, 2, 8};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const uint16_t abc[] = {0x8000, 0, 0};
        // The dot stays in its column, as in a line with no slope.
        for (int count = shifts[i] + 1; count <= shifts[i] + 2; count++)
            assert_int_equal(line_is_zero(*state, abc, 0xCA, shifts[i], count),
                             count == shifts[i] + 1);
    }
    for (int bit = 0; bit < 16; bit++)
        assert_int_equal(line_is_zero(*state, (uint16_t[]){1 << bit, 0, 0}, 0xCA, 0, 2),
                         bit == 13 || bit == 11);
}

typedef struct {
    Clock idle, zero_falls, request, word; // from the write to BLTSIZE
} Ending;

static Ending watch_one_word(ocs_machine *machine, uint16_t bltcon0, uint16_t bltcon1)
{
    blit_program(machine, OFF_THE_BUS, bltcon0, 0);
    rig_fill(machine, BLIT_D, 0, 1);
    POKE(machine, BLTCON1, bltcon1);
    rig_run_to(machine, 0x42, 0x40);
    rig_poke(machine, BLTSIZE, ONE_WORD);
    Ending ending = {0};
    for (Clock at = 1; at < 20; at++, rig_run_clocks(machine, 1)) {
        ending.idle = rig_peek(machine, DMACONR) & DMACON_BBUSY ? at + 1 : ending.idle;
        ending.zero_falls = reads_bzero(machine) ? at + 1 : ending.zero_falls;
        ending.request = rig_peek(machine, INTREQR) & INT_BLIT ? ending.request : at + 1;
        ending.word = rig_word(machine, BLIT_D) ? ending.word : at + 1;
    }
    return ending;
}

// a500-timing-measurements-2026-10-14.md, a500-native-blit-request-2026-10-20.md. The pages give
// these as rules, and count from cycles of Copperline's own. We take them for a word's last cycle.
static void bbusy_clears_before_the_last_write_and_the_flags_follow_three_clocks_on(void **state)
{
    enum { WRITE_DELAY = 2, START_CYCLES = 2 };
    static const uint16_t blits[][3] = {{0x01FF, 0, 2},    {0x09FF, 0, 2},   {0x05FF, 0, 3},
                                        {0x0BFF, 0, 3},    {0x0FFF, 0, 4},   {0x01FF, 0x0A, 3},
                                        {0x09FF, 0x0A, 3}, {0x0BFF, 0x0A, 3}};
    for (size_t i = 0; i < COUNT_OF(blits); i++) {
        Ending ending = watch_one_word(*state, blits[i][0], blits[i][1]);
        Clock last_cycle = WRITE_DELAY + START_CYCLES + blits[i][2] - 1;
        assert_int_equal(ending.idle, last_cycle + 1);
        assert_true(ending.idle < ending.word);
        assert_int_equal(ending.request, last_cycle + 3);
        assert_int_equal(ending.zero_falls, last_cycle + 3);
    }
}

// timing.md, rom-golden-findings-2026-10-14.md (P)
static void a_waiting_cpu_gets_a_slot_after_three_misses_whoever_caused_them(void **state)
{
    blit_program(*state, RIG_CODE, 0x0FFF, 0);
    RIG_RUN_CODE(*state, 0x60FE); // bra.s to itself: one idle clock and two fetches
    POKE(*state, TWO_PLANES, DMACON, 0x8300);
    rig_run_to(*state, 0x42, 0);
    POKE(*state, BLTSIZE, 100 << 6 | 20);
    const uint8_t *owner = record_field(*state)->owner[0x44];
    // A bus cycle wants its second slot, and the branch idles for one before every other.
    for (int hpos = 0, since = 0, longest = 0; hpos < SHORT_LINE; hpos++) {
        since = owner[hpos] == OWNER_CPU ? 0 : since + 1;
        longest = MAX(longest, since);
        assert_false(since > 5 && owner[hpos] >= OWNER_BLITTER_A);
        assert_true(hpos < 20 || longest >= 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_big_clear_takes_9923_to_9934_under_a_polling_cpu),
        BENCH_TEST(a_big_clear_takes_9898_or_9899_under_stop),
        BENCH_TEST(only_the_first_read_finds_a_line_of_two_dots_busy),
        BENCH_TEST(a_blit_of_one_word_does_not_slow_the_code_after_it),
        BENCH_TEST(the_last_word_is_there_once_a_poll_has_seen_the_end),
        BENCH_TEST(a_source_word_is_read_when_its_turn_comes),
        BENCH_TEST(a_lines_dots_are_bltadat_shifted),
        BENCH_TEST(a_blit_without_b_uses_the_last_word_fetched),
        BENCH_TEST(a_line_leaves_its_pattern_in_bs_shifter),
        BENCH_TEST(a_line_works_out_its_minterm_again_when_the_pattern_wraps),
        BENCH_TEST(the_wrap_comes_after_bsh_dots_and_spares_two_bits),
        BENCH_TEST(bbusy_clears_before_the_last_write_and_the_flags_follow_three_clocks_on),
        BENCH_TEST(a_waiting_cpu_gets_a_slot_after_three_misses_whoever_caused_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
