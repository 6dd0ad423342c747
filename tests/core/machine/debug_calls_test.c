// The UAE trap and the printf port.
#include "support/guest.h"
#include "support/rig.h"
#include "support/snippets.h"

#include <stdlib.h>

enum { TRAP = 0xF0FF60 };

#define PUSH(value)          0x2F3C, ADDRESS(value)
#define PORT_BYTE(value)     0x13FC, value, 0x00BF, 0xFF00
#define PORT_WORD(value)     0x33FC, value, 0x00BF, 0xFF00
#define PORT_LONG(at, value) 0x23FC, ADDRESS(value), 0x00BF, 0xFF00 + (at)

static uint32_t run(Bytes code)
{
    return CALL(guest_put(guest_join(code, WORDS(0x4E75))), 0, 0);
}

static uint32_t trap(uint32_t number, uint32_t first, uint32_t second)
{
    return run(WORDS(PUSH(second), PUSH(first), PUSH(number), 0x4EB9, ADDRESS(TRAP), 0x4FEF, 12));
}

static void the_trap_logs_lines_and_takes_requests(void **state)
{
    (void)state;
    guest_start();
    const GuestRequests *requests = &guest.machine->host_port.requests;
    assert_int_equal(trap(86, guest_put_text("one"), 0), 1);
    trap(86, guest_put_text("two\n"), 0);
    assert_string_equal(guest.log, "one\ntwo\n");
    assert_int_equal(trap(1000, 0, 0), 0);

    trap(82, UINT32_MAX, guest_put_text("warp true"));
    trap(82, UINT32_MAX, guest_put_text("cpu_cycle_exact false"));
    assert_true(ocs_guest_wants_warp(guest.machine));
    trap(82, UINT32_MAX, guest_put_text("warp false"));
    assert_false(ocs_guest_wants_warp(guest.machine));

    trap(88, 5, 1);
    assert_true(requests->idle);
    trap(88, 5, 0);
    assert_true(!requests->idle && requests->idle_marks == 1 && !requests->debugger);
    trap(15, 0, 0);
    assert_true(requests->debugger);
}

static void the_trap_quits_under_any_rom(void **state)
{
    (void)state;
    ocs_destroy(guest.machine);
    guest.machine = rig_create();
    RIG_RUN_CODE(guest.machine, PUSH(13), 0x4EB9, ADDRESS(TRAP), LOOP_FOR_EVER);
    guest_expect(OCS_EXITED, "asked to quit");
}

static void the_trap_can_be_taken_away(void **state)
{
    (void)state;
    for (int present = 0; present < 2; present++) {
        ocs_config config = ocs_default_config();
        config.debug_trap = present;
        guest_create(config);
        guest_start();
        assert_int_equal(run(WORDS(0x3039, ADDRESS(TRAP))) == 0x4EB9, present);
    }
}

static void a_program_cannot_make_the_roms_calls(void **state)
{
    (void)state;
    guest_start();
    assert_int_equal(run(WORDS(0x7007, 0x33FC, HOST_EXIT, ADDRESS(HOST_CALL_ADDRESS))), 7);
}

static void the_printf_port_formats_its_queue(void **state)
{
    (void)state;
    guest_start();
    uint32_t text = guest_put_text("\3abcd");
    uint32_t format = guest_put_text("%d %u %ld %04x %lX %o %c|%5s|%-4b|%p %% %d");
    run(WORDS(PORT_WORD(0xFFFF), PORT_WORD(0xFFFF), PORT_LONG(0, 0xFFFE7960), PORT_BYTE(0xAB),
              PORT_LONG(0, 0xC0FFEE), PORT_WORD(8), PORT_BYTE('z'), PORT_LONG(0, text + 1),
              PORT_LONG(0, text), PORT_LONG(0, 0xDFF180), PORT_LONG(4, format)));
    assert_string_equal(guest.log, "-1 65535 -100000 00ab C0FFEE 10 z| abcd|abc |$00dff180 % 0");
}

static void the_printf_port_takes_packed_arguments_once(void **state)
{
    (void)state;
    guest_start();
    uint32_t format = guest_put_text("%d %ld;"), packed = guest_put(WORDS(1, 1, 0));
    run(WORDS(PORT_LONG(8, packed), PORT_LONG(4, format), PORT_WORD(3), PORT_LONG(0, 4),
              PORT_LONG(4, format)));
    assert_string_equal(guest.log, "1 65536;3 4;");
}

static void a_hostile_format_is_only_text(void **state)
{
    (void)state;
    guest_start();
    for (int i = 0; i < 40; i++)
        run(WORDS(PORT_LONG(0, 0x00FFFFFF)));
    uint32_t format = guest_put_text("%n%.0s%*%.99999999999q%");
    run(WORDS(PORT_LONG(4, format)));
    assert_string_equal(guest.log, "n*q");
}

static void the_printf_port_counts_the_clocks_between_messages(void **state)
{
    (void)state;
    guest_start();
    uint32_t format = guest_put_text("%[CYCLES]d %d,");
    // A pause of 10,000 turns of DBF, at ten CPU clocks each and a little for refresh.
    run(WORDS(PORT_LONG(4, format), 0x303C, 9999, 0x51C8, 0xFFFE, PORT_WORD(7),
              PORT_LONG(4, format)));
    char *rest;
    assert_memory_equal(guest.log, "0 0,", 4);
    assert_in_range(strtol(guest.log + 4, &rest, 10), 50000, 53000);
    assert_string_equal(rest, " 7,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(the_trap_logs_lines_and_takes_requests),
        GUEST_TEST(the_trap_quits_under_any_rom),
        GUEST_TEST(the_trap_can_be_taken_away),
        GUEST_TEST(a_program_cannot_make_the_roms_calls),
        GUEST_TEST(the_printf_port_formats_its_queue),
        GUEST_TEST(the_printf_port_takes_packed_arguments_once),
        GUEST_TEST(a_hostile_format_is_only_text),
        GUEST_TEST(the_printf_port_counts_the_clocks_between_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
