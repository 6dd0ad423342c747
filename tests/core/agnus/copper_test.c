#include "support/slot_record.h"

static uint16_t color(ocs_machine *machine, int index)
{
    agnus_catch_up(&machine->agnus);
    return machine->denise.color[index];
}

static void wait_8041_changes_the_colour_from_pixel_80(void **state)
{
    rig_fill(*state, RIG_PLANE(0), 0xFFFF, 20 * 256);
    RIG_COPPER(*state, RIG_SCREEN(0x1200), COLOR00 + 2, 0x00F, WAIT(0x80, 0x40), COLOR00 + 2,
               0xF00);
    ocs_run_frame(*state);
    assert_int_equal(rig_pixel(*state, 700, 101), 0x00F);
    assert_int_equal(rig_pixel(*state, 79, 102), 0x00F);
    assert_int_equal(rig_pixel(*state, 80, 102), 0xF00);
}

static void move_takes_two_even_slots_and_wait_two_more_that_stay_free(void **state)
{
    RIG_COPPER(*state, WAIT(50, 0x40), NO_OP, 0, WAIT(0, 0), NO_OP, 0, 0x0001, 0xFFFF, NO_OP, 0);
    assert_slots(record_field(*state), 50, 0x3E, "..c.c.c.c.....c.c.c.c.....c.c.c.c....");
}

static void asking_for_e0_blocks_it(void **state)
{
    RIG_COPPER(*state, WAIT(50, 0xDC), NO_OP, 0, NO_OP, 0);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 50, 0xDC, "c.c.xcr");
    assert_slots(record, 51, 0, "crcrcr.");
}

static void planes_five_and_six_take_its_slots(void **state)
{
    RIG_COPPER(*state, RIG_SCREEN(0x6200), WAIT(50, 0x42), NO_OP, 0);
    assert_slots(record_field(*state), 50, 0x40, ".462c351c462c351c462.351");
}

static void ffdf_crosses_line_255(void **state)
{
    RIG_COPPER(*state, COLOR00, 0, 0xFFDF, 0xFFFE, WAIT(0x10, 0), COLOR00, 0x0F0);
    ocs_run_frame(*state);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(0x10F)), 0);
    assert_int_equal(rig_pixel(*state, 100, RIG_ROW(0x110)), 0x0F0);
}

static void bit_7_of_the_line_cannot_be_masked(void **state)
{
    RIG_COPPER(*state, WAIT(0x70, 0), 0x0061, 0x00FE, NO_OP, 0, WAIT(0x90, 0), 0x0061, 0x00FE,
               NO_OP, 0);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 0x70, 0x5E, "..c.c.");
    assert_slots(record, 0x90, 0x5E, "......");
}

static void skip_suppresses_only_a_move(void **state)
{
    RIG_COPPER(*state, WAIT(50, 0), 0x3001, 0xFFFF, COLOR00, 0x111, 0x4001, 0xFFFF, COLOR00 + 2,
               0x222, 0x3001, 0xFFFF, WAIT(60, 0), COLOR00 + 4, 0x333);
    rig_run_to(*state, 59, 100);
    assert_int_equal(color(*state, 0), 0);
    assert_int_equal(color(*state, 1), 0x222);
    assert_int_equal(color(*state, 2), 0);
    ocs_run_frame(*state);
    assert_int_equal(color(*state, 2), 0x333);
}

static void a_protected_register_halts_it_even_when_skipped(void **state)
{
    RIG_COPPER(*state, 0x0001, 0xFFFF, BLTADAT, 1, COLOR00, 0x111, SERPER, 1, COLOR00, 0x222);
    ocs_run_frame(*state);
    assert_int_equal(color(*state, 0), 0);
    rig_poke(*state, COPCON, COPCON_CDANG);
    ocs_run_frame(*state);
    assert_int_equal(color(*state, 0), 0x111);
}

static void it_waits_for_the_true_end_of_a_blit(void **state)
{
    rig_poke(*state, COPCON, COPCON_CDANG);
    RIG_COPPER(*state, DMACON, 0x8000 | DMACON_BLTEN, BLTCON0, 0x100, MOVE_LONG(BLTDPTH, 0x20000),
               WAIT(50, 0x40), BLTSIZE, 1 << 6 | 6, 0x0001, 0x0000, NO_OP, 0);
    assert_slots(record_field(*state), 50, 0x40, "c.c.c.c....D.D.D.D.D.D..c.c.");
}

static void a_blit_that_ends_by_e0_wakes_it_for_the_next_line(void **state)
{
    rig_poke(*state, COPCON, COPCON_CDANG);
    RIG_COPPER(*state, DMACON, 0x8000 | DMACON_BLTEN, BLTCON0, 0x100, MOVE_LONG(BLTDPTH, 0x20000),
               WAIT(50, 0xCA), BLTSIZE, 1 << 6 | 6, 0x0001, 0x0000, NO_OP, 0);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 50, 0xDD, "D.D..r");
    assert_slots(record, 51, 0, "crcr");
}

static void a_jump_costs_two_more_cycles(void **state)
{
    RIG_STORE(*state, 0, COLOR00, 0x123, 0xFFFF, 0xFFFE); // a list at address 0 runs too
    RIG_COPPER(*state, MOVE_LONG(COP2LCH, 0), WAIT(50, 0x40), COPJMP2, 0, COLOR00, 0xF00);
    assert_slots(record_field(*state), 50, 0x40, "c.c.x...c.c.c.c...");
    assert_int_equal(color(*state, 0), 0x123);
}

static void with_dma_off_all_frame_cop1lc_moves_the_pc(void **state)
{
    RIG_STORE(*state, 0x1000, COLOR00, 0x123, 0xFFFF, 0xFFFE);
    rig_run_to(*state, 100, 0);
    rig_poke_long(*state, COP1LCH, 0x1000);
    rig_poke(*state, DMACON, 0x8000 | DMACON_DMAEN | DMACON_COPEN);
    rig_run_to(*state, 101, 50);
    assert_int_equal(color(*state, 0), 0x123);
}

static void a_skip_does_not_reach_across_a_jump(void **state)
{
    RIG_STORE(*state, 0x1000, COLOR00, 0x123, 0xFFFF, 0xFFFE);
    RIG_COPPER(*state, MOVE_LONG(COP2LCH, 0x1000), WAIT(50, 0x40), 0x0001, 0xFFFF, NO_OP, 0);
    rig_run_to(*state, 50, 0x43); // the SKIP has been fetched
    rig_poke(*state, COPJMP2, 0);
    rig_run_to(*state, 51, 0);
    assert_int_equal(color(*state, 0), 0x123);
}

static void a_jump_at_e0_ends_at_e1(void **state)
{
    RIG_STORE(*state, 0x1000, NO_OP, 0, NO_OP, 0, 0xFFFF, 0xFFFE);
    RIG_COPPER(*state, MOVE_LONG(COP2LCH, 0x1000), WAIT(50, 0xDC), COPJMP2, 0);
    const SlotRecord *record = record_field(*state);
    assert_slots(record, 50, 0xDC, "c.c.x.r");
    assert_slots(record, 51, 0, "crcrcrc");
}

static void a_jump_does_not_wait_for_its_first_slot(void **state)
{
    RIG_STORE(*state, 0x1000, NO_OP, 0, 0xFFFF, 0xFFFE);
    RIG_COPPER(*state, RIG_SCREEN(0x5200), MOVE_LONG(COP2LCH, 0x1000), WAIT(50, 0x42), COPJMP2, 0);
    assert_slots(record_field(*state), 50, 0x40, ".4c2c351.4c2c351");
}

static void a_long_ntsc_line_has_no_gap_at_e0(void **state)
{
    (void)state;
    ocs_config config = ocs_default_config();
    config.ntsc = true;
    ocs_machine *machine = rig_create_with(config);
    RIG_COPPER(machine, WAIT(50, 0xDC), NO_OP, 0, NO_OP, 0, WAIT(53, 0xDC), NO_OP, 0, NO_OP, 0);
    bool begins_long = machine->agnus.beam.long_line;
    const SlotRecord *record = record_field(machine);
    assert_slots(record, begins_long ? 50 : 53, 0xDC, "c.c.c.cr");
    assert_slots(record, begins_long ? 53 : 50, 0xDC, "c.c.xcr");
    ocs_destroy(machine);
}

static void with_dma_off_only_the_list_in_use_moves_the_pc(void **state)
{
    RIG_STORE(*state, 0x1000, COLOR00, 0x123, 0xFFFF, 0xFFFE);
    RIG_STORE(*state, 0x2000, COLOR00, 0x456, 0xFFFF, 0xFFFE);
    rig_poke(*state, DMACON, 0x8000 | DMACON_DMAEN | DMACON_BLTEN); // not the copper's
    rig_run_clocks(*state, 10);
    rig_poke_long(*state, COP1LCH, 0x1000);
    rig_poke_long(*state, COP2LCH, 0x2000);
    rig_poke(*state, DMACON, 0x8000 | DMACON_COPEN);
    rig_run_to(*state, 1, 50);
    assert_int_equal(color(*state, 0), 0x123);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(wait_8041_changes_the_colour_from_pixel_80),
        RIG_TEST(move_takes_two_even_slots_and_wait_two_more_that_stay_free),
        RIG_TEST(asking_for_e0_blocks_it),
        RIG_TEST(planes_five_and_six_take_its_slots),
        RIG_TEST(ffdf_crosses_line_255),
        RIG_TEST(bit_7_of_the_line_cannot_be_masked),
        RIG_TEST(skip_suppresses_only_a_move),
        RIG_TEST(a_protected_register_halts_it_even_when_skipped),
        RIG_TEST(it_waits_for_the_true_end_of_a_blit),
        RIG_TEST(a_blit_that_ends_by_e0_wakes_it_for_the_next_line),
        RIG_TEST(a_jump_costs_two_more_cycles),
        RIG_TEST(with_dma_off_all_frame_cop1lc_moves_the_pc),
        RIG_TEST(a_skip_does_not_reach_across_a_jump),
        RIG_TEST(a_jump_at_e0_ends_at_e1),
        RIG_TEST(a_jump_does_not_wait_for_its_first_slot),
        cmocka_unit_test(a_long_ntsc_line_has_no_gap_at_e0),
        RIG_TEST(with_dma_off_only_the_list_in_use_moves_the_pc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
