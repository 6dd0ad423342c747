// What the running instruction has seen so far.
//
// A half-finished instruction lives on the C stack, which cannot be saved. Its registers at the
// start and the answers that it got from the bus can: running it again on those alone rebuilds the
// stack, without touching the rest of the machine. The journal is kept only on request.
#ifndef OCS_MACHINE_JOURNAL_H
#define OCS_MACHINE_JOURNAL_H

#include "core/m68k/m68k.h"
#include "ocsemu/ocsemu.h"

typedef enum {
    STEP_NONE, // between instructions, stopped or halted
    STEP_RESET,
    STEP_INSTRUCTION,
    STEP_EXCEPTIONS, // the trace and interrupts that follow an instruction
    STEP_UNRECORDED, // one of those three, with no journal
} CpuStep;

enum { JOURNAL_CAPACITY = 128 }; // a trace and seven interrupts on top of each other need 100

typedef struct {
    int64_t clock; // the CPU's, after the call
    uint16_t answer;
} JournalEntry;

typedef struct {
    M68k at_start;
    uint8_t step;
    uint8_t inside_call; // one more has begun
    uint8_t count;
    JournalEntry entries[JOURNAL_CAPACITY];

    // Not state.
    bool keeping, replaying;
    uint8_t replayed;
    M68k present;
} Journal;

// While it is on, machine_snapshot() works in the middle of an instruction, from the next one on.
// It makes the CPU slower.
void machine_keep_history(ocs_machine *machine, bool on);

// Whether the CPU's calls to the bus must come past the journal.
static inline bool journal_is_active(const Journal *journal)
{
    return journal->keeping || (journal->step != STEP_NONE && journal->step != STEP_UNRECORDED);
}

void journal_begin_step(ocs_machine *machine, CpuStep step);
void journal_begin_replay(ocs_machine *machine);
void journal_end_step(ocs_machine *machine);

// Around each call to the bus. If the first gives the answer, the call must not be made.
bool journal_answers(ocs_machine *machine, uint16_t *answer);
void journal_note(ocs_machine *machine, uint16_t answer);

#endif
