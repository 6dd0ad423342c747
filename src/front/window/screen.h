// The window: shows a Picture at any size, in the shape that a monitor gives it.
#ifndef OCS_APP_WINDOW_SCREEN_H
#define OCS_APP_WINDOW_SCREEN_H

#include "formats/picture.h"
#include "front/window/sdl.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int height; // of the texture
} WindowScreen;

// Also starts SDL. On failure the screen must still be closed, which stops SDL.
bool screen_open(WindowScreen *screen, bool ntsc, Error *error);
void screen_close(WindowScreen *screen);

void screen_show(WindowScreen *screen, const Picture *picture);
void screen_set_title(WindowScreen *screen, const char *title);
void screen_toggle_full(WindowScreen *screen);

#endif
