// How a pixel of the field came by its colour.
#ifndef OCS_DEBUG_INSPECT_PIXEL_H
#define OCS_DEBUG_INSPECT_PIXEL_H

#include "debug/inspect/place.h"

// A word that Denise was given, and the bit of it that makes the pixel.
typedef struct {
    unsigned number; // of the plane, from 1, or of the sprite
    unsigned value, bit;
    uint16_t word;
    bool fetched; // or else the data register held it without DMA
    int hpos;
    Clock clock;
    NamedAddress from;
} PixelWord;

typedef struct {
    unsigned number; // the first of two that are attached
    unsigned value;
    bool attached, in_front, fetched;
    NamedAddress from;
    PixelWord words[4]; // those that DMA fetched
    size_t word_count;
} PixelSprite;

typedef struct {
    const char *component; // that it sets
    unsigned value;
    bool has_left;
    unsigned left_color;
    int run_start; // the x of the last pixel that is from the palette
} PixelHam;

typedef struct {
    int x, y;
    BeamPlace beam; // when it was drawn
    bool known;     // false if that field was not painted; then nothing below is set
    unsigned color;
    bool in_border;
    PixelWord planes[PLANE_COUNT];
    size_t plane_count;
    unsigned bits; // of all planes
    bool has_sprite, is_ham, half_brite;
    PixelSprite sprite;
    PixelHam ham;
    unsigned front_playfield; // of two, or 0
    unsigned color_index, color_value;
    Author color_author;
} PixelView;

// As the beam last drew it. X and Y are in the field.
bool view_pixel(Debugger *debugger, uint32_t x, uint32_t y, PixelView *view, Error *error);

#endif
