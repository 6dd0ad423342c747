#include "os/shared_library.h"

#include <dlfcn.h>

bool shared_library_load(const char *file, const LibraryFunction *functions, Error *error)
{
    void *library = dlopen(file, RTLD_NOW);
    if (!library)
        return FAIL(error, "%s", dlerror());
    for (; functions->name; functions++) {
        *functions->address = dlsym(library, functions->name);
        if (!*functions->address)
            return FAIL(error, "%s is too old: it lacks %s", file, functions->name);
    }
    return true;
}
