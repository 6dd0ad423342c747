#include "front/window/sdl.h"

#include "os/shared_library.h"

Sdl sdl;

bool sdl_load(Error *error)
{
#define ENTRY(name) {"SDL_" #name, (void **)&sdl.name},
    static const LibraryFunction functions[] = {SDL_FUNCTIONS(ENTRY){0}};
    return shared_library_load("libSDL2-2.0.so.0", functions, error) ||
           FAIL(error, "the window needs SDL2: %s", error->text);
}
