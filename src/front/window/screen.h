// The window: shows a Picture at any size, in the shape that a monitor gives it.
//
// Its pixels are first enlarged by a whole number and only then smoothed to fit, so they stay sharp
// and all the same size.
#ifndef OCS_FRONT_WINDOW_SCREEN_H
#define OCS_FRONT_WINDOW_SCREEN_H

#include "formats/picture.h"
#include "front/window/sdl.h"

typedef struct {
    SDL_Texture *texture;
    int width, height;
} Layer;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool is_crt; // the owner may change this
    Layer picture, enlarged, lines, glow;
} WindowScreen;

// Also starts SDL. On failure the screen must still be closed, which stops SDL.
bool screen_open(WindowScreen *screen, bool ntsc, Error *error);
void screen_close(WindowScreen *screen);

// Where a picture of this height lies in a window of that size.
SDL_Rect screen_fit(int picture_height, int width, int height);

// Drawing leaves it unseen until it is presented. An interlaced picture has no gaps between its
// lines.
void screen_draw(WindowScreen *screen, const Picture *picture, bool interlaced);
void screen_present(WindowScreen *screen);

void screen_set_title(WindowScreen *screen, const char *title);
void screen_toggle_full(WindowScreen *screen);

#endif
