#include "support/rig_io.h"

// Returns the time of the tick before the write that starts it.
static Clock start_timer_a(ocs_machine *machine, uint8_t mode, uint8_t latch)
{
    rig_write_cia(machine, CIA_B, CIA_TALO, latch);
    rig_write_cia(machine, CIA_B, CIA_CRA, mode);
    rig_write_cia(machine, CIA_B, CIA_TAHI, 0);
    Clock now = ocs_clock(machine);
    return now - peripherals_e_clock_phase(&machine->peripherals, now);
}

static Clock await_cia_b(ocs_machine *machine, uint8_t source)
{
    Clock at = rig_await_interrupt(machine, INT_EXTER);
    assert_true(rig_peek(machine, INTREQR) & INT_EXTER); // the line holds it
    assert_int_equal(rig_read_cia(machine, CIA_B, CIA_ICR) & (ICR_IR | source), ICR_IR | source);
    rig_run_clocks(machine, 2 * E_CLOCK_PERIOD);
    assert_int_equal(rig_read_cia(machine, CIA_B, CIA_ICR) & (ICR_IR | source), 0);
    rig_poke(machine, INTREQ, INT_EXTER);
    return at;
}

static void writing_the_high_byte_starts_a_one_shot(void **state)
{
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_TA);
    Clock start = start_timer_a(*state, CR_ONE_SHOT, 100);
    assert_int_equal(await_cia_b(*state, ICR_TA), start + 103 * E_CLOCK_PERIOD);
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_CRA), CR_ONE_SHOT);
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TALO), 100);
}

static void timer_b_counts_the_underflows_of_timer_a(void **state)
{
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_TB);
    rig_write_cia(*state, CIA_B, CIA_TBLO, 6);
    rig_write_cia(*state, CIA_B, CIA_TBHI, 0);
    rig_write_cia(*state, CIA_B, CIA_CRB, CR_START | CRB_COUNT_TA);
    start_timer_a(*state, CR_START | CR_LOAD, 49);
    Clock first = await_cia_b(*state, ICR_TB);
    assert_int_equal(await_cia_b(*state, ICR_TB) - first, 7 * 50 * E_CLOCK_PERIOD);
}

static void the_pin_lags_after_a_read_of_icr(void **state)
{
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_TA);
    Clock underflow = start_timer_a(*state, CR_ONE_SHOT, 100) + 103 * E_CLOCK_PERIOD;
    rig_run_clocks(*state, underflow - 1 - ocs_clock(*state));
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_ICR), 0);
    assert_int_equal(await_cia_b(*state, ICR_TA), underflow + E_CLOCK_PERIOD);
}

static void write_tod(ocs_machine *machine, unsigned which, uint8_t crb, uint32_t value)
{
    rig_write_cia(machine, which, CIA_CRB, crb);
    for (int byte = 2; byte >= 0; byte--)
        rig_write_cia(machine, which, CIA_TODLO + byte, (uint8_t)(value >> 8 * byte));
}

static void tod_counts_fields_and_lines_and_latches(void **state)
{
    write_tod(*state, CIA_A, 0, 0x00FFFF);
    write_tod(*state, CIA_B, 0, 0);
    rig_run_to(*state, 5, 83);
    assert_int_equal(rig_read_cia(*state, CIA_A, CIA_TODHI), 0);
    rig_run_to(*state, 200, 100);
    assert_int_equal(rig_read_cia(*state, CIA_A, CIA_TODLO), 0xFF);
    assert_int_equal(rig_read_cia(*state, CIA_A, CIA_TODHI), 1);
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TODLO), 200);
}

static void the_alarm_fires_falsely_in_mid_carry(void **state)
{
    Clock field = ocs_clock(*state);
    write_tod(*state, CIA_B, 0, 0x001FFD);
    write_tod(*state, CIA_B, CRB_ALARM, 0x001000);
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_ALRM);
    assert_in_range(await_cia_b(*state, ICR_ALRM) - (field + 2 * 227 + 0x66), 6, 10);
}

static void the_shift_register_sends_a_byte_in_16_underflows(void **state)
{
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_SP);
    start_timer_a(*state, CR_START | CR_LOAD | CRA_SPMODE, 19);
    rig_write_cia(*state, CIA_B, CIA_SDR, 1);
    Clock first = await_cia_b(*state, ICR_SP);
    rig_write_cia(*state, CIA_B, CIA_SDR, 2);
    assert_int_equal(await_cia_b(*state, ICR_SP) - first, 16 * 20 * E_CLOCK_PERIOD);
}

static uint32_t phases_after_hand_over(Clock start_up)
{
    ocs_machine *machine = rig_create();
    ocs_insert_disk(machine, 0, (const uint8_t *)"DOS", 4);
    rig_start_drive(machine);
    start_timer_a(machine, CR_START, 200);
    rig_run_clocks(machine, start_up);
    rig_run_to(machine, 100, 50);
    HandOverPhase phase = seed_hand_over_phase(&machine->config);
    peripherals_hand_over(&machine->peripherals, &phase, ocs_clock(machine));
    rig_run_clocks(machine, 7777);
    uint32_t phases = (uint32_t)(rig_peek(machine, DSKBYTR) & 0xFF) << 24 |
                      rig_read_cia(machine, CIA_B, CIA_TALO) << 16 |
                      rig_read_cia(machine, CIA_A, CIA_TODLO) << 8 |
                      rig_read_cia(machine, CIA_B, CIA_TODLO);
    rig_poke(machine, INTREQ, INT_DSKSYN);
    Clock now = ocs_clock(machine);
    assert_int_equal(rig_await_interrupt(machine, INT_DSKSYN) - now, 1093 * 56 - 7778);
    ocs_destroy(machine);
    return phases;
}

static void the_hand_over_hides_how_long_the_rom_took(void **state)
{
    (void)state;
    for (Clock fields = 1; fields < 5; fields++)
        assert_int_equal(phases_after_hand_over(fields * 71051), phases_after_hand_over(0));
}

// One machine is brought up to date on every clock, the other only by its own deadlines.
static void how_often_the_chips_run_changes_nothing(void **state)
{
    static const unsigned custom[] = {AUD0LEN,      AUD0PER, AUD0VOL, AUD0DAT, AUD0PER + 16,
                                      AUD0VOL + 16, SERDAT,  SERPER,  ADKCON};
    ocs_machine *machines[2] = {*state, rig_create()};
    uint8_t *noise = rig_random_bytes(ADF_BYTES);
    for (int i = 0; i < 2; i++) {
        ocs_insert_disk(machines[i], 0, noise, ADF_BYTES);
        ocs_write_memory(machines[i], 0, noise, 0x10000);
        rig_start_drive(machines[i]);
    }
    test_free(noise);
    uint64_t seed = 7;
    for (int step = 0; step < 4000; step++) {
        unsigned which = rig_random(&seed, 2), reg = CIA_TALO + rig_random(&seed, 12);
        unsigned value = rig_random(&seed, reg == CIA_TAHI || reg == CIA_TBHI ? 2 : 256);
        unsigned target = custom[rig_random(&seed, COUNT_OF(custom))], seen[2];
        uint16_t set = rig_random(&seed, 2) ? SET : 0;
        Clock wait = rig_random(&seed, 400);
        for (int i = 0; i < 2; i++) {
            rig_write_cia(machines[i], which, reg, (uint8_t)value);
            rig_poke(machines[i], target, target == ADKCON ? set | (value & 0x11) : value);
            rig_poke(machines[i], DMACON, set ? SET | DMACON_DMAEN | (value & 3) : value & 3);
            rig_poke(machines[i], INTREQ, 0x7FFF);
        }
        rig_run_clocks(machines[0], wait);
        for (Clock c = 0; c < wait; c++) {
            rig_run_clocks(machines[1], 1);
            paula_run(&machines[1]->paula, ocs_clock(machines[1]));
            rig_read_cia(machines[1], c % 2, CIA_TALO);
        }
        reg = CIA_TALO + rig_random(&seed, 12);
        for (int i = 0; i < 2; i++)
            seen[i] = rig_peek(machines[i], INTREQR) << 8 | rig_read_cia(machines[i], which, reg);
        assert_int_equal(seen[0], seen[1]);
        assert_int_equal(rig_peek(machines[0], DSKBYTR), rig_peek(machines[1], DSKBYTR));
        ocs_sound sound = ocs_last_sound(machines[0]);
        assert_memory_equal(sound.samples, ocs_last_sound(machines[1]).samples, 4 * sound.count);
    }
    ocs_destroy(machines[1]);
}

static void a_new_count_is_read_only_after_a_lag(void **state)
{
    static const struct {
        unsigned which;
        int vpos, hpos, lag;
    } pulses[] = {{CIA_B, 0, 0x66, 210}, {CIA_A, 5, 84, 95}};
    write_tod(*state, CIA_A, 0, 0);
    write_tod(*state, CIA_B, 0, 0);
    for (size_t i = 0; i < COUNT_OF(pulses); i++) {
        rig_run_to(*state, pulses[i].vpos, pulses[i].hpos);
        rig_run_clocks(*state, pulses[i].lag);
        assert_int_equal(rig_read_cia(*state, pulses[i].which, CIA_TODLO), 0);
        rig_run_clocks(*state, E_CLOCK_PERIOD);
        assert_int_equal(rig_read_cia(*state, pulses[i].which, CIA_TODLO), 1);
    }
}

static void tod_stands_still_from_its_high_byte_to_its_low(void **state)
{
    write_tod(*state, CIA_B, 0, 0);
    rig_write_cia(*state, CIA_B, CIA_TODHI, 0);
    rig_run_to(*state, 10, 100);
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TODLO), 0);
    rig_write_cia(*state, CIA_B, CIA_TODLO, 5);
    rig_run_to(*state, 20, 100);
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TODLO), 15);
}

static void a_second_read_of_the_high_byte_keeps_the_latch(void **state)
{
    write_tod(*state, CIA_B, 0, 0);
    for (int vpos = 10; vpos <= 20; vpos += 10) {
        rig_run_to(*state, vpos, 100);
        rig_read_cia(*state, CIA_B, CIA_TODHI);
    }
    assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TODLO), 10);
}

static void without_a_carry_there_is_no_false_alarm(void **state)
{
    write_tod(*state, CIA_B, 0, 0x000FFE);
    write_tod(*state, CIA_B, CRB_ALARM, 0x001000);
    rig_run_to(*state, 10, 100);
    assert_true(rig_read_cia(*state, CIA_B, CIA_ICR) & ICR_ALRM);
    for (int vpos = 11; vpos < 20; vpos++) {
        rig_run_to(*state, vpos, 100);
        rig_run_clocks(*state, 50);
        assert_false(rig_read_cia(*state, CIA_B, CIA_ICR) & ICR_ALRM);
    }
}

static void a_latch_written_on_the_tick_of_a_load_reaches_the_counter(void **state)
{
    for (int ticks = 2; ticks <= 3; ticks++) {
        rig_write_cia(*state, CIA_B, CIA_TALO, 10);
        rig_write_cia(*state, CIA_B, CIA_CRA, CR_LOAD);
        rig_run_clocks(*state, ticks * E_CLOCK_PERIOD);
        rig_write_cia(*state, CIA_B, CIA_TALO, 20);
        assert_int_equal(rig_read_cia(*state, CIA_B, CIA_TALO), ticks == 2 ? 20 : 10);
    }
}

// Its bit 6 is in the place of CRA's SPMODE.
static void crb_does_not_disturb_the_shift_register(void **state)
{
    start_timer_a(*state, CR_START | CR_LOAD | CRA_SPMODE, 19);
    rig_write_cia(*state, CIA_B, CIA_SDR, 1);
    rig_run_clocks(*state, 8 * 20 * E_CLOCK_PERIOD);
    rig_write_cia(*state, CIA_B, CIA_CRB, CRB_COUNT_TA);
    rig_run_clocks(*state, 9 * 20 * E_CLOCK_PERIOD);
    assert_true(rig_read_cia(*state, CIA_B, CIA_ICR) & ICR_SP);
}

static void the_serial_flag_comes_once_for_a_byte_and_never_without_one(void **state)
{
    enum { MANY_UNDERFLOWS = 600 * 4 * E_CLOCK_PERIOD };
    start_timer_a(*state, CR_START | CR_LOAD | CRA_SPMODE, 3);
    for (int sends = 0; sends < 2; sends++) {
        rig_run_clocks(*state, MANY_UNDERFLOWS);
        assert_false(rig_read_cia(*state, CIA_B, CIA_ICR) & ICR_SP);
        rig_write_cia(*state, CIA_B, CIA_SDR, 0x5A);
        rig_run_clocks(*state, 20 * 4 * E_CLOCK_PERIOD);
        assert_true(rig_read_cia(*state, CIA_B, CIA_ICR) & ICR_SP);
    }
}

// How far timer B counts in 100 ticks with CNT low, and then at one rise of CNT.
static unsigned count_of_timer_b(ocs_machine *machine, uint8_t input)
{
    enum { POUT = 0x02 }; // the parallel port's line, which is joined to CNT
    rig_write_cia(machine, CIA_B, CIA_DDRA, POUT);
    rig_write_cia(machine, CIA_B, CIA_PRA, 0);
    rig_write_cia(machine, CIA_B, CIA_TBLO, 200);
    rig_write_cia(machine, CIA_B, CIA_TBHI, 0);
    rig_write_cia(machine, CIA_B, CIA_CRB, CR_START | CR_LOAD | input);
    start_timer_a(machine, CR_START | CR_LOAD, 29);
    rig_run_clocks(machine, 100 * E_CLOCK_PERIOD);
    rig_write_cia(machine, CIA_B, CIA_CRA, 0);
    rig_write_cia(machine, CIA_B, CIA_PRA, POUT);
    rig_run_clocks(machine, 10 * E_CLOCK_PERIOD);
    return 200 - rig_read_cia(machine, CIA_B, CIA_TBLO);
}

static void timer_b_counts_cnt_or_timer_a_or_timer_a_while_cnt_is_high(void **state)
{
    assert_int_equal(count_of_timer_b(*state, CR_COUNT_CNT), 1);
    assert_int_equal(count_of_timer_b(*state, CRB_COUNT_TA), 3);
    assert_int_equal(count_of_timer_b(*state, CRB_COUNT_TA | CR_COUNT_CNT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(writing_the_high_byte_starts_a_one_shot),
        RIG_TEST(timer_b_counts_the_underflows_of_timer_a),
        RIG_TEST(the_pin_lags_after_a_read_of_icr),
        RIG_TEST(tod_counts_fields_and_lines_and_latches),
        RIG_TEST(the_alarm_fires_falsely_in_mid_carry),
        RIG_TEST(the_shift_register_sends_a_byte_in_16_underflows),
        cmocka_unit_test(the_hand_over_hides_how_long_the_rom_took),
        RIG_TEST(how_often_the_chips_run_changes_nothing),
        RIG_TEST(a_new_count_is_read_only_after_a_lag),
        RIG_TEST(tod_stands_still_from_its_high_byte_to_its_low),
        RIG_TEST(a_second_read_of_the_high_byte_keeps_the_latch),
        RIG_TEST(without_a_carry_there_is_no_false_alarm),
        RIG_TEST(a_latch_written_on_the_tick_of_a_load_reaches_the_counter),
        RIG_TEST(crb_does_not_disturb_the_shift_register),
        RIG_TEST(the_serial_flag_comes_once_for_a_byte_and_never_without_one),
        RIG_TEST(timer_b_counts_cnt_or_timer_a_or_timer_a_while_cnt_is_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
