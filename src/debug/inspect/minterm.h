// A blitter minterm as a short formula: $CA is "AB | ~AC".
#ifndef OCS_DEBUG_MINTERM_H
#define OCS_DEBUG_MINTERM_H

#include <stdint.h>

typedef struct {
    char text[48];
} Formula;

Formula minterm_formula(uint8_t minterm);

#endif
