#include "support/rig_io.h"

static uint8_t receive_key(ocs_machine *machine)
{
    while (!(rig_read_cia(machine, CIA_A, CIA_ICR) & ICR_SP)) {
        assert_true(ocs_frame_count(machine) < 100);
        rig_run_clocks(machine, 100);
    }
    uint8_t bits = ~rig_read_cia(machine, CIA_A, CIA_SDR);
    rig_run_clocks(machine, 100);
    return (uint8_t)(bits >> 1 | bits << 7);
}

static void shake_hands(ocs_machine *machine)
{
    rig_write_cia(machine, CIA_A, CIA_CRA, CRA_SPMODE);
    rig_run_clocks(machine, 300);
    rig_write_cia(machine, CIA_A, CIA_CRA, 0);
}

static void keys_wait_for_a_handshake_and_are_resent_without_one(void **state)
{
    ocs_set_key(*state, 0x45, true);
    ocs_set_key(*state, 0x45, false);
    assert_int_equal(receive_key(*state), 0x45);
    shake_hands(*state);
    assert_int_equal(receive_key(*state), 0xC5);
    assert_int_equal(receive_key(*state), 0xFF);
    shake_hands(*state);
    assert_int_equal(receive_key(*state), KEY_LOST_SYNC);
    shake_hands(*state);
    assert_int_equal(receive_key(*state), 0xC5);
}

static void a_long_mouse_move_arrives_whole(void **state)
{
    int x = 0, y = 0;
    ocs_move_mouse(*state, 700, -300);
    for (int frame = 0; frame < 7; frame++) {
        ocs_run_frame(*state);
        uint16_t counters = rig_peek(*state, JOY0DAT);
        x += (int8_t)(counters - x);
        y += (int8_t)((counters >> 8) - y);
    }
    assert_int_equal(x, 700);
    assert_int_equal(y, -300);
}

static void buttons_and_switches_reach_their_pins(void **state)
{
    rig_poke(*state, POTGO, 0xFF00);
    assert_int_equal(rig_peek(*state, POTGOR), 0x5500);
    ocs_set_mouse_buttons(*state, OCS_MOUSE_LEFT | OCS_MOUSE_RIGHT);
    ocs_set_joystick(*state, OCS_JOYSTICK_UP | OCS_JOYSTICK_RIGHT | OCS_JOYSTICK_FIRE2);
    assert_int_equal(rig_read_cia(*state, CIA_A, CIA_PRA) & 0xC0, 0x80);
    assert_int_equal(rig_peek(*state, POTGOR), 0x1100);
    assert_int_equal(rig_peek(*state, JOY1DAT), 0x0103);
    rig_poke(*state, POTGO, 1);
    rig_run_to(*state, 20, 100);
    assert_int_equal(rig_peek(*state, POT0DAT), 12 << 8);
    assert_int_equal(rig_peek(*state, POT1DAT), 12 << 8 | 12); // its X pin is open
    rig_poke(*state, POTGO, 0xFF00);
    rig_run_to(*state, 30, 100);
    assert_int_equal(rig_peek(*state, POT1DAT), 22 << 8 | 12);
}

static void the_serial_port_sends_ten_bits_a_byte(void **state)
{
    rig_poke(*state, SERPER, 368);
    rig_poke(*state, SERDAT, 0x100 | 'a');
    Clock first = rig_await_interrupt(*state, INT_TBE);
    assert_int_equal(rig_peek(*state, SERDATR) & 0x3000, 0x2000);
    rig_poke(*state, SERDAT, 0x100 | 'b');
    assert_int_equal(rig_peek(*state, SERDATR) & 0x3000, 0);
    assert_int_equal(rig_await_interrupt(*state, INT_TBE) - first, 10 * 369);
}

static void each_interrupt_reaches_the_pins_four_clocks_after_the_write(void **state)
{
    static const unsigned levels[] = {1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6};
    const Paula *paula = &((ocs_machine *)*state)->paula;
    rig_poke(*state, INTENA, 0xFFFF);
    for (unsigned bit = 0; bit < COUNT_OF(levels); bit++) {
        rig_poke(*state, INTREQ, 0x7FFF);
        Clock written = ocs_clock(*state);
        rig_poke(*state, INTREQ, SET | 1 << bit);
        assert_int_equal(paula_interrupt_level(paula, written + 3), 0);
        assert_int_equal(paula_interrupt_level(paula, written + 4), levels[bit]);
        assert_int_equal(paula_next_level_change(paula, written + 3), written + 4);
    }
}

static void a_handshake_in_mid_code_does_not_count(void **state)
{
    ocs_machine *machine = *state;
    ocs_set_key(machine, 0x45, true);
    rig_run_clocks(machine, 2 * KEYBOARD_BIT_CLOCKS);
    shake_hands(machine);
    while (receive_key(machine) != KEY_LOST_SYNC) // the CIA has lost its count of the bits
        shake_hands(machine);
    shake_hands(machine);
    assert_int_equal(receive_key(machine), 0x45);
}

static void the_shift_register_is_empty_after_the_stop_bit(void **state)
{
    rig_poke(*state, SERPER, 99);
    rig_poke(*state, SERDAT, 0x100 | 'a');
    rig_run_clocks(*state, 10 * 100 - 1);
    assert_int_equal(rig_peek(*state, SERDATR) & 0x3000, 0x2000);
    rig_run_clocks(*state, 1);
    assert_int_equal(rig_peek(*state, SERDATR) & 0x3000, 0x3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_wait_for_a_handshake_and_are_resent_without_one),
        RIG_TEST(a_long_mouse_move_arrives_whole),
        RIG_TEST(buttons_and_switches_reach_their_pins),
        RIG_TEST(the_serial_port_sends_ten_bits_a_byte),
        RIG_TEST(each_interrupt_reaches_the_pins_four_clocks_after_the_write),
        RIG_TEST(a_handshake_in_mid_code_does_not_count),
        RIG_TEST(the_shift_register_is_empty_after_the_stop_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
