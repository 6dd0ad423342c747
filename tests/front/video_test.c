// ocsemu capture's PNG sequences and videos, and how it frames them.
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

static Bytes decode(const char *input)
{
    return shell("ffmpeg -i %s -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -", input).out;
}

static const char *probe(const char *entries, const char *file)
{
    return shell("ffprobe -select_streams v -show_entries stream=%s -of csv=p=0 %s", entries, file)
        .out_text;
}

static void an_mkv_holds_the_pictures_and_the_sound_exactly(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.in_colour = true, .in_bitplane = true, .period = 3000});
    expect_status(
        0, shell("ocsemu capture a.exe --frames 4 --video a.mkv --png-sequence . --wav a.wav"));
    assert_int_equal(decode("a.mkv").size, 4 * 752 * 572 * 3);
    assert_true(bytes_equal(decode("a.mkv"), decode("%06d.png")));
    assert_true(
        bytes_equal(shell("ffmpeg -i a.mkv -f s16le -").out, shell("tail -c +45 a.wav").out));
}

static void a_sequence_has_every_frame_of_a_still_picture(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.precalc = 55, .in_colour = true});
    expect_status(0, shell("ocsemu capture a.exe --frames 60 --crop 0,0,8,8 --png-sequence . "
                           "--video a.mkv"));
    assert_int_equal(shell("cmp 000001.png 000052.png").status, 0);
    assert_int_equal(shell("cmp 000058.png 000059.png").status, 1);
    assert_int_equal(decode("%06d.png").size, 60 * 8 * 8 * 3);
    assert_true(bytes_equal(decode("%06d.png"), decode("a.mkv")));
}

static void a_video_has_the_windows_shape(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){0});
    expect_status(
        0, shell("ocsemu capture a.exe --frames 2 --video pal.mp4 &&"
                 "ocsemu capture a.exe --frames 2 --video ntsc.mkv --ntsc &&"
                 "ocsemu capture a.exe --frames 2 --video odd.mp4 --crop 1,1,33,21 --scale 1"));
    assert_string_equal(probe("width,height,sample_aspect_ratio", "pal.mp4"),
                        "1504,1144,813:782\n");
    assert_string_equal(probe("width,height,sample_aspect_ratio", "ntsc.mkv"), "752,480,6:7\n");
    assert_string_equal(probe("width,height", "odd.mp4"), "34,22\n");
}

// The background's blue is the number of the field.
static void only_a_lossless_video_keeps_the_comb_of_interlace(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.in_colour = true, .interlaced = true});
    const char *capture = "ocsemu capture a.exe --from 3 --frames 7 --crop 0,101,1,2 --video";
    expect_status(0, shell("%s a.gif && %s a.mkv", capture, capture));
    assert_memory_equal(decode("a.gif").data + 18, "\0\0\x66\0\0\x66", 6);
    Bytes woven = decode("a.mkv");
    assert_int_equal(woven.data[20] + woven.data[23], 0x55 + 0x66);
}

static void a_gif_of_low_resolution_has_one_pixel_for_each(void **state)
{
    (void)state;
    needs_ffmpeg();
    save_counter((Counter){.in_bitplane = true});
    expect_status(0, shell("ocsemu capture a.exe --frames 4 --video a.gif"));
    assert_string_equal(probe("width,height", "a.gif"), "376,286\n");
}

static void a_later_start_gives_the_same_frames_and_sound(void **state)
{
    (void)state;
    save_counter((Counter){.precalc = 5, .in_colour = true, .period = 3000});
    expect_status(0, shell("ocsemu capture a.exe --frames 9 --png-sequence all --wav all.wav"));
    const char *starts[] = {"5", "log:go", "go"};
    for (size_t i = 0; i < 3; i++) {
        expect_status(0, shell("rm -rf end; ocsemu capture a.exe --from %s --frames 9 "
                               "--png-sequence end --wav end.wav",
                               starts[i]));
        assert_string_equal(shell("diff all end | cut -c 14-").out_text,
                            "000000.png\n000001.png\n000002.png\n000003.png\n000004.png\n");
        Bytes all = scratch_read("all.wav"), end = scratch_read("end.wav");
        assert_in_range(end.size, 4 * 960 * 4, 4 * 980 * 4);
        assert_memory_equal(end.data + 44, all.data + all.size - (end.size - 44), end.size - 44);
    }
    assert_refused("ocsemu capture a.exe --from nowhere --frames 9", "nowhere");
}

// The counts 1 and 2 show in the last two of the window's first sixteen pixels.
static void the_crop_is_what_the_run_ever_showed_and_comes_before_the_scale(void **state)
{
    (void)state;
    save_counter((Counter){.in_bitplane = true});
    ShellResult result =
        shell("ocsemu capture a.exe --from 1 --frames 3 --crop auto --scale 3 --png a.png");
    assert_string_equal(result.err_text, "");
    Picture picture = {0};
    assert_true(picture_load_png(&picture, "a.png", &(Error){0}));
    assert_int_equal(picture.width, 4 * 3);
    assert_int_equal(picture.height, 2 * 3);
    assert_memory_equal(picture_pixel(&picture, 5, 5), "\xFF\xFF\xFF\0\0\0", 6);
    picture_free(&picture);
}

static void without_frames_it_runs_to_the_programs_end(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(WAIT_FOR_CLICK, RETURN(0))));
    expect_status(0, shell("ocsemu capture a.exe --click 7 --png-sequence out"));
    assert_string_equal(shell("ls out | tail -n 1").out_text, "000007.png\n");
    assert_refused("ocsemu capture a.exe --click 7 --from 20", "before --from");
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
        SCRATCH_TEST(a_sequence_has_every_frame_of_a_still_picture),
        SCRATCH_TEST(an_mp4_has_its_sound_in_step),
        SCRATCH_TEST(a_gif_keeps_the_colours),
        SCRATCH_TEST(an_mkv_holds_the_pictures_and_the_sound_exactly),
        SCRATCH_TEST(a_video_has_the_windows_shape),
        SCRATCH_TEST(only_a_lossless_video_keeps_the_comb_of_interlace),
        SCRATCH_TEST(a_gif_of_low_resolution_has_one_pixel_for_each),
        SCRATCH_TEST(a_later_start_gives_the_same_frames_and_sound),
        SCRATCH_TEST(the_crop_is_what_the_run_ever_showed_and_comes_before_the_scale),
        SCRATCH_TEST(without_frames_it_runs_to_the_programs_end),
        SCRATCH_TEST(a_video_that_fails_keeps_the_old_file),
        SCRATCH_TEST(a_disk_too_full_for_ffmpegs_complaint_keeps_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
