// RAM, ROM and the CPU's map of them, in pages of 64K.
//
//     $000000  chip RAM, repeated; the ROM while CIA-A's OVL is set
//     $200000  fast RAM
//     $A00000  the CIAs
//     $C00000  slow RAM; where none is fitted, the custom registers repeat
//     $DE0000  the custom registers
//     $E00000  the extension ROM, or the ROM again
//     $E80000  autoconfig
//     $F00000  the host port
//     $F80000  the ROM
#ifndef OCS_MACHINE_MEMORY_H
#define OCS_MACHINE_MEMORY_H

#include "core/base/base.h"
#include "ocsemu/ocsemu.h"

enum {
    PAGE_BYTES = 0x10000,
    PAGE_COUNT = 256,
    ADDRESS_MASK = 0xFFFFFF,
    FAST_RAM_START = 0x200000,
    SLOW_RAM_START = 0xC00000,
    ROM_START = 0xF80000,
    ROM_BYTES = 512 * 1024,
};

typedef enum {
    PAGE_NOTHING,
    PAGE_CHIP,
    PAGE_SLOW,
    PAGE_FAST,
    PAGE_ROM,
    PAGE_CIA,
    PAGE_CUSTOM,
    PAGE_AUTOCONFIG,
    PAGE_HOST_PORT,
} PageKind;

typedef struct {
    uint8_t overlay;
    uint32_t fast_configured; // how much of the fast RAM has been through autoconfig

    uint8_t *chip, *slow, *fast, *rom, *ext_rom;

    // Derived.
    uint8_t kind[PAGE_COUNT];
    uint8_t *bytes[PAGE_COUNT]; // NULL unless it is RAM or ROM
    // The same for chip and slow RAM, by AccessKind, where no observer would miss anything.
    uint8_t *shortcut[3][PAGE_COUNT];
    bool watched; // anywhere
} Memory;

static inline unsigned page_of(uint32_t address)
{
    return address / PAGE_BYTES % PAGE_COUNT;
}

ocs_error memory_init(Memory *memory, const ocs_config *config);
void memory_free(Memory *memory);

// Call the first when the overlay has changed, and the second when the observer or its marks have.
void memory_map(ocs_machine *machine);
void memory_find_shortcuts(ocs_machine *machine);

// Chip RAM and the custom registers repeat. This is the address by which a place is known.
uint32_t memory_usual_address(const ocs_machine *machine, uint32_t address);

// Fast RAM is always at its address. It also announces itself, for ROMs that only look this way.
uint16_t autoconfig_read(const ocs_machine *machine, uint32_t address);
void autoconfig_write(ocs_machine *machine, uint32_t address);

#endif
