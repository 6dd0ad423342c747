// What a program can see of the 8372A. Only its ID and its late start were measured on a real
// machine (measured/beam_test.c); the rest is from the hardware manual, vAmiga and WinUAE.
#include "support/bench.h"
#include "support/slot_record.h"

enum { K = 1024 };

// The slots that an owner has on a line of a standard screen, after this copper list.
static int slots_after(bool is_8372a, int vpos, SlotOwner owner, const uint16_t *words,
                       size_t count)
{
    ocs_machine *machine = is_8372a ? bench_create() : rig_create();
    POKE(machine, TWO_PLANES, MOVE_LONG(SPR0PTH, 0x4000), DMACON, SET | 0x320);
    for (unsigned sprite = 1; sprite < SPRITE_COUNT; sprite++)
        POKE(machine, MOVE_LONG(SPR0PTH + 4 * sprite, 0x6000));
    bench_start_copper(machine, words, count);
    int slots = count_slots(record_field(machine), vpos, owner);
    ocs_destroy(machine);
    return slots;
}

#define assert_counts(on_8371, on_8372a, vpos, owner, ...)                                         \
    (assert_int_equal(slots_after(false, vpos, owner, WORDS(__VA_ARGS__)), on_8371),               \
     assert_int_equal(slots_after(true, vpos, owner, WORDS(__VA_ARGS__)), on_8372a))
#define assert_words(on_8371, on_8372a, vpos, ...)                                                 \
    assert_counts(on_8371, on_8372a, vpos, OWNER_BITPLANE, __VA_ARGS__)

static void the_model_is_the_one_asked_for_or_the_one_that_the_ram_needs(void **state)
{
    (void)state;
    static const struct {
        uint32_t agnus, chip, slow, vposr, fetched;
    } cases[] = {
        {OCS_AGNUS_AUTO, 512, 512, 0x8000, 1},  {OCS_AGNUS_AUTO, 1024, 512, 0xA000, 2},
        {OCS_AGNUS_8372A, 512, 512, 0xA000, 3}, {OCS_AGNUS_8372A, 512, 0, 0xA000, 1},
        {OCS_AGNUS_8371, 1024, 512, 0x8000, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocs_config config = ocs_default_config();
        config.agnus = cases[i].agnus;
        config.chip_size = cases[i].chip * K;
        config.slow_size = cases[i].slow * K;
        ocs_machine *machine = rig_create_with(config);
        assert_int_equal(rig_peek(machine, VPOSR), cases[i].vposr);
        RIG_STORE(machine, 0x84000, 2);
        RIG_STORE(machine, 0x04000, 1);
        RIG_STORE(machine, 0xC04000, 3);
        POKE(machine, BLTCON0, 0x03AA, MOVE_LONG(BLTCPTH, 0x84000), MOVE_LONG(BLTDPTH, BLIT_D),
             DMACON, 0x8240, BLTSIZE, 0x41);
        rig_run_clocks(machine, 50);
        assert_int_equal(rig_word(machine, BLIT_D), cases[i].fetched);
        ocs_destroy(machine);
    }
}

static void seeds_pick_the_model_and_the_drive_unless_told(void **state)
{
    (void)state;
    int later_models = 0, slow_drives = 0;
    ocs_config config = ocs_default_config();
    for (config.seed = 1; config.seed <= 100; config.seed++) {
        config.agnus = OCS_AGNUS_AUTO;
        later_models += seed_agnus(&config) == OCS_AGNUS_8372A;
        slow_drives += seed_drive_traits(&config).is_slow;
        config.agnus = OCS_AGNUS_8371;
        assert_int_equal(seed_agnus(&config), OCS_AGNUS_8371);
    }
    assert_in_range(later_models, 35, 65);
    assert_in_range(slow_drives, 15, 35);
}

static void a_state_brings_its_model(void **state)
{
    size_t size = ocs_save_state(*state, NULL, 0);
    uint8_t *bytes = test_malloc(size + K);
    size = ocs_save_state(*state, bytes, size + K);
    ocs_machine *other = rig_create();
    assert_int_equal(ocs_load_state(other, bytes, size), OCS_OK);
    assert_int_equal(rig_peek(other, VPOSR), 0xA000);
    ocs_destroy(other);
    test_free(bytes);
}

// Reported in vAmiga's issue 692: a stray sprite in Burning Spear, on OCS only.
static void a_sprites_lines_have_a_tenth_bit(void **state)
{
    (void)state;
    assert_counts(2, 2, 0x52, OWNER_SPRITE, WAIT(0x30, 0), SPR0POS, 0x5080, SPR0CTL, 0x5800);
    assert_counts(2, 0, 0x52, OWNER_SPRITE, WAIT(0x30, 0), SPR0CTL, 0x5840, SPR0POS, 0x5080);
    assert_counts(0, 2, 0x60, OWNER_SPRITE, WAIT(0x30, 0), SPR0POS, 0x5080, SPR0CTL, 0x5820);
}

static void diwhigh_holds_until_the_window_is_set_again(void **state)
{
    (void)state;
    assert_words(20, 0, 0x70, DIWSTOP, 0x60C1, DIWHIGH, 0);
    assert_words(20, 0, 0x70, DIWHIGH, 0x0101);
    assert_words(0, 20, 0x130, DIWHIGH, 0x0101);
    assert_words(20, 20, 0x70, DIWHIGH, 0, DIWSTOP, 0x60C1);
}

static void the_fetch_starts_late_only_between_ddfstrt_and_ddfstop(void **state)
{
    (void)state;
    assert_words(0, 11, 0x50, DMACON, DMACON_BPLEN, WAIT(0x50, 0x78), DMACON, SET | DMACON_BPLEN);
    assert_words(0, 0, 0x50, DMACON, DMACON_BPLEN, WAIT(0x50, 0xD0), DMACON, SET | DMACON_BPLEN);
}

static void a_ddfstrt_before_the_hard_start_fetches_every_line_from_there(void **state)
{
    (void)state;
    assert_words(25, 24, 0x2C, DDFSTRT, 0x10);
    assert_words(0, 24, 0x2D, DDFSTRT, 0x10);
}

static void a_missed_ddfstop_starts_the_next_line_at_the_hard_start(void **state)
{
    (void)state;
    assert_words(21, 25, 0x50, DDFSTOP, 0xF0);
}

static void a_line_can_fetch_twice(void **state)
{
    (void)state;
    assert_words(2, 5, 0x50, DDFSTOP, 0x40, WAIT(0x50, 0x60), DDFSTRT, 0x90, DDFSTOP, 0xA0);
}

static void ddfstrt_has_one_more_bit(void **state)
{
    POKE(*state, TWO_PLANES, DDFSTRT, 0x3A, DMACON, 0x8300);
    assert_slots(record_field(*state), 0x50, 0x38, ".....2...1");
}

static void with_cdang_the_copper_writes_any_register(void **state)
{
    POKE(*state, COPCON, COPCON_CDANG);
    START_COPPER(*state, POTGO, 0x0200);
    rig_run_clocks(*state, 20);
    assert_int_equal(rig_peek(*state, POTGOR), 0x5400);
}

static Clock two_fields(ocs_machine *machine, uint16_t beamcon0)
{
    POKE(machine, BEAMCON0, beamcon0);
    ocs_run_frame(machine);
    Clock start = ocs_clock(machine);
    ocs_run_frame(machine);
    ocs_run_frame(machine);
    return ocs_clock(machine) - start;
}

static void beamcon0_switches_the_counters_and_not_the_monitor(void **state)
{
    ocs_set_drawing(*state, true);
    POKE(*state, COLOR00, 0x00F);
    assert_int_equal(two_fields(*state, BEAMCON0_PAL), 2 * 313 * 227);
    assert_int_equal(two_fields(*state, 0), 263 * (227 + 228));
    assert_int_equal(ocs_last_field(*state).height, OCS_PAL_FIELD_HEIGHT);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(262)), 0x00F);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(263)), 0);
    assert_int_equal(two_fields(*state, BEAMCON0_LOLDIS), 2 * 263 * 227);
    machine_reset_chips(*state);
    assert_int_equal(((ocs_machine *)*state)->agnus.beam.beamcon0, BEAMCON0_PAL);

    ocs_machine *older = rig_create();
    assert_int_equal(two_fields(older, 0), 2 * 313 * 227);
    ocs_destroy(older);
}

static void a_lines_second_fetch_shows_what_memory_held_in_its_slots(void **state)
{
    enum { MODULO = 0x1000, SECOND = RIG_PLANE(0) + MODULO, WORDS_FETCHED = 20 };
    ocs_machine *machine = *state;
    ocs_set_drawing(machine, true);
    rig_fill(machine, SECOND, 0xFFFF, WORDS_FETCHED);
    RIG_COPPER(machine, RIG_SCREEN(0x1200), DDFSTOP, 0x60, BPL1MOD, MODULO, COLOR00 + 2, 0xF00,
               WAIT(0x2C, 0x48), DDFSTRT, 0x90);
    rig_run_to(machine, 0x2C, 0xC0);
    for (uint32_t word = 0; word < WORDS_FETCHED; word++)
        agnus_dma_write(&machine->agnus, SECOND + 2 * word, 0, ocs_clock(machine));
    ocs_run_frame(machine);
    assert_int_equal(rig_pixel(machine, RIG_LEFT + 4 * (0x90 - 0x38), RIG_ROW(0x2C)), 0xF00);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(the_model_is_the_one_asked_for_or_the_one_that_the_ram_needs),
        BENCH_TEST(seeds_pick_the_model_and_the_drive_unless_told),
        BENCH_TEST(a_state_brings_its_model),
        BENCH_TEST(a_sprites_lines_have_a_tenth_bit),
        BENCH_TEST(diwhigh_holds_until_the_window_is_set_again),
        BENCH_TEST(the_fetch_starts_late_only_between_ddfstrt_and_ddfstop),
        BENCH_TEST(a_ddfstrt_before_the_hard_start_fetches_every_line_from_there),
        BENCH_TEST(a_missed_ddfstop_starts_the_next_line_at_the_hard_start),
        BENCH_TEST(a_line_can_fetch_twice),
        BENCH_TEST(ddfstrt_has_one_more_bit),
        BENCH_TEST(with_cdang_the_copper_writes_any_register),
        BENCH_TEST(beamcon0_switches_the_counters_and_not_the_monitor),
        BENCH_TEST(a_lines_second_fetch_shows_what_memory_held_in_its_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
