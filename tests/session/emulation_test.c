// The swap list, and what becomes of the guest's writes.
#include "session/emulation.h"
#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

#include <unistd.h>

#define SET_CIAB(offset, value) 0x13FC, value, 0x00BF, 0xD000 + (offset)

static const char *paths[] = {"1.adf", "2.adf", "3.adf"};
static Error error;

// The ROM starts DF0's motor and writes 256 words to the track under the head.
static MachineOptions prepare(void)
{
    for (uint16_t i = 0; i < 3; i++)
        pack_save(paths[i], pack_disk(WORDS(i + 1), PACK_ADF_SIZE));
    pack_save(
        "a.rom",
        pack_rom(WORDS(SET_CIAB(0x100, 0xFF), SET_CIAB(0x300, 0xFF), SET_CIAB(0x100, 0x7F),
                       SET_CIAB(0x100, 0x77), SET_CUSTOM(0x09E, 0x8100), SET_CUSTOM(0x096, 0x8210),
                       SET_CUSTOM(0x024, 0xC100), SET_CUSTOM(0x024, 0xC100), LOOP_FOR_EVER)));
    MachineOptions options = machine_options_default();
    options.rom = "a.rom";
    return options;
}

static Emulation *open_and_run(const MachineOptions *options, int frames)
{
    Emulation *emulation = emulation_open((PathList){paths, 3}, options, &error);
    assert_non_null(emulation);
    while (frames-- > 0)
        emulation_run_frame(emulation);
    return emulation;
}

static Bytes export_disk(const Emulation *emulation, unsigned drive)
{
    Bytes image = pack_zeros(ocs_export_disk(emulation->machine, drive, NULL, 0));
    ocs_export_disk(emulation->machine, drive, image.data, image.size);
    return image;
}

static void swap_and_expect(Emulation *emulation, int32_t disk, int df0, int df1)
{
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, disk});
    assert_int_equal(export_disk(emulation, 0).data[13], df0);
    assert_int_equal(export_disk(emulation, 1).data[13], df1);
}

static void a_disk_is_never_in_both_drives(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    options.df1 = true;
    Emulation *emulation = open_and_run(&options, 0);
    swap_and_expect(emulation, 3, 3, 2);
    swap_and_expect(emulation, INPUT_NEXT_DISK, 1, 2);
    swap_and_expect(emulation, INPUT_NEXT_DISK, 2, 1);
    emulation_close(emulation);
}

static void writes_survive_swaps_and_are_saved_only_on_request(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    assert_true(input_parse_swap(&options.script, "5", &error));
    Emulation *emulation = open_and_run(&options, 5);
    Bytes written = export_disk(emulation, 0);
    assert_memory_equal(written.data, "UAE-1ADF", 8);
    emulation_run_frame(emulation);
    assert_int_equal(export_disk(emulation, 0).data[13], 2);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, 1});
    assert_memory_equal(export_disk(emulation, 0).data, written.data, written.size);

    assert_true(emulation_save_disks(emulation, &error));
    assert_int_equal(scratch_read("1.adf").size, PACK_ADF_SIZE);
    uint64_t untouched = file_info("2.adf").stamp;
    options.save_disks = true;
    assert_true(emulation_save_disks(emulation, &error));
    assert_memory_equal(scratch_read("1.adf").data, written.data, written.size);
    assert_int_equal(file_info("2.adf").stamp, untouched);
    emulation_close(emulation);
    machine_options_free(&options);
}

static void a_disk_that_cannot_be_saved_is_refused_before_the_run(void **state)
{
    (void)state;
    enum { NOBODY = 65534 };
    MachineOptions options = prepare();
    options.save_disks = true;
    assert_int_equal(shell("chmod a+rw *; chmod 555 .").status, 0);
    bool is_root = getuid() == 0; // who may write anywhere
    assert_true(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    Emulation *emulation = emulation_open((PathList){paths, 1}, &options, &error);
    assert_true(!is_root || setresuid(0, 0, 0) == 0);
    shell("chmod 700 .");
    assert_null(emulation);
    assert_contains(error.text, "cannot write 1.adf: Permission denied");
    assert_refused("cat 1.adf | ocsemu capture /dev/stdin --frames 1 --save-disks", "a pipe");
    machine_options_free(&options);
}

static void a_reset_just_after_a_swap_boots_the_new_disk(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    options.rom = NULL;
    pack_save(paths[0], pack_disk(WORDS(LOOP_FOR_EVER), PACK_BOOT_BLOCK_SIZE));
    pack_save(paths[1], pack_disk(WORDS(ILLEGAL), PACK_BOOT_BLOCK_SIZE));
    Emulation *emulation = open_and_run(&options, 1);
    emulation_input(emulation, (InputEvent){1, INPUT_DISK, INPUT_NEXT_DISK});
    emulation_input(emulation, (InputEvent){1, INPUT_RESET, 0});
    assert_int_equal(emulation_run_frame(emulation), OCS_CRASHED);
    emulation_close(emulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_disk_is_never_in_both_drives),
        SCRATCH_TEST(a_disk_that_cannot_be_saved_is_refused_before_the_run),
        SCRATCH_TEST(a_reset_just_after_a_swap_boots_the_new_disk),
        SCRATCH_TEST(writes_survive_swaps_and_are_saved_only_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
