// Builds a disk that plays several programs and a tune, one after another. A script is read, its
// files become segments, each segment gets its place in memory, and all are packed behind the
// kernel of effects/trackmo. docs/trackmo.md is the manual.
#ifndef OCS_TRACKMO_TRACKMO_H
#define OCS_TRACKMO_TRACKMO_H

#include "formats/ini_file.h"
#include "trackmo/segment.h"

enum { PART_NAME_SIZE = 32 };

typedef struct {
    const IniEntry *heading;
    const char *name, *program, *music;
    int64_t milliseconds; // 0 if it never ends
    int64_t pause_milliseconds;
    bool background;

    Segment segments[POOLS];
    Pool first_hunk;
    size_t room_after; // its memory is free when so many parts have ended
} TrackmoPart;

// All zero is an empty one, which may be freed.
typedef struct {
    const char *path;
    IniFile file;
    StringList paths; // of every file that the script names
    struct {
        TrackmoPart *items;
        size_t count;
    } parts;
    Segment tune[POOLS];
    bool tune_exceeds_range; // it has notes that the replay routine cannot play
    uint32_t disk_used;
} Trackmo;

// script.c. Files are looked for in `folder` first, if that is not NULL.
bool trackmo_read(Trackmo *trackmo, const char *path, const char *folder, Error *error);
void trackmo_free(Trackmo *trackmo);

// part.c and module.c, which leave the file's name out of an error.
bool part_link(TrackmoPart *part, Bytes executable, Error *error);
bool module_split(Trackmo *trackmo, Bytes module, Error *error);

// plan.c. The kernel keeps so much of the start of each pool.
bool trackmo_plan(Trackmo *trackmo, const uint32_t kept[POOLS], Error *error);

// disk.c. The caller frees the ADF.
bool trackmo_build(Trackmo *trackmo, Bytes kernel, Bytes *adf, Error *error);

#endif
