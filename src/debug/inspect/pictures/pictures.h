// The debugger's pictures. Those of the past show each line as the beam last passed it: this frame
// up to the beam, and the one before from there on.
#ifndef OCS_DEBUG_PICTURES_PICTURES_H
#define OCS_DEBUG_PICTURES_PICTURES_H

#include "debug/history/recorder.h"
#include "formats/picture.h"

// As picture_from_machine, with what the beam has drawn since on top. `dim_rest` darkens the rest.
void picture_of_beam(Picture *picture, ocs_machine *machine, bool dim_rest);

// The slots of a whole frame, with scales and a legend.
void picture_of_dma(Picture *picture, const Recorder *recorder, const ocs_machine *machine);

// The same over a picture of the screen, each slot where the beam was.
void picture_overlay_dma(Picture *picture, const Recorder *recorder, const ocs_machine *machine);

// One bit deep: `words` holds `width` words for each row.
typedef struct {
    uint16_t *words;
    char title[100];
    int width, height;
    int marked_word; // shown in another colour, or -1
} Bitmap;

// Side by side where they fit, enlarged if they are small. It frees their words.
void picture_of_bitmaps(Picture *picture, Bitmap *bitmaps, int count);

// `stride` is the bytes from the start of one row to the next.
Bitmap bitmap_from_memory(const ocs_machine *machine, uint32_t address, int width, int height,
                          int stride);

// What DMA fetched for a plane, from 0. Its height is 0 if that was nothing.
Bitmap bitmap_from_fetches(const Recorder *recorder, unsigned plane);

#endif
