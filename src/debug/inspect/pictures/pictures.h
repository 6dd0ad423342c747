// The debugger's pictures. Those of the past show each line as the beam last passed it: this frame
// up to the beam, and the one before from there on.
#ifndef OCS_DEBUG_PICTURES_PICTURES_H
#define OCS_DEBUG_PICTURES_PICTURES_H

#include "debug/inspect/bitmaps.h"
#include "formats/picture.h"

// As picture_from_machine, with what the beam has drawn since on top. `dim_rest` darkens the rest.
void picture_of_beam(Picture *picture, ocs_machine *machine, bool dim_rest);

// At the end of a frame: its picture, drawn again without some planes and sprites. Snapshots that
// are taken on the way keep the pictures without them.
void picture_without_layers(Picture *picture, Debugger *debugger, HiddenLayers hidden);

// 0xRRGGBB
uint32_t owner_group_color(OwnerGroup group);

// The slots of a whole frame, with scales and a legend.
void picture_of_dma(Picture *picture, const BusTrace *bus_trace, const ocs_machine *machine);

// The same over a picture of the screen, each slot where the beam was.
void picture_overlay_dma(Picture *picture, const BusTrace *bus_trace, const ocs_machine *machine);

// Side by side where they fit, enlarged if they are small.
void picture_of_bitmaps(Picture *picture, const Bitmaps *list);

// The planes together. In HAM, each row begins with the first colour.
void picture_of_planes(Picture *picture, const Bitmaps *planes, const ColorTable *colors);

#endif
