// Loads a library when it is first needed. Linking SDL2 would slow the start of every headless run,
// and keep it from a host without the libraries of a desktop.
#ifndef OCS_HOST_SHARED_LIBRARY_H
#define OCS_HOST_SHARED_LIBRARY_H

#include "util/error.h"

typedef struct {
    const char *name;
    void **address; // of the function pointer to fill in
} LibraryFunction;

// `functions` ends with an entry that has no name.
bool shared_library_load(const char *file, const LibraryFunction *functions, Error *error);

#endif
