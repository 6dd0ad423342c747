// What differs between one A500 and the next, and from one start to the next. All of it follows
// from the seed, so none of it is state. Seed 0 is the standard machine.
#ifndef OCS_MACHINE_SEED_H
#define OCS_MACHINE_SEED_H

#include "core/devices/drive.h"
#include "ocsemu/ocsemu.h"

// The moment at which the built-in ROM starts the program.
typedef struct {
    int vpos, hpos;
    uint32_t tod[2];
} HandOverPhase;

HandOverPhase seed_hand_over_phase(const ocs_config *config);
DriveTraits seed_drive_traits(const ocs_config *config);

// The one asked for; else the one that the chip RAM needs, or that the seed picks.
ocs_agnus seed_agnus(const ocs_config *config);

// The RAM that Agnus can address. An 8372A beside 512K of chip RAM finds slow RAM after it.
uint32_t seed_agnus_reach(const ocs_config *config);

void seed_fill_ram(const ocs_config *config, uint8_t *ram, size_t size);

// The same on every machine. The size is a multiple of four.
void seed_fill_with_noise(uint8_t *bytes, size_t size);

// At the hand-over: what other software would have left in the registers.
void seed_leave_registers(ocs_machine *machine);

#endif
