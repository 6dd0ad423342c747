#include "debug/inspect/lineage/transcript.h"

#include <stdlib.h>
#include <string.h>

static Transfer cpu_transfer(const ocs_machine *machine, CpuAccess access)
{
    bool is_chip = machine->memory.kind[page_of(access.address)] == PAGE_CHIP;
    uint32_t address = is_chip ? access.address % machine->config.chip_size : access.address;
    return (Transfer){address, access.size, access.value, access.kind == ACCESS_WRITE,
                      machine->cpu.clock / 2 - 1};
}

static Transfer host_transfer(const ocs_machine *machine, uint32_t address, uint32_t size)
{
    return (Transfer){address, size, 0, true, machine->cpu.clock / 2};
}

// Of the slot that has just passed.
static SlotOwner last_owner(const Agnus *agnus)
{
    return agnus->owner[agnus_hpos(agnus, agnus->clock - 1)];
}

static Transfer dma_transfer(const Agnus *agnus)
{
    bool writes = last_owner(agnus) == OWNER_BLITTER_D ||
                  (last_owner(agnus) == OWNER_DISK && !(agnus->data.requests & PAULA_WRITES_DISK));
    return (Transfer){agnus->bus_address, 2, agnus->bus_data, writes, agnus->clock - 1};
}

// ---- The quick replay

typedef struct {
    const ocs_machine *machine;
    const Lineage *lineage;
    Clock last;
} Search;

static void search_transfer(Search *search, Transfer transfer)
{
    for (size_t i = 0; transfer.is_write && i < search->lineage->count; i++) {
        const LineageStep *step = &search->lineage->items[i];
        if (step->origin == ORIGIN_SOUGHT && transfer.clock < step->before &&
            transfer_covers(&transfer, step->bit_address))
            search->last = MAX(search->last, transfer.clock);
    }
}

static void search_cpu(void *context, CpuAccess access)
{
    Search *search = context;
    search_transfer(search, cpu_transfer(search->machine, access));
}

static void search_dma(void *context, unsigned events)
{
    (void)events;
    Search *search = context;
    search_transfer(search, dma_transfer(&search->machine->agnus));
}

static void search_host(void *context, uint32_t address, uint32_t size)
{
    Search *search = context;
    search_transfer(search, host_transfer(search->machine, address, size));
}

Clock find_last_write(Debugger *debugger, Moment from, Moment to, const Lineage *lineage)
{
    Search search = {debugger->machine, lineage, -1};
    for (const LineageStep *step = lineage->items; step < lineage->items + lineage->count; step++)
        if (step->origin == ORIGIN_SOUGHT &&
            !machine_mark(debugger->machine, MARK_WRITE, step->bit_address / 8, 1))
            memory_exhausted();
    debugger_replay(debugger, from, to,
                    (Observer){.marked_access = search_cpu,
                               .chip_event = search_dma,
                               .host_write = search_host,
                               .context = &search});
    return search.last;
}

// ---- The slow replay

typedef struct {
    Debugger *debugger;
    Transcript transcript;
    Blitter blitter; // a slot ago
    BlitWord draft;
    Clock seen;
} Scribe;

static void add_write(Scribe *scribe, Transfer transfer, Origin origin, size_t makers)
{
    const ocs_machine *machine = scribe->debugger->machine;
    int hpos = MAX(agnus_hpos(&machine->agnus, machine->agnus.clock - 1), 0);
    Write write = {transfer, origin, {machine->frame, machine->agnus.beam.vpos, hpos}, makers - 1};
    if (makers > 0)
        LIST_APPEND(&scribe->transcript.writes, write);
}

static void add_executed(Scribe *scribe, bool is_exception)
{
    const ocs_machine *machine = scribe->debugger->machine;
    Executed executed = {.pc = peek_pc(machine),
                         .is_exception = is_exception,
                         .first_transfer = scribe->transcript.cpu_transfers.count};
    memcpy(executed.registers, machine->cpu.r, sizeof executed.registers);
    ocs_read_memory(machine, executed.pc, executed.bytes, sizeof executed.bytes);
    LIST_APPEND(&scribe->transcript.instructions, executed);
}

static void on_instruction(void *context)
{
    add_executed(context, false);
}

static void on_exception(void *context, unsigned vector)
{
    (void)vector;
    add_executed(context, true);
}

static void on_cpu_access(void *context, CpuAccess access)
{
    Scribe *scribe = context;
    if (access.kind == ACCESS_FETCH)
        return;
    Transfer transfer = cpu_transfer(scribe->debugger->machine, access);
    LIST_APPEND(&scribe->transcript.cpu_transfers, transfer);
    if (transfer.is_write)
        add_write(scribe, transfer, ORIGIN_CPU, scribe->transcript.instructions.count);
}

static void on_host_write(void *context, uint32_t address, uint32_t size)
{
    Scribe *scribe = context;
    add_write(scribe, host_transfer(scribe->debugger->machine, address, size), ORIGIN_HOST, 1);
}

static uint32_t words_worked_out(const Blitter *blitter)
{
    return blitter->line_mode ? blitter->row
                              : (uint32_t)blitter->row * blitter->width + blitter->column;
}

static void finish_word(Scribe *scribe, const Blitter *before, const Blitter *after)
{
    Transcript *transcript = &scribe->transcript;
    BlitWord word = scribe->draft;
    word.begins_row = before->column == 0;
    word.begins_blit = words_worked_out(before) == 0;
    if (word.begins_blit || transcript->blits.count == 0) {
        TranscribedBlit blit = {view_blit_job(before), scribe->debugger->last_writers.blit_starter};
        LIST_APPEND(&transcript->blits, blit);
    }
    word.blit = transcript->blits.count - 1;
    word.bltcon0 = before->bltcon0;
    word.bltcon1 = before->bltcon1;
    if (after->line_mode)
        word.a_mask = (before->a & before->first_word_mask) >> (before->bltcon0 >> 12);
    else
        word.a_mask = (word.begins_row ? after->first_word_mask : 0xFFFF) &
                      (after->column == 0 ? after->last_word_mask : 0xFFFF);
    word.a_held = after->previous_a;
    word.b_held = after->shifted_b;
    word.c_held = after->c;
    LIST_APPEND(&transcript->words, word);
    scribe->draft = (BlitWord){0};
}

// A copy's D writes the word before the one that the same slot may finish; a line's writes its own.
static void on_slot(void *context)
{
    Scribe *scribe = context;
    const Agnus *agnus = &scribe->debugger->machine->agnus;
    if (agnus->clock == scribe->seen)
        return;
    const Blitter *blitter = &agnus->blitter;
    Transfer transfer = dma_transfer(agnus);
    size_t words_before = scribe->transcript.words.count;
    switch (last_owner(agnus)) {
    case OWNER_BLITTER_A: scribe->draft.a = transfer; break;
    case OWNER_BLITTER_B: scribe->draft.b = transfer; break;
    case OWNER_BLITTER_C: scribe->draft.c = transfer; break;
    default: break;
    }
    if (scribe->blitter.running && words_worked_out(blitter) > words_worked_out(&scribe->blitter))
        finish_word(scribe, &scribe->blitter, blitter);
    if (transfer.is_write && last_owner(agnus) == OWNER_DISK)
        add_write(scribe, transfer, ORIGIN_DISK, 1);
    else if (transfer.is_write)
        add_write(scribe, transfer, ORIGIN_BLIT,
                  blitter->line_mode ? scribe->transcript.words.count : words_before);
    scribe->blitter = *blitter;
    scribe->seen = agnus->clock;
}

Transcript transcribe(Debugger *debugger, Moment from, Moment to)
{
    Scribe scribe = {.debugger = debugger};
    debugger_replay(debugger, from, to,
                    (Observer){.slot = on_slot,
                               .instruction = on_instruction,
                               .cpu_access = on_cpu_access,
                               .exception = on_exception,
                               .host_write = on_host_write,
                               .context = &scribe});
    return scribe.transcript;
}

void transcript_free(Transcript *transcript)
{
    free(transcript->writes.items);
    free(transcript->instructions.items);
    free(transcript->cpu_transfers.items);
    free(transcript->words.items);
    free(transcript->blits.items);
}
