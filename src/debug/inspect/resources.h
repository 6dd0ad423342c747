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

// What is worth a look as a bitmap: the display's planes, the resources, and chip RAM's large
// labels.
Resources view_bitmap_choices(Debugger *debugger);

// Of a registered bitmap, or else the value of an expression.
bool bitmap_address(const Debugger *debugger, const char *name, uint32_t *address, Error *error);

// The colour registers, and over them the palette of that name unless it is "".
bool view_colors(const Debugger *debugger, const char *palette, bool is_ham, ColorTable *view,
                 Error *error);

// Where the planes would show in one colour, makes the table a ramp of greys, and returns true.
bool colors_grey_if_flat(ColorTable *view, unsigned planes);

#endif
