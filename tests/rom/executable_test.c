// Hunk files of every form, from the host's check to the guest's LoadSeg, and how programs end.
#include "core/base/hunk_ids.h"
#include "support/guest.h"
#include "support/rig.h"
#include "support/snippets.h"

#include <stdio.h>

enum { K = 1024, IN_CHIP = 1 << 30, RETURN_0 = 0x70004E75 };
#define IN_FAST            0x80000000U
#define HAS_FLAGS          0xC0000000U
#define HEADER(count, ...) HUNK_HEADER, 0, count, 0, (count)-1, __VA_ARGS__
#define WAITING            0x60FE0000 // a hunk that begins with this loops for ever

static uint32_t hunk(unsigned index)
{
    assert_true(index < guest.machine->host_port.hunk_count);
    return guest.machine->host_port.hunks[index].address;
}

static void run(Bytes file)
{
    guest_load(file);
    guest_run_frames(1);
}

static void assert_load_fails(Bytes file, ocs_error error, const char *cause)
{
    if (!guest.machine)
        guest_create(ocs_default_config());
    assert_int_equal(ocs_load_executable(guest.machine, "test", file.data, file.size), error);
    assert_contains(ocs_status_text(guest.machine), cause);
}

static void hunks_get_the_memory_that_they_ask_for(void **state)
{
    (void)state;
    guest_create(ocs_default_config());
    rig_fill(guest.machine, 0xC00000, 0xDEAD, 0x20000);
    run(LONGS(HEADER(4, 1, IN_CHIP | 1, IN_FAST | 100, HAS_FLAGS | 3, 0x10002), HUNK_CODE, 1,
              WAITING, HUNK_END, HUNK_DATA | IN_CHIP, 1, 0x1234, HUNK_END, HUNK_BSS, 100, HUNK_END,
              HUNK_DATA, 1, 0x5678, HUNK_END));
    assert_true(hunk(0) >= 0xC00000 && hunk(1) < 0x80000 && hunk(2) >= 0xC00000 &&
                hunk(3) < 0x80000);
    assert_int_equal(peek(hunk(1), 4), 0x1234);
    assert_guest_bytes(hunk(2), pack_zeros(400).data, 400);
    assert_guest_bytes(hunk(3), LONGS(0x5678, 0, 0).data, 12);
    assert_int_equal(peek(hunk(0) - 4, 4) * 4 + 4, hunk(1));
    assert_int_equal(guest.machine->host_port.hunks[2].size, 400);
}

static void every_form_of_relocation_applies(void **state)
{
    (void)state;
    // clang-format off
    run(LONGS(HEADER(2, 8, 1), HUNK_CODE, 8, WAITING, 1, 2, 3, 4, 5, 6, 7,
              HUNK_RELOC32, 1, 1, 4, 1, 0, 8, 0,
              HUNK_RELOC32, 1, 1, 12, 0,                 // a second block of the same kind
              HUNK_RELOC32SHORT, 0x00010001, 0x00100000, // ends on a long
              HUNK_DREL32, 0x00020001, 0x00140018, 0,    // ends with a word of padding
              HUNK_RELRELOC32, 0x00010001, 0x001C0000,
              HUNK_END, HUNK_BSS, 1, HUNK_END));
    // clang-format on
    Bytes expected = LONGS(hunk(1) + 1, hunk(0) + 2, hunk(1) + 3, hunk(1) + 4, hunk(1) + 5,
                           hunk(1) + 6, hunk(1) + 7 - (hunk(0) + 28));
    assert_guest_bytes(hunk(0) + 4, expected.data, expected.size);
}

static void names_symbols_and_debug_blocks_are_passed_over(void **state)
{
    (void)state;
    guest_load(LONGS(HEADER(1, 1), HUNK_DEBUG, 1, 9, HUNK_NAME, 1, 0x6D61696E, HUNK_CODE, 1,
                     RETURN_0, HUNK_SYMBOL, 1, 0x6D61696E, 0, 0, HUNK_DEBUG, 2, 1, 2,
                     HUNKF_ADVISORY | 0x500, 1, 3, HUNK_END));
    guest_expect(OCS_EXITED, "return code 0");
}

static void a_cruncher_may_leave_out_ends_and_append_data(void **state)
{
    (void)state;
    run(LONGS(HEADER(2, 1, 1), HUNK_CODE, 1, WAITING, HUNK_DATA, 1, 77, HUNK_END, 0xDEADBEEF));
    assert_int_equal(peek(hunk(1), 4), 77);
}

static void an_overlay_loads_through_its_managers_call(void **state)
{
    (void)state;
    Bytes root = guest_join(LONGS(0x60000016, 0xABCD, 0, 0, 0, 0), guest_puppet());
    uint32_t longs = (uint32_t)root.size / 4;
    Bytes file = guest_join(LONGS(HUNK_HEADER, 0, 2, 0, 0, longs, HUNK_CODE, longs), root);
    guest_load(guest_join(file, LONGS(HUNK_END, HUNK_OVERLAY, 1, 11, 22, HUNK_BREAK, HUNK_HEADER, 0,
                                      2, 1, 1, 1, HUNK_DATA, 1, 8, HUNK_RELOC32, 1, 0, 0, 0,
                                      HUNK_END, HUNK_BREAK)));
    guest_await_puppet();
    assert_guest_bytes(peek(hunk(0) + 12, 4), LONGS(11, 22).data, 8);
    uint32_t table = peek(hunk(0) + 16, 4);
    uint32_t segment =
        CALL(guest_library("dos.library"), -150, .d2 = table, .d3 = peek(hunk(0) + 8, 4));
    assert_int_equal(peek(4 * table + 4, 4), segment);
    assert_int_equal(peek(4 * segment + 4, 4), hunk(0) + 8);
}

static void an_overlay_manager_may_keep_hunks_to_itself(void **state)
{
    (void)state;
    guest_load(LONGS(HEADER(2, 1, 0), HUNK_CODE, 1, RETURN_0, HUNK_END, HUNK_OVERLAY, 0, HUNK_BREAK,
                     0, 99));
    guest_expect(OCS_EXITED, "return code 0");
}

static void a_program_may_be_larger_than_a_floppy(void **state)
{
    (void)state;
    ocs_config config = ocs_default_config();
    config.fast_size = 2048 * K;
    guest_create(config);
    Bytes start = LONGS(HEADER(1, 256 * K + 2), HUNK_CODE, 256 * K + 2, WAITING);
    run(guest_join(start, guest_join(pack_zeros(1024 * K), LONGS(42, HUNK_END))));
    assert_int_equal(peek(hunk(0) + 4 + 1024 * K, 4), 42);
    assert_in_range(ocs_clock(guest.machine) / 71051, 1, 10);
}

static void a_truncated_file_is_refused_wherever_it_is_cut(void **state)
{
    (void)state;
    Bytes file = LONGS(HEADER(2, 2, 1), HUNK_CODE, 2, RETURN_0, 0, HUNK_RELOC32, 1, 1, 4, 0,
                       HUNK_SYMBOL, 1, 1, 0, 0, HUNK_END, HUNK_DATA, 1, 5, HUNK_END);
    for (size_t size = 4; size < file.size - 4; size++)
        assert_load_fails((Bytes){file.data, size}, OCS_ERROR_EXECUTABLE, "truncated");
}

static void a_damaged_file_names_its_fault(void **state)
{
    (void)state;
    assert_load_fails(LONGS(HUNK_UNIT, 0), OCS_ERROR_EXECUTABLE, "link it first");
    assert_load_fails(LONGS(HEADER(1, 1), HUNK_CODE, 2, 0, 0, HUNK_END), OCS_ERROR_EXECUTABLE,
                      "larger than its header");
    assert_load_fails(LONGS(HEADER(1, 1), HUNK_CODE, 1, 0, HUNK_RELOC32, 1, 0, 2, 0, HUNK_END),
                      OCS_ERROR_EXECUTABLE, "outside its hunk");
    assert_load_fails(LONGS(HEADER(1, 1), HUNK_CODE, 1, 0, HUNK_RELOC32, 1, 1, 0, 0, HUNK_END),
                      OCS_ERROR_EXECUTABLE, "refers to hunk 1");
    assert_load_fails(LONGS(HEADER(1, 1), HUNK_CODE, 1, 0, 0x777, HUNK_END), OCS_ERROR_EXECUTABLE,
                      "unknown block $777");
}

// Whatever the host lets through, the guest must load as well.
static void host_and_guest_agree_on_mangled_files(void **state)
{
    (void)state;
    uint64_t seed = 3;
    int accepted = 0;
    for (int round = 0; round < 150; round++) {
        Bytes file =
            LONGS(HEADER(2, 3, 2), HUNK_CODE, 2, WAITING, 0, HUNK_RELOC32, 1, 1, 4, 0, HUNK_DREL32,
                  0x00010000, 0x00040000, HUNK_DEBUG, 1, 0, HUNK_END, HUNK_BSS, 2, HUNK_END);
        file.data[rig_random(&seed, (uint32_t)file.size)] ^= 1 << rig_random(&seed, 8);
        guest_create(ocs_default_config());
        if (ocs_load_executable(guest.machine, "test", file.data, file.size) != OCS_OK)
            continue;
        accepted++;
        assert_int_not_equal(ocs_run_frame(guest.machine), OCS_UNUSABLE);
    }
    assert_in_range(accepted, 10, 140);
}

static Bytes with_bss(uint32_t size_and_flags)
{
    return LONGS(HEADER(2, 1, size_and_flags), HUNK_CODE, 1, RETURN_0, HUNK_END, HUNK_BSS, 0,
                 HUNK_END);
}

static void a_program_that_is_too_big_is_told_the_flag(void **state)
{
    (void)state;
    assert_load_fails(with_bss(IN_CHIP | 600 * K / 4), OCS_ERROR_TOO_BIG,
                      "600K of chip RAM and 1K of other RAM; use --chip 1M");
    assert_load_fails(with_bss(1500 * K / 4), OCS_ERROR_TOO_BIG, "use --fast 2M");
    assert_load_fails(with_bss(IN_CHIP | 1500 * K / 4), OCS_ERROR_TOO_BIG, "not even");
    guest_load(
        with_bss(IN_CHIP | (512 * K - 64) / 4)); // only the ROM's own few bytes are in the way
    guest_expect(OCS_UNUSABLE, "--chip 1M");
}

static void a_program_starts_at_the_same_moment_whatever_its_size(void **state)
{
    (void)state;
    // move.w VHPOSR,d0; swap d0; move.b CIAA_TODLO,d0; rts
    Bytes code = WORDS(0x3039, 0x00DF, 0xF006, 0x4840, 0x1039, 0x00BF, 0xE801, 0x4E75);
    guest_load(pack_executable(code));
    guest_expect(OCS_EXITED, "return code");
    int32_t first = guest.machine->host_port.return_code;
    Bytes file = guest_join(LONGS(HEADER(2, 4, 50000), HUNK_CODE, 4), code);
    guest_load(guest_join(file, LONGS(HUNK_END, HUNK_BSS, 50000, HUNK_END)));
    guest_expect(OCS_EXITED, "return code");
    assert_int_equal(guest.machine->host_port.return_code, first);
}

static void expect_end(Bytes code, ocs_status status, const char *text)
{
    guest_load(pack_executable(code));
    guest_expect(status, text);
}

static void a_crash_names_the_exception_and_its_place(void **state)
{
    (void)state;
    char text[64];
    expect_end(WORDS(0x4E71, ILLEGAL), OCS_CRASHED, "illegal instruction");
    (void)snprintf(text, sizeof text, "$4AFC at PC $%06X", hunk(0) + 2);
    assert_contains(ocs_status_text(guest.machine), text);
    expect_end(WORDS(0x80FC, 0), OCS_CRASHED, "division by zero");
    expect_end(WORDS(0x3038, 0x0201), OCS_CRASHED, "a word read from the odd address $000201");
    expect_end(WORDS(0x46FC, 0x2700), OCS_CRASHED, "privilege violation");
    expect_end(WORDS(0x4E43), OCS_CRASHED, "TRAP #3");
}

static void a_68020_instruction_is_named(void **state)
{
    (void)state;
    expect_end(WORDS(0x4C01, 0x0800), OCS_CRASHED,
               "needs a 68020 or later, and an A500 has a 68000: a 32-bit multiplication");
    expect_end(WORDS(0x49C0), OCS_CRASHED, "EXTB.L");
    expect_end(WORDS(0x61FF, 0, 4, 0x4E75), OCS_CRASHED, "a branch with a 32-bit offset");
}

static void an_aga_program_is_named(void **state)
{
    (void)state;
    expect_end(WORDS(SET_CUSTOM(0x1FC, 0), RETURN(0)), OCS_EXITED, "return code 0");
    assert_null(ocs_warning_text(guest.machine));
    expect_end(WORDS(SET_CUSTOM(0x1FC, 3), RETURN(0)), OCS_EXITED, "return code 0");
    assert_contains(ocs_warning_text(guest.machine), "AGA");
    expect_end(WORDS(0x3039, 0x00DF, 0xF07C, RETURN(20)), OCS_EXITED, "looked for the AGA chips");
    // lea name(pc),a1; moveq #39,d0; jmp OpenLibrary(a6)
    expect_end(guest_join(WORDS(0x43FA, 8, 0x7027, 0x4EEE, 0xFDD8), pack_text("graphics.library")),
               OCS_EXITED, "graphics.library version 39, which came with the AGA machines");
}

static void a_missing_call_names_itself_and_its_caller(void **state)
{
    (void)state;
    char text[128];
    expect_end(WORDS(0x4EAE, (uint16_t)-696, RETURN(0)), OCS_MISSING_CALL, "use --rom");
    (void)snprintf(text, sizeof text, "exec.library's CreatePool (-696), called from $%06X",
                   hunk(0) + 4);
    assert_contains(ocs_status_text(guest.machine), text);
}

static void expect_crash_in_frame_0(Bytes blocks)
{
    guest_load(guest_join(LONGS(HEADER(1, 1), HUNK_CODE, 1, 0x4AFC4E71), blocks));
    assert_true(ocs_still_loading(guest.machine));
    assert_int_equal(ocs_run_frame(guest.machine), OCS_CRASHED);
    assert_int_equal(ocs_frame_count(guest.machine), 1);
    assert_false(ocs_still_loading(guest.machine));
}

static Bytes repeated(Bytes part, size_t count)
{
    Bytes all = pack_zeros(part.size * count);
    for (size_t i = 0; i < all.size; i++)
        all.data[i] = part.data[i % part.size];
    return all;
}

static void frame_0_waits_however_long_loading_takes(void **state)
{
    (void)state;
    Bytes symbols = repeated(LONGS(3, 1, 2, 0, 0), 30000);
    expect_crash_in_frame_0(
        guest_join(guest_join(LONGS(HUNK_SYMBOL), symbols), LONGS(0, HUNK_END)));
    expect_crash_in_frame_0(guest_join(repeated(LONGS(HUNK_DEBUG, 0), 15000), LONGS(HUNK_END)));
    assert_true(ocs_clock(guest.machine) / 71051 > 250);
}

static void a_program_for_kickstart_2_is_called_one(void **state)
{
    (void)state;
    // lea name(pc),a1; moveq #0,d0; jmp OpenLibrary(a6)
    expect_end(guest_join(WORDS(0x43FA, 8, 0x7000, 0x4EEE, 0xFDD8), pack_text("playsid.library\1")),
               OCS_EXITED, "which the built-in ROM lacks");
    expect_end(guest_join(guest_join(WORDS(0x43FA, 8, 0x7000, 0x4EEE, 0xFDD8),
                                     pack_text("utility.library")),
                          pack_zeros(1)),
               OCS_EXITED, "it needs Kickstart 2 or later (use --rom): it wanted utility.library");
    expect_end(WORDS(0x4EEE, (uint16_t)-696), OCS_MISSING_CALL, "needs Kickstart 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(hunks_get_the_memory_that_they_ask_for),
        GUEST_TEST(every_form_of_relocation_applies),
        GUEST_TEST(names_symbols_and_debug_blocks_are_passed_over),
        GUEST_TEST(a_cruncher_may_leave_out_ends_and_append_data),
        GUEST_TEST(an_overlay_loads_through_its_managers_call),
        GUEST_TEST(an_overlay_manager_may_keep_hunks_to_itself),
        GUEST_TEST(a_program_may_be_larger_than_a_floppy),
        GUEST_TEST(a_truncated_file_is_refused_wherever_it_is_cut),
        GUEST_TEST(a_damaged_file_names_its_fault),
        GUEST_TEST(host_and_guest_agree_on_mangled_files),
        GUEST_TEST(a_program_that_is_too_big_is_told_the_flag),
        GUEST_TEST(a_program_starts_at_the_same_moment_whatever_its_size),
        GUEST_TEST(a_crash_names_the_exception_and_its_place),
        GUEST_TEST(a_68020_instruction_is_named),
        GUEST_TEST(an_aga_program_is_named),
        GUEST_TEST(a_missing_call_names_itself_and_its_caller),
        GUEST_TEST(frame_0_waits_however_long_loading_takes),
        GUEST_TEST(a_program_for_kickstart_2_is_called_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
