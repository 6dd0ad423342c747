#include "debug/history/bus_trace.h"

#include <stdlib.h>
#include <string.h>

void bus_trace_clear(BusTrace *bus_trace)
{
    free(bus_trace->blits.items);
    memset(bus_trace, 0, sizeof *bus_trace);
}

// ---- Instructions

void bus_trace_note_instruction(BusTrace *bus_trace, const ocs_machine *machine)
{
    bus_trace->instructions[bus_trace->instruction_count++ % HISTORY_LENGTH] =
        (InstructionRecord){peek_pc(machine), machine->agnus.clock, peek_beam(machine)};
}

const InstructionRecord *bus_trace_instruction(const BusTrace *bus_trace, uint64_t age)
{
    if (age >= MIN(bus_trace->instruction_count, HISTORY_LENGTH))
        return NULL;
    return &bus_trace->instructions[(bus_trace->instruction_count - 1 - age) % HISTORY_LENGTH];
}

// ---- Slots

static SlotRecord *record_for_last_slot(BusTrace *bus_trace, const ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    int hpos = agnus_hpos(agnus, agnus->clock - 1);
    LineRecord *passes = bus_trace->lines[agnus->beam.vpos];
    LineRecord *line = &passes[passes[1].start > passes[0].start];
    if (line->start != agnus->beam.line_start || line->end == 0) {
        line = &passes[line == passes];
        *line =
            (LineRecord){.start = agnus->beam.line_start, .frame = machine->frame, .first = hpos};
    }
    line->end = hpos + 1;
    return &line->slots[hpos];
}

void bus_trace_note_cpu_access(BusTrace *bus_trace, const ocs_machine *machine, CpuAccess access)
{
    PageKind kind = machine->memory.kind[page_of(access.address)];
    if (kind == PAGE_CHIP || kind == PAGE_SLOW || kind == PAGE_CUSTOM)
        *record_for_last_slot(bus_trace, machine) =
            (SlotRecord){access.address, access.value, OWNER_CPU,
                         access.kind == ACCESS_WRITE ? SLOT_WROTE : SLOT_READ};
}

static void forget_old_blits(BusTrace *bus_trace, int64_t frame)
{
    BlitRecord *blits = bus_trace->blits.items;
    size_t old = 0;
    while (old < bus_trace->blits.count && (uint64_t)(frame - blits[old].end.frame) > 1)
        old++;
    if (old > 0)
        memmove(blits, blits + old, (bus_trace->blits.count -= old) * sizeof *blits);
}

static void note_blit(BusTrace *bus_trace, const Blitter *blitter, const LastWriters *last_writers,
                      const Slot *slot)
{
    BlitRecord *last =
        bus_trace->blits.count ? &bus_trace->blits.items[bus_trace->blits.count - 1] : NULL;
    if (last && !last->ended) {
        last->taken += (slot->events & SLOT_BLIT_TOOK) != 0;
        last->waited += (slot->events & SLOT_BLIT_WAITED) != 0;
        last->ended = slot->events & SLOT_BLIT_ENDED;
        last->end = slot->place;
    }
    if (slot->events & SLOT_BLIT_STARTED) {
        BlitRecord blit = {.registers = *blitter,
                           .starter = last_writers->blit_starter,
                           .start = slot->place,
                           .end = slot->place};
        forget_old_blits(bus_trace, slot->place.frame);
        LIST_APPEND(&bus_trace->blits, blit);
    }
}

void bus_trace_note_slot(BusTrace *bus_trace, const ocs_machine *machine,
                         const LastWriters *last_writers, const Slot *slot)
{
    SlotRecord *record = record_for_last_slot(bus_trace, machine);
    if (slot->owner == OWNER_CPU)
        record->owner = OWNER_CPU;
    else
        *record = (SlotRecord){slot->address, slot->value, slot->owner, (uint8_t)slot->events};
    note_blit(bus_trace, &machine->agnus.blitter, last_writers, slot);
}

const LineRecord *bus_trace_line(const BusTrace *bus_trace, int vpos, int hpos)
{
    const LineRecord *last = NULL;
    for (const LineRecord *line = bus_trace->lines[vpos]; line < bus_trace->lines[vpos] + 2; line++)
        if (hpos >= line->first && hpos < line->end && (!last || line->start > last->start))
            last = line;
    return last;
}

const SlotRecord *bus_trace_slot(const BusTrace *bus_trace, int vpos, int hpos)
{
    const LineRecord *line = bus_trace_line(bus_trace, vpos, hpos);
    return line ? &line->slots[hpos] : NULL;
}
