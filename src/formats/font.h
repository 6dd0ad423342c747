// A small ASCII font, for what the host writes on pictures.
#ifndef OCS_HOST_FONT_H
#define OCS_HOST_FONT_H

#include <stdbool.h>

enum { FONT_WIDTH = 5, FONT_HEIGHT = 8 };

// Any other character is drawn as a question mark.
bool font_pixel(char character, int x, int y);

#endif
