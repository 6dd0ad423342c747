// Writes text on a picture, in a darkened box.
#ifndef OCS_HOST_CAPTION_H
#define OCS_HOST_CAPTION_H

#include "formats/picture.h"

typedef enum { CAPTION_TOP, CAPTION_MIDDLE, CAPTION_BOTTOM } CaptionPlace;

// Lines break at newlines, and between words where the picture is too narrow.
void caption_draw(Picture *picture, CaptionPlace place, const char *text);

#endif
