// The debugger's pictures. Those of the past show each line as the beam last passed it: this frame
// up to the beam, and the one before from there on.
#ifndef OCS_DEBUG_PICTURES_PICTURES_H
#define OCS_DEBUG_PICTURES_PICTURES_H

#include "debug/inspect/bitmaps.h"
#include "formats/picture.h"

// As picture_from_machine, with what the beam has drawn since on top. `dim_rest` darkens the rest.
void picture_of_beam(Picture *picture, ocs_machine *machine, bool dim_rest);

// The slots of a whole frame, with scales and a legend.
void picture_of_dma(Picture *picture, const Recorder *recorder, const ocs_machine *machine);

// The same over a picture of the screen, each slot where the beam was.
void picture_overlay_dma(Picture *picture, const Recorder *recorder, const ocs_machine *machine);

// Side by side where they fit, enlarged if they are small.
void picture_of_bitmaps(Picture *picture, const Bitmaps *bitmaps);

#endif
