// The swap list, and what becomes of the guest's writes.
#include "os/file.h"
#include "session/emulation.h"
#include "session/state.h"
#include "session/state_file.h"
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

static void writes_survive_swaps_and_replace_the_file_only_on_request(void **state)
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
    assert_true(bytes_equal(scratch_read("1-written-1.adf"), written));
    uint64_t untouched = file_info("2.adf").stamp;
    options.save_disks = true;
    assert_true(emulation_save_disks(emulation, &error));
    assert_memory_equal(scratch_read("1.adf").data, written.data, written.size);
    assert_int_equal(file_info("2.adf").stamp, untouched);
    emulation_close(emulation);
    machine_options_free(&options);
}

static void writes_never_replace_another_file(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    options.save_disks = true;
    Emulation *emulation = open_and_run(&options, 5);
    assert_int_equal(shell("cp 3.adf 1.adf; echo mine >1-written-1.adf").status, 0);
    for (int i = 0; i < 2; i++) {
        assert_false(emulation_save_disks(emulation, &error));
        assert_contains(error.text, "1.adf has changed since it was read");
    }
    assert_true(bytes_equal(scratch_read("1.adf"), scratch_read("3.adf")));
    assert_string_equal(scratch_read_text("1-written-1.adf"), "mine\n");
    assert_true(bytes_equal(scratch_read("1-written-2.adf"), export_disk(emulation, 0)));
    assert_false(path_exists("1-written-3.adf"));
    emulation_close(emulation);
}

static void a_file_named_twice_is_one_disk(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    options.save_disks = true;
    shell("ln -sf 1.adf 3.adf");
    Emulation *emulation = open_and_run(&options, 5);
    Bytes written = export_disk(emulation, 0);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, 3});
    assert_true(bytes_equal(export_disk(emulation, 0), written));
    assert_true(emulation_save_disks(emulation, &error));
    assert_true(bytes_equal(scratch_read("1.adf"), written));
    assert_string_equal(scratch_listing(), "1.adf\n2.adf\n3.adf\na.rom\n");
    emulation_close(emulation);
}

static void a_snapshot_undoes_writes_and_swaps(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    assert_true(input_parse_swap(&options.script, "5", &error));
    Emulation *emulation = open_and_run(&options, 0);
    Bytes snapshot = scratch_keep(emulation_snapshot(emulation));
    while (emulation->frame < 7)
        emulation_run_frame(emulation);
    assert_non_null(emulation->program.disks.items[0].written.data);
    emulation_restore(emulation, snapshot);
    assert_null(emulation->program.disks.items[0].written.data);
    assert_ptr_equal(emulation->in_drive[0], &emulation->program.disks.items[0]);
    assert_int_equal(emulation->frame + emulation->next_event, 0);
    emulation_close(emulation);
    machine_options_free(&options);
}

static void a_state_holds_every_disk_and_the_place_in_the_list(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    Emulation *emulation = open_and_run(&options, 5);
    Bytes written = export_disk(emulation, 0);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, 2});
    Bytes saved = scratch_keep(emulation_make_state(emulation));
    emulation_close(emulation);

    emulation = emulation_open((PathList){0}, &options, &error);
    assert_int_equal(emulation_take_state(emulation, saved), OCS_OK);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, INPUT_NEXT_DISK});
    assert_int_equal(export_disk(emulation, 0).data[13], 3);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, INPUT_NEXT_DISK});
    assert_true(bytes_equal(export_disk(emulation, 0), written));
    emulation_close(emulation);
}

static void a_state_without_a_list_finds_its_place_by_its_disk(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    Emulation *emulation = open_and_run(&options, 0);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, 2});
    Bytes bare = pack_zeros(ocs_state_size(emulation->machine));
    bare.size = ocs_save_state(emulation->machine, bare.data, bare.size);
    assert_true(emulation_restart(emulation, &error));
    assert_int_equal(emulation_take_state(emulation, bare), OCS_OK);
    emulation_input(emulation, (InputEvent){0, INPUT_DISK, INPUT_NEXT_DISK});
    assert_int_equal(export_disk(emulation, 0).data[13], 3);
    emulation_close(emulation);
}

// Each swap of the script must happen once, whether the state's frame had begun or not.
static void loading_neither_loses_nor_repeats_scripted_input(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    assert_true(input_parse_swap(&options.script, "5", &error));
    for (int begun = 0; begun < 2; begun++) {
        Emulation *emulation = open_and_run(&options, 0);
        while (emulation->frame < 5) {
            if (emulation->frame == 3) // the machine's own count starts again
                emulation_input(emulation, (InputEvent){0, INPUT_RESET, 0});
            emulation_run_frame(emulation);
        }
        if (begun)
            emulation_begin_frame(emulation);
        Bytes saved = scratch_keep(emulation_make_state(emulation));
        assert_true(emulation_restart(emulation, &error));
        assert_int_equal(emulation_take_state(emulation, saved), OCS_OK);
        assert_int_equal(emulation->frame, 6);
        assert_int_equal(export_disk(emulation, 0).data[13], 2);
        emulation_close(emulation);
    }
    machine_options_free(&options);
}

static void writes_that_a_loaded_state_undoes_are_kept(void **state)
{
    (void)state;
    MachineOptions options = prepare();
    Emulation *emulation = open_and_run(&options, 0);
    assert_true(emulation_save_state(emulation, "early", &error));
    while (emulation->frame < 5)
        emulation_run_frame(emulation);
    Bytes written = export_disk(emulation, 0);
    assert_true(emulation_save_state(emulation, "late", &error));
    assert_true(emulation_load_state(emulation, "late", &error));
    assert_false(path_exists("1-written-1.adf"));
    assert_true(emulation_load_state(emulation, "early", &error));
    assert_true(bytes_equal(scratch_read("1-written-1.adf"), written));
    emulation_close(emulation);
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
        SCRATCH_TEST(writes_never_replace_another_file),
        SCRATCH_TEST(a_file_named_twice_is_one_disk),
        SCRATCH_TEST(a_snapshot_undoes_writes_and_swaps),
        SCRATCH_TEST(a_state_holds_every_disk_and_the_place_in_the_list),
        SCRATCH_TEST(a_state_without_a_list_finds_its_place_by_its_disk),
        SCRATCH_TEST(loading_neither_loses_nor_repeats_scripted_input),
        SCRATCH_TEST(writes_that_a_loaded_state_undoes_are_kept),
        SCRATCH_TEST(a_disk_that_cannot_be_saved_is_refused_before_the_run),
        SCRATCH_TEST(a_reset_just_after_a_swap_boots_the_new_disk),
        SCRATCH_TEST(writes_survive_swaps_and_replace_the_file_only_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
