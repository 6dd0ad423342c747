// The CPU with its journal, and the host port.
#include "core/machine/state/stream.h"

#include <stdlib.h>

// How far the CPU's clock can be from Agnus's: a stall is all the same after a few slots, and
// RESET and DIVS are the longest spells off the bus.
enum { MOST_CPU_LAG = 64, MOST_CPU_LEAD = 1024 };

static void stream_registers(Stream *stream, M68k *cpu)
{
    RANGED(cpu->clock, -MOST_CPU_LAG, 2 * stream->now + MOST_CPU_LEAD);
    if (stream->mode != STREAM_HASH) // an instruction that is taken back loses it, and needs none
        RANGED(cpu->ipl_sampled_at, -MOST_CPU_LAG, 2 * stream->now + MOST_CPU_LEAD);
    ARRAY(cpu->r);
    FIELD(cpu->other_sp);
    FIELD(cpu->pc);
    FIELD(cpu->instruction_pc);
    FIELD(cpu->ir);
    FIELD(cpu->irc);
    FIELD(cpu->ird);
    RANGED(cpu->state, M68K_RUNNING, M68K_HALTED);
    FLAG(cpu->c);
    FLAG(cpu->v);
    FLAG(cpu->z);
    FLAG(cpu->n);
    FLAG(cpu->x);
    RANGED(cpu->interrupt_mask, 0, 7);
    FLAG(cpu->supervisor);
    FLAG(cpu->trace);
    FLAG(cpu->trace_due);
    FLAG(cpu->saw_level_7);
}

static void stream_journal(Stream *stream, Journal *journal)
{
    RANGED(journal->step, STEP_NONE, STEP_EXCEPTIONS);
    FLAG(journal->inside_call);
    uint8_t count = (uint8_t)journal->count;
    journal->count = RANGED(count, 0, MOST_STEP_CALLS);
    stream_require(stream, journal->step != STEP_NONE || (!count && !journal->inside_call));
    if (!journal->count && !journal->inside_call)
        return;
    stream_registers(stream, &journal->at_start);
    for (unsigned i = 0; i < journal->count; i++) {
        if (stream->version < 2)
            stream_bytes(stream, &(int64_t){0}, sizeof(int64_t)); // the CPU's clock
        FIELD(journal->answers[i]);
    }
}

void stream_cpu(Stream *stream, ocs_machine *machine)
{
    stream_registers(stream, &machine->cpu);
    if (stream->mode == STREAM_LOAD)
        machine->cpu.clock = MAX(machine->cpu.clock, 2 * stream->now - MOST_CPU_LAG);
    if (stream->mode != STREAM_HASH)
        stream_journal(stream, &machine->journal);
}

static void stream_executable(Stream *stream, HostPort *port)
{
    uint32_t size = port->executable ? (uint32_t)port->executable_size : 0;
    RANGED(size, 0, (int64_t)stream->size);
    if (stream->mode == STREAM_LOAD) {
        free(port->executable);
        port->executable = NULL;
    }
    if (stream->mode == STREAM_LOAD && size) {
        port->executable = malloc(size);
        port->executable_size = size;
        stream_require(stream, port->executable);
    }
    stream_bytes(stream, port->executable, size);
    stream_bytes(stream, port->executable_name, sizeof port->executable_name - 1);
}

void stream_host_port(Stream *stream, HostPort *port)
{
    stream_executable(stream, port);
    RANGED(port->hunk_count, 0, MAX_TRACKED_HUNKS);
    for (unsigned i = 0; i < port->hunk_count; i++) {
        FIELD(port->hunks[i].address);
        FIELD(port->hunks[i].size);
    }
    FIELD(port->programs_started);
    FIELD(port->exception_pc);
    FIELD(port->return_code);
    FLAG(port->requests.warp);
    FLAG(port->requests.debugger);
    FLAG(port->requests.quit);
    RANGED(port->requests.idle, 0, MAX_IDLE_DEPTH);
    FIELD(port->requests.idle_marks);
    ARRAY(port->printf.arguments);
    RANGED(port->printf.count, 0, PRINTF_MAX_ARGUMENTS);
    FLAG(port->printf.overflowed);
    FIELD(port->printf.upper);
    FIELD(port->printf.packed);
    stream_bytes(stream, port->refusal, sizeof port->refusal - 1);
    RANGED(port->refusal_frame, -LAST_CLOCK, LAST_CLOCK);
    if (stream->version < 2) {
        port->began = true; // its ROM would never say so
        return;
    }
    RANGED(port->printf.printed_at, 0, LAST_CLOCK);
    FIELD(port->caller);
    FIELD(port->caller_at);
    FLAG(port->began);
    FIELD(port->lines_in_ram);
    stream_annotations(stream, port);
}
