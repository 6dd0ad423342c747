// The CIAs, as measured on a real A500, where both gave the same. See support/bench.h.
#include "support/bench.h"

enum { PB6 = 0x40, A0 = 8 };

typedef struct {
    ocs_machine *machine;
    unsigned which;
} Chip;

static void put(Chip cia, unsigned reg, uint8_t value)
{
    rig_write_cia(cia.machine, cia.which, reg, value);
}

static uint8_t get(Chip cia, unsigned reg)
{
    return rig_read_cia(cia.machine, cia.which, reg);
}

static void tick(Chip cia, int count)
{
    rig_run_clocks(cia.machine, count * E_CLOCK_PERIOD);
}

// Timer A is stopped with this latch, and timer B counts its underflows down from 200.
static void prepare(Chip cia, uint8_t latch, uint8_t cra)
{
    const uint8_t writes[][2] = {
        {CIA_CRA, 0},    {CIA_CRB, 0},  {CIA_TALO, latch}, {CIA_TAHI, 0},
        {CIA_TBLO, 200}, {CIA_TBHI, 0}, {CIA_CRA, cra},    {CIA_CRB, CR_START | CRB_COUNT_TA}};
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        put(cia, writes[i][0], writes[i][1]);
        tick(cia, 4);
    }
    get(cia, CIA_ICR);
    tick(cia, 4);
}

static int underflows(Chip cia)
{
    return 200 - get(cia, CIA_TBLO);
}

// A0 is at the chip, and D3 is 0.
static Program cia_program(Chip cia, uint8_t latch, uint8_t cra)
{
    Program program = program_at(cia.machine, OFF_THE_BUS);
    rig_run_to(cia.machine, 0x41, 0xC0);
    prepare(cia, latch, cra);
    cia.machine->cpu.r[A0] = cia.which == CIA_A ? 0xBFE001 : 0xBFD000;
    return program;
}

#define GET(reg, dn)    (0x1028 | (dn) << 9), (reg) << 8 // move.b reg(a0),dn
#define PUT(reg, value) 0x117C, value, (reg) << 8        // move.b #value,reg(a0)
#define CLEAR(reg)      0x4228, (reg) << 8               // clr.b reg(a0)

static void spend_cpu_cycles(Program *program, int cycles)
{
    program_repeat(program, EXG, cycles % 4 / 2);
    program_repeat(program, NOP, cycles / 4 - cycles % 4 / 2);
}

// rom-measurement.md (P)
static void a_timer_counts_two_ticks_past_the_write_that_stops_it(Chip cia)
{
    Program program = cia_program(cia, 200, CR_START);
    cia.machine->cpu.r[2] = CIA_TALO << 8;
    cia.machine->cpu.r[3] = CIA_CRA << 8;
    // move.b (a0,d2.w),d0; move.w d0,$100(a1); clr.b (a0,d3.w)
    ADD(&program, 0x1030, 0x2000, 0x3340, 0x100, 0x4230, 0x3000);
    program_run(&program, 0x42A0);
    assert_int_equal(program_result(&program, 0) - get(cia, CIA_TALO), 8);
}

// rom-findings-2026-10-13.md (P)
static void the_high_byte_starts_a_one_shot(Chip cia)
{
    Program program = cia_program(cia, 40, CR_ONE_SHOT);
    ADD(&program, CLEAR(CIA_TAHI));
    spend_cpu_cycles(&program, 58);
    ADD(&program, GET(CIA_TALO, 0));
    program_run(&program, 0x42A0);
    assert_int_equal(program_result(&program, 0), 35);
}

// rom-findings-2026-10-13.md (P)
static void a_stopped_timer_goes_on_from_where_it_was(Chip cia)
{
    Program program = cia_program(cia, 40, 0);
    ADD(&program, PUT(CIA_CRA, 0x19));
    spend_cpu_cycles(&program, 238);
    ADD(&program, CLEAR(CIA_CRA));
    spend_cpu_cycles(&program, 200);
    ADD(&program, PUT(CIA_CRA, 1));
    spend_cpu_cycles(&program, 48);
    ADD(&program, GET(CIA_TALO, 0));
    program_run(&program, 0x42A0);
    assert_int_equal(program_result(&program, 0), 8);
}

// rom-golden-findings-2026-10-14.md (P)
static void load_holds_for_three_ticks_whether_it_runs_or_not(Chip cia)
{
    for (int before = 0; before <= CR_START; before++) {
        prepare(cia, 100, (uint8_t)before);
        put(cia, CIA_CRA, CR_START | CR_LOAD);
        tick(cia, 10);
        assert_int_equal(get(cia, CIA_TALO), 100 - (10 - 3));
    }
}

// continuous-timers-2026-10-14.md (P)
static void a_running_timer_reads_as_the_latch_where_it_would_be_zero(Chip cia)
{
    static const uint8_t latches[] = {1, 3, 15, 200};
    for (size_t i = 0; i < COUNT_OF(latches); i++) {
        int latch = latches[i], at_latch = 0, first;
        prepare(cia, latches[i], CR_START);
        first = get(cia, CIA_TALO);
        for (int count = 0; count <= latch; count++, tick(cia, 1)) {
            assert_int_not_equal(get(cia, CIA_TALO), 0);
            at_latch += get(cia, CIA_TALO) == latch;
        }
        assert_int_equal(at_latch, 2);
        assert_int_equal(get(cia, CIA_TALO), first);
    }
    prepare(cia, 15, CR_START);
    while (get(cia, CIA_TALO) != 2)
        tick(cia, 1);
    put(cia, CIA_CRA, 0);
    tick(cia, 5);
    assert_int_equal(get(cia, CIA_TALO), 0);
}

// continuous-timers-2026-10-14.md (P)
static void timer_b_counts_two_more_ticks_when_its_input_is_switched(Chip cia)
{
    static const uint8_t controls[] = {0, CR_START | CR_COUNT_CNT, CR_START | CRB_COUNT_TA};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        prepare(cia, 100, 0);
        put(cia, CIA_CRB, CR_START);
        tick(cia, 10);
        int before = get(cia, CIA_TBLO);
        put(cia, CIA_CRB, controls[i]);
        tick(cia, 10);
        assert_int_equal(before - get(cia, CIA_TBLO), 2);
    }
}

// To the tick on which the counter would read 0.
static void run_to_underflow(Chip cia)
{
    while (get(cia, CIA_TALO) != 1)
        tick(cia, 1);
    tick(cia, 1);
}

// continuous-timers-2026-10-14.md (P). Their underflow is the edge that ends that tick.
static void timer_b_counts_an_underflow_one_tick_after_it(Chip cia)
{
    prepare(cia, 30, CR_START);
    run_to_underflow(cia);
    tick(cia, 1);
    assert_int_equal(underflows(cia), 0);
    tick(cia, 1);
    assert_int_equal(underflows(cia), 1);
}

// rom-findings-2026-10-13.md (P), pr-810-review.md (P), cia-request-aperture-2026-10-20.md (P)
static void a_request_outlasts_its_mask_bit_and_ends_with_a_read_of_icr(Chip cia)
{
    uint16_t request = cia.which == CIA_A ? INT_PORTS : INT_EXTER;
    prepare(cia, 30, CR_START | CR_ONE_SHOT);
    put(cia, CIA_ICR, 0x80 | ICR_TA);
    tick(cia, 40);
    put(cia, CIA_ICR, ICR_TA);
    POKE(cia.machine, INTREQ, request);
    tick(cia, 4);
    assert_true(rig_peek(cia.machine, INTREQR) & request);
    assert_int_equal(get(cia, CIA_ICR), 0x81);
    tick(cia, 1);
    POKE(cia.machine, INTREQ, request);
    tick(cia, 4);
    assert_false(rig_peek(cia.machine, INTREQR) & request);
}

// cia-hardware-verification-2026-10-19.md (P)
static void pb6_rests_low_in_pulse_mode(Chip cia)
{
    for (int direction = 0; direction <= PB6; direction += PB6) {
        put(cia, CIA_PRB, 0xFF);
        put(cia, CIA_DDRB, (uint8_t)direction);
        prepare(cia, 100, CR_START | CR_PBON);
        assert_false(get(cia, CIA_PRB) & PB6);
    }
}

// cia-hardware-verification-2026-10-19.md (P), a500-cia-output-readback-2026-10-19.md
static void pb6_starts_high_and_toggles_on_the_tick_of_each_underflow(Chip cia)
{
    for (int start = 0; start < 2; start++) {
        prepare(cia, 30, CR_START | CR_PBON | CR_TOGGLE);
        for (int count = 0; count < 3; count++) {
            assert_int_equal(get(cia, CIA_PRB) & PB6, count % 2 ? 0 : PB6);
            run_to_underflow(cia);
        }
    }
}

// a500-cia-output-readback-2026-10-19.md, timing.md
static void a_one_shot_reads_as_stopped_on_the_tick_of_its_underflow(Chip cia)
{
    prepare(cia, 30, CR_START | CR_ONE_SHOT | CR_PBON);
    run_to_underflow(cia);
    assert_false(get(cia, CIA_CRA) & CR_START);
    assert_true(get(cia, CIA_PRB) & PB6);
}

// cia-hardware-verification-2026-10-19.md (P)
static void pb6_toggles_only_once_with_a_latch_of_zero(Chip cia)
{
    for (int ticks = 0; ticks < 4; ticks++) {
        prepare(cia, 0, CR_START | CR_LOAD | CR_PBON | CR_TOGGLE);
        tick(cia, ticks);
        assert_false(get(cia, CIA_PRB) & PB6);
        put(cia, CIA_CRA, CR_PBON | CR_TOGGLE);
        tick(cia, 10);
        assert_false(get(cia, CIA_PRB) & PB6);
    }
}

// cia-hardware-verification-2026-10-19.md (P)
static void a_one_shot_of_zero_that_its_high_byte_starts_underflows_twice(Chip cia)
{
    for (uint8_t latch = 0; latch <= 1; latch++) {
        prepare(cia, latch, CR_ONE_SHOT);
        put(cia, CIA_TAHI, 0);
        tick(cia, 20);
        assert_int_equal(underflows(cia), latch ? 1 : 2);
    }
}

// How many times timer A has underflowed when SP is next flagged, or 0 if it never is.
static int underflows_to_serial_flag(Chip cia)
{
    for (int ticks = 0; ticks < 400; ticks += 4) {
        tick(cia, 4);
        if (get(cia, CIA_ICR) & ICR_SP)
            return underflows(cia);
    }
    return 0;
}

// a500-cia-serial-flag-2026-10-19.md
static void a_serial_byte_is_flagged_four_ticks_after_the_15th_underflow(Chip cia)
{
    prepare(cia, 15, CRA_SPMODE);
    put(cia, CIA_SDR, 0x55);
    put(cia, CIA_CRA, CRA_SPMODE | CR_START);
    for (int count = 0; count < 15; count++)
        run_to_underflow(cia);
    tick(cia, 3);
    assert_false(get(cia, CIA_ICR) & ICR_SP);
    tick(cia, 1);
    assert_true(get(cia, CIA_ICR) & ICR_SP);
}

// a500-cia-serial-buffer-2026-10-19.md
static void one_serial_byte_can_wait_behind_the_one_going_out(Chip cia)
{
    for (int writes = 1; writes <= 2; writes++) {
        prepare(cia, 15, CRA_SPMODE);
        put(cia, CIA_CRA, CRA_SPMODE | CR_START);
        for (int i = 0; i <= writes; i++, tick(cia, 40))
            put(cia, CIA_SDR, 0x55);
        assert_int_equal(underflows_to_serial_flag(cia), 15);
        assert_int_equal(underflows_to_serial_flag(cia), 31);
        assert_int_equal(underflows_to_serial_flag(cia), 0);
    }
}

typedef void Check(Chip cia);

static void check_both(void **state)
{
    Check *const *check = *state;
    for (unsigned which = CIA_A; which <= CIA_B; which++) {
        Chip cia = {bench_create(), which};
        (*check)(cia);
        ocs_destroy(cia.machine);
    }
}

#define CIA_TEST(check)                                                                            \
    {                                                                                              \
#check, check_both, NULL, NULL, &(Check *)                                                 \
        {                                                                                          \
            check                                                                                  \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        CIA_TEST(a_timer_counts_two_ticks_past_the_write_that_stops_it),
        CIA_TEST(the_high_byte_starts_a_one_shot),
        CIA_TEST(a_stopped_timer_goes_on_from_where_it_was),
        CIA_TEST(load_holds_for_three_ticks_whether_it_runs_or_not),
        CIA_TEST(a_running_timer_reads_as_the_latch_where_it_would_be_zero),
        CIA_TEST(timer_b_counts_two_more_ticks_when_its_input_is_switched),
        CIA_TEST(timer_b_counts_an_underflow_one_tick_after_it),
        CIA_TEST(a_request_outlasts_its_mask_bit_and_ends_with_a_read_of_icr),
        CIA_TEST(pb6_rests_low_in_pulse_mode),
        CIA_TEST(pb6_starts_high_and_toggles_on_the_tick_of_each_underflow),
        CIA_TEST(a_one_shot_reads_as_stopped_on_the_tick_of_its_underflow),
        CIA_TEST(pb6_toggles_only_once_with_a_latch_of_zero),
        CIA_TEST(a_one_shot_of_zero_that_its_high_byte_starts_underflows_twice),
        CIA_TEST(a_serial_byte_is_flagged_four_ticks_after_the_15th_underflow),
        CIA_TEST(one_serial_byte_can_wait_behind_the_one_going_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
