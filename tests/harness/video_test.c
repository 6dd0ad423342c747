// ocsemu capture's PNG sequences and videos.
#include "formats/picture.h"
#include "harness/guests.h"

#include <stdlib.h>

static void needs_ffmpeg(void)
{
    if (shell("command -v ffmpeg").status != 0)
        skip();
}

static void a_sequence_has_every_frame(void **state)
{
    (void)state;
    save_counter((Counter){.in_colour = true});
    assert_int_equal(shell("ocsemu capture a.exe --frames 3 --png-sequence out/a").status, 0);
    assert_string_equal(shell("ls -A out/a").out_text, "000000.png\n000001.png\n000002.png\n");
    Picture picture = {0};
    assert_true(picture_load_png(&picture, "out/a/000002.png", &(Error){0}));
    assert_memory_equal(picture.rgb, "\x00\x00\x22", 3);
    picture_free(&picture);
}

static void an_mp4_has_its_sound_in_step(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.precalc = 10, .period = 3000});
    assert_string_equal(shell("ocsemu capture a.exe --frames 15 --video './-a: b.mp4'").out_text,
                        "go");
    shell("mv ./-a* a.mp4");
    assert_int_equal(shell("ffmpeg -i a.mp4 -s 2x2 -f rawvideo -pix_fmt gray -").out.size, 15 * 4);
    Bytes sound = shell("ffmpeg -i a.mp4 -ac 1 -f s8 -").out;
    size_t silence = 0;
    while (silence < sound.size && abs((int8_t)sound.data[silence]) < 8)
        silence++;
    assert_in_range(silence, 9615, 9615 + 100); // 10 frames, and the lines that the set-up takes
}

static void a_gif_keeps_the_colours(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.in_colour = true});
    assert_int_equal(shell("ocsemu capture a.exe --frames 4 --video a.gif").status, 0);
    Bytes pixels = shell("ffmpeg -i a.gif -vf crop=1:1:0:0 -f rawvideo -pix_fmt rgb24 -").out;
    assert_int_equal(pixels.size, 4 * 3);
    assert_memory_equal(pixels.data + 3, "\0\0\x11\0\0\x22\0\0\x33", 9);
}

static void a_video_that_fails_keeps_the_old_file(void **state)
{
    (void)state;
    save_counter((Counter){0});
    scratch_write_text("a.mp4", "kept");
    assert_refused("ocsemu capture a.exe --frames 2 --video a.avi", ".mp4, .mkv or .gif");
    assert_refused("PATH=" OCS_BINARY_DIR " ocsemu capture a.exe --frames 2 --video a.mp4",
                   "needs ffmpeg");
    assert_string_equal(scratch_read_text("a.mp4"), "kept");
    assert_string_equal(scratch_listing(), "a.exe\na.mp4\n");
}

static void a_disk_too_full_for_ffmpegs_complaint_keeps_the_old_file(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){0});
    scratch_write_text("a.gif", "kept");
    const char *full = "(ulimit -f 0; ocsemu capture a.exe --frames 2 --video a.gif 2>&1) | cat";
    assert_contains(shell("%s", full).out_text, "File too large");
    assert_string_equal(scratch_read_text("a.gif"), "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_sequence_has_every_frame),
        SCRATCH_TEST(an_mp4_has_its_sound_in_step),
        SCRATCH_TEST(a_gif_keeps_the_colours),
        SCRATCH_TEST(a_video_that_fails_keeps_the_old_file),
        SCRATCH_TEST(a_disk_too_full_for_ffmpegs_complaint_keeps_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
