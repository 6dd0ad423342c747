// What a boot block finds, and what is said when a disk does not boot.
#include "support/guest.h"
#include "support/rig_io.h"
#include "support/snippets.h"

#include <string.h>

enum { K = 1024, MEMF_CHIP = 2, MEMF_FAST = 4, MEMF_LARGEST = 1 << 17 };
enum { AVAIL_MEM = -216, DO_IO = -456, SEND_IO = -462, CHECK_IO = -468, WAIT_IO = -474 };
enum { IO_COMMAND = 28, IO_ACTUAL = 32, IO_LENGTH = 36, IO_DATA = 40, IO_OFFSET = 44 };
enum { CMD_READ = 2, CMD_WRITE = 3, TD_CHANGENUM = 13, TD_CHANGESTATE = 14 };

static Bytes noisy_disk(Bytes code, uint64_t seed)
{
    Bytes disk = pack_disk(code, PACK_ADF_SIZE);
    for (size_t i = PACK_BOOT_BLOCK_SIZE; i < disk.size; i++)
        disk.data[i] = (uint8_t)rig_random(&seed, 256);
    return disk;
}

static Bytes boot_puppet(void)
{
    Bytes disk = noisy_disk(guest_puppet(), 1);
    guest_insert(disk);
    guest_await_puppet();
    return disk;
}

static void prepare(uint32_t request, unsigned command, uint32_t data, uint32_t offset,
                    uint32_t length)
{
    poke(request + IO_COMMAND, 2, command);
    poke(request + IO_DATA, 4, data);
    poke(request + IO_OFFSET, 4, offset);
    poke(request + IO_LENGTH, 4, length);
}

static void a_boot_block_starts_as_under_kickstart_1_3(void **state)
{
    (void)state;
    boot_puppet();
    assert_in_range(ocs_clock(guest.machine) / 71051, 1, 49);
    assert_int_equal(ocs_frame_count(guest.machine), 0);
    assert_int_equal(guest.registers.sr & 0xFF00, 0);
    assert_int_equal(guest.registers.a6, guest_exec());
    assert_string_equal(peek_text(peek(peek(guest.registers.a1 + 20, 4) + 10, 4)),
                        "trackdisk.device");
    assert_int_equal(guest.machine->cpu.other_sp, 0xC80000);
    assert_int_equal(peek(guest_exec() + 20, 2), 34);
    assert_int_equal(rig_peek(guest.machine, DMACONR) & 0x7FF, 0x3D0);
    assert_int_equal(rig_peek(guest.machine, INTENAR), 0x602C);
    assert_int_equal(EXEC(-552, .a1 = guest_put_text("dos.library")), 0);
}

static void both_clocks_run_and_only_the_keyboard_interrupts(void **state)
{
    (void)state;
    boot_puppet();
    for (unsigned which = CIA_A; which <= CIA_B; which++) {
        // Within one field, since the ROM clears B's at each vertical blank.
        rig_run_to(guest.machine, 4, 0);
        uint8_t before = rig_read_cia(guest.machine, which, CIA_TODLO);
        rig_run_to(guest.machine, 104, 0);
        uint8_t ticks = rig_read_cia(guest.machine, which, CIA_TODLO) - before;
        assert_int_equal(ticks, which == CIA_A ? 1 : 100);
        assert_int_equal(guest.machine->peripherals.cias[which].icr_mask,
                         which == CIA_A ? ICR_SP : 0);
    }
}

static void the_rom_keeps_at_most_24k(void **state)
{
    (void)state;
    boot_puppet();
    assert_in_range(1024 * K - EXEC(AVAIL_MEM, 0), 1, 24 * K);
    assert_in_range(EXEC(AVAIL_MEM, .d1 = MEMF_FAST | MEMF_LARGEST), 500 * K, 512 * K);
    assert_in_range(EXEC(AVAIL_MEM, .d1 = MEMF_CHIP | MEMF_LARGEST), 490 * K, 512 * K);
}

static void every_size_of_ram_is_found(void **state)
{
    (void)state;
    static const uint32_t sizes[][3] = {
        {512, 0, 0}, {1024, 0, 64}, {512, 256, 8192}, {1024, 1536, 1024}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ocs_config config = ocs_default_config();
        config.chip_size = sizes[i][0] * K;
        config.slow_size = sizes[i][1] * K;
        config.fast_size = sizes[i][2] * K;
        config.ntsc = i % 2;
        config.seed = (uint32_t)i;
        guest_create(config);
        guest_start();
        assert_int_equal(peek(guest_exec() + 62, 4), config.chip_size);
        assert_int_equal(peek(guest_exec() + 78, 4),
                         config.slow_size ? 0xC00000 + config.slow_size : 0);
        assert_int_equal(peek(guest_exec() + 530, 1), config.ntsc ? 60 : 50);
        uint32_t total = config.chip_size + config.slow_size + config.fast_size;
        assert_in_range(total - EXEC(AVAIL_MEM, 0), 1, 24 * K);
    }
}

static void trackdisk_reads_across_tracks(void **state)
{
    (void)state;
    Bytes disk = boot_puppet();
    uint32_t request = guest.registers.a1, buffer = guest_allocate(12 * K);
    prepare(request, CMD_READ, buffer, PACK_ADF_SIZE - 12 * K, 12 * K);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    assert_int_equal(guest.registers.a1, request);
    assert_int_equal(peek(request + IO_ACTUAL, 4), 12 * K);
    assert_guest_bytes(buffer, disk.data + PACK_ADF_SIZE - 12 * K, 12 * K);
}

static void send_io_returns_before_the_read_is_done(void **state)
{
    (void)state;
    Bytes disk = boot_puppet();
    uint32_t request = guest.registers.a1, buffer = guest_allocate(K);
    prepare(request, CMD_READ, buffer, 20 * K, K);
    EXEC(SEND_IO, .a1 = request);
    assert_int_equal(EXEC(CHECK_IO, .a1 = request), 0);
    assert_int_equal(EXEC(WAIT_IO, .a1 = request), 0);
    assert_guest_bytes(buffer, disk.data + 20 * K, K);
}

static void a_written_sector_changes_only_itself(void **state)
{
    (void)state;
    Bytes disk = boot_puppet(), saved = pack_zeros(PACK_ADF_SIZE);
    uint32_t request = guest.registers.a1, buffer = guest_allocate(512);
    memcpy(disk.data + 7 * K, disk.data + 100 * K, 512);
    ocs_write_memory(guest.machine, buffer, disk.data + 7 * K, 512);
    prepare(request, CMD_WRITE, buffer, 7 * K, 512);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    assert_int_equal(ocs_export_disk(guest.machine, 0, saved.data, saved.size), PACK_ADF_SIZE);
    assert_memory_equal(saved.data, disk.data, PACK_ADF_SIZE);
}

static void a_swapped_disk_is_not_read_from_the_buffer(void **state)
{
    (void)state;
    boot_puppet();
    uint32_t request = guest.registers.a1, buffer = guest_allocate(K);
    Bytes second = noisy_disk(guest_puppet(), 2);
    guest_insert(second);
    prepare(request, TD_CHANGESTATE, 0, 0, 0);
    EXEC(DO_IO, .a1 = request);
    assert_int_not_equal(peek(request + IO_ACTUAL, 4), 0);
    guest_run_frames(200);
    prepare(request, CMD_READ, buffer, K, K);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    assert_guest_bytes(buffer, second.data + K, K);
}

static void a_boot_block_may_have_a_tiny_stack(void **state)
{
    (void)state;
    enum { STACK = 0x40000, ALLOWED = 96 }; // the puppet's return address is one of its longs
    Bytes code = guest_join(WORDS(0x4FF9, ADDRESS(STACK)), guest_puppet()); // lea STACK,sp
    guest_insert(pack_disk(code, PACK_ADF_SIZE));
    guest_await_puppet();
    uint32_t request = guest.registers.a1;
    prepare(request, CMD_READ, guest_allocate(K), 20 * K, K);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    assert_guest_bytes(STACK - K, pack_zeros(K).data, K - ALLOWED);
}

static void a_boot_block_may_return_code_to_go_on_with(void **state)
{
    (void)state;
    // lea next(pc),a0; move.l (a0),$40000; lea $40000,a0; return 0; next: return 7
    Bytes code =
        WORDS(0x41FA, 18, 0x23D0, ADDRESS(0x40000), 0x41F9, ADDRESS(0x40000), RETURN(0), RETURN(7));
    guest_insert(pack_disk(code, PACK_ADF_SIZE));
    guest_expect(OCS_EXITED, "return code 7");
}

static void a_crash_is_reported_after_exec_has_been_overwritten(void **state)
{
    (void)state;
    guest_insert(pack_disk(WORDS(TAKE_OVER, 0x42B8, 4, ILLEGAL), PACK_ADF_SIZE)); // clr.l 4.w
    guest_expect(OCS_CRASHED, "illegal instruction $4AFC at PC $001578");
}

static void a_disk_that_does_not_boot_names_the_cause(void **state)
{
    (void)state;
    guest_create(ocs_default_config());
    guest_expect(OCS_UNUSABLE, "no disk");
    guest_insert(pack_zeros(PACK_ADF_SIZE));
    guest_expect(OCS_UNUSABLE, "no boot block");
    Bytes disk = pack_disk(WORDS(RETURN(5)), PACK_ADF_SIZE);
    guest_insert(disk);
    guest_expect(OCS_UNUSABLE, "gave up and returned 5");
    disk.data[100]++;
    guest_insert(disk);
    guest_expect(OCS_UNUSABLE, "checksum");
}

static void the_rom_boots_without_its_port(void **state)
{
    (void)state;
    guest_create(ocs_default_config());
    Bytes rom = pack_zeros(256 * K);
    ocs_read_memory(guest.machine, 0xFC0000, rom.data, rom.size);
    ocs_config config = ocs_default_config();
    config.rom = rom.data;
    config.rom_size = rom.size;
    guest_create(config);
    guest_start(); // from a generated boot disk
    assert_int_equal(peek(guest.registers.a0, 1), '\n');
    assert_true(ocs_frame_count(guest.machine) > 50);
}

static void cool_capture_survives_a_reset(void **state)
{
    (void)state;
    guest_start();
    uint32_t exec = guest_exec(), code = 0x60000, sum = 0;
    Bytes mark = WORDS(0x52B8, 0x0200, 0x4E75); // addq.l #1,$200.w; rts
    ocs_write_memory(guest.machine, code, mark.data, mark.size);
    poke(exec + 46, 4, code);
    for (uint32_t offset = 34; offset < 82; offset += 2)
        sum += peek(exec + offset, 2);
    poke(exec + 82, 2, ~sum);
    ocs_reset(guest.machine);
    guest_await_puppet();
    assert_int_equal(peek(0x200, 4), 1);
}

static void extended_commands_check_for_a_change_and_carry_labels(void **state)
{
    (void)state;
    enum { ETD = 0x8000, IOTD_COUNT = 48, IOTD_LABELS = 52, CMD_CLEAR = 5, DISK_CHANGED = 29 };
    boot_puppet();
    uint32_t request = guest.registers.a1, buffer = guest_allocate(K), labels = guest_allocate(32);
    prepare(request, TD_CHANGENUM, 0, 0, 0);
    EXEC(DO_IO, .a1 = request);
    poke(request + IOTD_COUNT, 4, peek(request + IO_ACTUAL, 4));
    poke(request + IOTD_LABELS, 4, guest_put_text("sixteen letters!"));
    prepare(request, ETD | CMD_WRITE, buffer, 7 * K + 512, 512);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    prepare(request, CMD_WRITE, buffer, 7 * K, 512);
    EXEC(DO_IO, .a1 = request);
    poke(request + IOTD_LABELS, 4, labels);
    prepare(request, ETD | CMD_READ, buffer, 7 * K, K);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
    assert_guest_bytes(labels, guest_join(pack_zeros(16), pack_text("sixteen letters!")).data, 32);

    guest_insert(noisy_disk(guest_puppet(), 2));
    guest_run_frames(200);
    assert_int_equal(EXEC(DO_IO, .a1 = request), DISK_CHANGED);
    prepare(request, ETD | CMD_CLEAR, 0, 0, 0);
    assert_int_equal(EXEC(DO_IO, .a1 = request), DISK_CHANGED);
}

// Gives the header of the first whole sector, with its number.
static uint32_t read_from_index(uint32_t request)
{
    enum { TD_RAWREAD = 16, IO_FLAGS = 30, INDEX_AND_WORD_SYNC = 0x30, BEGIN_IO = -30 };
    uint32_t buffer = guest_allocate(64);
    prepare(request, TD_RAWREAD, buffer, 4, 64);
    poke(request + IO_FLAGS, 1, INDEX_AND_WORD_SYNC);
    CALL(peek(request + 20, 4), BEGIN_IO, .a1 = request);
    assert_int_equal(EXEC(WAIT_IO, .a1 = request), 0);
    assert_int_equal(peek(request + IO_FLAGS, 1), INDEX_AND_WORD_SYNC);
    return (peek(buffer + 2, 4) & 0x55555555) << 1 | (peek(buffer + 6, 4) & 0x55555555);
}

static void a_raw_read_can_begin_at_the_index(void **state)
{
    (void)state;
    boot_puppet();
    uint32_t request = guest.registers.a1, first = read_from_index(request);
    assert_int_equal(first >> 16, 0xFF04);
    for (int frames = 1; frames < 8; frames += 3) {
        guest_run_frames(frames);
        assert_int_equal(read_from_index(request), first);
    }
}

static void a_stopped_drive_keeps_requests_until_they_are_flushed(void **state)
{
    (void)state;
    enum { CMD_STOP = 6, CMD_START, CMD_FLUSH, ABORTED = -2 };
    boot_puppet();
    uint32_t request = guest.registers.a1, control = guest_device("trackdisk.device", 0);
    prepare(control, CMD_STOP, 0, 0, 0);
    EXEC(DO_IO, .a1 = control);
    prepare(request, CMD_READ, guest_allocate(K), 0, K);
    EXEC(SEND_IO, .a1 = request);
    guest_run_frames(30);
    assert_int_equal(EXEC(CHECK_IO, .a1 = request), 0);
    prepare(control, CMD_FLUSH, 0, 0, 0);
    EXEC(DO_IO, .a1 = control);
    assert_int_equal((int32_t)EXEC(WAIT_IO, .a1 = request), ABORTED);
    EXEC(SEND_IO, .a1 = request);
    prepare(control, CMD_START, 0, 0, 0);
    EXEC(DO_IO, .a1 = control);
    assert_int_equal(EXEC(WAIT_IO, .a1 = request), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_boot_block_starts_as_under_kickstart_1_3),
        GUEST_TEST(both_clocks_run_and_only_the_keyboard_interrupts),
        GUEST_TEST(the_rom_keeps_at_most_24k),
        GUEST_TEST(every_size_of_ram_is_found),
        GUEST_TEST(trackdisk_reads_across_tracks),
        GUEST_TEST(send_io_returns_before_the_read_is_done),
        GUEST_TEST(a_written_sector_changes_only_itself),
        GUEST_TEST(a_swapped_disk_is_not_read_from_the_buffer),
        GUEST_TEST(a_boot_block_may_have_a_tiny_stack),
        GUEST_TEST(a_boot_block_may_return_code_to_go_on_with),
        GUEST_TEST(a_crash_is_reported_after_exec_has_been_overwritten),
        GUEST_TEST(a_disk_that_does_not_boot_names_the_cause),
        GUEST_TEST(the_rom_boots_without_its_port),
        GUEST_TEST(cool_capture_survives_a_reset),
        GUEST_TEST(extended_commands_check_for_a_change_and_carry_labels),
        GUEST_TEST(a_raw_read_can_begin_at_the_index),
        GUEST_TEST(a_stopped_drive_keeps_requests_until_they_are_flushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
