#include "front/window/sdl.h"

#include "os/shared_library.h"

Sdl sdl;

#ifdef _WIN32
bool sdl_load(Error *error)
{
    (void)error;
#define ADDRESS(name) SDL_##name,
    sdl = (Sdl){SDL_FUNCTIONS(ADDRESS)};
    SDL_SetMainReady();
    return true;
}
#else
bool sdl_load(Error *error)
{
    static const char *const files[] = {
#ifdef __APPLE__
        "/opt/homebrew/lib/libSDL2-2.0.0.dylib",
        "libSDL2-2.0.0.dylib",
#else
        "libSDL2-2.0.so.0",
#endif
        NULL,
    };
#define ENTRY(name) {"SDL_" #name, (void **)&sdl.name},
    static const LibraryFunction functions[] = {SDL_FUNCTIONS(ENTRY){0}};
    for (const char *const *file = files; *file; file++)
        if (shared_library_load(*file, functions, error))
            return true;
    return FAIL(error, "the window needs SDL2: %s", error->text);
}
#endif
