#include "formats/picture.h"

#include "core/base/base.h"
#include "os/file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PALETTE_SIZE = 256 };

typedef struct {
    uint8_t rgb[PALETTE_SIZE][PICTURE_PIXEL_BYTES];
    unsigned count;
} Palette;

void picture_resize(Picture *picture, int width, int height)
{
    picture->width = width;
    picture->height = height;
    picture->rgb = memory_resize(picture->rgb, picture_size(picture));
}

void picture_free(Picture *picture)
{
    free(picture->rgb);
    *picture = (Picture){0};
}

void picture_from_machine(Picture *picture, const ocs_machine *machine)
{
    picture_from_fields(picture, ocs_last_field(machine), ocs_previous_field(machine));
}

void picture_from_fields(Picture *picture, ocs_field last, ocs_field previous)
{
    bool woven = last.interlaced && previous.interlaced && last.long_field != previous.long_field;
    const uint8_t *upper = woven && previous.long_field ? previous.rgb : last.rgb;
    const uint8_t *lower = woven && last.long_field ? previous.rgb : last.rgb;
    picture_resize(picture, OCS_FIELD_WIDTH, 2 * last.height);
    for (int y = 0; y < last.height; y++) {
        memcpy(picture_pixel(picture, 0, 2 * y), upper + y * FIELD_ROW_BYTES, FIELD_ROW_BYTES);
        memcpy(picture_pixel(picture, 0, 2 * y + 1), lower + y * FIELD_ROW_BYTES, FIELD_ROW_BYTES);
    }
}

// With a palette, each of the pixels is a byte that indexes it.
static Bytes encode_png(const Picture *picture, const uint8_t *pixels, const Palette *palette)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = palette ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
        .colormap_entries = palette ? palette->count : 0,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *png = memory_allocate(size);
    if (!png_image_write_to_memory(&image, png, &size, 0, pixels, 0, palette ? palette->rgb : NULL))
        memory_exhausted();
    return (Bytes){memory_resize(png, size), size};
}

// Adds the colour if it is new. The index is PALETTE_SIZE if there is no room for it.
static unsigned palette_index(Palette *palette, const uint8_t *rgb)
{
    unsigned index = 0;
    while (index < palette->count && memcmp(palette->rgb[index], rgb, PICTURE_PIXEL_BYTES) != 0)
        index++;
    if (index == palette->count && index < PALETTE_SIZE)
        memcpy(palette->rgb[palette->count++], rgb, PICTURE_PIXEL_BYTES);
    return index;
}

Bytes picture_compact_png(const Picture *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    uint8_t *indexes = memory_allocate(count);
    Palette palette = {0};
    unsigned index = 0;
    for (size_t i = 0; i < count && index < PALETTE_SIZE; i++) {
        const uint8_t *rgb = picture->rgb + i * PICTURE_PIXEL_BYTES;
        if (i == 0 || memcmp(palette.rgb[index], rgb, PICTURE_PIXEL_BYTES) != 0)
            index = palette_index(&palette, rgb);
        indexes[i] = (uint8_t)index;
    }
    Bytes png = index < PALETTE_SIZE ? encode_png(picture, indexes, &palette)
                                     : encode_png(picture, picture->rgb, NULL);
    free(indexes);
    return png;
}

bool picture_write_png(const Picture *picture, Output *output, Error *error)
{
    Bytes png = encode_png(picture, picture->rgb, NULL);
    bool ok = output_write(output, png.data, png.size, error);
    bytes_free(&png);
    return ok;
}

bool picture_save_png(const Picture *picture, const char *path, Error *error)
{
    Output output;
    bool ok = output_open(&output, path, error) && picture_write_png(picture, &output, error) &&
              output_commit(&output, error);
    output_abandon(&output);
    return ok;
}

// ---- Reading. libpng's simple interface would correct the gamma.

typedef struct {
    Bytes unread; // borrowed
    Error *error;
} Source;

void picture_measure_png(Bytes png, int *width, int *height)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    if (png.size < HEIGHT_AT + 4 || png_sig_cmp(png.data, 0, 8) != 0)
        return;
    *width = (int)load_be32(png.data + WIDTH_AT);
    *height = (int)load_be32(png.data + HEIGHT_AT);
}

static void give_up(png_structp png, const char *message)
{
    Source *source = png_get_error_ptr(png);
    error_set(source->error, "%s", message);
    png_longjmp(png, 1);
}

static void pass_over(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    Bytes *unread = &((Source *)png_get_io_ptr(png))->unread;
    if (count > unread->size)
        png_error(png, "the file is cut short");
    memcpy(bytes, unread->data, count);
    *unread = (Bytes){unread->data + count, unread->size - count};
}

// Each row's indexes lie at its end. This is several times as quick as libpng's way.
static void expand_palette(Picture *picture, png_structp png, png_infop info)
{
    uint8_t colours[PALETTE_SIZE][4] = {0};
    png_colorp palette = NULL;
    int count = 0;
    png_get_PLTE(png, info, &palette, &count);
    for (int i = 0; i < count; i++)
        memcpy(colours[i], &palette[i], PICTURE_PIXEL_BYTES);
    for (int y = 0; y < picture->height; y++) {
        uint8_t *rgb = picture_pixel(picture, 0, y);
        const uint8_t *index = rgb + 2 * picture->width, *last = index + picture->width - 1;
        for (; index < last; rgb += PICTURE_PIXEL_BYTES)
            memcpy(rgb, colours[*index++], 4);
        memcpy(rgb, colours[*last], PICTURE_PIXEL_BYTES);
    }
}

static void read_samples(Picture *picture, png_structp png, png_infop info)
{
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // each chunk has a CRC
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if ((uint64_t)width * height > FILE_SIZE_LIMIT / PICTURE_PIXEL_BYTES)
        png_error(png, "unpacks to more than " FILE_SIZE_LIMIT_TEXT);
    picture_resize(picture, (int)width, (int)height);
    bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_packing(png);
    } else {
        png_set_strip_16(png);
        png_set_strip_alpha(png);
        png_set_gray_to_rgb(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    while (passes-- > 0)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, picture_pixel(picture, 0, y) + (has_palette ? 2 * width : 0), NULL);
    png_read_end(png, NULL);
    if (has_palette)
        expand_palette(picture, png, info);
}

static bool try_reading(Picture *picture, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_samples(picture, png, info);
    return true;
}

static bool decode_png(Picture *picture, Bytes file, Error *error)
{
    if (file.size == 0)
        return FAIL(error, "the file is empty");
    Source source = {file, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, give_up, pass_over);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    png_set_read_fn(png, &source, read_bytes);
    bool ok = try_reading(picture, png, info);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

bool picture_load_png(Picture *picture, const char *path, Error *error)
{
    Bytes file;
    if (!file_read(path, &file, error))
        return false;
    bool ok = decode_png(picture, file, error) || FAIL(error, "%s: %s", path, error->text);
    bytes_free(&file);
    return ok;
}
