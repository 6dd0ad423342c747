#include "core/machine/journal.h"

#include <string.h>

static void return_to_present(Journal *journal, M68k *cpu)
{
    *cpu = journal->present;
    cpu->attention = true;
    journal->mode = JOURNAL_NOTING;
    journal->inside_call = true;
}

static void return_to_start(Journal *journal, M68k *cpu, JournalMode mode)
{
    journal->present = *cpu;
    *cpu = journal->at_start;
    journal->mode = (uint8_t)mode;
    journal->replayed = 0;
}

void journal_begin_replay(Journal *journal, M68k *cpu)
{
    if (journal->count || journal->inside_call)
        return_to_start(journal, cpu, JOURNAL_REPLAYING);
    else
        journal_begin_step(journal, journal->step, cpu);
}

void journal_end_replay(Journal *journal, M68k *cpu)
{
    if (journal->mode == JOURNAL_REPLAYING)
        return_to_present(journal, cpu); // the journal was not this instruction's
    journal_end_step(journal);
}

bool journal_answers(Journal *journal, M68k *cpu)
{
    size_t call = journal->replayed++;
    bool is_known = call < journal->count;
    journal->answer = is_known ? journal->answers[call] : 0;
    if (journal->mode == JOURNAL_REHEARSING) {
        if (call == journal->count)
            journal->unanswered_at = cpu->clock;
        return true; // past the answers, the instruction ends on any at all
    }
    if (call + 1 >= journal->count + journal->inside_call)
        return_to_present(journal, cpu);
    return is_known;
}

// Leaves the registers of the stretch's last instruction in `at_start`, and returns its first call.
static size_t rehearse(Journal *journal, M68k *cpu)
{
    size_t first;
    return_to_start(journal, cpu, JOURNAL_REHEARSING);
    do {
        first = journal->replayed;
        journal->at_start = *cpu;
        m68k_step(cpu);
    } while (journal->replayed <= journal->count && cpu->state == M68K_RUNNING);
    return_to_present(journal, cpu);
    return first;
}

void journal_trim(Journal *journal, M68k *cpu, Clock now)
{
    if (journal->step == STEP_INSTRUCTION) {
        size_t first = rehearse(journal, cpu);
        journal->count = MIN(journal->count - first, MOST_STEP_CALLS);
        memmove(journal->answers, journal->answers + first, journal->count * sizeof(uint16_t));
        int64_t began = cpu->clock - (journal->unanswered_at - journal->at_start.clock);
        if (journal->count == 0 && began >> 1 > now) {
            *cpu = journal->at_start;
            cpu->clock = cpu->ipl_sampled_at = began;
            journal_end_step(journal);
        }
    }
    // A replay has no use for these, and the same machine is to make the same bytes.
    journal->at_start.clock = journal->at_start.ipl_sampled_at = cpu->clock;
}
