// The command line, as a user or a script meets it.
#include "core/base/base.h"
#include "formats/picture.h"
#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

#include <stdlib.h>
#include <string.h>

enum { FIELD_BYTES = FIELD_ROW_BYTES * OCS_PAL_FIELD_HEIGHT };

// Sends "é" to the serial port, and is red until a click turns it green.
static void write_rom(void)
{
    pack_save("a.rom", pack_rom(WORDS(SEND_SERIAL(0xE9), SET_BACKGROUND(0xF00), WAIT_FOR_CLICK,
                                      SET_BACKGROUND(0x0F0), LOOP_FOR_EVER)));
}

static uint32_t colour_at(const uint8_t *rgb)
{
    return load_be16(rgb) << 8 | rgb[2];
}

static void assert_png(const char *path, int height, uint32_t colour)
{
    Picture picture = {0};
    assert_true(picture_load_png(&picture, path, &(Error){0}));
    assert_int_equal(picture.width, 752);
    assert_int_equal(picture.height, height);
    assert_int_equal(colour_at(picture_pixel(&picture, 300, height - 20)), colour);
    picture_free(&picture);
}

static void help_and_version_go_to_standard_output(void **state)
{
    (void)state;
    assert_string_equal(shell("ocsemu --version").out_text, "ocsemu " OCS_VERSION "\n");
    assert_contains(shell("ocsemu --help").out_text, "  capture ");
    assert_contains(shell("ocsemu capture --help").out_text, "--ext-rom FILE");
    assert_contains(shell("ocsemu run -h").out_text, "--watch");
}

static void bad_usage_gets_one_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"ocsemu", "no command"},
        {"ocsemu play", "unknown command 'play'"},
        {"ocsemu capture a.adf --frame 1", "unknown flag --frame"},
        {"ocsemu capture a.adf --from 5 --frames 5", "ends before it"},
        {"ocsemu capture a.adf --frames 1 --png x --crop 0,0,753,1", "outside the picture"},
        {"ocsemu capture a.adf --frames 1 --png x --crop 0,0,0,1", "not X,Y,WIDTH,HEIGHT or auto"},
        {"ocsemu capture a.adf --frames 1 --raw x --scale 2", "need --png"},
        {"ocsemu capture --frames 1", "needs a FILE"},
        {"ocsemu capture a.adf --png --frames 1", "--png needs a value"},
        {"ocsemu capture a.adf --frames 0", "--frames: '0' is not"},
        {"ocsemu capture a.adf --frames=1x", "--frames: '1x' is not"},
        {"ocsemu capture a.adf --frames 1 --agnus aga", "--agnus: 'aga' is not ocs"},
        {"ocsemu capture a.adf --frames 1 --chip 2M", "--chip: '2M' is not 512K or 1M"},
        {"ocsemu capture a.adf --frames 1 --seed -1", "--seed: '-1' is not"},
        {"ocsemu capture a.adf --frames 1 --swap 5", "needs disk 2"},
        {"ocsemu capture a.adf --frames 1 --raw - --wav /dev/stdout", "cannot both go"},
        {"ocsemu capture a.adf --frames 1 --raw x --wav ./x", "cannot both go"},
        {"ocsemu capture a.adf --frames 1 --png ./a.adf", "is an input"},
        {"ocsemu capture a.adz --frames 1 --save-disks", "unpack it first"},
        {"ocsemu run a.adf --watch --save-disks", "would overwrite"},
    };
    Bytes disk = pack_disk(WORDS(LOOP_FOR_EVER), PACK_BOOT_BLOCK_SIZE);
    pack_save("a.adf", disk);
    pack_save("a.adz", pack_gzip(disk));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
    assert_string_equal(scratch_listing(), "a.adf\na.adz\n");
}

static void a_bad_file_gets_one_line(void **state)
{
    (void)state;
    shell("touch empty; echo hello >text; echo 'DMS!' >a.dms; truncate -s 65M huge");
    pack_save("cut.exe", (Bytes){pack_executable(WORDS(RETURN(0))).data, 34});
    assert_refused("ocsemu capture 'no\nsuch' --frames 1", "no?such: No such file");
    assert_refused("ocsemu capture . --frames 1", ".: Is a directory");
    assert_refused("ocsemu capture empty --frames 1", "empty: the file is empty");
    assert_refused("ocsemu capture huge --frames 1", "huge: larger than the limit of 64 MB");
    assert_refused("ocsemu capture cut.exe --frames 1", "cut.exe: ");
    assert_refused("ocsemu run text", "text: not a disk image");
    assert_refused("ocsemu capture --rom text --frames 1", "text: ");
    assert_refused("ocsemu capture --rom empty --frames 1", "empty: the file is empty");
    assert_refused("PATH=${PATH%%:*} ocsemu capture a.dms --frames 1", "needs xdms");
}

static void frames_go_to_png_and_raw(void **state)
{
    (void)state;
    write_rom();
    ShellResult result = shell("ocsemu capture --rom a.rom --frames 4 --click 2 --png a --raw -");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err_text, "é");
    assert_int_equal(result.out.size, 4 * FIELD_BYTES);
    assert_int_equal(colour_at(result.out.data + 2 * (size_t)FIELD_BYTES - 3000), 0xFF0000);
    assert_int_equal(colour_at(result.out.data + 3 * (size_t)FIELD_BYTES - 3000), 0x00FF00);
    assert_png("a", 572, 0x00FF00);

    assert_string_equal(shell("ocsemu capture --rom a.rom --frames 9 --ntsc --png b").out_text,
                        "é");
    assert_png("b", 480, 0xFF0000);
}

static void a_wav_lasts_as_long_as_its_frames(void **state)
{
    (void)state;
    write_rom();
    shell("ocsemu capture --rom a.rom --frames 50 --wav a.wav");
    Bytes wav = scratch_read("a.wav");
    assert_memory_equal(wav.data + 8,
                        "WAVEfmt \20\0\0\0\1\0\2\0\x80\xBB\0\0\0\xEE\2\0\4\0\20\0data", 32);
    assert_int_equal(__builtin_bswap32(load_be32(wav.data + 4)), wav.size - 8);
    assert_int_equal(__builtin_bswap32(load_be32(wav.data + 40)), wav.size - 44);
    int64_t pairs = (int64_t)50 * 313 * 227 * OCS_SAMPLE_RATE / OCS_PAL_CLOCK_HZ;
    assert_in_range((wav.size - 44) / 4, pairs - 32, pairs + 32);

    Bytes piped = shell("ocsemu capture --rom a.rom --frames 50 --wav - | cat").out;
    assert_int_equal(piped.size, wav.size);
    assert_int_equal(load_be32(piped.data + 40), UINT32_MAX);

    // The built-in ROM starts a program in the middle of frame 0, on a line that the seed picks.
    pack_save("a.exe", pack_executable(WORDS(LOOP_FOR_EVER)));
    for (int seed = 0; seed < 3; seed++) {
        wav = shell("ocsemu capture a.exe --frames 50 --seed %d --wav -", seed).out;
        assert_in_range((wav.size - 44) / 4, pairs - 1, pairs + 1);
    }
}

static void a_failed_capture_loses_nothing(void **state)
{
    (void)state;
    pack_save("a.rom", pack_rom(WORDS(LOOP_FOR_EVER)));
    scratch_write_text("old", "kept");
    assert_refused("ocsemu capture --rom a.rom --frames 9 --png old --raw no/x", "write no/x");
    assert_refused("ocsemu capture --rom a.rom --frames 9 --png old --raw /dev/full", "No space");
    assert_refused("ulimit -f 99; ocsemu capture --rom a.rom --frames 9 --raw old", "too large");
    const char *endless = "ocsemu capture --rom a.rom --frames 99999999 --png old";
    assert_contains(shell("%s --raw - | head -c 1", endless).err_text, "Broken pipe");

    ShellResult stopped = shell("%s & until ls .ocsemu-*; do :; done; kill $!; wait $!", endless);
    assert_contains(stopped.err_text, "interrupted");
    assert_int_equal(stopped.status, 128 + 15);
    assert_string_equal(scratch_read_text("old"), "kept");
    assert_string_equal(scratch_listing(), "a.rom\nold\n");
}

static void a_command_ends_when_standard_output_takes_no_more(void **state)
{
    (void)state;
    enum { BRA_TO_START = 0x60EE };
    static const char *const commands[] = {
        "ocsemu --help >/dev/full",
        "ocsemu capture --rom a.rom --frames 99999999 --wav new >/dev/full",
        "ocsemu capture --rom a.rom --frames 2 --png new >&-",
        "ocsemu check --rom a.rom --frames 99999999 >/dev/full",
        "ocsemu test a.test --junit new >&-",
        "ocsemu debug --rom a.rom --script script >/dev/full",
    };
    pack_save("a.rom", pack_rom(WORDS(SEND_SERIAL('\n'), BRA_TO_START)));
    scratch_write_text("a.test", "rom = a.rom\n[checkpoint c]\nafter-log = no\ntimeout = 1\n");
    scratch_write_text("script", "continue\nsave new\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(commands[i], "cannot write standard output");
    assert_contains(shell("ocsemu capture --rom a.rom --frames 99999999 | head -n 1").err_text,
                    "cannot write standard output");
    assert_string_equal(scratch_listing(), "a.rom\na.test\nscript\n");
}

static void a_crash_ends_with_its_last_picture(void **state)
{
    (void)state;
    pack_save("a", pack_disk(WORDS(TAKE_OVER, SET_BACKGROUND(0x00F), WAIT_FOR_CLICK, ILLEGAL),
                             PACK_BOOT_BLOCK_SIZE));
    ShellResult result = shell("ocsemu capture a --frames 99 --click 7 --png a.png");
    assert_int_equal(result.status, 3);
    assert_contains(result.err_text, "ocsemu: a: frame 7: ");
    shell("ocsemu capture a --frames 99 --click 7 --png drawn.png --raw /dev/null");
    assert_int_equal(shell("cmp a.png drawn.png").status, 0);
}

static void an_executable_reports_its_return_code(void **state)
{
    (void)state;
    pack_save("a.zip", pack_zip((PackedFile[]){{"a", pack_executable(WORDS(RETURN(42)))}, {0}}));
    ShellResult result = shell("cat a.zip | ocsemu capture - --frames 99999999");
    assert_int_equal(result.status, 0);
    assert_contains(result.err_text, "42");
}

static void a_disk_that_does_not_boot_is_refused(void **state)
{
    (void)state;
    pack_save("data.adf", pack_zeros(PACK_ADF_SIZE));
    assert_refused("ocsemu capture data.adf --frames 9 --png a.png", "boot");
    assert_string_equal(scratch_listing(), "data.adf\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(help_and_version_go_to_standard_output),
        SCRATCH_TEST(bad_usage_gets_one_line),
        SCRATCH_TEST(a_bad_file_gets_one_line),
        SCRATCH_TEST(frames_go_to_png_and_raw),
        SCRATCH_TEST(a_wav_lasts_as_long_as_its_frames),
        SCRATCH_TEST(a_failed_capture_loses_nothing),
        SCRATCH_TEST(a_command_ends_when_standard_output_takes_no_more),
        SCRATCH_TEST(a_crash_ends_with_its_last_picture),
        SCRATCH_TEST(an_executable_reports_its_return_code),
        SCRATCH_TEST(a_disk_that_does_not_boot_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
