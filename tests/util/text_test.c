// Text from guests, and settings as people type them.
#include "core/base/base.h"
#include "os/stream.h"
#include "session/machine_options.h"
#include "support/scratch.h"
#include "util/text.h"

#include <string.h>

static void assert_shown_as(const char *text, const char *expected)
{
    MemoryStream shown;
    GuestText guest = {.stream = memory_stream_open(&shown)};
    for (; *text; text++)
        guest_text_write(&guest, text, 1);
    Bytes bytes = memory_stream_close(&shown);
    assert_string_equal((char *)bytes.data, expected);
    bytes_free(&bytes);
}

static void guest_text_cannot_act_on_a_terminal(void **state)
{
    (void)state;
    assert_shown_as("caf\xE9\tok\r\n", "café\tok\n");
    assert_shown_as("\033[1;33mbold\2330 p\033c!\a\b\177\235", "bold!");
    assert_shown_as("\033[12\nnext line", "\nnext line");
    assert_shown_as("\033]0;title\a", "0;title");
}

static void a_file_name_stays_on_one_line(void **state)
{
    (void)state;
    char name[] = "é\n\033[2J\xC2\x9B\xFF";
    text_make_printable(name);
    assert_string_equal(name, "é??[2J???");
}

static bool set(MachineOptions *options, const char *name, const char *text)
{
    return option_set(option_find(machine_option_table, name), options, text, &(Error){0});
}

static void sizes_are_taken_as_people_write_them(void **state)
{
    (void)state;
    const char *good[] = {"1536K", "1536k", "1.5M", "1.5 MB", "1536KiB"};
    const char *bad[] = {"", "512", "2M", "100K", "-512K", "512Q", "512Kx", "nanK", "1e99M"};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        MachineOptions options = {0};
        assert_true(set(&options, "SLOW", good[i]));
        assert_int_equal(options.slow_size, 1536 * 1024);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(set(&(MachineOptions){0}, "slow", bad[i]));
    assert_true(set(&(MachineOptions){0}, "slow", "0"));
    assert_false(set(&(MachineOptions){0}, "chip", "0"));
}

static void scripted_input_is_sorted_by_frame(void **state)
{
    (void)state;
    MachineOptions options = {0};
    assert_true(set(&options, "swap", "105:2") && set(&options, "click", "100:right"));
    assert_false(set(&options, "swap", "1:0") || set(&options, "click", "1:up"));
    InputEvent expected[] = {
        {100, INPUT_MOUSE_PRESS, 2}, {105, INPUT_DISK, 2}, {110, INPUT_MOUSE_RELEASE, 2}};
    assert_int_equal(options.script.count, COUNT_OF(expected));
    assert_memory_equal(options.script.items, expected, sizeof expected);
    machine_options_free(&options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guest_text_cannot_act_on_a_terminal),
        cmocka_unit_test(a_file_name_stays_on_one_line),
        cmocka_unit_test(sizes_are_taken_as_people_write_them),
        cmocka_unit_test(scripted_input_is_sorted_by_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
