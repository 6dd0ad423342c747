// When the blitter does what.
#include "support/slot_record.h"

enum { LINE = 10, START = 0x40, TARGET = 0x20000, BRA_SELF = 0x60FE };

static void prepare(ocs_machine *machine, uint16_t bltcon0, uint16_t bltcon1)
{
    rig_poke(machine, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN);
    rig_poke(machine, BLTCON0, bltcon0);
    rig_poke(machine, BLTCON1, bltcon1);
    rig_poke_long(machine, BLTCPTH, TARGET);
    rig_poke_long(machine, BLTDPTH, TARGET);
}

static void start(ocs_machine *machine, uint16_t bltsize)
{
    rig_run_to(machine, LINE, START);
    rig_poke(machine, BLTSIZE, bltsize);
}

static void each_channel_set_has_its_cycles(void **state)
{
    static const struct {
        uint16_t bltcon0, bltcon1;
        const char *slots;
    } cases[] = {
        {0x100, 0, ".......D.D.D......"},           {0x900, 0, "....A.ADAD.D......"},
        {0xD00, 0, "....AB.ABDABD.D..."},           {0xB00, 0, "....AC.ACDACD.D..."},
        {0xF00, 0, "....ABC.ABCDABCD.D"},           {0x500, 0, ".....B..BD.BD.D..."},
        {0xA00, 0, "....ACACAC........"},           {0xC00, 0, "....AB.AB.AB......"},
        {0x900, BLTCON1_IFE, "....A..AD.AD..D..."}, {0xB00, BLTCON1_EFE, "....AC.ACDACD.D..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        prepare(*state, cases[i].bltcon0, cases[i].bltcon1);
        start(*state, 1 << 6 | 3);
        assert_string_equal(slots_text(record_field(*state), LINE, START, 18), cases[i].slots);
    }
}

static void a_line_takes_four_cycles_a_dot_and_six_with_b(void **state)
{
    prepare(*state, 0xB00, BLTCON1_LINE);
    start(*state, 2 << 6 | 2);
    assert_slots(record_field(*state), LINE, START, ".....C.D.C.D....");
    prepare(*state, 0xF00, BLTCON1_LINE);
    start(*state, 2 << 6 | 2);
    assert_slots(record_field(*state), LINE, START, ".....BC.xD.BC.xD....");
}

static void a_line_needs_c_and_starts_at_d(void **state)
{
    enum { ELSEWHERE = 0x30000 };
    prepare(*state, 0x9FF, BLTCON1_LINE);
    start(*state, 2 << 6 | 2);
    ocs_run_frame(*state);
    assert_int_equal(rig_word(*state, TARGET), 0);

    prepare(*state, 0xAFF, BLTCON1_LINE | BLTCON1_SUD | BLTCON1_SIGN);
    rig_poke_long(*state, BLTDPTH, ELSEWHERE);
    start(*state, 2 << 6 | 2);
    ocs_run_frame(*state);
    assert_int_equal(rig_word(*state, ELSEWHERE), 0xFFFF);
    assert_int_equal(rig_word(*state, TARGET), 0xFFFF);
}

static void bbusy_clears_before_the_last_word_and_the_interrupt_follows_it(void **state)
{
    enum { LAST_D = START + 11 };
    prepare(*state, 0x1FF, 0);
    start(*state, 1 << 6 | 3);
    rig_run_to(*state, LINE, LAST_D - 2);
    assert_true(rig_peek(*state, DMACONR) & DMACON_BBUSY);
    rig_run_clocks(*state, 1);
    assert_false(rig_peek(*state, DMACONR) & DMACON_BBUSY);
    rig_run_to(*state, LINE, LAST_D);
    assert_int_equal(rig_word(*state, TARGET + 4), 0);
    assert_false(rig_peek(*state, INTREQR) & INT_BLIT);
    rig_run_clocks(*state, 1);
    assert_int_equal(rig_word(*state, TARGET + 4), 0xFFFF);
    assert_true(rig_peek(*state, INTREQR) & INT_BLIT);
}

static void a_new_blit_does_not_cost_the_last_word(void **state)
{
    prepare(*state, 0x1FF, 0);
    start(*state, 1 << 6 | 3);
    rig_run_to(*state, LINE, START + 8);
    rig_poke(*state, BLTSIZE, 1 << 6 | 1);
    ocs_run_frame(*state);
    assert_int_equal(rig_word(*state, TARGET + 4), 0xFFFF);
    assert_int_equal(rig_word(*state, TARGET + 6), 0xFFFF);
    assert_int_equal(rig_word(*state, TARGET + 8), 0);
}

static void size_zero_is_1024_rows_of_64_words(void **state)
{
    prepare(*state, 0x1FF, 0);
    start(*state, 0);
    rig_run_clocks(*state, 140000);
    assert_int_equal(rig_word(*state, TARGET + 0x1FFFE), 0xFFFF);
    assert_int_equal(rig_word(*state, TARGET + 0x20000), 0);
}

static void dma_off_pauses_a_blit(void **state)
{
    ocs_machine *machine = *state;
    prepare(machine, 0x1FF, 0);
    start(machine, 1 << 6 | 20);
    rig_run_clocks(machine, 20);
    rig_poke(machine, DMACON, DMACON_BLTEN);
    ocs_run_frame(machine);
    assert_int_equal(rig_word(machine, TARGET), 0xFFFF);
    assert_int_equal(rig_word(machine, TARGET + 38), 0);
    assert_true(rig_peek(machine, DMACONR) & DMACON_BBUSY);
    rig_poke(machine, DMACON, 0x8000 | DMACON_BLTEN);
    ocs_run_frame(machine);
    assert_int_equal(rig_word(machine, TARGET + 38), 0xFFFF);
}

static void the_cpu_gets_a_slot_after_missing_three_unless_bltpri(void **state)
{
    RIG_RUN_CODE(*state, 0x4E71, BRA_SELF);
    rig_fill(*state, RIG_CODE, 0x4E71, 0x6000);
    prepare(*state, 0xF00, 0);
    start(*state, 10 << 6 | 40);
    const char *text = slots_text(record_field(*state), LINE + 1, 0x20, 100);
    while (*text != '-')
        text++;
    for (int i = 0; i < 90; i++)
        assert_int_equal(text[i] == '-', i % 5 == 0); // one of its own, then three missed

    rig_jump(*state, RIG_CODE);
    rig_poke(*state, DMACON, 0x8000 | DMACON_BLTPRI);
    prepare(*state, 0xF00, 0);
    start(*state, 10 << 6 | 40);
    assert_int_equal(count_slots(record_field(*state), LINE + 1, OWNER_CPU), 0);
}

static void the_cpu_may_use_idle_cycles(void **state)
{
    rig_fill(*state, RIG_CODE, 0x4E71, 0x6000);
    rig_jump(*state, RIG_CODE);
    rig_poke(*state, DMACON, 0x8000 | DMACON_BLTPRI);
    prepare(*state, 0x100, 0);
    start(*state, 10 << 6 | 40);
    const SlotRecord *record = record_field(*state);
    assert_in_range(count_slots(record, LINE + 1, OWNER_CPU), 111, 112);
    assert_in_range(count_slots(record, LINE + 1, OWNER_BLITTER_D), 111, 112);
}

static void bltpri_leaves_the_cpu_the_cycles_that_start_a_blit(void **state)
{
    rig_poke(*state, DMACON, 0x8000 | DMACON_BLTPRI);
    prepare(*state, 0xA00, 0);
    rig_fill(*state, RIG_CODE, 0x4E71, 100);
    rig_run_to(*state, LINE, START - 1);
    ((ocs_machine *)*state)->cpu.r[8] = 0xDFF000 + BLTSIZE;
    ((ocs_machine *)*state)->cpu.r[0] = 1 << 6 | 3;
    RIG_RUN_CODE(*state, 0x3080); // move.w d0,(a0)
    assert_slots(record_field(*state), LINE, START, "-.-.ACACAC-.-");
}

static void a_register_written_during_a_blit_acts_at_once(void **state)
{
    prepare(*state, 0x1AA, 0); // D = C, which is not fetched
    rig_poke(*state, BLTCDAT, 0x1111);
    start(*state, 1 << 6 | 8);
    rig_run_to(*state, LINE, START + 10);
    rig_poke(*state, BLTCDAT, 0x2222);
    ocs_run_frame(*state);
    assert_int_equal(rig_word(*state, TARGET + 4), 0x1111);
    assert_int_equal(rig_word(*state, TARGET + 8), 0x2222);
}

// Seen on an A500: Minimig-AGA_MiSTer pull request 236.
static void taking_a_fills_extra_cycle_away_freezes_it_until_the_next_start(void **state)
{
    static const uint16_t bltcon0s[] = {0x01FF, 0x03FF}; // with C, a fill has no extra cycle
    rig_poke(*state, DMACON, 0x8240);
    for (size_t i = 0; i < COUNT_OF(bltcon0s); i++) {
        rig_poke(*state, BLTCON0, bltcon0s[i]);
        rig_poke(*state, BLTCON1, BLTCON1_EFE | BLTCON1_DESC);
        rig_poke_long(*state, BLTDPTH, 0x20000);
        rig_poke(*state, BLTSIZE, 10 << 6 | 10);
        rig_run_clocks(*state, 50);
        assert_true(rig_peek(*state, DMACONR) & DMACON_BBUSY);
        rig_poke(*state, BLTCON1, BLTCON1_DESC);
        rig_run_clocks(*state, 1000);
        assert_int_equal(rig_peek(*state, DMACONR) & DMACON_BBUSY, i ? 0 : DMACON_BBUSY);
    }
}

static void only_the_8372a_has_big_blits(void **state)
{
    ocs_config config = ocs_default_config();
    config.chip_size = 1024 * 1024;
    ocs_machine *machines[] = {*state, rig_create_with(config)};
    for (int big = 0; big < 2; big++) {
        prepare(machines[big], 0x100, 0);
        rig_poke(machines[big], BLTCON0L, 0xFF);
        rig_poke_long(machines[big], BLTDPTH, 0xA0000);
        rig_poke(machines[big], BLTSIZV, 2);
        rig_poke(machines[big], BLTSIZH, 100);
        ocs_run_frame(machines[big]);
        assert_int_equal(rig_word(machines[big], 0xA0000 + 398), big ? 0xFFFF : 0);
        assert_int_equal(rig_word(machines[big], 0x20000), 0);
        assert_int_equal(rig_peek(machines[big], VPOSR) & 0x7F00, big ? 0x2000 : 0);
    }
    ocs_destroy(machines[1]);
}

static void a_blit_that_does_not_fill_survives_a_write_to_bltcon1(void **state)
{
    prepare(*state, 0x01FF, 0);
    rig_poke(*state, BLTSIZE, 10 << 6 | 10);
    rig_run_clocks(*state, 50);
    rig_poke(*state, BLTCON1, 0);
    rig_run_clocks(*state, 1000);
    assert_false(rig_peek(*state, DMACONR) & DMACON_BBUSY);
}

static void bzero_stays_clear_once_it_has_fallen(void **state)
{
    prepare(*state, 0x01FF, 0);
    rig_poke(*state, BLTSIZE, 10 << 6 | 10);
    rig_run_clocks(*state, 20);
    for (int i = 0; i < 300; i++) {
        assert_false(rig_peek(*state, DMACONR) & DMACON_BZERO);
        rig_run_clocks(*state, 1);
    }
}

// The manual's rule. Only without B's DMA has a real machine been seen to break it.
static void a_line_of_zeros_that_fetches_its_pattern_leaves_bzero_set(void **state)
{
    prepare(*state, 0x0FCA, BLTCON1_LINE);
    rig_poke_long(*state, BLTBPTH, TARGET);
    rig_poke(*state, BLTAFWM, 0xFFFF);
    rig_poke(*state, BLTADAT, 0x8000);
    start(*state, 3 << 6 | 2);
    rig_run_clocks(*state, 100);
    assert_int_equal(rig_peek(*state, DMACONR) & (DMACON_BBUSY | DMACON_BZERO), DMACON_BZERO);
}

static void a_write_to_dmacon_as_a_blit_ends_adds_no_cycle(void **state)
{
    for (int hpos = START + 1; hpos < START + 16; hpos++) {
        prepare(*state, 0xF00, 0);
        start(*state, 1 << 6 | 2);
        rig_run_to(*state, LINE, hpos);
        rig_poke(*state, DMACON, 0x8000 | DMACON_BLTEN);
        assert_slots(record_field(*state), LINE, START, "....ABC.ABCD.D....");
    }
}

static void bltsizv_leaves_the_width_of_a_running_blit(void **state)
{
    (void)state;
    ocs_config config = ocs_default_config();
    config.agnus = OCS_AGNUS_8372A;
    ocs_machine *machine = rig_create_with(config);
    prepare(machine, 0x1FF, 0);
    start(machine, 2 << 6 | 20);
    rig_poke(machine, BLTSIZV, 2);
    assert_int_equal(count_slots(record_field(machine), LINE, OWNER_BLITTER_D), 2 * 20);
    ocs_destroy(machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_channel_set_has_its_cycles),
        RIG_TEST(a_line_takes_four_cycles_a_dot_and_six_with_b),
        RIG_TEST(a_line_needs_c_and_starts_at_d),
        RIG_TEST(bbusy_clears_before_the_last_word_and_the_interrupt_follows_it),
        RIG_TEST(a_new_blit_does_not_cost_the_last_word),
        RIG_TEST(size_zero_is_1024_rows_of_64_words),
        RIG_TEST(dma_off_pauses_a_blit),
        RIG_TEST(the_cpu_gets_a_slot_after_missing_three_unless_bltpri),
        RIG_TEST(the_cpu_may_use_idle_cycles),
        RIG_TEST(bltpri_leaves_the_cpu_the_cycles_that_start_a_blit),
        RIG_TEST(a_register_written_during_a_blit_acts_at_once),
        RIG_TEST(taking_a_fills_extra_cycle_away_freezes_it_until_the_next_start),
        RIG_TEST(only_the_8372a_has_big_blits),
        RIG_TEST(a_blit_that_does_not_fill_survives_a_write_to_bltcon1),
        RIG_TEST(bzero_stays_clear_once_it_has_fallen),
        RIG_TEST(a_line_of_zeros_that_fetches_its_pattern_leaves_bzero_set),
        RIG_TEST(a_write_to_dmacon_as_a_blit_ends_adds_no_cycle),
        RIG_TEST(bltsizv_leaves_the_width_of_a_running_blit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
