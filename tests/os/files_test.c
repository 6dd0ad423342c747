// Writing files without loss, pictures, and watching for new builds.
#include "formats/picture.h"
#include "session/watch.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <png.h>
#include <string.h>

static Error error;

static void a_file_changes_only_at_the_commit(void **state)
{
    (void)state;
    shell("printf old >file; chmod 640 file; ln -s file link");
    Output output;
    assert_true(output_open(&output, "link", &error) && output_write(&output, "bad", 3, &error));
    output_abandon(&output);
    assert_string_equal(scratch_listing(), "file\nlink\n");

    assert_true(output_open(&output, "link", &error) && output_write(&output, "new", 3, &error));
    assert_string_equal(scratch_read_text("file"), "old");
    assert_true(output_commit(&output, &error));
    assert_string_equal(shell("cat file; stat -c ' %%a %%F' *").out_text,
                        "new 640 regular file\n 777 symbolic link\n");
}

static ocs_field plain_field(uint8_t shade, bool interlaced, bool long_field)
{
    Bytes rgb = pack_zeros(2 * (size_t)FIELD_ROW_BYTES);
    memset(rgb.data, shade, FIELD_ROW_BYTES);
    memset(rgb.data + FIELD_ROW_BYTES, shade + 1, FIELD_ROW_BYTES);
    return (ocs_field){rgb.data, 2, interlaced, long_field};
}

static void assert_rows(ocs_field last, ocs_field previous, const char *shades)
{
    Picture picture = {0};
    picture_from_fields(&picture, last, previous);
    assert_int_equal(picture.height, 4);
    for (int y = 0; y < picture.height; y++)
        assert_int_equal(picture_pixel(&picture, OCS_FIELD_WIDTH - 1, y)[2], shades[y]);
    picture_free(&picture);
}

static void fields_are_doubled_or_woven(void **state)
{
    (void)state;
    ocs_field progressive = plain_field('a', false, true);
    ocs_field upper = plain_field('k', true, true), lower = plain_field('x', true, false);
    assert_rows(progressive, lower, "aabb");
    assert_rows(lower, progressive, "xxyy");
    assert_rows(upper, lower, "kxly");
    assert_rows(lower, upper, "kxly");
}

static void a_png_keeps_its_pixels_in_any_format(void **state)
{
    (void)state;
    uint8_t rgb[] = {0x11, 0x22, 0x33, 0xFF, 0x00, 0x88};
    assert_true(picture_save_png(&(Picture){rgb, 2, 1}, "rgb.png", &error));
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1};
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = 2;
    assert_true(png_image_write_to_file(&image, "palette.png", 0, (uint8_t[]){0, 1}, 0, rgb));

    Picture picture = {0};
    for (int i = 0; i < 2; i++) {
        assert_true(picture_load_png(&picture, i ? "palette.png" : "rgb.png", &error));
        assert_int_equal(picture_size(&picture), sizeof rgb);
        assert_memory_equal(picture.rgb, rgb, sizeof rgb);
        picture_free(&picture);
    }
    scratch_write("cut.png", scratch_read("rgb.png").data, 60);
    assert_false(picture_load_png(&picture, "cut.png", &error));
    assert_contains(error.text, "cut.png: ");
    picture_free(&picture);
}

static void a_change_counts_once_the_file_has_settled(void **state)
{
    (void)state;
    const char *path = "a.exe";
    scratch_write_text(path, "first");
    Watch watch = {0};
    Emulation emulation = {.options = &(MachineOptions){0}};
    watch_add_program(&watch, (PathList){&path, 1}, &emulation);
    assert_false(watch_changed(&watch, &emulation, 1));
    shell("rm a.exe");
    assert_false(watch_changed(&watch, &emulation, 2) || watch_changed(&watch, &emulation, 3));
    scratch_write_text(path, "sec");
    assert_false(watch_changed(&watch, &emulation, 4));
    shell("printf ond >>a.exe");
    assert_false(watch_changed(&watch, &emulation, 5));
    assert_true(watch_changed(&watch, &emulation, 6));
    assert_false(watch_changed(&watch, &emulation, 7));
    watch_free(&watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_changes_only_at_the_commit),
        SCRATCH_TEST(fields_are_doubled_or_woven),
        SCRATCH_TEST(a_png_keeps_its_pixels_in_any_format),
        SCRATCH_TEST(a_change_counts_once_the_file_has_settled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
