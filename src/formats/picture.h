// Pictures in packed RGB24: made from a machine's fields, and kept as PNG.
#ifndef OCS_HOST_PICTURE_H
#define OCS_HOST_PICTURE_H

#include "ocsemu/ocsemu.h"
#include "os/output.h"

enum { PICTURE_PIXEL_BYTES = 3, FIELD_ROW_BYTES = OCS_FIELD_WIDTH * PICTURE_PIXEL_BYTES };

// An interlaced picture is woven from this many fields.
enum { FIELDS_IN_PICTURE = 2 };

// All zero is an empty picture.
typedef struct {
    uint8_t *rgb;
    int width, height;
} Picture;

// Keeps the memory if the size is the same. What the pixels hold is not defined.
void picture_resize(Picture *picture, int width, int height);
void picture_free(Picture *picture);

// What a monitor shows: the last field with its lines doubled or, when interlaced, woven with the
// one before. Both fields must have been drawn.
void picture_from_machine(Picture *picture, const ocs_machine *machine);
void picture_from_fields(Picture *picture, ocs_field last, ocs_field previous);

bool picture_write_png(const Picture *picture, Output *output, Error *error);
bool picture_save_png(const Picture *picture, const char *path, Error *error);

// A PNG with a palette if the picture has few enough colours, and otherwise in RGB.
Bytes picture_compact_png(const Picture *picture);
Bytes picture_quick_png(const Picture *picture); // a little larger, in a fraction of the time

// Leaves both as they are unless the bytes begin as a PNG does.
void picture_measure_png(Bytes png, int *width, int *height);

// Takes any kind of PNG, and gives its stored samples whatever it says of gamma or transparency.
bool picture_load_png(Picture *picture, const char *path, Error *error);

static inline uint8_t *picture_pixel(const Picture *picture, int x, int y)
{
    return picture->rgb + ((size_t)y * picture->width + x) * PICTURE_PIXEL_BYTES;
}

static inline size_t picture_size(const Picture *picture)
{
    return (size_t)picture->width * picture->height * PICTURE_PIXEL_BYTES;
}

#endif
