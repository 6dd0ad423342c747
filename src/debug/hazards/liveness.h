// Tells a hang from a program that is meant to stand still, by running on past the end of a run.
//
// The main program is what runs at the lowest interrupt level. It hangs if it can never run again,
// or if it writes nothing and keeps testing for something that does not come and is not the user's
// doing. A loop with no way out is a program that has finished, unless another machine does more.
#ifndef OCS_DEBUG_HAZARDS_LIVENESS_H
#define OCS_DEBUG_HAZARDS_LIVENESS_H

#include "debug/symbols/symbols.h"
#include "session/emulation.h"

// Whether something goes on after a run. Close to its beginning or end, two machines may differ by
// drift alone.
typedef enum { SIGN_UNSURE, SIGN_ABSENT, SIGN_PRESENT } LifeSign;

typedef enum {
    HANG_NONE,
    HANG_STOPPED, // by STOP, with nothing to wake it
    HANG_STALLED, // the CPU never gets the bus
    HANG_WAITING,
    HANG_IDLE,      // where another machine works
    HANG_STILL,     // where another machine's picture moves
    HANG_ELSEWHERE, // than where another machine comes to rest
} HangKind;

typedef struct {
    HangKind hang; // as far as one machine can tell
    bool runs_on;  // the program did not end while it was watched
    LifeSign works, moves;
    uint32_t first_pc, last_pc; // of the main program's loop
    AddressText where, what;    // that loop, and what it polls
} Liveness;

// Runs the machine on for as long as it takes. `drift` is how many frames the runs of two machines
// may lie apart, or 0 if this one is not to be compared. It stops early if `other`, which may be
// NULL, already shows a hang.
Liveness liveness_probe(Emulation *emulation, Symbols *symbols, int64_t drift,
                        const Liveness *other);

// Whether the first hangs, as is seen by holding it against the other.
HangKind liveness_compare(const Liveness *liveness, const Liveness *other);

// Whether a program that has returned did so because it could not go on.
bool program_has_failed(const ocs_machine *machine);

// `other` names the machine that it was compared with.
void liveness_describe(const Liveness *liveness, HangKind hang, const char *other, Error *line);

#endif
