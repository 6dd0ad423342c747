// A seeded program that keeps every chip busy with odd settings, for tests that compare runs.
#ifndef OCS_TESTS_SUPPORT_CHAOS_H
#define OCS_TESTS_SUPPORT_CHAOS_H

#include "support/rig.h"

// At line 0, with the copper and the CPU about to start. The same seed gives the same machine.
ocs_machine *chaos_create(uint64_t seed);
ocs_machine *chaos_create_with(ocs_config config, uint64_t seed);

// What a run has shown. Start it at zero.
typedef struct {
    ocs_machine *machine;
    uint64_t slots, pixels, samples;
} Trace;

// Adds the owner of every slot to trace->slots. `extra` may bring other hooks, which get the trace.
void trace_attach(Trace *trace, ocs_machine *machine, Observer extra);

// Runs up to `count` clocks, and adds the field and its sound to the trace if it ends.
void trace_run(Trace *trace, Clock count);

#endif
