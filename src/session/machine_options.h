// The settings that every command shares: which A500 to build, and what to do to it.
#ifndef OCS_HOST_MACHINE_OPTIONS_H
#define OCS_HOST_MACHINE_OPTIONS_H

#include "ocsemu/ocsemu.h"
#include "session/input.h"
#include "session/symbol_inputs.h"

typedef struct {
    uint32_t chip_size, slow_size, fast_size;
    uint32_t seed;
    ocs_agnus agnus;
    bool ntsc, df1, no_debug_trap, save_disks;
    const char *rom, *ext_rom, *member; // borrowed, or NULL
    InputScript script;
    SymbolOptions symbols;
} MachineOptions;

extern const Option machine_option_table[];

// A size such as 512K, which is a multiple of `step`.
bool parse_size(const char *text, uint32_t *size, uint32_t step, uint32_t most);

MachineOptions machine_options_default(void);
void machine_options_free(MachineOptions *options);

#endif
