// SDL2, loaded when a window opens, so that headless runs do without it. SDL_Init is `sdl.Init`.
#ifndef OCS_APP_WINDOW_SDL_H
#define OCS_APP_WINDOW_SDL_H

#include "util/error.h"

#define SDL_MAIN_HANDLED
#include <SDL.h> // IWYU pragma: export

// clang-format off
#define SDL_FUNCTIONS(X) \
    X(InitSubSystem) X(Quit) X(GetError) X(SetHint) X(PollEvent) X(Delay) X(free) \
    X(GetCurrentVideoDriver) X(CreateWindow) X(DestroyWindow) X(SetWindowTitle) \
    X(GetWindowFlags) X(SetWindowFullscreen) X(SetRelativeMouseMode) X(ShowCursor) \
    X(CreateRenderer) X(DestroyRenderer) X(GetRendererOutputSize) X(RenderClear) X(RenderCopy) \
    X(RenderPresent) X(CreateTexture) X(DestroyTexture) X(UpdateTexture) \
    X(SetRenderTarget) X(SetTextureScaleMode) X(SetTextureBlendMode) X(SetTextureAlphaMod) \
    X(LockTexture) X(UnlockTexture) \
    X(OpenAudioDevice) X(CloseAudioDevice) X(PauseAudioDevice) X(QueueAudio) \
    X(GetQueuedAudioSize) X(GetKeyName) \
    X(GameControllerOpen) X(GameControllerClose) X(GameControllerFromInstanceID)
// clang-format on

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name
#define DECLARE(name) __typeof__(SDL_##name) *name;
    SDL_FUNCTIONS(DECLARE)
#undef DECLARE
} Sdl;

extern Sdl sdl;

bool sdl_load(Error *error);

#endif
