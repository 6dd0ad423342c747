#include "front/window/screen.h"

#include <stdlib.h>
#include <string.h>

// The video pixel rates at which a pixel of a woven picture would be square.
enum { PAL_SQUARE_PIXEL_HZ = 14750000, NTSC_SQUARE_PIXEL_HZ = 12272727, PIXELS_PER_CLOCK = 4 };

static int shown_width(bool ntsc)
{
    int64_t square = ntsc ? NTSC_SQUARE_PIXEL_HZ : PAL_SQUARE_PIXEL_HZ;
    int64_t amiga = PIXELS_PER_CLOCK * (ntsc ? OCS_NTSC_CLOCK_HZ : OCS_PAL_CLOCK_HZ);
    return (int)((OCS_FIELD_WIDTH * square + amiga / 2) / amiga);
}

// With no display SDL falls back on a driver that shows nothing, and the program would seem to
// hang.
static bool start_video(Error *error)
{
    if (sdl.InitSubSystem(SDL_INIT_VIDEO) == 0) {
        const char *driver = sdl.GetCurrentVideoDriver();
        if (getenv("SDL_VIDEODRIVER") ||
            (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
            return true;
    }
    return FAIL(error, "there is no display to open a window on; 'ocsemu capture' needs none");
}

static void fit_texture(WindowScreen *screen, int height)
{
    if (screen->texture)
        sdl.DestroyTexture(screen->texture);
    screen->texture = sdl.CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGB24,
                                        SDL_TEXTUREACCESS_STREAMING, OCS_FIELD_WIDTH, height);
    screen->height = height;
    sdl.RenderSetLogicalSize(screen->renderer, shown_width(height == 2 * OCS_NTSC_FIELD_HEIGHT),
                             height);
}

bool screen_open(WindowScreen *screen, bool ntsc, Error *error)
{
    *screen = (WindowScreen){0};
    if (!sdl_load(error) || !start_video(error))
        return false;
    int width = shown_width(ntsc);
    int height = 2 * (ntsc ? OCS_NTSC_FIELD_HEIGHT : OCS_PAL_FIELD_HEIGHT);
    sdl.SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    screen->window =
        sdl.CreateWindow("ocsemu", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window)
        screen->renderer = sdl.CreateRenderer(screen->window, -1, 0);
    if (screen->renderer)
        fit_texture(screen, height);
    return screen->texture || FAIL(error, "cannot open a window: %s", sdl.GetError());
}

void screen_close(WindowScreen *screen)
{
    if (screen->renderer)
        sdl.DestroyRenderer(screen->renderer);
    if (screen->window)
        sdl.DestroyWindow(screen->window);
    if (sdl.Quit)
        sdl.Quit();
    *screen = (WindowScreen){0};
}

void screen_show(WindowScreen *screen, const Picture *picture)
{
    if (picture->height != screen->height) // a loaded state brings its own video standard
        fit_texture(screen, picture->height);
    sdl.UpdateTexture(screen->texture, NULL, picture->rgb, picture->width * PICTURE_PIXEL_BYTES);
    sdl.RenderClear(screen->renderer);
    sdl.RenderCopy(screen->renderer, screen->texture, NULL, NULL);
    sdl.RenderPresent(screen->renderer);
}

void screen_set_title(WindowScreen *screen, const char *title)
{
    sdl.SetWindowTitle(screen->window, title);
}

void screen_toggle_full(WindowScreen *screen)
{
    bool full = sdl.GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
    sdl.SetWindowFullscreen(screen->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    sdl.ShowCursor(full ? SDL_ENABLE : SDL_DISABLE);
}
