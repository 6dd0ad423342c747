// Checkpoints: each way to fail, and what must not fail.
#include "core/base/base.h"
#include "formats/picture.h"
#include "harness/guests.h"
#include "os/file.h"

#include <string.h>
#include <unistd.h>

static void approve(Counter counter, const char *test)
{
    save_counter(counter);
    save_test(test);
    run_harness("a.test --update", 0);
    run_harness("a.test", 0);
}

static Picture load(const char *path)
{
    Picture picture = {0};
    assert_true(picture_load_png(&picture, path, &(Error){0}));
    scratch_keep((Bytes){picture.rgb, 0});
    return picture;
}

// It also turns a golden with a palette into one in RGB.
static void brighten(const char *path, int x, int y, int amount)
{
    Picture picture = load(path);
    picture_pixel(&picture, x, y)[1] += amount;
    guard_forget();
    assert_true(picture_save_png(&picture, path, &(Error){0}));
}

static void a_golden_is_the_frame_that_it_names(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true}, "[checkpoint c]\nframe = 5\n");
    shell("ocsemu capture a.exe --frames 6 --png same.png");
    Picture golden = load("a/c.png"), captured = load("same.png");
    assert_memory_equal(picture_pixel(&golden, 10, 10), "\x00\x00\x55", 3);
    assert_memory_equal(golden.rgb, captured.rgb, picture_size(&captured));
    assert_int_equal(scratch_read("a/c.png").data[25], 3); // IHDR's colour type: a palette
    assert_true(scratch_read("a/c.png").size < scratch_read("same.png").size);
}

static void one_changed_pixel_fails(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true}, "[checkpoint c]\nframe = 5\n");
    brighten("a/c.png", 700, 301, 1);
    assert_contains(run_harness("a.test", 1),
                    "checkpoint c: frame 5: 1 pixel differs, by up to 1, in the box x 700, y 301, "
                    "1 x 1 (tolerance 0, max-pixels 0)");
    Picture difference = load("a/c.diff.png"), actual = load("a/c.actual.png");
    assert_memory_equal(picture_pixel(&difference, 700, 301), "\xFF\x00\x00", 3);
    assert_memory_equal(picture_pixel(&difference, 700, 300), "\x09\x09\x09", 3);
    assert_memory_equal(picture_pixel(&actual, 700, 301), "\x00\x00\x55", 3);

    brighten("a/c.png", 700, 301, -1);
    run_harness("a.test", 0);
    assert_string_equal(shell("ls a").out_text, "c.png\n");
}

static void tolerances_end_exactly_where_they_say(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        int status;
    } cases[] = {
        {"tolerance = 17", 0},
        {"tolerance = 16", 1},
        {"max-pixels = 2", 0},
        {"max-pixels = 1", 1},
        {"tolerance = 5\nmax-pixels = 1", 0},
        {"ignore = 10 20 21 21", 0},
        {"ignore = 10, 20, 20, 21", 1},
        {"ignore = 10 20 21 20", 1},
        {"ignore = 10 40 1 1\nignore = 30 20 1 1", 0},
    };
    approve((Counter){0}, "[checkpoint c]\nframe = 2\n");
    brighten("a/c.png", 10, 40, 17);
    brighten("a/c.png", 30, 20, 5);
    assert_contains(run_harness("a.test", 1),
                    "2 pixels differ, by up to 17, in the box x 10, y 20, 21 x 21");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell("cp a.test b; echo '%s' >> a.test", cases[i].keys);
        run_harness("a.test", cases[i].status);
        shell("mv b a.test");
    }
    save_test("tolerance = 17\n[checkpoint c]\nframe = 2\n");
    run_harness("a.test", 0);
}

static void a_failure_names_who_drew_the_first_pixel(void **state)
{
    (void)state;
    scratch_write_text("a.test", "program = " OCS_BINARY_DIR "/tests/debug/lineage.exe\n"
                                 "[checkpoint c]\nframe = 5\n");
    if (!path_exists(OCS_BINARY_DIR "/tests/debug/lineage.exe"))
        skip();
    run_harness("a.test --update", 0);
    brighten("a/c.png", 74 + 2 * 8, 2 * (18 + 4) + 1, 17);
    brighten("a/c.png", 20, 300, 17);
    const char *output = run_harness("a.test", 1);
    assert_contains(output, "; the first, at 90 45, was drawn by a blit that was started at $");
    assert_contains(output, " Cut (lineage.s:");
    assert_contains(output, ", and shows COLOR00, set by the copper at $");
}

static void one_dropped_frame_fails_a_run(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true}, "[checkpoint run]\nframe = 3\nframes = 6\n");
    save_counter((Counter){.in_colour = true, .late_count = 6});
    const char *output = run_harness("a.test", 1);
    assert_contains(output, "checkpoint run: frame 6: ");
    assert_contains(output,
                    "as after a dropped frame; 3 of its 6 pictures fail, the last at frame 8");
    assert_contains(output, "a/run/003.diff.png");
}

static void a_sparse_run_has_the_right_frames(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true}, "[checkpoint run]\nframe = 3\nframes = 11\nevery = 5\n");
    assert_string_equal(shell("ls a/run").out_text, "000.png\n005.png\n010.png\n");
    assert_memory_equal(load("a/run/005.png").rgb, "\x00\x00\x88", 3);
    assert_memory_equal(load("a/run/010.png").rgb, "\x00\x00\xDD", 3);
}

static void goldens_that_cannot_be_compared_fail_in_one_run(void **state)
{
    (void)state;
    approve((Counter){0}, "[checkpoint gone]\nframe = 1\n[checkpoint small]\nframe = 2\n"
                          "[checkpoint broken]\nframe = 3\n");
    shell("rm a/gone.png a/small.png; echo no > a/broken.png; ocsemu capture a.exe --ntsc --frames "
          "3 --png "
          "a/small.png");
    const char *output = run_harness("a.test", 1);
    assert_contains(output, "the golden a/gone.png is missing");
    assert_contains(output,
                    "a/small.png has the wrong size: 752 x 480, where the picture is 752 x 572");
    assert_contains(output, "frame 3: a/broken.png: ");
    assert_int_not_equal(access("a/gone.png", F_OK), 0);
}

static void goldens_survive_a_slower_precalc(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true, .precalc = 3},
            "[checkpoint log]\nafter-log = go\nframe = 4\n[checkpoint symbol]\nafter-symbol = "
            "go\nframe = 7\n"
            "[checkpoint next]\nafter-log = go\nframe = 1\n");
    assert_memory_equal(load("a/log.png").rgb, "\x00\x00\x44", 3);
    assert_memory_equal(load("a/symbol.png").rgb, "\x00\x00\x77", 3);
    assert_memory_equal(load("a/next.png").rgb, "\x00\x00\x11", 3);
    save_counter((Counter){.in_colour = true, .precalc = 20});
    assert_contains(run_harness("a.test", 0), "(28 frames");
}

static void a_checkpoint_never_reached_says_what_it_waited_for(void **state)
{
    (void)state;
    save_counter((Counter){.precalc = 10});
    save_test("timeout = 10\n[checkpoint a]\nafter-log = go\n[checkpoint b]\nafter-symbol = og\n"
              "[checkpoint c]\nafter-log = go\ntimeout = 11\npicture = no\n");
    const char *output = run_harness("a.test --update --verbose", 1);
    assert_contains(output,
                    "a: never reached in 10 frames (timeout): it waited for the log text 'go'");
    assert_contains(output, "the symbol 'og', which the program does not have");
    assert_contains(output, "c: reached at frame 10");
}

static void a_program_that_stops_early_fails(void **state)
{
    (void)state;
    save_test("[checkpoint c]\nframe = 50\n");
    pack_save("a.exe", pack_executable(WORDS(ILLEGAL)));
    assert_contains(run_harness("a.test --update", 1), "a.exe: frame 0: ");
    pack_save("a.exe", pack_executable(WORDS(RETURN(0))));
    assert_contains(run_harness("a.test --update", 1),
                    "before the program stopped: it waited for frame 50");
}

static void changed_sound_fails(void **state)
{
    (void)state;
    approve((Counter){.period = 3000},
            "[checkpoint c]\nframe = 0\nframes = 9\nsound = yes\npicture = no\n");
    assert_int_equal(shell("ocsemu capture a.exe --frames 9 --wav - | cmp -i 44 - a/c.wav").status,
                     0);
    save_counter((Counter){.period = 3001});
    assert_contains(run_harness("a.test", 1), "checkpoint c: the sound differs in ");
    shell("mv a/c.actual.wav a/c.wav");
    run_harness("a.test", 0);

    Bytes wav = scratch_read("a/c.wav");
    wav.data[44 + 4 * 4800] ^= 1;
    pack_save("a/c.wav", wav);
    assert_contains(run_harness("a.test", 1), "in 1 sample, by up to 1, from 0.100 s on");
    shell("echo sound-tolerance = 1 >> a.test");
    run_harness("a.test", 0);
    scratch_write("a/c.wav", wav.data, 4044);
    assert_contains(run_harness("a.test", 1), "wrong length: 1000 samples");
    scratch_write("a/c.wav", wav.data, 30);
    assert_contains(run_harness("a.test", 1), "not a WAV file");
}

static void update_writes_only_what_changed(void **state)
{
    (void)state;
    approve((Counter){.in_colour = true},
            "[checkpoint early]\nframe = 2\n[checkpoint late]\nframe = 8\n");
    brighten("a/early.png", 0, 0, 0);
    shell("cp a/early.png kept; cp a/early.png a/old.png; mkdir gone; cp kept gone/c.png");
    save_counter((Counter){.in_colour = true, .late_count = 5});
    const char *output = run_harness(". --update", 0);
    assert_contains(
        output, "wrote a/late.png\nunused golden: a/old.png\nunused golden: gone/c.png\n1 passed");
    assert_int_equal(shell("cmp kept a/early.png").status, 0);
    assert_memory_equal(load("a/late.png").rgb, "\x00\x00\x77", 3);
}

static void an_update_that_cannot_finish_leaves_the_golden_whole(void **state)
{
    (void)state;
    approve((Counter){0}, "[checkpoint c]\nframe = 2\n");
    save_counter((Counter){.in_colour = true});
    assert_int_equal(shell("cp a/c.png kept; ulimit -f 0; ocsemu test . --update").status, 2);
    assert_string_equal(shell("cmp kept a/c.png && ls -A a").out_text, "c.png\n");
}

static void an_expected_failure_must_fail(void **state)
{
    (void)state;
    approve((Counter){0}, "[checkpoint c]\nframe = 2\n");
    save_test("expect-failure = a known fault\n[checkpoint c]\nframe = 2\n");
    assert_contains(run_harness("a.test", 1), "it passed, but");
    save_counter((Counter){.in_colour = true});
    assert_contains(run_harness("a.test --update", 0), "1 failed as expected");
    assert_memory_equal(load("a/c.png").rgb, "\x00\x00\x00", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_golden_is_the_frame_that_it_names),
        SCRATCH_TEST(one_changed_pixel_fails),
        SCRATCH_TEST(tolerances_end_exactly_where_they_say),
        SCRATCH_TEST(a_failure_names_who_drew_the_first_pixel),
        SCRATCH_TEST(one_dropped_frame_fails_a_run),
        SCRATCH_TEST(a_sparse_run_has_the_right_frames),
        SCRATCH_TEST(goldens_that_cannot_be_compared_fail_in_one_run),
        SCRATCH_TEST(goldens_survive_a_slower_precalc),
        SCRATCH_TEST(a_checkpoint_never_reached_says_what_it_waited_for),
        SCRATCH_TEST(a_program_that_stops_early_fails),
        SCRATCH_TEST(changed_sound_fails),
        SCRATCH_TEST(update_writes_only_what_changed),
        SCRATCH_TEST(an_update_that_cannot_finish_leaves_the_golden_whole),
        SCRATCH_TEST(an_expected_failure_must_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
