#include "core/machine/machine.h"

static void update_map(ocs_machine *machine)
{
    if (UNLIKELY(machine->memory.watched != memory_is_watched(machine)))
        memory_map(machine);
}

void machine_keep_history(ocs_machine *machine, bool on)
{
    machine->journal.keeping = on;
    machine->cpu.attention = true;
    update_map(machine);
}

void journal_begin_step(ocs_machine *machine, CpuStep step)
{
    Journal *journal = &machine->journal;
    journal->step = (uint8_t)(journal->keeping ? step : STEP_UNRECORDED);
    journal->count = journal->inside_call = 0;
    if (journal->keeping)
        journal->at_start = machine->cpu;
}

static void end_replay(ocs_machine *machine)
{
    Journal *journal = &machine->journal;
    machine->cpu = journal->present;
    machine->cpu.attention = true;
    journal->replaying = false;
    journal->count = journal->replayed;
}

void journal_begin_replay(ocs_machine *machine)
{
    Journal *journal = &machine->journal;
    journal->replayed = 0;
    journal->replaying = journal->count || journal->inside_call;
    journal->present = machine->cpu;
    if (journal->replaying)
        machine->cpu = journal->at_start;
    else
        journal->at_start = machine->cpu;
    update_map(machine);
}

void journal_end_step(ocs_machine *machine)
{
    Journal *journal = &machine->journal;
    if (UNLIKELY(journal->replaying))
        end_replay(machine); // the journal was not this instruction's
    journal->step = STEP_NONE;
    journal->count = journal->inside_call = 0;
    update_map(machine);
}

bool journal_answers(ocs_machine *machine, uint16_t *answer)
{
    Journal *journal = &machine->journal;
    if (journal->replaying && journal->replayed < journal->count) {
        JournalEntry entry = journal->entries[journal->replayed++];
        machine->cpu.clock = entry.clock;
        *answer = entry.answer;
        if (journal->replayed == journal->count && !journal->inside_call)
            end_replay(machine);
        return true;
    }
    if (journal->replaying)
        end_replay(machine);
    journal->inside_call = true;
    return false;
}

void journal_note(ocs_machine *machine, uint16_t answer)
{
    Journal *journal = &machine->journal;
    journal->inside_call = false;
    if (journal->step != STEP_UNRECORDED && journal->count < JOURNAL_CAPACITY)
        journal->entries[journal->count++] = (JournalEntry){machine->cpu.clock, answer};
    else
        journal->step = STEP_UNRECORDED;
}
