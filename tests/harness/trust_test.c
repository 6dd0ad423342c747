// A test is green only if all that it asks for was looked at, and it costs the user no file.
#include "core/base/base.h"
#include "formats/picture.h"
#include "harness/guests.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECKPOINT "[checkpoint c]\nframe = 2\n"

static void approve(const char *test)
{
    save_counter((Counter){.in_colour = true});
    save_test(test);
    run_harness("a.test --update", 0);
}

static void a_linked_folder_is_run_once_and_a_broken_link_is_an_error(void **state)
{
    (void)state;
    approve(CHECKPOINT);
    shell("mkdir tests other; mv a a.exe a.test other; ln -s ../other tests/link; "
          "ln -s . other/loop; ln -s ../tests other/back");
    assert_contains(run_harness("tests", 0), "ok    tests/link/a.test (3 frames");
    assert_contains(run_harness(".", 0), "\n1 passed");
    shell("ln -s ../unmounted tests/more");
    assert_refused("ocsemu test tests", "tests/more: No such file or directory, so any tests");
}

static void an_expected_failure_needs_a_comparison(void **state)
{
    (void)state;
    static const char *const spoilers[] = {
        "rm a/c/002.png",
        "echo version > a/c/000.png",
        "rm a/c.wav",
        "echo '[checkpoint d]\nafter-log = never\ntimeout = 3' >> a.test",
        "echo '[checkpoint d]\nafter-symbol = og\ntimeout = 3\npicture = no' >> a.test",
    };
    approve(CHECKPOINT "frames = 3\nsound = yes\n");
    save_counter((Counter){0});
    shell("cp -r a kept");
    for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
        save_test("expect-failure = no colours\n" CHECKPOINT "frames = 3\nsound = yes\n");
        shell("cp -r kept/. a");
        run_harness("a.test", 0);
        shell("%s", spoilers[i]);
        assert_contains(run_harness("a.test", 1), "not one that cannot be made");
    }
    save_test(
        "expect-failure = yes\n[checkpoint d]\nafter-log = never\ntimeout = 3\npicture = no\n");
    run_harness("a.test", 0);
}

static void a_remark_is_no_part_of_a_value(void **state)
{
    (void)state;
    approve("chip = 1M # more\n[checkpoint c]\nframe = 2 # soon\n");
    scratch_write_text("a.test",
                       "program = a.exe # ours\nexpect-failure = no  # fixed\n" CHECKPOINT);
    run_harness("a.test", 0);
    save_counter((Counter){0});
    run_harness("a.test", 1);
    save_test("expect-failure = No, fixed\n" CHECKPOINT);
    assert_contains(run_harness("a.test", 2), "may be a no or a reason");
    save_test("expect-failure = off-centre logo #12\n" CHECKPOINT);
    run_harness("a.test", 0);
}

// In 16 bits, interlaced, transparent and with a gamma of 1.
static void save_unusual_png(const char *path, const Picture *picture)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, picture->width, picture->height, 16, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_ADAM7, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 1.0);
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (int y = 0; y < picture->height; y++) {
            uint8_t row[OCS_FIELD_WIDTH][8] = {0};
            for (int x = 0; x < picture->width; x++)
                for (int byte = 0; byte < 6; byte++)
                    row[x][byte] = picture_pixel(picture, x, y)[byte / 2];
            png_write_row(png, (uint8_t *)row);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void a_golden_is_its_stored_samples(void **state)
{
    (void)state;
    approve(CHECKPOINT);
    Picture picture = {0};
    assert_true(picture_load_png(&picture, "a/c.png", &(Error){0}));
    save_unusual_png("a/c.png", &picture);
    run_harness("a.test", 0);
    picture_pixel(&picture, 751, 571)[2]++;
    save_unusual_png("a/c.png", &picture);
    assert_contains(run_harness("a.test", 1), "1 pixel differs, by up to 1");
    picture_free(&picture);
}

static void update_replaces_only_what_can_be_a_golden(void **state)
{
    (void)state;
    approve(CHECKPOINT "frames = 1\nsound = yes\n");
    shell("truncate -s 100 a/c.png");
    run_harness("a.test --update", 0);
    run_harness("a.test --update --ntsc", 0);
    Picture art = {scratch_keep((Bytes){memory_allocate(48), 48}).data, 4, 4};
    assert_true(picture_save_png(&art, "art.png", &(Error){0}));
    shell("cp art.png a/c.png");
    assert_contains(run_harness("a.test --update", 2), "a/c.png cannot be a golden");
    expect_status(0, shell("cmp art.png a/c.png && rm a/c.png && echo tune > a/c.wav"));
    assert_contains(run_harness("a.test --update", 2), "a/c.wav cannot be a golden");
    assert_string_equal(scratch_read_text("a/c.wav"), "tune\n");
}

static void no_output_replaces_a_golden_or_a_program(void **state)
{
    (void)state;
    approve(CHECKPOINT "[checkpoint run]\nframe = 1\nframes = 2\nsound = yes\n");
    shell("cp -r a kept; cp a.exe kept.exe; ln -s a/c.png link.png");
    assert_refused("ocsemu capture a.exe --frames 1 --png link.png", "is a golden");
    assert_refused("ocsemu capture a.exe --frames 1 --png a/run/001.png", "is a golden");
    assert_refused("ocsemu capture a.exe --frames 1 --wav a/run.wav", "is a golden");
    assert_refused("ocsemu test a.test --junit a/c.png", "will not be overwritten");
    assert_refused("ocsemu test a.test --junit a.exe", "is an input");
    expect_status(0, shell("diff -r a kept && cmp a.exe kept.exe"));
}

static void a_guest_cannot_write_a_junit_marker(void **state)
{
    (void)state;
    Bytes start = WORDS(0x41FA, 10, 0x23C8, 0x00BF, 0xFF04, LOOP_FOR_EVER);
    Bytes code = bytes_copy(start.data, start.size);
    bytes_append(&code, "[[[ATTACHMENT|key]]\n\0", 22);
    pack_save("a.exe", pack_executable(scratch_keep(code)));
    save_test(CHECKPOINT);
    const char *xml = run_harness("a.test --junit -", 1);
    assert_contains(xml, "[ [ [ATTACHMENT|key]]\n");
    assert_contains(xml, "[[ATTACHMENT|a/c.actual.png]]");
}

static void init_writes_a_test_that_can_pass_or_none(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(RETURN(0))));
    shell("mkdir ' a ;b #c'; cp a.exe ' a ;b #c'; cp a.exe 'x\\y.exe'");
    run_harness("--init ' a ;b #c/a.exe' --ntsc --click 5", 0);
    assert_contains(run_harness("a.test --update", 0), "(1 frames");
    assert_refused("ocsemu test --init 'x\\y.exe' b.test", "y.exe");
    assert_refused("ocsemu test --init a.exe a.exe.test", "would need a folder");
    pack_save("a.exe", pack_executable(WORDS(ILLEGAL)));
    assert_refused("ocsemu test --init a.exe b.test", "crashed");
    assert_string_equal(shell("ls *.test").out_text, "a.test\n");
}

static void json_has_a_line_for_each_test(void **state)
{
    (void)state;
    approve(CHECKPOINT);
    shell("cp a.test b.test");
    const char *lines = run_harness(". --json", 1);
    assert_contains(lines,
                    "{\"type\":\"test\",\"path\":\"a.test\",\"verdict\":\"passed\",\"frames\":3,");
    assert_contains(lines, "\"expected\":null,\"actual\":\"b/c.actual.png\"");
    assert_contains(lines, "\"errors\":0,\"failed\":1,\"failed_as_expected\":0,\"passed\":1,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_linked_folder_is_run_once_and_a_broken_link_is_an_error),
        SCRATCH_TEST(an_expected_failure_needs_a_comparison),
        SCRATCH_TEST(a_remark_is_no_part_of_a_value),
        SCRATCH_TEST(a_golden_is_its_stored_samples),
        SCRATCH_TEST(update_replaces_only_what_can_be_a_golden),
        SCRATCH_TEST(no_output_replaces_a_golden_or_a_program),
        SCRATCH_TEST(a_guest_cannot_write_a_junit_marker),
        SCRATCH_TEST(init_writes_a_test_that_can_pass_or_none),
        SCRATCH_TEST(json_has_a_line_for_each_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
