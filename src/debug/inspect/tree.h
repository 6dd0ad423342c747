// Each chip as a tree of named values, for a face that shows them all alike.
#ifndef OCS_DEBUG_INSPECT_TREE_H
#define OCS_DEBUG_INSPECT_TREE_H

#include "debug/inspect/place.h"

typedef enum {
    CHIP_CPU,
    CHIP_CUSTOM, // the registers that no other has
    CHIP_COPPER,
    CHIP_BLITTER,
    CHIP_COLORS,
    CHIP_SPRITES,
    CHIP_AUDIO,
    CHIP_CIAS,
    CHIP_DRIVES,
    CHIP_COUNT,
} Chip;

typedef struct ValueTree ValueTree;

struct ValueTree {
    char name[24];
    char text[280];
    char set_as[24]; // the name for debugger_set_register, or "" if it cannot be set
    bool is_address;
    uint32_t number;
    ValueTree *items;
    size_t count;
};

const char *chip_name(Chip chip);
ValueTree view_chip(const Debugger *debugger, Chip chip);
void value_tree_free(ValueTree *tree);

#endif
