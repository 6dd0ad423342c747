// Pictures as PNG.
#include "formats/picture.h"

#include "core/base/base.h"
#include "os/file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PALETTE_SIZE = 256 };
enum { QUICK_LEVEL = 1, USUAL_LEVEL = 6 }; // zlib's

typedef struct {
    uint8_t rgb[PALETTE_SIZE][PICTURE_PIXEL_BYTES];
    unsigned count;
    uint8_t by_amiga_colour[4096]; // where to look first
} Palette;

static void append_bytes(png_structp png, png_bytep bytes, size_t count)
{
    string_add_bytes(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void run_out_of_memory(png_structp png, const char *message)
{
    (void)png, (void)message;
    memory_exhausted();
}

static bool repeats_row_above(const Picture *picture, int y)
{
    return y > 0 && memcmp(picture_pixel(picture, 0, y), picture_pixel(picture, 0, y - 1),
                           (size_t)picture->width * PICTURE_PIXEL_BYTES) == 0;
}

// With a palette, each of the pixels is a byte that indexes it. Of the filters, only the one that
// makes zeros of a doubled line helps art like this.
static Bytes encode_png(const Picture *picture, const uint8_t *pixels, const Palette *palette,
                        int level)
{
    StringBuilder file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, run_out_of_memory, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    png_set_write_fn(png, &file, append_bytes, flush_nothing);
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    if (palette)
        png_set_PLTE(png, info, (png_const_colorp)palette->rgb, (int)palette->count);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, level);
    png_set_filter(png, 0, PNG_FILTER_NONE | PNG_FILTER_UP);
    png_write_info(png, info);
    size_t row_bytes = png_get_rowbytes(png, info);
    for (int y = 0; y < picture->height; y++) {
        if (y > 0)
            png_set_filter(png, 0, repeats_row_above(picture, y) ? PNG_FILTER_UP : PNG_FILTER_NONE);
        png_write_row(png, pixels + y * row_bytes);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return (Bytes){(uint8_t *)file.text, file.length};
}

// Adds the colour if it is new. The index is PALETTE_SIZE if there is no room for it.
static unsigned palette_index(Palette *palette, const uint8_t *rgb)
{
    uint8_t *guess =
        &palette->by_amiga_colour[(rgb[0] & 0xF0) << 4 | (rgb[1] & 0xF0) | rgb[2] >> 4];
    if (*guess < palette->count && memcmp(palette->rgb[*guess], rgb, PICTURE_PIXEL_BYTES) == 0)
        return *guess;
    unsigned index = 0;
    while (index < palette->count && memcmp(palette->rgb[index], rgb, PICTURE_PIXEL_BYTES) != 0)
        index++;
    if (index == palette->count && index < PALETTE_SIZE)
        memcpy(palette->rgb[palette->count++], rgb, PICTURE_PIXEL_BYTES);
    *guess = (uint8_t)index;
    return index;
}

static bool index_row(Palette *palette, const uint8_t *rgb, int width, uint8_t *indexes)
{
    for (int x = 0; x < width; x++, rgb += PICTURE_PIXEL_BYTES) {
        unsigned index = palette_index(palette, rgb);
        if (index == PALETTE_SIZE)
            return false;
        indexes[x] = (uint8_t)index;
    }
    return true;
}

static Bytes encode_compactly(const Picture *picture, int level)
{
    size_t width = picture->width;
    uint8_t *indexes = memory_resize(NULL, width * picture->height), *row = indexes;
    Palette palette = {0};
    bool fits = true;
    for (int y = 0; fits && y < picture->height; y++, row += width) {
        if (repeats_row_above(picture, y))
            memcpy(row, row - width, width);
        else
            fits = index_row(&palette, picture_pixel(picture, 0, y), picture->width, row);
    }
    Bytes png = encode_png(picture, fits ? indexes : picture->rgb, fits ? &palette : NULL, level);
    free(indexes);
    return png;
}

Bytes picture_compact_png(const Picture *picture)
{
    return encode_compactly(picture, USUAL_LEVEL);
}

Bytes picture_quick_png(const Picture *picture)
{
    return encode_compactly(picture, QUICK_LEVEL);
}

bool picture_write_png(const Picture *picture, Output *output, Error *error)
{
    Bytes png = encode_png(picture, picture->rgb, NULL, USUAL_LEVEL);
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
