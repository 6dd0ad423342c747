// Writes to the beam counters. That they act, on OCS too, is from vAmiga's issue 616 and
// sy2002/AExp's issue 2; the exact slot has not been measured.
#include "core/machine/state.h"
#include "core/machine/state/stream.h"
#include "support/bench.h"
#include "support/chaos.h"
#include "support/slot_record.h"

enum { FIELD_CLOCKS = 313 * SHORT_LINE, SEEDS = 6 };

// The length of the field in which this is written at line 100, where VHPOSR reads $80.
static Clock field_with(ocs_machine *machine, unsigned reg, uint16_t value)
{
    Clock start = ocs_clock(machine);
    rig_run_to(machine, 100, 0x80 - 6);
    rig_poke(machine, reg, value);
    ocs_run_frame(machine);
    return ocs_clock(machine) - start;
}

static void vhposr_runs_on_from_what_was_written(void **state)
{
    static const uint16_t values[] = {0xC020, 0x30D0, 0x5000, 0x5002, 0x5004, 0x10DE};
    static const uint16_t later[] = {0xC021, 0x30D1, 0x5001, 0x5003, 0x5005, 0x10DF};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rig_run_to(*state, 0x40, 0x60);
        rig_poke(*state, VHPOSW, values[i]);
        rig_run_clocks(*state, 1);
        assert_int_equal(rig_peek(*state, VHPOSR), later[i]);
        ocs_run_frame(*state);
    }
}

static void a_move_lengthens_or_shortens_the_field(void **state)
{
    assert_int_equal(field_with(*state, VHPOSW, 100 << 8 | 0x80), FIELD_CLOCKS);
    assert_int_equal(field_with(*state, VHPOSW, 100 << 8 | 0x90), FIELD_CLOCKS - 0x10);
    assert_int_equal(field_with(*state, VHPOSW, 100 << 8 | 0x20), FIELD_CLOCKS + 0x60);
    assert_int_equal(field_with(*state, VHPOSW, 150 << 8 | 0x80), FIELD_CLOCKS - 50 * SHORT_LINE);
}

static void the_monitor_goes_back_up_by_itself_but_the_vertical_blank_waits(void **state)
{
    POKE(*state, INTREQ, INT_VERTB);
    Clock start = ocs_clock(*state) - 4;
    field_with(*state, VPOSW, 0x8001); // to line 356, from where it counts to 511
    assert_int_equal(ocs_clock(*state) - start, (100 + 512 - 356) * SHORT_LINE);

    start = ocs_clock(*state);
    assert_int_equal(field_with(*state, VHPOSW, 90 << 8 | 0x80), FIELD_CLOCKS);
    POKE(*state, INTREQ, INT_VERTB);
    assert_int_equal(rig_await_interrupt(*state, INT_VERTB) - start, 323 * SHORT_LINE);
}

static void the_copper_follows_the_counter_and_the_picture_the_monitor(void **state)
{
    RIG_COPPER(*state, COLOR00, 0x00F, WAIT(200, 0), COLOR00, 0xF00);
    field_with(*state, VHPOSW, 150 << 8 | 0x80);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(149)), 0x00F);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(150)), 0xF00);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(263)), 0);
}

static int first_red(const ocs_machine *machine, int vpos)
{
    int x = 0;
    while (rig_pixel(machine, x, RIG_ROW(vpos)) != 0xF00)
        x++;
    return x;
}

static void a_move_along_the_line_shifts_the_coppers_colours(void **state)
{
    RIG_COPPER(*state, WAIT(99, 0xA0), COLOR00, 0xF00, COLOR00, 0, WAIT(100, 0xA0), COLOR00, 0xF00,
               COLOR00, 0, WAIT(101, 0xA0), COLOR00, 0xF00, COLOR00, 0);
    field_with(*state, VHPOSW, 100 << 8 | 0x7D);
    assert_int_equal(first_red(*state, 100), first_red(*state, 99) + 3 * 4);
    assert_int_equal(first_red(*state, 101), first_red(*state, 99));
}

static void the_fetch_still_stops_after_a_move_by_an_odd_number_of_slots(void **state)
{
    POKE(*state, TWO_PLANES, DMACON, 0x8300);
    rig_run_to(*state, 100, 0x80 - 6);
    rig_poke(*state, VHPOSW, 100 << 8 | 0x7F);
    assert_int_equal(count_slots(record_field(*state), 101, OWNER_BITPLANE), 20);
}

static void a_move_back_does_not_put_an_old_word_on_the_bus(void **state)
{
    RIG_COPPER(*state, WAIT(100, 0x20), NO_OP, 0x1234);
    rig_run_to(*state, 100, 0x80);
    ocs_machine *machine = *state;
    assert_int_equal(machine->agnus.owner[0x22], OWNER_COPPER);
    agnus_move_beam(&machine->agnus, VHPOSW, 100 << 8 | (0x23 + 5), ocs_clock(machine));
    uint16_t word;
    assert_false(agnus_previous_dma_word(&machine->agnus, &word, ocs_clock(machine)));
}

static void a_field_ends_however_the_beam_is_held_back(void **state)
{
    // lea $DFF000,a6; the write; bra.s to the write
    RIG_RUN_CODE(*state, 0x4DF9, 0xDF, 0xF000, WRITE(VHPOSW, 0x4020), 0x60F8);
    for (int field = 0; field < 3; field++) {
        Clock start = ocs_clock(*state);
        ocs_run_frame(*state);
        assert_in_range(ocs_clock(*state) - start, FIELD_CLOCKS, 2 * FIELD_CLOCKS);
    }
}

static void save_and_load(ocs_machine *machine)
{
    static uint8_t bytes[4 << 20];
    assert_int_equal(ocs_load_state(machine, bytes, ocs_save_state(machine, bytes, sizeof bytes)),
                     OCS_OK);
}

static uint64_t run_with_moves(uint64_t seed, bool cut)
{
    static const uint16_t registers[] = {VHPOSW, VHPOSW, VHPOSW, VHPOSW, VPOSW, BEAMCON0, DIWHIGH};
    ocs_config config = ocs_default_config();
    config.agnus = seed % 2 ? OCS_AGNUS_8372A : OCS_AGNUS_8371;
    config.ntsc = seed % 3 == 0;
    ocs_machine *machine = chaos_create_with(config, seed);
    uint64_t hash = 0;
    for (int move = 0; move < 600; move++) {
        unsigned reg = registers[rig_random(&seed, COUNT_OF(registers))];
        rig_poke(machine, reg,
                 (uint16_t)rig_random(&seed, 0x10000) & (reg == VPOSW ? 0x8000 : 0xFFFF));
        Clock pause = 1 + rig_random(&seed, 4U << rig_random(&seed, 10));
        for (; cut && pause > 7; pause -= 7) {
            rig_run_clocks(machine, 7);
            agnus_catch_up(&machine->agnus);
        }
        rig_run_clocks(machine, pause);
        if (cut && move % 60 == 0)
            save_and_load(machine);
        if (move % 100 == 99)
            hash = hash_bytes(hash ^ machine_state_hash(machine), ocs_last_field(machine).rgb,
                              3 * OCS_FIELD_WIDTH * OCS_NTSC_FIELD_HEIGHT);
    }
    ocs_destroy(machine);
    return hash;
}

static void cutting_time_and_saving_change_nothing_however_the_beam_moves(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_int_equal(run_with_moves(seed, true), run_with_moves(seed, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(vhposr_runs_on_from_what_was_written),
        RIG_TEST(a_move_lengthens_or_shortens_the_field),
        RIG_TEST(the_monitor_goes_back_up_by_itself_but_the_vertical_blank_waits),
        RIG_TEST(the_copper_follows_the_counter_and_the_picture_the_monitor),
        RIG_TEST(a_move_along_the_line_shifts_the_coppers_colours),
        RIG_TEST(the_fetch_still_stops_after_a_move_by_an_odd_number_of_slots),
        RIG_TEST(a_move_back_does_not_put_an_old_word_on_the_bus),
        RIG_TEST(a_field_ends_however_the_beam_is_held_back),
        RIG_TEST(cutting_time_and_saving_change_nothing_however_the_beam_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
