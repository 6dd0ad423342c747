// ocsemu disk, as a user meets it.
#include "core/base/base.h"
#include "core/media/hunk.h"
#include "support/guest.h"
#include "support/rig.h"
#include "support/snippets.h"

#include <stdlib.h>
#include <string.h>

enum { K = 1024, IN_CHIP = 1 << 30, MODULE_SIZE = 1084 + K };

// Bytes that cannot be packed.
static Bytes noise(size_t size)
{
    Bytes bytes = pack_zeros(size);
    uint64_t state = size;
    for (size_t i = 0; i < size; i++)
        bytes.data[i] = rig_random(&state, 256);
    return bytes;
}

// Logs the text that its chip hunk begins with, once in precalc and once when it shows, and ends at
// once. The rest of that hunk is `filling`, and then `zeros` bytes.
static void write_part(const char *path, const char *text, Bytes filling, uint32_t zeros)
{
    Bytes code = WORDS(0x7014, 0x4E75, 0x5041, 0x5254, 0, 16, 0, 28, // the header
                       0x23FC, 0, 0, 0x00BF, 0xFF04, 0x4E75,         // move.l #text,printf; rts
                       0x61F2, 0x4E75);                              // bsr that; rts
    Bytes data = guest_join(pack_zeros(8), filling);
    memcpy(data.data, text, strlen(text));
    uint32_t code_longs = code.size / 4, data_longs = data.size / 4;
    Bytes file = LONGS(HUNK_HEADER, 0, 2, 0, 1, code_longs, IN_CHIP + data_longs + zeros / 4,
                       HUNK_CODE, code_longs);
    file = guest_join(guest_join(file, code), LONGS(HUNK_RELOC32, 2, 0, 8, 12, 1, 1, 18, 0,
                                                    HUNK_END, HUNK_DATA, data_longs));
    pack_save(path, guest_join(guest_join(file, data), LONGS(HUNK_END)));
}

static Bytes module_with(uint32_t cell, uint32_t sample_size)
{
    Bytes module = pack_zeros(MODULE_SIZE + sample_size);
    store_be16(module.data + 42, sample_size / 2);
    module.data[950] = 1;
    store_be32(module.data + 1080, 0x4D2E4B2E); // M.K.
    store_be32(module.data + 1084, cell);
    return module;
}

static void write_two_parts(uint32_t zeros)
{
    write_part("a.exe", "A\n", noise(12 * K), zeros);
    write_part("b.exe", "B\n", noise(400), zeros);
    scratch_write_text("a.ini", "[part one]\nprogram = a.exe\nseconds = 0.1\n"
                                "[part two]\nprogram = b.exe # the last\n");
}

static const char *log_of_disk(const char *flags)
{
    return shell("ocsemu capture a.adf --frames 250 %s", flags).out_text;
}

static void assert_both_play(const char *flags)
{
    const char *log = log_of_disk(flags);
    assert_contains(log, "A\nready: one\n");
    assert_contains(log, "B\nready: two\n");
    assert_contains(log, "part one\nA\n");
    assert_contains(log, "part two\nB\nend of the trackmo\n");
}

static void parts_play_in_turn_wherever_the_other_memory_is(void **state)
{
    (void)state;
    write_two_parts(0);
    ShellResult result = shell("ocsemu disk a.ini --output a.adf");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err_text, "");
    assert_int_equal(scratch_read("a.adf").size, PACK_ADF_SIZE);
    assert_both_play("");
    assert_both_play("--slow 0 --chip 1M --ntsc");
    assert_both_play("--slow 0 --fast 512K --seed 3");
    assert_string_equal(log_of_disk("--slow 0"), "this disk needs 1M of memory\n");
}

static void parts_that_cannot_share_memory_play_after_a_warning(void **state)
{
    (void)state;
    write_two_parts(300 * K);
    ShellResult result = shell("ocsemu disk a.ini --output - --map >a.adf");
    assert_contains(result.err_text, "two does not fit in memory beside one");
    assert_contains(result.err_text, "  after one\n");
    assert_both_play("");
}

static void a_disk_that_is_taken_out_is_given_up(void **state)
{
    (void)state;
    write_two_parts(0);
    guest_create(ocs_default_config());
    guest_insert(shell("ocsemu disk a.ini --output -").out);
    guest_run_frames(50);
    ocs_eject_disk(guest.machine, 0);
    guest_run_frames(600);
    ocs_set_drawing(guest.machine, true);
    guest_run_frames(2);
    assert_contains(guest.log, "cannot read track ");
    assert_memory_equal(ocs_last_field(guest.machine).rgb + 3 * 300, "\xFF\0\0", 3);
}

static void a_script_from_windows_gives_the_same_disk(void **state)
{
    (void)state;
    write_two_parts(0);
    shell("mkdir -p 'my demo/bin'; cp a.exe b.exe 'my demo/bin'");
    scratch_write_text("my demo/b.ini", "\xEF\xBB\xBF; mine\r\n[Part one]\r\n"
                                        "  Program=\"bin\\a.exe\"\r\n\tSECONDS = .10 ; short \r\n"
                                        "\r\n[ part two ]\r\nprogram = .\\bin\\b.exe");
    assert_int_equal(shell("ocsemu disk a.ini --output a.adf && "
                           "ocsemu disk 'my demo/b.ini' --output b.adf && cmp a.adf b.adf")
                         .status,
                     0);
}

static void an_ordinary_executable_boots(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(SEND_SERIAL('!'), LOOP_FOR_EVER)));
    assert_int_equal(shell("ocsemu disk a.exe --output a.adf").status, 0);
    assert_string_equal(log_of_disk(""), "!");
}

static void assert_script_refused(const char *script, const char *cause)
{
    scratch_write_text("bad.ini", script);
    assert_refused("ocsemu disk bad.ini --output a.adf", cause);
}

static void what_is_too_big_is_refused_with_its_size(void **state)
{
    (void)state;
    write_part("huge.exe", "", noise(4), 600 * K);
    assert_script_refused("[part a]\nprogram = huge.exe", "needs 601K of chip memory");
    write_part("big.exe", "", noise(4), 400 * K);
    pack_save("a.mod", module_with(0, 120 * K));
    assert_script_refused("[part a]\nprogram = big.exe\nmusic = a.mod",
                          "needs 401K of chip memory, and the kernel and the tune leave 37");
    write_part("a.exe", "", noise(450 * K), 0);
    assert_script_refused("[part a]\nprogram = a.exe\nseconds = 1\n[part b]\nprogram = a.exe",
                          "and a disk holds 880K");
    write_part("a.exe", "", pack_zeros(880 * K), 0);
    assert_refused("ocsemu disk a.exe --output a.adf", "a disk has room for");
    assert_null(strstr(scratch_listing(), "a.adf"));
}

static void mistakes_get_one_line_and_leave_the_old_disk(void **state)
{
    (void)state;
    static const char *const scripts[][2] = {
        {"", "needs a [part NAME]"},
        {"[intro]", "a heading is [part NAME]"},
        {"seconds = 1", "belongs under [part NAME]"},
        {"[part a]", "needs a line 'program = FILE'"},
        {"[part a]\nprogramme = a.exe", "bad.ini:2: programme: unknown key"},
        {"[part a]\nseconds = 7,68", "'7,68' is not a time such as 7.68"},
        {"[part a]\nseconds = 1\nseconds = 2", "already set on line 2"},
        {"[part a]\nprogram = a.exe\n[part b]\nprogram = b.exe", "only the last part"},
        {"[part a]\nprogram = none.exe", "none.exe"},
        {"[part a]\nprogram = a.mod", "a.mod: "},
        {"[part a]\nprogram = plain.exe", "no PART header"},
        {"[part a]\nprogram = short.exe", "short.exe: "},
        {"[part a]\nmusic = a.exe", "not a four-channel ProTracker module"},
        {"[part a]\nmusic = short.mod", "its samples lack 10 bytes"},
        {"[part a]\nmusic = a.mod\n[part b]\nmusic = a.mod", "only one tune"},
    };
    static const char *const commands[][2] = {
        {"ocsemu disk a.ini", "needs --output"},
        {"ocsemu disk a.exe b.exe --output a.adf", "needs one FILE"},
        {"ocsemu disk a.ini --output b.exe", "will not be overwritten"},
        {"ocsemu disk a.ini --output ./a.ini", "will not be overwritten"},
        {"ocsemu disk a.ini --output a.adf --kernel a.exe", "not a trackmo kernel"},
        {"ocsemu disk a.ini --output a.adf --programs none", "not a folder"},
        {"ocsemu disk short.exe --output a.adf", "short.exe: "},
        {"ocsemu disk a.mod --output a.adf", "a.mod: neither an executable nor a script"},
    };
    write_two_parts(0);
    pack_save("plain.exe", pack_executable(WORDS(0x4E75)));
    pack_save("a.mod", module_with(0, 100));
    shell("head -c -10 a.mod >short.mod; head -c 100 a.exe >short.exe; printf old >a.adf");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_script_refused(scripts[i][0], scripts[i][1]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(commands[i][0], commands[i][1]);
    assert_string_equal(scratch_read_text("a.adf"), "old");
}

static void what_the_replay_cannot_play_gets_a_warning(void **state)
{
    (void)state;
    write_part("a.exe", "", noise(4), 0);
    scratch_write_text("a.ini", "[part a]\nprogram = a.exe\nmusic = a.mod\n");
    pack_save("a.mod", module_with(428 << 16 | 0x1EF8, 0));
    assert_string_equal(shell("ocsemu disk a.ini --output a.adf").err_text, "");
    pack_save("a.mod", module_with(107 << 16 | 0x1EF8, 0));
    ShellResult result = shell("ocsemu disk a.ini --output a.adf");
    assert_int_equal(result.status, 0);
    assert_contains(result.err_text, "three octaves");
}

#ifdef OCS_HAVE_GUEST_TOOLS
static void the_manuals_example_plays(void **state)
{
    (void)state;
    ShellResult result =
        shell("block() { awk \"/^\\`+$1$/ { on = 1; next } on && /^\\`+$/ { exit } on\" '%s'; }; "
              "block asm >flash.s; block ini >show.ini; block sh | sh -e",
              OCS_SOURCE_DIR "/docs/trackmo.md");
    assert_int_equal(result.status, 0);
    assert_contains(result.out_text, "part second\nend of the trackmo\n");
    assert_contains(shell("ocsemu check show.adf --frames 350 2>&1").out_text, "0 findings");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(parts_play_in_turn_wherever_the_other_memory_is),
        SCRATCH_TEST(parts_that_cannot_share_memory_play_after_a_warning),
        GUEST_TEST(a_disk_that_is_taken_out_is_given_up),
        SCRATCH_TEST(a_script_from_windows_gives_the_same_disk),
        SCRATCH_TEST(an_ordinary_executable_boots),
        SCRATCH_TEST(what_is_too_big_is_refused_with_its_size),
        SCRATCH_TEST(mistakes_get_one_line_and_leave_the_old_disk),
        SCRATCH_TEST(what_the_replay_cannot_play_gets_a_warning),
#ifdef OCS_HAVE_GUEST_TOOLS
        SCRATCH_TEST(the_manuals_example_plays),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
