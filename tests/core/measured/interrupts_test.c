// The CPU and its interrupts, as measured on a real A500. See support/bench.h.
#include "support/bench.h"
#include "support/slot_record.h"

#include <limits.h>

enum { MOVEQ = 0x7000, TST_D0 = 0x4A40, TST_W_A0 = 0x4A50, TST_L_A0 = 0x4A90, A0 = 8 };
enum { DIVU_D3_D2 = 0x84C3, DIVS_D3_D2 = 0x85C3 };

static int launch_and_stop(Program *program, uint16_t pad, int nops, uint16_t beam)
{
    ADD(program, LAUNCH, pad);
    program_repeat(program, NOP, nops);
    ADD(program, STOP);
    program_run(program, beam);
    assert_int_equal(program_result(program, 7), beam);
    return clocks_between(beam, program_result(program, 6));
}

// a500-timing-measurements-2026-10-14.md
static void stop_wakes_for_the_blitter_on_a_grid_of_two_clocks(void **state)
{
    static const uint16_t blits[][4] = {{0x0100, 0, 0x56, 84},
                                        {0x09F0, 0, 0x56, 84},
                                        {0x09F0, 0x12, 0x56, 106},
                                        {0x0BCA, 1, 0x582, 128}};
    for (size_t i = 0; i < COUNT_OF(blits); i++) {
        for (int variant = 0; variant < 8; variant++) {
            bool odd = variant & 1;
            Program program = program_at(*state, OFF_THE_BUS);
            POKE(*state, TEST_LINE(0, 0), BLTCON0, blits[i][0], BLTCON1, blits[i][1], INTENA,
                 SET | INT_INTEN | INT_BLIT, DMACON, 0x8240 | (variant & 2 ? DMACON_BLTPRI : 0));
            program_launches(&program, BLTSIZE, blits[i][2]);
            assert_int_equal(launch_and_stop(&program, odd ? EXG : NOP, variant & 4, 0x4242),
                             blits[i][3] - odd);
        }
    }
}

// timing.md, rom-measurement.md (P)
static void stop_counts_its_grid_from_its_own_start(void **state)
{
    for (int variant = 0; variant < 8; variant++) {
        bool odd_read = variant & 1, swapped = variant & 2;
        Program program = program_at(*state, variant & 4 ? SLOW_RAM_START : RIG_CODE);
        START_COPPER(*state, WAIT(96, 0x40), INTREQ, SET | INT_SOFT);
        POKE(*state, INTENA, SET | INT_INTEN | INT_SOFT);
        ADD(&program, READ(VHPOSR, 7), NOP, NOP, swapped ? EXG : NOP, STOP);
        program_run(&program, 0x6020 + odd_read);
        assert_int_equal(program_result(&program, 6) - 0x6040, odd_read != swapped ? 37 : 38);
    }
}

// a500-timing-measurements-2026-10-14.md
static void stop_wakes_alike_for_any_bit_that_the_copper_sets(void **state)
{
    static const uint16_t sources[] = {INT_BLIT, INT_COPER, INT_SOFT};
    for (unsigned i = 0; i < 2 * COUNT_OF(sources); i++) {
        Program program = program_at(*state, OFF_THE_BUS);
        START_COPPER(*state, WAIT(67, 0x40), INTREQ, SET | sources[i / 2]);
        POKE(*state, INTENA, SET | INT_INTEN | sources[i / 2]);
        program_launches(&program, DMACON, 0x8280);
        assert_int_equal(launch_and_stop(&program, i % 2 ? EXG : NOP, 0, 0x4242 + i % 2),
                         262 - i % 2);
    }
}

// a500-irq-focus-2026-10-15.md
static void intreqr_shows_the_coppers_write_from_c7(void **state)
{
    static const int least[] = {46, 45, 45, 44};
    for (int i = 0; i < 8; i++) {
        Program program = program_at(*state, OFF_THE_BUS);
        START_COPPER(*state, WAIT(0x42, 0xC0), INTREQ, SET | INT_COPER);
        ADD(&program, READ(VHPOSR, 7));
        program_repeat(&program, NOP, 11 + least[i / 2] - i % 2);
        ADD(&program, READ(VHPOSR, 0), READ(INTREQR, 1));
        program_run(&program, 0x424A + i / 2);
        assert_int_equal(program_result(&program, 1) & INT_COPER, i % 2 ? 0 : INT_COPER);
    }
}

// Of all the phases at which a copper's interrupt is taken straight after this instruction, the
// soonest handler's read, from the WAIT's position.
static int soonest_handler_after(ocs_machine *machine, uint16_t opcode, int32_t d2, int16_t d3)
{
    int soonest = INT_MAX;
    for (uint16_t beam = 0x4210; beam < 0x4298; beam++) {
        Program program = program_at(machine, OFF_THE_BUS);
        START_COPPER(machine, WAIT(0x42, 0x90), INTREQ, SET | INT_COPER);
        POKE(machine, INTENA, SET | INT_INTEN | INT_COPER);
        machine->cpu.r[A0] = ROM_START;
        machine->cpu.r[2] = (uint32_t)d2;
        machine->cpu.r[3] = (uint16_t)d3;
        ADD(&program, NOP, NOP, NOP, NOP, NOP, NOP, opcode);
        uint32_t after = program.end;
        program_repeat(&program, NOP, 70);
        program_run(&program, beam);
        uint16_t read = program_result(&program, 6);
        if (machine->cpu.r[5] == after && (read & 0xFF) > 1) // 0 and 1 have the old line's number
            soonest = MIN(soonest, clocks_between(0x4290, read));
    }
    return soonest;
}

// a500-irq-focus-2026-10-15.md, timing.md
static void the_level_is_sampled_with_the_closing_prefetch(void **state)
{
    static const uint16_t opcodes[] = {NOP, MOVEQ, TST_D0, TST_W_A0, TST_L_A0};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        assert_int_equal(soonest_handler_after(*state, opcodes[i], 0, 0), 37);
    assert_int_equal(soonest_handler_after(*state, EXG, 0, 0), 38);
}

// m68000-divider-review-2026-10-15.md
static void a_division_samples_at_its_end_and_one_pair_of_signs_a_clock_sooner(void **state)
{
    static const int32_t cases[][3] = {{100, 3, 37},  {-100, 3, 37}, {-100, -3, 37},
                                       {100, -3, 38}, {0, -3, 38},   {0x7FFFFFFF, -3, 37}};
    assert_int_equal(soonest_handler_after(*state, DIVU_D3_D2, 100, 3), 37);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(
            soonest_handler_after(*state, DIVS_D3_D2, cases[i][0], (int16_t)cases[i][1]),
            cases[i][2]);
}

// m68000-divider-review-2026-10-15.md
static void the_least_number_over_minus_one_is_left_alone(void **state)
{
    Program program = program_at(*state, OFF_THE_BUS);
    ADD(&program, 0x243C, 0x8000, 0, 0x76FF, DIVS_D3_D2); // move.l #$80000000,d2; moveq #-1,d3
    program_run(&program, 0x4242);
    assert_int_equal(program.machine->cpu.r[2], 0x80000000);
}

// a500-cpu-software-irq-2026-10-19.md
static void setting_and_unmasking_a_request_take_equally_long(void **state)
{
    static const uint16_t sources[] = {INT_PORTS, INT_EXTER, INT_COPER};
    int first = 0;
    for (unsigned i = 0; i < 2 * COUNT_OF(sources); i++) {
        Program program = program_at(*state, OFF_THE_BUS);
        POKE(*state, INTENA, SET | INT_INTEN, i % 2 ? INTREQ : INTENA, SET | sources[i / 2]);
        program_launches(&program, i % 2 ? INTENA : INTREQ, SET | sources[i / 2]);
        int latency = launch_and_stop(&program, NOP, 16, 0x4242);
        first = first ? first : latency;
        assert_int_equal(latency, first);
    }
}

// rom-measurement.md (P), timing.md
static void the_rom_gives_the_vector_number(void **state)
{
    Program program = program_at(*state, OFF_THE_BUS);
    program.machine->memory.rom[ROM_BYTES - 13] = 30;
    RIG_STORE(*state, 4 * 25, 0, 0);
    POKE(*state, INTENA, SET | INT_INTEN | INT_SOFT, INTREQ, SET | INT_SOFT);
    ADD(&program, STOP);
    program_run(&program, 0x4242);
    assert_int_equal(program.machine->cpu.r[5], OFF_THE_BUS + 4);
}

// rom-golden-findings-2026-10-14.md (P): row 27 of Copperline's timing test, at every phase.
static void a_loop_that_polls_for_the_copper_ends_at_five_positions(void **state)
{
    uint64_t seen = 0;
    for (uint16_t beam = 0x0240; beam < 0x0270; beam++) {
        Program program = program_at(*state, RIG_CODE);
        START_COPPER(*state, 0x6401, 0xFF00, INTREQ, SET | INT_COPER);
        // btst #4,d0; bne.s out; subq.l #1,d1; bne.s again; out: clr.w $4F000; the beam to $4F002
        ADD(&program, READ(INTREQR, 0), 0x0800, 4, 0x6604, 0x5381, 0x66F2, 0x4279, 4, 0xF000,
            0x33EE, VHPOSR, 4, 0xF002);
        program_run(&program, beam);
        seen |= 1ULL << (rig_word(*state, 0x4F002) & 63);
    }
    assert_int_equal(seen, 1ULL << 38 | 1ULL << 40 | 1ULL << 44 | 1ULL << 51 | 1ULL << 58);
}

// a500-timing-measurements-2026-10-14.md, rom-timing-isolation-2026-10-14.md (P)
static void sixty_four_divisions_under_six_planes(void **state)
{
    static const uint32_t cases[][5] = {{DIVU_D3_D2, 0x12345678, 0x789A, 4763, 4767},
                                        {DIVU_D3_D2, 0, 1, 5102, 5102},
                                        {DIVS_D3_D2, 0x12345678, 0x789A, 5249, 5257}};
    for (unsigned i = 0; i < 3 * COUNT_OF(cases); i++) {
        const uint32_t *wanted = cases[i / 3];
        uint16_t beam = (uint16_t)(0x4261 + i % 3 * 4);
        Program program = program_at(*state, RIG_CODE);
        POKE(*state, TWO_PLANES, BPLCON0, 0x6200, DMACON, 0x8300);
        uint32_t *r = program.machine->cpu.r;
        r[0] = wanted[1], r[1] = 63, r[3] = wanted[2], r[A0] = 0x4000;
        // again: move.l d0,d2; the division; dbra d1,again; rts
        RIG_STORE(*state, 0x4000, 0x2400, (uint16_t)wanted[0], 0x51C9, 0xFFFA, 0x4E75);
        ADD(&program, STORE_BEAM, 0x4E90, READ(VHPOSR, 6)); // jsr (a0)
        program_run(&program, beam - 4);                    // the planes hold the read up
        assert_int_equal(rig_word(*state, STORED_BEAM), beam);
        assert_in_range(clocks_between(beam, program_result(&program, 6)), wanted[3], wanted[4]);
    }
}

// a500-copper-refresh-2026-10-19.md
static void a_read_after_the_copper_waits_out_the_lines_last_refresh(void **state)
{
    Program program = program_at(*state, RIG_CODE);
    START_COPPER(*state, WAIT(0x43, 0xD0), NO_OP, 0, NO_OP, 0, NO_OP, 0, NO_OP, 0, NO_OP, 0, NO_OP,
                 0, WAIT(0x50, 0));
    program_repeat(&program, NOP, 400);
    ADD(&program, 0x4E72, 0x2700);
    rig_run_to(*state, 0x43, 0);
    rig_jump(*state, RIG_CODE);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 0x43, 0xDD, "-c-xcr");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(stop_wakes_for_the_blitter_on_a_grid_of_two_clocks),
        BENCH_TEST(stop_counts_its_grid_from_its_own_start),
        BENCH_TEST(stop_wakes_alike_for_any_bit_that_the_copper_sets),
        BENCH_TEST(intreqr_shows_the_coppers_write_from_c7),
        BENCH_TEST(the_level_is_sampled_with_the_closing_prefetch),
        BENCH_TEST(a_division_samples_at_its_end_and_one_pair_of_signs_a_clock_sooner),
        BENCH_TEST(the_least_number_over_minus_one_is_left_alone),
        BENCH_TEST(setting_and_unmasking_a_request_take_equally_long),
        BENCH_TEST(the_rom_gives_the_vector_number),
        BENCH_TEST(a_loop_that_polls_for_the_copper_ends_at_five_positions),
        BENCH_TEST(sixty_four_divisions_under_six_planes),
        BENCH_TEST(a_read_after_the_copper_waits_out_the_lines_last_refresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
