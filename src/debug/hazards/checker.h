// Watches a machine for hazards. It changes nothing, and a machine without one pays nothing.
//
//     Checker *checker = checker_create(emulation, &symbols, sink, context);
//     machine_observe(emulation->machine, checker_observer(checker));
//
// It does without the hooks for each slot and each instruction, which are slow. The CPU is followed
// by its bus cycles, a blit is worked out when it starts, other DMA once a line, and what a field
// has shown when it ends.
#ifndef OCS_DEBUG_HAZARDS_CHECKER_H
#define OCS_DEBUG_HAZARDS_CHECKER_H

#include "debug/hazards/hazard.h"
#include "session/emulation.h"

typedef struct Checker Checker;

// Gets every hazard, repeats too, from inside a hook. Returns NULL, or a text to which the checker
// is to add a sentence on what happened.
typedef Error *HazardSink(void *context, Hazard *hazard);

// If the machine has already run, all its RAM counts as written.
Checker *checker_create(const Emulation *emulation, Symbols *symbols, HazardSink *sink,
                        void *context);
void checker_free(Checker *checker);
Observer checker_observer(Checker *checker);

// What it knows of the run so far: plain bytes, which go with a snapshot of the machine.
Bytes checker_memory(Checker *checker);

// For a machine that has jumped to a moment of which there are no such bytes.
void checker_forget(Checker *checker);

#endif
