// The whole machine as bytes, at any colour clock. docs/save-states.md has the format.
//
// In the middle of an instruction this needs machine_keep_history() to have been on since that
// instruction began. Call these between runs; none of them changes what the machine goes on to do.
#ifndef OCS_MACHINE_STATE_H
#define OCS_MACHINE_STATE_H

#include "core/machine/journal.h"

bool machine_can_snapshot(const ocs_machine *machine);

// Returns the size, or 0 if it cannot be taken now. `out` is whole only if `capacity` is enough.
// The large parts come first and have fixed sizes, so two snapshots of a run differ in few places.
// ocs_load_state takes it.
size_t machine_snapshot(ocs_machine *machine, uint8_t *out, size_t capacity);

// Of all that the guest can see: neither the picture nor the sound, nor how the run was cut up.
uint64_t machine_state_hash(ocs_machine *machine);

#endif
