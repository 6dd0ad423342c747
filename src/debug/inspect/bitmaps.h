// Memory as pictures that are one bit deep: bitplanes, and the channels of a blit.
#ifndef OCS_DEBUG_INSPECT_BITMAPS_H
#define OCS_DEBUG_INSPECT_BITMAPS_H

#include "debug/inspect/registers.h"

enum { MOST_BITMAPS = 8, WIDEST_PLANE = 4096, TALLEST_PLANE = 2048 };

typedef struct {
    uint16_t *words; // `width` for each row
    char title[100];
    int width, height;
    uint32_t address;
    int stride;      // the bytes from the first row to the next
    int marked_word; // that a blit comes to next, or -1
} Bitmap;

typedef struct {
    Bitmap items[MOST_BITMAPS];
    size_t count;
} Bitmaps;

typedef struct {
    uint32_t address;
    uint32_t width, height, planes; // the width is in pixels
    bool interleaved;
    bool masked; // when interleaved, a row of mask follows each row
    bool is_ham;
    int32_t spacing; // the bytes from one plane to the next, or 0 if they follow each other
} PlaneLayout;

typedef struct {
    uint16_t colors[COLOR_COUNT];
    bool is_ham;
} ColorTable;

bool view_planes_in_memory(const Debugger *debugger, PlaneLayout layout, Bitmaps *view,
                           Error *error);

// What DMA fetched for each plane, as the beam last passed each line.
bool view_fetched_planes(Debugger *debugger, Bitmaps *view, Error *error);

// For the largest part of a split screen: where its first line begins, and how the others seem to
// follow it.
bool view_displayed_layout(Debugger *debugger, PlaneLayout *layout);

// What the channels of the running or last blit hold now.
bool view_blit_channels(const Debugger *debugger, Bitmaps *view, Error *error);

Bitmap *bitmaps_add_memory(Bitmaps *bitmaps, const ocs_machine *machine, uint32_t address,
                           int width, int height, int stride);
void bitmaps_free(Bitmaps *bitmaps);

#endif
