// What the CPU has seen since its registers were last copied.
//
// A half-finished instruction lives on the C stack, which is gone when a run ends. Its registers
// at the start and the answers that it got from the bus are not: running it again on those alone
// rebuilds the stack, without touching the rest of the machine.
//
// The registers are copied only every few lines, and each call to the bus notes one word. When a
// run ends, that stretch is rehearsed once, to trim the journal to its last instruction.
#ifndef OCS_MACHINE_JOURNAL_H
#define OCS_MACHINE_JOURNAL_H

#include "core/agnus/slots.h"
#include "core/m68k/m68k.h"
#include "ocsemu/ocsemu.h"

typedef enum {
    STEP_NONE, // between instructions, stopped or halted
    STEP_RESET,
    STEP_INSTRUCTION,
    STEP_EXCEPTIONS, // the trace and interrupts that follow an instruction
} CpuStep;

typedef enum { JOURNAL_NOTING, JOURNAL_REPLAYING, JOURNAL_REHEARSING } JournalMode;

enum {
    MOST_STEP_CALLS = 128, // a trace and seven interrupts on top of each other need 100
    JOURNAL_STRETCH = 128, // a line that ends with more answers than this begins a new stretch
    JOURNAL_CAPACITY = JOURNAL_STRETCH + LONG_LINE + MOST_STEP_CALLS,
};

typedef struct {
    size_t count;
    uint16_t answers[JOURNAL_CAPACITY];
    M68k at_start;
    uint8_t step;
    uint8_t inside_call; // one more has begun, or is about to

    // Not state.
    uint8_t mode;    // a JournalMode
    uint16_t answer; // to the call that has just been replayed
    size_t replayed;
    M68k present;
    int64_t unanswered_at; // in a rehearsal, the CPU's clock at the first call past the answers
} Journal;

static inline void journal_begin_step(Journal *journal, CpuStep step, const M68k *cpu)
{
    journal->step = (uint8_t)step;
    journal->inside_call = true;
    journal->at_start = *cpu;
}

static inline void journal_end_step(Journal *journal)
{
    journal->step = STEP_NONE;
    journal->inside_call = false;
    journal->count = 0;
}

// After each call to the bus.
ALWAYS_INLINE uint16_t journal_note(Journal *journal, uint16_t answer)
{
    return journal->answers[journal->count++] = answer;
}

// Before each call to the bus, unless the mode is JOURNAL_NOTING. If it sets `answer`, the call
// must not be made.
bool journal_answers(Journal *journal, M68k *cpu);

// Around the step that an earlier run left unfinished.
void journal_begin_replay(Journal *journal, M68k *cpu);
void journal_end_replay(Journal *journal, M68k *cpu);

// When a run has ended at `now`, inside a call to the bus. An instruction that has done nothing
// yet, and is not due to begin, is taken back. So a run ends the same way with any hooks, or none.
void journal_trim(Journal *journal, M68k *cpu, Clock now);

#endif
