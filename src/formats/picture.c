#include "formats/picture.h"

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

static bool decode_png(Picture *picture, png_image *image, Bytes png, Error *error)
{
    if (png.size == 0)
        return FAIL(error, "the file is empty");
    if (!png_image_begin_read_from_memory(image, png.data, png.size))
        return FAIL(error, "%s", image->message);
    if ((uint64_t)image->width * image->height > FILE_SIZE_LIMIT / PICTURE_PIXEL_BYTES)
        return FAIL(error, "unpacks to more than " FILE_SIZE_LIMIT_TEXT);
    image->format = PNG_FORMAT_RGB;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    picture_resize(picture, (int)image->width, (int)image->height);
    const png_color black = {0};
    return png_image_finish_read(image, &black, picture->rgb, 0, NULL) ||
           FAIL(error, "%s", image->message);
}

bool picture_load_png(Picture *picture, const char *path, Error *error)
{
    Bytes png;
    if (!file_read(path, &png, error))
        return false;
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool ok = decode_png(picture, &image, png, error) || FAIL(error, "%s: %s", path, error->text);
    png_image_free(&image);
    bytes_free(&png);
    return ok;
}
