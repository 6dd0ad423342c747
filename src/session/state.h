// An emulation's place in time, as bytes in memory.
#ifndef OCS_SESSION_STATE_H
#define OCS_SESSION_STATE_H

#include "session/emulation.h"

// What goes with a snapshot of the machine: the frame, the place in the script, which disks are in
// the drives, and what the guest has written to the others. It is a few dozen bytes, and holds for
// this emulation until that is closed or loads a state. The caller frees it.
Bytes emulation_snapshot(const Emulation *emulation);
void emulation_restore(Emulation *emulation, Bytes snapshot);

// The two change places, while whatever points to either stays where it is.
void emulation_exchange(Emulation *emulation, Emulation *other);

// A whole save state, with every disk of the swap list.
Bytes emulation_make_state(Emulation *emulation);

// The state's frame is then begun, and scripted input goes on where it left off. Its disks take the
// first places in the swap list. After a failure nothing has changed.
ocs_error emulation_take_state(Emulation *emulation, Bytes state);

#endif
