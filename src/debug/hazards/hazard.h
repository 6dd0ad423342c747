// Something that a program did which a real A500 may punish. docs/checking.md describes each kind.
#ifndef OCS_DEBUG_HAZARDS_HAZARD_H
#define OCS_DEBUG_HAZARDS_HAZARD_H

#include "debug/inspect/peek.h"
#include "debug/symbols/symbols.h"

typedef enum {
    HAZARD_INTERRUPT_REGISTER,
    HAZARD_BLITTER_BUSY,
    HAZARD_BLIT_PENDING,
    HAZARD_UNWRITTEN_READ,
    HAZARD_UNWRITTEN_DMA,
    HAZARD_STRAY_WRITE,
    HAZARD_STACK_OVERFLOW,
    HAZARD_DMA_OUTSIDE_CHIP,
    HAZARD_COPPER_RUNAWAY,
    HAZARD_COPPER_PROTECTED,
    HAZARD_WRITE_ONLY_READ,
    HAZARD_PREFETCH_MODIFIED,
    HAZARD_STEP_TOO_FAST,
    HAZARD_READ_TOO_SOON,
    HAZARD_UAE_CALL,
    HAZARD_EXCEPTION,
    HAZARD_KINDS,
} HazardKind;

enum { NOWHERE = ADDRESS_MASK + 1 };

// An instruction of the CPU or the copper.
typedef struct {
    uint32_t pc;
    bool is_copper;
} Culprit;

typedef struct {
    HazardKind kind;
    Culprit culprit;
    uint32_t address; // of the memory or the handler that it concerns, or NOWHERE
    // Hazards of one kind with the same place are repeats. It is the PC, unless one mistake spreads
    // over many instructions.
    uint32_t place;
    uint16_t registers; // a bit for each that an interrupt changed. A sink may add earlier ones
    BeamPlace beam;
} Hazard;

const char *hazard_name(HazardKind kind);
const char *hazard_consequence(HazardKind kind); // a sentence
bool hazard_named(const char *name, HazardKind *kind, Error *error);

// "PC $C01234 draw+$12 (roto.s:40)"
AddressText culprit_describe(Culprit culprit, const Symbols *symbols);

#endif
