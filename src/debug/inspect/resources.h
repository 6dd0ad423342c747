// The bitmaps, palettes and copper lists to which the program has given names.
#ifndef OCS_DEBUG_INSPECT_RESOURCES_H
#define OCS_DEBUG_INSPECT_RESOURCES_H

#include "core/machine/annotations.h"
#include "debug/inspect/bitmaps.h"

typedef struct {
    char name[2 * ANNOTATION_NAME_SIZE]; // safe to print
    const char *kind;
    NamedAddress at;
    uint32_t size;
    bool is_bitmap, is_palette;
    PlaneLayout layout; // a palette's width is its number of colours
} Resource;

typedef struct {
    Resource *items;
    size_t count;
} Resources;

Resources view_resources(const Debugger *debugger);
bool view_resource(const Debugger *debugger, ResourceKind kind, const char *name, Resource *view);

// The colour registers, and over them the palette of that name unless it is "".
bool view_colors(const Debugger *debugger, const char *palette, bool is_ham, ColorTable *view,
                 Error *error);

#endif
