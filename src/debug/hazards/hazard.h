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
    HAZARD_BUFFER_OVERRUN,
    HAZARD_TORN_PICTURE,
    HAZARD_COPPER_RACE,
    HAZARD_INTERRUPT_STORM,
    HAZARD_BLIT_UNWAITED,
    HAZARD_SYSTEM_MISUSE,
    HAZARD_NEEDS_KICKSTART_2,
    HAZARD_KINDS,
} HazardKind;

enum { NOWHERE = ADDRESS_MASK + 1, MOST_CALLERS = 6 };

// An instruction of the CPU or the copper.
typedef struct {
    uint32_t pc;
    bool is_copper;
} Culprit;

// The calls that led to an instruction, innermost first. It ends at an interrupt's handler.
typedef struct {
    uint32_t count;
    uint32_t calls[MOST_CALLERS];
} CallTrace;

typedef struct {
    HazardKind kind;
    Culprit culprit;
    uint32_t address; // of the memory or the handler that it concerns, or NOWHERE
    // Hazards of one kind with the same place are repeats. It is the PC, unless one mistake spreads
    // over many instructions.
    uint32_t place;
    uint16_t registers; // a bit for each that an interrupt changed. A sink may add earlier ones
    BeamPlace beam;     // of the slot at fault, and its clock
    Clock clock;
    bool is_late;    // it has come to light only some time after that
    CallTrace trace; // where it is known
} Hazard;

const char *hazard_name(HazardKind kind);
const char *hazard_consequence(HazardKind kind); // a sentence
const char *hazard_remedy(HazardKind kind);      // the same
bool hazard_named(const char *name, HazardKind *kind, Error *error);

// "PC $C01234 draw+$12 (roto.s:40)"
AddressText culprit_describe(Culprit culprit, const Symbols *symbols);

#endif
