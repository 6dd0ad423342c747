#include "front/window/screen.h"

#include "core/base/base.h"
#include "formats/framing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int shown_width(int height)
{
    Ratio aspect = pixel_aspect(height == 2 * OCS_NTSC_FIELD_HEIGHT);
    return (int)lround((double)OCS_FIELD_WIDTH * aspect.numerator / aspect.denominator);
}

SDL_Rect screen_fit(int picture_height, int width, int height)
{
    int picture_width = shown_width(picture_height);
    double scale = MIN((double)width / picture_width, (double)height / picture_height);
    SDL_Rect place = {.w = (int)lround(picture_width * scale),
                      .h = (int)lround(picture_height * scale)};
    place.x = (width - place.w) / 2;
    place.y = (height - place.h) / 2;
    return place;
}

// ---- Opening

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

bool screen_open(WindowScreen *screen, bool ntsc, Error *error)
{
    *screen = (WindowScreen){0};
    if (!sdl_load(error) || !start_video(error))
        return false;
    int height = 2 * (ntsc ? OCS_NTSC_FIELD_HEIGHT : OCS_PAL_FIELD_HEIGHT);
    int width = shown_width(height);
    screen->window =
        sdl.CreateWindow("ocsemu", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window)
        screen->renderer = sdl.CreateRenderer(screen->window, -1, 0);
    return screen->renderer || FAIL(error, "cannot open a window: %s", sdl.GetError());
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

// ---- Drawing

// Returns whether the texture is new, and so holds nothing.
static bool prepare(WindowScreen *screen, Layer *layer, int access, int width, int height)
{
    if (layer->texture && layer->width == width && layer->height == height)
        return false;
    if (layer->texture)
        sdl.DestroyTexture(layer->texture);
    *layer =
        (Layer){sdl.CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGB888, access, width, height),
                width, height};
    sdl.SetTextureScaleMode(layer->texture, SDL_ScaleModeLinear);
    return true;
}

static void upload(WindowScreen *screen, const Picture *picture)
{
    void *pixels;
    int pitch;
    prepare(screen, &screen->picture, SDL_TEXTUREACCESS_STREAMING, picture->width, picture->height);
    if (sdl.LockTexture(screen->picture.texture, NULL, &pixels, &pitch) != 0)
        return;
    for (int y = 0; y < picture->height; y++) {
        uint32_t *row = (uint32_t *)((uint8_t *)pixels + (ptrdiff_t)y * pitch);
        const uint8_t *rgb = picture_pixel(picture, 0, y);
        for (int x = 0; x < picture->width; x++, rgb += PICTURE_PIXEL_BYTES)
            row[x] = (uint32_t)rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
    sdl.UnlockTexture(screen->picture.texture);
}

// Copies the picture into a layer of another size. Where that cannot be done, the picture serves.
static SDL_Texture *resample(WindowScreen *screen, Layer *layer, int width, int height,
                             SDL_ScaleMode mode)
{
    const Layer *source = &screen->picture;
    if (width == source->width && height == source->height)
        return source->texture;
    prepare(screen, layer, SDL_TEXTUREACCESS_TARGET, width, height);
    if (!layer->texture || sdl.SetRenderTarget(screen->renderer, layer->texture) != 0)
        return source->texture;
    sdl.SetTextureScaleMode(source->texture, mode);
    sdl.RenderCopy(screen->renderer, source->texture, NULL, NULL);
    sdl.SetRenderTarget(screen->renderer, NULL);
    sdl.SetTextureScaleMode(source->texture, SDL_ScaleModeLinear);
    return layer->texture;
}

// Their shade is worked out for each row of the window, so that no size makes bands of them. They
// fade away as the window gets too small to show them.
static void draw_scan_lines(WindowScreen *screen, SDL_Rect place, int lines)
{
    static const double depth = 0.45, full_turn = 6.283185307179586;
    double rows_a_line = (double)place.h / lines;
    if (prepare(screen, &screen->lines, SDL_TEXTUREACCESS_STATIC, 1, place.h)) {
        uint32_t *shades = memory_allocate(place.h * sizeof *shades);
        double strength = depth * MIN(MAX(2 * rows_a_line - 3, 0), 1);
        for (int y = 0; y < place.h; y++) {
            double gap = (1 + cos(full_turn * (y + 1) / rows_a_line)) / 2;
            shades[y] = 0x010101 * (uint32_t)lround(255 * (1 - strength * gap));
        }
        sdl.UpdateTexture(screen->lines.texture, NULL, shades, sizeof *shades);
        sdl.SetTextureScaleMode(screen->lines.texture, SDL_ScaleModeNearest);
        sdl.SetTextureBlendMode(screen->lines.texture, SDL_BLENDMODE_MOD);
        free(shades);
    }
    sdl.RenderCopy(screen->renderer, screen->lines.texture, NULL, &place);
}

// A tube's beam is soft along its line, and its glow gives back the light that the gaps take.
void screen_draw(WindowScreen *screen, const Picture *picture, bool interlaced)
{
    enum { GLOW_SPREAD = 4, GLOW_ALPHA = 44 };
    int width = 0, height = 0;
    sdl.GetRendererOutputSize(screen->renderer, &width, &height);
    SDL_Rect place = screen_fit(picture->height, width, height);
    upload(screen, picture);
    int across = screen->is_crt ? 1 : MAX((2 * place.w / picture->width + 1) / 2, 1);
    int down = MAX((2 * place.h / picture->height + 1) / 2, 1);
    SDL_Texture *sharp = resample(screen, &screen->enlarged, across * picture->width,
                                  down * picture->height, SDL_ScaleModeNearest);
    bool glows =
        screen->is_crt && !interlaced &&
        resample(screen, &screen->glow, picture->width / GLOW_SPREAD, picture->height / GLOW_SPREAD,
                 SDL_ScaleModeLinear) == screen->glow.texture;
    sdl.RenderClear(screen->renderer);
    sdl.RenderCopy(screen->renderer, sharp, NULL, &place);
    if (glows && place.h > 0) {
        draw_scan_lines(screen, place, picture->height / 2);
        sdl.SetTextureBlendMode(screen->glow.texture, SDL_BLENDMODE_ADD);
        sdl.SetTextureAlphaMod(screen->glow.texture, GLOW_ALPHA);
        sdl.RenderCopy(screen->renderer, screen->glow.texture, NULL, &place);
    }
}

void screen_present(WindowScreen *screen)
{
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
