// One row for each custom register, for the bus and the debugger alike.
#ifndef OCS_BASE_REGISTER_TABLE_H
#define OCS_BASE_REGISTER_TABLE_H

#include "core/base/base.h"
#include "core/base/registers.h"

enum { REGISTER_COUNT = 256 };

typedef enum {
    REGISTER_READABLE = 1,
    REGISTER_IN_AGNUS = 2,
    REGISTER_IN_DENISE = 4,
    REGISTER_IN_PAULA = 8,
    REGISTER_IN_SHIFTERS = 16, // Denise's, and in step with the bitplane fetch
    REGISTER_BIG_AGNUS = 32,   // only the 8372A has it
} RegisterFlag;

typedef struct {
    const char *name;
    uint8_t high_bit, low_bit;
} RegisterField;

typedef struct {
    const char *name; // NULL where there is no register
    uint8_t flags;
    uint8_t agnus_delay;         // colour clocks from the write's slot until Agnus uses the value
    uint8_t denise_delay;        // hires pixels from the slot until the picture shows it
    const RegisterField *fields; // NULL, or a list that ends with a NULL name
} RegisterInfo;

extern const RegisterInfo register_table[REGISTER_COUNT];

static inline const RegisterInfo *register_info(unsigned reg)
{
    return &register_table[reg / 2 % REGISTER_COUNT];
}

#endif
