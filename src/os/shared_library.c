#include "os/shared_library.h"

#include <uv.h>

bool shared_library_load(const char *file, const LibraryFunction *functions, Error *error)
{
    uv_lib_t library;
    bool ok = uv_dlopen(file, &library) == 0 || FAIL(error, "%s", uv_dlerror(&library));
    for (; ok && functions->name; functions++)
        ok = uv_dlsym(&library, functions->name, functions->address) == 0 ||
             FAIL(error, "%s is too old: it lacks %s", file, functions->name);
    if (!ok)
        uv_dlclose(&library);
    return ok;
}
