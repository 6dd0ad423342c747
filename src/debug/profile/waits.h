// Finds the loops that only wait, in any program, by what they do.
//
// A pass through a loop waits if it starts no blit, touches the same addresses as the pass before,
// and one of these holds:
//   - it leaves registers and memory as they were, so that only something else can end it;
//   - it is short, reads the beam, DMACONR, INTREQR or a CIA, and branches on a condition;
//   - it is short, and all its branches test memory that it does not write, as when an idle loop
//     counts its rounds.
// One pass is enough if it writes only to the stack, and stops the CPU or reads only those
// registers. Its sites are then marked for good. A loop that only counts down, as a delay, is work.
#ifndef OCS_DEBUG_PROFILE_WAITS_H
#define OCS_DEBUG_PROFILE_WAITS_H

#include "core/machine/observer.h"
#include "debug/profile/call_tree.h"

enum { OPCODE_STOP = 0x4E72, LONGEST_WAIT_PASS = 128, KEPT_LOOP_HEADS = 4 };

// Running sums, whose differences describe a pass.
typedef struct {
    uint32_t instructions;
    uint32_t addresses, values; // hashes of where it reads and writes, and of what it writes
    uint32_t polls, blitter_polls, blits;
} Activity;

typedef struct {
    uint32_t site;
    Activity then, last_pass;
    uint32_t registers[16];
} LoopHead;

typedef enum { POLLS_NOTHING, POLLS_MEMORY, POLLS_BLITTER, POLLS_EVENT } PollSource;

typedef struct {
    uint32_t site;
    uint32_t read, written; // the last of each, or 0
    uint8_t source;         // of the last read: a PollSource
} PastStep;

// The main program and each level of interrupt have their own. All zero is a beginning.
typedef struct {
    Activity activity;
    uint32_t last_work; // activity.instructions at the last that was not known to wait
    PastStep steps[LONGEST_WAIT_PASS];
    LoopHead heads[KEPT_LOOP_HEADS];
    unsigned oldest_head;
} WaitFinder;

static inline void waits_note_instruction(WaitFinder *finder, uint32_t site, bool waits)
{
    uint32_t number = ++finder->activity.instructions;
    finder->steps[number % LONGEST_WAIT_PASS] = (PastStep){.site = site};
    if (!waits)
        finder->last_work = number;
}

typedef enum { TOUCH_OTHER, TOUCH_STARTS_BLIT, TOUCH_DISK } Touch;

// For a read or a write.
Touch waits_note_access(WaitFinder *finder, const ocs_machine *machine, CpuAccess access);

// The CPU has jumped back to this site, which has not been noted yet. True if it waits.
bool waits_note_loop(WaitFinder *finder, CallTree *tree, uint32_t site);

// An interrupt that comes again is no loop.
static inline void waits_forget_loops(WaitFinder *finder)
{
    for (unsigned i = 0; i < KEPT_LOOP_HEADS; i++)
        finder->heads[i].site = 0;
}

// A wait has just ended, with the end of a blit or not.
void waits_note_cause(const WaitFinder *finder, CallTree *tree, bool was_blit);

#endif
