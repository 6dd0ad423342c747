// What Agnus tells an observer that does not want to see every slot. She notes an event, and comes
// back to the machine after that slot. None of this is state.
#ifndef OCS_AGNUS_PROBE_H
#define OCS_AGNUS_PROBE_H

#include "core/agnus/slots.h"

enum { CUSTOM_REGISTERS = 0xDFF000 };

// What is marked about a word of memory, or a custom register.
enum { MARK_PC = 1, MARK_READ = 2, MARK_WRITE = 4, MARK_COPPER = 8 };

typedef enum {
    CHIP_TRANSFERRED = 1 << 0,  // DMA moved a marked word; a bitplane's may only be near one
    CHIP_COPPER_READY = 1 << 1, // it has come to an instruction that has MARK_COPPER
    CHIP_COPPER_MOVED = 1 << 2, // it has written to a register that has MARK_WRITE
    CHIP_BLIT_STARTED = 1 << 3,
    CHIP_BLIT_ENDED = 1 << 4, // with its last word, or because another has been started
} ChipEvent;

typedef struct {
    const uint8_t *marks; // for each word of the CPU's map, or NULL
    bool on;
    uint8_t events;
    bool copper_was_ready;
    uint32_t copper_pc;
    Clock planes_marked_on; // the start of a line on which a bitplane comes near a mark
} Probe;

// Between two slots.
void probe_attach(Agnus *agnus, bool on, const uint8_t *marks);

void probe_raise(Agnus *agnus, ChipEvent event);

// The following are called only while there are marks.
void probe_transfer(Agnus *agnus, unsigned mark);
void probe_plane(Agnus *agnus, uint32_t address); // this line may fetch from there on
void probe_slot(Agnus *agnus, Clock now);         // in which the copper may have changed

#endif
