// Loads a library when it is first needed. Linking SDL2 and Capstone would add 7 MB and 10 ms to
// every headless run.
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
