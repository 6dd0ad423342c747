// Seven planes: Agnus fetches four and Denise shows six.
#include "support/slot_record.h"

static void seven_planes_leave_the_cpu_the_same_slots_as_four(void **state)
{
    (void)state;
    static SlotRecord records[3];
    static const uint16_t bplcon0[] = {0x4200, 0x7A00, 0x6A00};
    for (int i = 0; i < 3; i++) {
        ocs_machine *machine = rig_create();
        RIG_COPPER(machine, RIG_SCREEN(bplcon0[i]));
        RIG_RUN_CODE(machine, 0x4E71, 0xD081, 0x2010, 0x60F8); // nop; add.l d1,d0; move.l (a0),d0
        records[i] = *record_field(machine);
        assert_int_equal(machine->agnus.bitplanes.pointer[4] == RIG_PLANE(4), i < 2);
        ocs_destroy(machine);
    }
    assert_memory_equal(records[0].owner, records[1].owner, sizeof records[0].owner);
    assert_true(count_slots(&records[1], 100, OWNER_CPU) >
                count_slots(&records[2], 100, OWNER_CPU));
}

static void planes_5_and_6_repeat_their_registers_and_scroll_with_the_rest(void **state)
{
    // Planes 1 to 4 count 0 to 15 across each word.
    static const uint16_t counting[] = {0x5555, 0x3333, 0x0F0F, 0x00FF};
    static const int shift_by_place[] = {8, 4, 0, 0}; // red, green, blue, blue
    for (int plane = 0; plane < 4; plane++)
        rig_fill(*state, RIG_PLANE(plane), counting[plane], 20 * 256);
    for (int scroll = 0; scroll < 4; scroll++) {
        RIG_COPPER(*state, RIG_SCREEN(0x7A00), BPL5DAT, 0x7777, BPL6DAT, 0xCCCC, BPLCON1,
                   (uint16_t)(0x11 * scroll));
        ocs_run_frame(*state);
        unsigned color = 0;
        for (int x = 0; x < 320 - scroll; x++) {
            int shift = shift_by_place[x % 4];
            color = (color & ~(15U << shift)) | (unsigned)x % 16 << shift;
            assert_int_equal(rig_pixel(*state, RIG_LEFT + 2 * (x + scroll), 100), color);
        }
    }
}

static void without_ham_they_are_half_brite_or_dual_playfield(void **state)
{
    static const unsigned expected[2][2] = {{0x888, 0x444}, {0x00F, 0x0F0}};
    for (int dual = 0; dual < 2; dual++) {
        RIG_COPPER(*state, RIG_SCREEN(dual ? 0x7600 : 0x7200), COLOR00 + 32, 0x888, COLOR00 + 8,
                   0x00F, COLOR00 + 24, 0x0F0, BPL5DAT, 0xFFFF, BPL6DAT, 0x5555, BPLCON2,
                   BPLCON2_PF2PRI);
        ocs_run_frame(*state);
        for (int x = 0; x < 320; x++)
            assert_int_equal(rig_pixel(*state, RIG_LEFT + 2 * x, 100), expected[dual][x % 2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_planes_leave_the_cpu_the_same_slots_as_four),
        RIG_TEST(planes_5_and_6_repeat_their_registers_and_scroll_with_the_rest),
        RIG_TEST(without_ham_they_are_half_brite_or_dual_playfield),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
