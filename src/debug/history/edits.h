// All that reaches a machine from outside while it is being debugged: writes from the console and
// input from the window. Edits are logged with their moments, so that a replay makes them again.
#ifndef OCS_DEBUG_EDITS_H
#define OCS_DEBUG_EDITS_H

#include "debug/history/last_writers.h"
#include "session/emulation.h"

typedef enum { EDIT_MEMORY, EDIT_CPU_REGISTER, EDIT_INPUT } EditKind;

typedef struct {
    EditKind kind;
    Moment moment;
    uint32_t target; // an address, or a register as expression.h numbers them
    uint32_t value;  // for a register
    Bytes bytes;     // for memory
    InputEvent input;
} Edit;

// All zero is none.
typedef struct {
    Edit *items;
    size_t count;
    size_t done; // the others lie in the future, since the machine has gone back
} Edits;

// Whether the machine can take the edit now.
bool edit_check(const Edit *edit, const ocs_machine *machine, Error *error);

// Takes the place of the future. It copies the bytes.
void edits_add(Edits *edits, Edit edit);
Moment edits_next(const Edits *edits); // or MOMENT_NEVER
void edits_apply_due(Edits *edits, Emulation *emulation, LastWriters *last_writers);
void edits_free(Edits *edits);

#endif
