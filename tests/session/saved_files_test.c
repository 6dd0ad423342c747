// debug_save and debug_load through the commands, and a capture that ends before its program
// begins.
#include "support/guest.h"
#include "support/snippets.h"

#include <string.h>

enum { LOAD = 7, SAVE };

// pea record(pc); pea command; pea 88; jsr $F0FF60; lea 12(sp),sp
#define CALL_88(command, distance)                                                                 \
    0x487A, distance, 0x4878, command, 0x4878, 88, 0x4EB9, 0xF0, 0xFF60, 0x4FEF, 12

// Makes the first call and then saves, both with a record of the ROM's first four bytes.
static Bytes saver(uint16_t first_command)
{
    Bytes name = pack_zeros(42);
    memcpy(name.data, "table", sizeof "table");
    Bytes code = WORDS(CALL_88(first_command, 44), CALL_88(SAVE, 22), LOOP_FOR_EVER);
    return guest_join(guest_join(code, LONGS(0xFC0000, 4)), name);
}

#define ROM_START "\x11\x11\x4E\xF9"

static void a_save_is_written_beside_the_program_but_not_by_check(void **state)
{
    (void)state;
    shell("mkdir in");
    pack_save("in/a.exe", pack_executable(saver(SAVE)));
    pack_save("in/a.adf", pack_disk(saver(SAVE), PACK_ADF_SIZE));
    shell("ocsemu check in/a.exe --frames 3");
    assert_int_not_equal(shell("test -e in/debug").status, 0);
    expect_status(0, shell("ocsemu capture in/a.exe --frames 3"));
    assert_string_equal(scratch_read_text("in/debug/table"), ROM_START);
    scratch_write_text("in/debug/table", "stale");
    expect_status(0, shell("echo 'frame 2' | ocsemu debug in/a.adf --script -"));
    assert_string_equal(scratch_read_text("in/debug/table"), ROM_START);
}

static void a_save_replaces_no_input_and_follows_no_link(void **state)
{
    (void)state;
    shell("mkdir debug elsewhere");
    scratch_write_text("debug/table", "mine");
    pack_save("a.exe", pack_executable(saver(LOAD)));
    assert_refused("ocsemu capture a.exe --frames 3", "debug/table");
    assert_string_equal(scratch_read_text("debug/table"), "mine");
    shell("rm -r debug; ln -s elsewhere debug");
    assert_refused("ocsemu capture a.exe --frames 3", "no link");
    assert_string_equal(shell("ls elsewhere").out_text, "");
}

static void a_capture_that_ends_while_its_disk_loads_is_cut_short(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(LOOP_FOR_EVER, 0)));
    expect_status(0, shell("ocsemu disk a.exe --output a.adf"));
    ShellResult result = shell("ocsemu capture a.adf --frames 10");
    assert_int_equal(result.status, 3);
    assert_contains(result.err_text, "has not begun by frame 9");
    expect_status(0, shell("ocsemu capture a.adf --frames 300"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_is_written_beside_the_program_but_not_by_check),
        SCRATCH_TEST(a_save_replaces_no_input_and_follows_no_link),
        SCRATCH_TEST(a_capture_that_ends_while_its_disk_loads_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
