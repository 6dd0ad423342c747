// From an opcode to its handler. generate.c writes both tables at build time, from patterns.c.
// Two steps keep the big table free of pointers, so it needs no relocating and stays shared.
#ifndef OCS_M68K_DECODER_TABLES_H
#define OCS_M68K_DECODER_TABLES_H

#include "core/m68k/m68k.h"

enum { M68K_OPCODE_COUNT = 0x10000 };

typedef void M68kHandler(M68k *cpu, unsigned opcode);

extern const uint16_t m68k_handler_of_opcode[M68K_OPCODE_COUNT];
extern M68kHandler *const m68k_handlers[];

#endif
