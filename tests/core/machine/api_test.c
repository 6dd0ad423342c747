// The public header, as an embedder might misuse it.
#include "core/base/base.h"
#include "ocsemu/ocsemu.h"
#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

#include <limits.h>
#include <string.h>

static ocs_machine *create(void)
{
    ocs_config config = ocs_default_config();
    ocs_machine *machine;
    assert_int_equal(ocs_create(&config, &machine), OCS_OK);
    return machine;
}

static void a_bad_config_is_named(void **state)
{
    (void)state;
    enum { CHIP = 512 * 1024 };
    const uint8_t *zeros = pack_zeros(CHIP).data;
    const struct {
        ocs_config config;
        ocs_error error;
    } cases[] = {
        {{.chip_size = CHIP}, OCS_ERROR_DRIVE_COUNT},
        {{.chip_size = CHIP, .drives = 4}, OCS_ERROR_DRIVE_COUNT},
        {{.chip_size = 512, .drives = 1}, OCS_ERROR_CHIP_SIZE},
        {{.chip_size = CHIP, .drives = 1, .slow_size = 512}, OCS_ERROR_SLOW_SIZE},
        {{.chip_size = CHIP, .drives = 1, .fast_size = 16 << 20}, OCS_ERROR_FAST_SIZE},
        {{.chip_size = CHIP, .drives = 1, .rom = zeros}, OCS_ERROR_ROM},
        {{.chip_size = CHIP, .drives = 1, .rom = zeros, .rom_size = CHIP}, OCS_ERROR_ROM},
        {{.chip_size = CHIP, .drives = 1, .rom_size = CHIP}, OCS_ERROR_ROM},
        {{.chip_size = CHIP, .drives = 1, .ext_rom = zeros, .ext_rom_size = 99}, OCS_ERROR_EXT_ROM},
        {{.chip_size = CHIP, .drives = 1, .ext_rom_size = CHIP}, OCS_ERROR_EXT_ROM},
        {{.chip_size = CHIP, .drives = 1, .reserved[2] = 1}, OCS_ERROR_CONFIG_TOO_NEW},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocs_machine *machine;
        assert_int_equal(ocs_create(&cases[i].config, &machine), cases[i].error);
        assert_null(machine);
    }
}

static void a_bad_drive_or_image_leaves_the_disk_alone(void **state)
{
    (void)state;
    ocs_machine *machine = create();
    Bytes disk = pack_disk(WORDS(LOOP_FOR_EVER), PACK_ADF_SIZE);
    Bytes copy = pack_zeros(2 * disk.size);
    assert_int_equal(ocs_insert_disk(machine, 0, disk.data, disk.size), OCS_OK);
    assert_int_equal(ocs_insert_disk(machine, -1, disk.data, disk.size), OCS_ERROR_NO_DRIVE);
    assert_int_equal(ocs_insert_disk(machine, 0, NULL, 0), OCS_ERROR_DISK);
    assert_int_equal(ocs_insert_disk(machine, 0, copy.data, copy.size), OCS_ERROR_DISK_TOO_BIG);
    assert_int_equal(ocs_eject_disk(machine, 1), OCS_ERROR_NO_DRIVE);
    assert_int_equal(ocs_load_executable(machine, NULL, NULL, 0), OCS_ERROR_EXECUTABLE);
    assert_int_equal(ocs_load_executable(machine, "a", disk.data, disk.size), OCS_ERROR_EXECUTABLE);
    assert_false(ocs_disk_written(machine, 9));
    assert_int_equal(ocs_export_disk(machine, 9, copy.data, copy.size), 0);

    assert_int_equal(ocs_export_disk(machine, 0, copy.data, disk.size - 1), disk.size);
    assert_int_equal(copy.data[0], 0);
    assert_int_equal(ocs_export_disk(machine, 0, copy.data, disk.size), disk.size);
    assert_memory_equal(copy.data, disk.data, disk.size);
    assert_int_equal(ocs_eject_disk(machine, 0), OCS_OK);
    assert_int_equal(ocs_export_disk(machine, 0, NULL, 0), 0);
    ocs_destroy(machine);
}

static void a_write_that_misses_ram_says_so(void **state)
{
    (void)state;
    ocs_machine *machine = create();
    assert_int_equal(ocs_write_memory(machine, 0x1000, "ab", 2), OCS_ERROR_NOT_RAM);
    assert_int_equal(ocs_write_memory(machine, 0xDFF180, "ab", 2), OCS_ERROR_NOT_RAM);
    assert_int_equal(ocs_write_memory(machine, 0xC7FFFC, "ab", 2), OCS_OK);
    assert_int_equal(ocs_write_memory(machine, 0xC7FFFE, "cdef", 4), OCS_ERROR_NOT_RAM);
    char bytes[6];
    ocs_read_memory(machine, 0xC7FFFC, bytes, sizeof bytes);
    assert_memory_equal(bytes, "abcd\0\0", sizeof bytes);
    ocs_destroy(machine);
}

static void a_state_survives_wild_input_but_not_a_short_buffer(void **state)
{
    (void)state;
    ocs_machine *machine = create();
    ocs_set_key(machine, UINT8_MAX, true);
    ocs_move_mouse(machine, INT_MAX, INT_MIN);
    ocs_set_mouse_buttons(machine, UINT_MAX);
    ocs_set_joystick(machine, UINT_MAX);
    ocs_run_clocks(machine, -1);
    assert_int_equal(ocs_clock(machine), 0);
    ocs_run_clocks(machine, INT64_MAX);
    assert_int_equal(ocs_frame_count(machine), 1);

    Bytes saved = pack_zeros(ocs_save_state(machine, NULL, 0));
    size_t half = saved.size / 2;
    memset(saved.data, '?', saved.size);
    assert_int_equal(ocs_save_state(machine, saved.data, half), saved.size);
    assert_int_equal(saved.data[half], '?');
    assert_int_equal(ocs_load_state(machine, saved.data, half), OCS_ERROR_STATE_DAMAGED);
    assert_int_equal(ocs_load_state(machine, NULL, 0), OCS_ERROR_NOT_A_STATE);
    assert_int_equal(ocs_save_state(machine, saved.data, saved.size), saved.size);
    assert_int_equal(ocs_load_state(machine, saved.data, saved.size), OCS_OK);
    ocs_destroy(machine);
}

static ocs_machine *start(Bytes code)
{
    ocs_machine *machine = create();
    Bytes program = pack_executable(code);
    assert_int_equal(ocs_load_executable(machine, "a", program.data, program.size), OCS_OK);
    assert_false(ocs_program_started(machine));
    for (int frame = 0; frame < 3; frame++)
        ocs_run_frame(machine);
    assert_true(ocs_program_started(machine));
    return machine;
}

static void the_status_and_return_code_stay_until_a_reset(void **state)
{
    (void)state;
    ocs_machine *machine = start(WORDS(RETURN(21)));
    assert_int_equal(ocs_current_status(machine), OCS_EXITED);
    assert_int_equal(ocs_return_code(machine), 21);
    assert_false(ocs_guest_wants_quit(machine));
    ocs_reset(machine);
    assert_int_equal(ocs_current_status(machine), OCS_RUNNING);
    assert_int_equal(ocs_return_code(machine), 0);
    ocs_destroy(machine);
}

#define SET_CIA(address, value) 0x13FC, value, 0x00BF, address
#define CALL_TRAP(number)       0x4878, number, 0x4EB9, 0x00F0, 0xFF60

static void the_leds_follow_the_filter_and_the_motor(void **state)
{
    (void)state;
    ocs_machine *machine = start(WORDS(TAKE_OVER, SET_CIA(0xE001, 0), LOOP_FOR_EVER));
    assert_int_equal(ocs_leds(machine), OCS_LED_POWER);
    ocs_destroy(machine);
    machine = start(WORDS(TAKE_OVER, SET_CIA(0xE001, 2), SET_CIA(0xD100, 0x7F),
                          SET_CIA(0xD100, 0x77), LOOP_FOR_EVER));
    assert_int_equal(ocs_leds(machine), OCS_LED_DF0);
    ocs_destroy(machine);
}

static void a_call_of_the_debugger_is_reported_once(void **state)
{
    (void)state;
    ocs_machine *machine = start(WORDS(CALL_TRAP(15), CALL_TRAP(13), LOOP_FOR_EVER));
    assert_true(ocs_take_debugger_call(machine));
    assert_false(ocs_take_debugger_call(machine));
    assert_true(ocs_guest_wants_quit(machine));
    assert_false(ocs_guest_is_idle(machine));
    ocs_destroy(machine);
}

static void a_field_is_copied_as_32_bit_pixels(void **state)
{
    (void)state;
    enum { STRIDE = 2 * OCS_FIELD_WIDTH, LAST_ROW = (OCS_PAL_FIELD_HEIGHT - 1) * STRIDE };
    static uint32_t pixels[OCS_PAL_FIELD_HEIGHT * STRIDE];
    ocs_machine *machine = start(WORDS(TAKE_OVER, SET_BACKGROUND(0x124), LOOP_FOR_EVER));
    ocs_copy_field(ocs_last_field(machine), OCS_PIXELS_ARGB, pixels, STRIDE);
    assert_int_equal(pixels[LAST_ROW + 300], 0xFF112244);
    assert_int_equal(pixels[LAST_ROW + OCS_FIELD_WIDTH], 0);
    ocs_copy_field(ocs_last_field(machine), OCS_PIXELS_RGBA, pixels, STRIDE);
    assert_memory_equal(&pixels[LAST_ROW + 300], "\x11\x22\x44\xFF", 4);
    ocs_destroy(machine);
}

static void asking_for_the_size_of_a_state_runs_nothing(void **state)
{
    (void)state;
    ocs_machine *machine = start(WORDS(LOOP_FOR_EVER));
    ocs_run_clocks(machine, 1001);
    int64_t clock = ocs_clock(machine);
    size_t size = ocs_state_size(machine);
    assert_int_equal(ocs_clock(machine), clock);
    assert_in_range(ocs_save_state(machine, NULL, 0), 1, size);
    ocs_destroy(machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_bad_config_is_named),
        SCRATCH_TEST(a_bad_drive_or_image_leaves_the_disk_alone),
        SCRATCH_TEST(a_write_that_misses_ram_says_so),
        SCRATCH_TEST(a_state_survives_wild_input_but_not_a_short_buffer),
        SCRATCH_TEST(the_status_and_return_code_stay_until_a_reset),
        SCRATCH_TEST(the_leds_follow_the_filter_and_the_motor),
        SCRATCH_TEST(a_call_of_the_debugger_is_reported_once),
        SCRATCH_TEST(a_field_is_copied_as_32_bit_pixels),
        SCRATCH_TEST(asking_for_the_size_of_a_state_runs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
