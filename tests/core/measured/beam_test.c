// The beam and the bitplane fetch, as measured on a real A500. See support/bench.h.
#include "support/bench.h"

// a500-timing-measurements-2026-10-14.md
static void agnus_has_an_id_and_denise_none(void **state)
{
    enum { DENISEID = 0x07C };
    Program program = program_at(*state, OFF_THE_BUS);
    ADD(&program, READ(VPOSR, 0), READ(DENISEID, 1));
    program_run(&program, 0x4242);
    assert_int_equal(program_result(&program, 0), 0xA000);
    assert_int_equal(program_result(&program, 1), 0xFFFF);
}

// timing.md
static void positions_0_and_1_have_the_old_lines_number(void **state)
{
    static const uint16_t reads[] = {0x42E2, 0x4200, 0x4201, 0x4302};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        Program program = program_at(*state, OFF_THE_BUS);
        ADD(&program, READ(VHPOSR, 0));
        program_run(&program, (uint16_t)(0x42E2 + i));
        assert_int_equal(program_result(&program, 0), reads[i]);
    }
}

static bool write_is_lost(ocs_machine *machine, unsigned reg, int hpos)
{
    unsigned plane = (reg - BPL1PTH) / 4;
    program_at(machine, OFF_THE_BUS);
    POKE(machine, TWO_PLANES, MOVE_LONG(BPL1PTH + 4 * plane, 0), DMACON, 0x8300);
    START_COPPER(machine, WAIT(0x2C, hpos), reg, reg & 2 ? 0x4000 : 4);
    rig_run_to(machine, 0x2D, 0);
    return machine->agnus.bitplanes.pointer[plane] < 0x4000;
}

// a500-bitplane-pointer-collision-2026-10-20.md, accuracy-round-2026-10-20.md (P)
static void a_write_to_a_pointer_is_lost_beside_its_fetch(void **state)
{
    for (int hpos = 0xB0; hpos <= 0xD2; hpos += 2) {
        assert_int_equal(write_is_lost(*state, BPL1PTH + 4, hpos), hpos % 8 == 0);
        assert_int_equal(write_is_lost(*state, BPL1PTL + 4, hpos), hpos % 8 == 0);
        assert_int_equal(write_is_lost(*state, BPL1PTL, hpos), hpos % 8 == 4);
    }
}

// collision-cpu-ordering-2026-10-22.md (P)
static void fetching_begins_on_the_line_on_which_dma_is_switched_on(void **state)
{
    Program program = program_at(*state, OFF_THE_BUS);
    POKE(*state, TWO_PLANES);
    // cmpi.w #$4420,d0; bcs.s
    ADD(&program, READ(VHPOSR, 7), WRITE(DMACON, 0x8300), READ(VHPOSR, 0), 0x0C40, 0x4420, 0x65F6,
        READ(VHPOSR, 1));
    program_run(&program, 0x424E);
    assert_int_equal(program_result(&program, 1), 0x4438);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(agnus_has_an_id_and_denise_none),
        BENCH_TEST(positions_0_and_1_have_the_old_lines_number),
        BENCH_TEST(a_write_to_a_pointer_is_lost_beside_its_fetch),
        BENCH_TEST(fetching_begins_on_the_line_on_which_dma_is_switched_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
