// Writes numbered PNG files into a folder, on all the host's cores.
#ifndef OCS_FORMATS_PNG_SEQUENCE_H
#define OCS_FORMATS_PNG_SEQUENCE_H

#include "formats/picture.h"

typedef struct PngSequence PngSequence;

// NULL on failure. The folder's name must outlive it.
PngSequence *png_sequence_open(const char *folder, int scale, Error *error);

// May take over the picture, and leave it empty. A new file appears soon, but an old one is
// replaced only at the commit: the program may yet read it.
bool png_sequence_add(PngSequence *sequence, int64_t number, Picture *picture, Error *error);

// NULL is allowed. It must be freed whether it was committed or not.
bool png_sequence_commit(PngSequence *sequence, Error *error);
void png_sequence_free(PngSequence *sequence);

#endif
