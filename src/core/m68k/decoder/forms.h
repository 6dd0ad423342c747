// What an opcode is, from the same patterns that make its handler.
#ifndef OCS_M68K_DECODER_FORMS_H
#define OCS_M68K_DECODER_FORMS_H

#include "core/m68k/decoder/tables.h"
#include "core/m68k/types.h"

// These lie above the bits of a pattern's modes.
typedef enum {
    CALLS = 1 << 16,       // BSR and JSR
    RETURNS = 1 << 17,     // RTS, RTR and RTE
    ONLY_WRITES = 1 << 18, // the 68000 reads the operand first, and drops what it read
} M68kTraits;

typedef struct {
    char bits[24];
    char listing[28]; // empty for what is no instruction
    unsigned traits;
} M68kForm;

extern const M68kForm m68k_forms[];
extern const uint8_t m68k_form_of_handler[];

static inline const M68kForm *m68k_form(uint16_t opcode)
{
    return &m68k_forms[m68k_form_of_handler[m68k_handler_of_opcode[opcode]]];
}

static inline bool m68k_opcode_has(uint16_t opcode, M68kTraits traits)
{
    return m68k_form(opcode)->traits & traits;
}

#endif
