// Where the program is, for those who wait for it to reach an address.
#ifndef OCS_DEBUG_PROFILE_PROGRAM_PLACE_H
#define OCS_DEBUG_PROFILE_PROGRAM_PLACE_H

#include "ocsemu/ocsemu.h"

typedef struct {
    uint32_t pc;
    uint32_t loads; // changes when a program is loaded, and its symbols move
    bool started;
} ProgramPlace;

// From an observer, before an instruction.
ProgramPlace program_place(const ocs_machine *machine);

#endif
