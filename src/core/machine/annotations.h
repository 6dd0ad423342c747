// What a program tells its tools through call 88 of the UAE trap, which the common gcc template
// uses: names for its graphics, shapes to draw over the picture, and files to keep. It is all part
// of the machine's state, and none of it reaches a field. Pointers hold until the machine runs.
#ifndef OCS_MACHINE_ANNOTATIONS_H
#define OCS_MACHINE_ANNOTATIONS_H

#include "ocsemu/ocsemu.h"

enum { ANNOTATION_NAME_SIZE = 33, OVERLAY_TEXT_SIZE = 128 }; // both are ISO 8859-1, with their zero

// ---- Names

typedef enum { RESOURCE_BITMAP, RESOURCE_PALETTE, RESOURCE_COPPER_LIST } ResourceKind;
enum { RESOURCE_INTERLEAVED = 1, RESOURCE_MASKED = 2, RESOURCE_HAM = 4 };

// Every number is the guest's word, and may be nonsense.
typedef struct {
    char name[ANNOTATION_NAME_SIZE];
    uint32_t address, size;
    uint16_t kind, flags;
    uint16_t width, height, planes; // a palette's width is its number of colours
} GuestResource;

// The oldest comes first. To register a name of a kind again replaces it.
const GuestResource *annotations_resources(const ocs_machine *machine, size_t *count);
const GuestResource *annotations_find(const ocs_machine *machine, ResourceKind kind,
                                      const char *name); // or NULL

// ---- The overlay, which is clear where it has no shape

enum { OVERLAY_WIDTH = 768, OVERLAY_HEIGHT = 576 };
typedef enum { OVERLAY_OUTLINE = 1, OVERLAY_BOX, OVERLAY_TEXT } OverlayKind;

// Edges are inclusive, and may lie outside the overlay. Text has only its left and top.
typedef struct {
    uint8_t kind;
    int16_t left, top, right, bottom;
    uint32_t rgb;
    char text[OVERLAY_TEXT_SIZE];
} OverlayShape;

// In the order of drawing.
const OverlayShape *annotations_overlay(const ocs_machine *machine, size_t *count);

// ---- Files. The guest loads what it has saved, or else from this folder within its ocs_folder.

#define ANNOTATION_FOLDER "debug"

// The name is plain: it has no separator and no control code, and does not begin with a dot.
typedef struct {
    char name[ANNOTATION_NAME_SIZE];
    uint32_t size;
    uint8_t *bytes;
} SavedFile;

// The last contents of each name, for the host to write. They outlast a reset.
const SavedFile *annotations_saved_files(const ocs_machine *machine, size_t *count);

#endif
