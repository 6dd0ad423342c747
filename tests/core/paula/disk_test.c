#include "support/rig_io.h"

enum { BUFFER = 0x2000, WRITE = 0x4000, TURN = MFM_TRACK_BYTES * DRIVE_BYTE_CLOCKS };

static void insert_blank(ocs_machine *machine)
{
    assert_int_equal(ocs_insert_disk(machine, 0, (const uint8_t *)"DOS", 4), OCS_OK);
    rig_start_drive(machine);
}

static void transfer(ocs_machine *machine, uint16_t length)
{
    rig_poke_long(machine, DSKPTH, BUFFER);
    rig_poke(machine, DMACON, SET | DMACON_DMAEN | DMACON_DSKEN);
    rig_poke(machine, DSKLEN, SET | length);
    rig_poke(machine, DSKLEN, SET | length);
    rig_await_interrupt(machine, INT_DSKBLK);
}

static void wordsync_starts_after_the_first_sync(void **state)
{
    insert_blank(*state);
    rig_poke(*state, ADKCON, SET | ADKCON_WORDSYNC);
    transfer(*state, 5);
    // The second sync word, then $FF, track 0, sector 0 and 11 to the gap: odd bits, even bits.
    static const uint16_t expected[] = {0x4489, 0x552A, 0xAAA5, 0x552A, 0xAAA9, 0};
    for (unsigned i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(rig_word(*state, BUFFER + 2 * i), expected[i]);
}

// The track is 61 bits long, so its sync word comes round at another bit each time.
static void a_later_sync_realigns(void **state)
{
    static const uint8_t image[] = "UAE-1ADF\0\0\0\1"
                                   "\0\0\0\1\0\0\0\x08\0\0\0\x3D"
                                   "\x44\x89\x25\x25\x52\x52\xAA\xA8";
    assert_int_equal(ocs_insert_disk(*state, 0, image, sizeof image - 1), OCS_OK);
    rig_start_drive(*state);
    rig_poke(*state, ADKCON, SET | ADKCON_WORDSYNC);
    transfer(*state, 30);
    for (unsigned turn = 0; turn < 10; turn++)
        assert_int_equal(rig_word(*state, BUFFER + 6 * turn), 0x2525);
}

static void sync_and_index_interrupt_without_dma(void **state)
{
    insert_blank(*state);
    Clock sync = rig_await_interrupt(*state, INT_DSKSYN);
    assert_int_equal(rig_peek(*state, DSKBYTR), 0x9089);
    assert_int_equal(rig_peek(*state, DSKBYTR), 0x1089);
    assert_int_equal(rig_await_interrupt(*state, INT_DSKSYN) - sync, 2 * 56);
    assert_int_equal(rig_await_interrupt(*state, INT_DSKSYN) - sync, 1088 * 56);
    rig_write_cia(*state, CIA_B, CIA_ICR, 0x80 | ICR_FLG);
    assert_in_range(rig_await_interrupt(*state, INT_EXTER) - sync, TURN - 6 * 56, TURN);
}

static void dma_needs_two_writes_and_length_0_ends_at_once(void **state)
{
    rig_poke(*state, DSKLEN, SET);
    assert_false(rig_peek(*state, INTREQR) & INT_DSKBLK);
    rig_poke(*state, DSKLEN, SET);
    assert_true(rig_peek(*state, INTREQR) & INT_DSKBLK);
}

static void a_written_track_is_exported(void **state)
{
    static uint8_t mfm[MFM_TRACK_BYTES], image[ADF_BYTES + 0x4000];
    uint8_t *data = rig_random_bytes(TRACK_DATA_BYTES);
    mfm_encode_track(mfm, data, 0);
    ocs_write_memory(*state, BUFFER, mfm, sizeof mfm);
    insert_blank(*state);
    rig_run_clocks(*state, TURN / 3);
    assert_false(ocs_disk_written(*state, 0));
    transfer(*state, WRITE | MFM_TRACK_BYTES / 2);
    assert_true(ocs_disk_written(*state, 0));
    assert_int_equal(ocs_export_disk(*state, 0, image, sizeof image), ADF_BYTES);
    assert_memory_equal(image, data, TRACK_DATA_BYTES);
    test_free(data);

    rig_run_clocks(*state, 200 * 56);
    transfer(*state, WRITE | 20); // spoils a sector
    size_t size = ocs_export_disk(*state, 0, image, sizeof image);
    assert_memory_equal(image, "UAE-1ADF", 8);
    assert_int_equal(ocs_insert_disk(*state, 0, image, size - 1), OCS_ERROR_DISK_DAMAGED);
    assert_int_equal(ocs_insert_disk(*state, 0, image, size), OCS_OK);
    assert_int_equal(ocs_export_disk(*state, 0, NULL, 0), size);
}

static void odd_sizes_of_adf_load(void **state)
{
    enum { CYLINDER = 2 * TRACK_DATA_BYTES };
    static const size_t sizes[][2] = {{1024, ADF_BYTES},
                                      {79 * CYLINDER, ADF_BYTES},
                                      {ADF_BYTES + 1, ADF_BYTES},
                                      {84 * CYLINDER + 1, 84 * CYLINDER}};
    static uint8_t out[84 * CYLINDER];
    uint8_t *image = rig_random_bytes(2 * ADF_BYTES);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(ocs_insert_disk(*state, 0, image, sizes[i][0]), OCS_OK);
        assert_int_equal(ocs_insert_disk(*state, 0, image, 2 * ADF_BYTES), OCS_ERROR_DISK_TOO_BIG);
        assert_int_equal(ocs_export_disk(*state, 0, out, sizeof out), sizes[i][1]);
        assert_memory_equal(out, image, MIN(sizes[i][0], sizes[i][1]));
    }
    assert_int_equal(ocs_insert_disk(*state, 0, image, 0), OCS_ERROR_DISK);
    assert_int_equal(ocs_insert_disk(*state, 1, image, 1024), OCS_ERROR_NO_DRIVE);
    test_free(image);
}

static void the_old_extended_adf_supplies_the_sync_word(void **state)
{
    uint8_t image[8 + 160 * 4 + 4] = "UAE--ADF\x44\x89\0\4";
    store_be32(image + sizeof image - 4, 0x25255252);
    assert_int_equal(ocs_insert_disk(*state, 0, image, sizeof image), OCS_OK);
    rig_start_drive(*state);
    rig_poke(*state, ADKCON, SET | ADKCON_WORDSYNC);
    transfer(*state, 2);
    assert_int_equal(rig_word(*state, BUFFER + 2), 0x5252);
}

static void step_in(ocs_machine *machine)
{
    uint8_t lines = rig_read_cia(machine, CIA_B, CIA_PRB) & ~DSKDIREC;
    rig_write_cia(machine, CIA_B, CIA_PRB, lines & ~DSKSTEP);
    rig_write_cia(machine, CIA_B, CIA_PRB, lines);
}

static bool is_low(ocs_machine *machine, uint8_t line)
{
    return !(rig_read_cia(machine, CIA_A, CIA_PRA) & line);
}

static void the_motor_takes_380_ms(void **state)
{
    insert_blank(*state);
    rig_run_clocks(*state, 379 * CLOCKS_PER_MS);
    assert_false(is_low(*state, DSKRDY));
    rig_run_clocks(*state, CLOCKS_PER_MS);
    assert_true(is_low(*state, DSKRDY));
    rig_write_cia(*state, CIA_B, CIA_PRB, 0xFF);
    rig_write_cia(*state, CIA_B, CIA_PRB, 0xFF & ~DSKSEL0);
    assert_false(is_low(*state, DSKRDY));
}

static void a_step_takes_3_ms_and_a_hasty_one_is_ignored(void **state)
{
    insert_blank(*state);
    assert_true(is_low(*state, DSKTRACK0));
    Clock start = ocs_clock(*state);
    step_in(*state);
    rig_run_clocks(*state, 100);
    step_in(*state);
    assert_false(is_low(*state, DSKTRACK0));
    assert_int_equal(((ocs_machine *)*state)->peripherals.drives[0].cylinder, 1);
    // The first sector passes while the head moves, and the second is read.
    assert_in_range(rig_await_interrupt(*state, INT_DSKSYN) - start, 1088 * 56, 1096 * 56);
}

static void a_slow_drive_needs_3_ms_between_steps_and_15_more_to_settle(void **state)
{
    Drive *drive = &((ocs_machine *)*state)->peripherals.drives[0];
    drive->traits.is_slow = true;
    insert_blank(*state);
    Clock start = ocs_clock(*state);
    step_in(*state);
    rig_run_clocks(*state, 2 * CLOCKS_PER_MS);
    step_in(*state);
    assert_int_equal(drive->cylinder, 1);
    assert_in_range(rig_await_interrupt(*state, INT_DSKSYN) - start, 2 * 1088 * 56, 2 * 1096 * 56);
}

static void the_change_line_clears_on_a_step_with_a_disk(void **state)
{
    insert_blank(*state);
    assert_true(is_low(*state, DSKCHANGE));
    step_in(*state);
    assert_false(is_low(*state, DSKCHANGE));
    insert_blank(*state);
    step_in(*state);
    assert_true(is_low(*state, DSKCHANGE));
    rig_run_clocks(*state, DRIVE_SWAP_CLOCKS);
    step_in(*state);
    assert_false(is_low(*state, DSKCHANGE));
}

static void dma_waits_for_dsken(void **state)
{
    insert_blank(*state);
    rig_poke_long(*state, DSKPTH, BUFFER);
    rig_poke(*state, DMACON, SET | DMACON_DMAEN);
    rig_poke(*state, DSKLEN, SET | 2);
    rig_poke(*state, DSKLEN, SET | 2);
    ocs_run_frame(*state);
    assert_false(rig_peek(*state, INTREQR) & INT_DSKBLK);
    assert_false(rig_peek(*state, DSKBYTR) & 0x4000);
    rig_poke(*state, DMACON, SET | DMACON_DSKEN);
    rig_run_clocks(*state, 2);
    assert_true(rig_peek(*state, DSKBYTR) & 0x4000);
    rig_await_interrupt(*state, INT_DSKBLK);
}

// Sectors come round at every place in a line, also just before the disk's slots.
static void a_word_takes_the_first_slot_after_its_last_bit(void **state)
{
    ocs_machine *machine = *state;
    insert_blank(machine);
    rig_poke(machine, ADKCON, SET | ADKCON_WORDSYNC);
    rig_poke(machine, DMACON, SET | DMACON_DMAEN | DMACON_DSKEN);
    rig_poke_long(machine, DSKPTH, BUFFER);
    for (int sector = 0; sector < 100; sector++) {
        rig_poke(machine, INTREQ, INT_DSKSYN);
        rig_poke(machine, DSKLEN, SET | 3);
        rig_poke(machine, DSKLEN, SET | 3);
        Clock whole = rig_await_interrupt(machine, INT_DSKSYN) + 3 * 2 * DRIVE_BYTE_CLOCKS;
        assert_in_range(rig_await_interrupt(machine, INT_DSKBLK) - whole, 0, SHORT_LINE - 1);
    }
}

static void without_a_drive_a_dsksync_of_zero_does_not_match_anew(void **state)
{
    rig_poke(*state, DSKSYNC, 0);
    ocs_run_frame(*state);
    assert_false(rig_peek(*state, INTREQR) & INT_DSKSYN);
}

static void dsksync_chooses_the_word_that_starts_a_transfer(void **state)
{
    insert_blank(*state);
    rig_poke(*state, DSKSYNC, 0x552A); // the first word of a sector's header
    rig_poke(*state, ADKCON, SET | ADKCON_WORDSYNC);
    transfer(*state, 1);
    assert_int_equal(rig_word(*state, BUFFER), 0xAAA5);
}

static void a_sync_word_does_not_resume_a_cancelled_transfer(void **state)
{
    insert_blank(*state);
    rig_poke(*state, ADKCON, SET | ADKCON_WORDSYNC);
    rig_poke_long(*state, DSKPTH, BUFFER);
    rig_poke(*state, DMACON, SET | DMACON_DMAEN | DMACON_DSKEN);
    rig_poke(*state, DSKLEN, SET | 5);
    rig_poke(*state, DSKLEN, SET | 5);
    rig_poke(*state, DSKLEN, 5);
    rig_await_interrupt(*state, INT_DSKSYN);
    ocs_run_frame(*state);
    assert_int_equal(rig_word(*state, BUFFER), 0);
    assert_false(rig_peek(*state, INTREQR) & INT_DSKBLK);
}

static void dskbytr_shows_the_write_bit_of_dsklen(void **state)
{
    enum { DISKWRITE = 0x2000 };
    rig_poke(*state, DSKLEN, WRITE);
    assert_true(rig_peek(*state, DSKBYTR) & DISKWRITE);
    rig_poke(*state, DSKLEN, 0);
    assert_false(rig_peek(*state, DSKBYTR) & DISKWRITE);
}

static void start_long_read(ocs_machine *machine)
{
    rig_poke_long(machine, DSKPTH, BUFFER);
    rig_poke(machine, DMACON, SET | DMACON_DMAEN | DMACON_DSKEN);
    rig_poke(machine, DSKLEN, SET | 0x3000);
    rig_poke(machine, DSKLEN, SET | 0x3000);
}

// A byte takes 56 clocks and a line 227, so the first word's end drifts through all three slots.
static void a_word_that_is_whole_by_the_last_disk_slot_goes_on_that_line(void **state)
{
    ocs_machine *machine = *state;
    insert_blank(machine);
    for (int vpos = 10; vpos < 300; vpos++) {
        rig_run_to(machine, vpos - 1, 0xA0);
        start_long_read(machine);
        rig_run_to(machine, vpos, 0x0C);
        disk_controller_run(&machine->paula, ocs_clock(machine) - 1);
        assert_int_equal(machine->paula.disk.fifo_bytes, 0);
    }
}

static void a_read_that_is_stopped_just_before_its_slots_stores_nothing_more(void **state)
{
    ocs_machine *machine = *state;
    insert_blank(machine);
    start_long_read(machine);
    rig_run_to(machine, 50, 4);
    uint32_t pointer = machine->agnus.data.disk_pointer;
    assert_true(pointer > BUFFER);
    rig_poke(machine, DSKLEN, 0);
    rig_run_to(machine, 52, 0);
    assert_int_equal(machine->agnus.data.disk_pointer, pointer);
}

static void intreqr_is_current_to_the_clock_of_the_read(void **state)
{
    ocs_machine *machine = *state;
    insert_blank(machine);
    Clock second_sync = rig_await_interrupt(machine, INT_DSKSYN) + 2 * DRIVE_BYTE_CLOCKS;
    assert_false(paula_read(&machine->paula, INTREQR, second_sync - 10) & INT_DSKSYN);
    assert_true(paula_read(&machine->paula, INTREQR, second_sync + 10) & INT_DSKSYN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(wordsync_starts_after_the_first_sync),
        RIG_TEST(a_later_sync_realigns),
        RIG_TEST(sync_and_index_interrupt_without_dma),
        RIG_TEST(dma_needs_two_writes_and_length_0_ends_at_once),
        RIG_TEST(a_written_track_is_exported),
        RIG_TEST(odd_sizes_of_adf_load),
        RIG_TEST(the_old_extended_adf_supplies_the_sync_word),
        RIG_TEST(the_motor_takes_380_ms),
        RIG_TEST(a_step_takes_3_ms_and_a_hasty_one_is_ignored),
        RIG_TEST(a_slow_drive_needs_3_ms_between_steps_and_15_more_to_settle),
        RIG_TEST(the_change_line_clears_on_a_step_with_a_disk),
        RIG_TEST(dma_waits_for_dsken),
        RIG_TEST(a_word_takes_the_first_slot_after_its_last_bit),
        RIG_TEST(without_a_drive_a_dsksync_of_zero_does_not_match_anew),
        RIG_TEST(dsksync_chooses_the_word_that_starts_a_transfer),
        RIG_TEST(a_sync_word_does_not_resume_a_cancelled_transfer),
        RIG_TEST(dskbytr_shows_the_write_bit_of_dsklen),
        RIG_TEST(a_word_that_is_whole_by_the_last_disk_slot_goes_on_that_line),
        RIG_TEST(a_read_that_is_stopped_just_before_its_slots_stores_nothing_more),
        RIG_TEST(intreqr_is_current_to_the_clock_of_the_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
