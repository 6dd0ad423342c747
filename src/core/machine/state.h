// Snapshots: quick states for going back within one run. ocsemu.h has those that are kept in files.
//
// Call these between runs, at any colour clock. Taking one changes nothing that the machine does.
#ifndef OCS_MACHINE_STATE_H
#define OCS_MACHINE_STATE_H

#include "core/machine/journal.h"

// Returns the size; `out` is whole only if `capacity` is enough. It has no ROMs and no checksum.
// The large parts come first and have fixed sizes, so two snapshots of a run differ in few places.
size_t machine_take_snapshot(ocs_machine *machine, bool with_pictures, uint8_t *out,
                             size_t capacity);

// Takes only an undamaged snapshot of this machine. It refuses one from before an ocs_load_state.
// Without pictures, the last two fields and the one under way are stale until they are drawn anew.
bool machine_restore_snapshot(ocs_machine *machine, const uint8_t *bytes, size_t size);

// Of all that the guest can see: neither the picture nor the sound, nor how the run was cut up.
uint64_t machine_state_hash(ocs_machine *machine);

#endif
