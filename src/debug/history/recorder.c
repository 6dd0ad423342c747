#include "debug/history/recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ledger_note_write(Ledger *ledger, const ocs_machine *machine, unsigned reg, WriterKind kind,
                       Clock now)
{
    const Agnus *agnus = &machine->agnus;
    uint32_t pc = kind == WRITER_COPPER ? agnus->copper.instruction_pc & agnus->wiring.address_mask
                                        : machine->cpu.instruction_pc & ADDRESS_MASK;
    Writer writer = {kind, pc, {machine->frame, agnus->beam.vpos, agnus_hpos(agnus, now)}, now};
    ledger->writers[reg / 2] = writer;
    if (reg == BLTSIZE || (reg == BLTSIZH && agnus_is_8372a(agnus))) {
        ledger->blit_starter = writer;
        ledger->blit = agnus->blitter;
    }
}

AddressText writer_describe(const Writer *writer, const Symbols *symbols)
{
    AddressText text = {"nothing that the debugger has seen"};
    if (writer->kind == WRITER_DEBUGGER)
        text = (AddressText){"the debugger"};
    else if (writer->kind != WRITER_UNKNOWN)
        snprintf(text.text, sizeof text.text, "the %s at %.230s",
                 writer->kind == WRITER_CPU ? "CPU" : "copper",
                 symbols_describe(symbols, writer->pc).text);
    return text;
}

void recorder_clear(Recorder *recorder)
{
    free(recorder->blits.items);
    memset(recorder, 0, sizeof *recorder);
}

// ---- Instructions

void recorder_note_instruction(Recorder *recorder, const ocs_machine *machine)
{
    recorder->instructions[recorder->instruction_count++ % HISTORY_LENGTH] =
        (InstructionRecord){peek_pc(machine), machine->agnus.clock, peek_beam(machine)};
}

const InstructionRecord *recorder_instruction(const Recorder *recorder, uint64_t age)
{
    if (age >= MIN(recorder->instruction_count, HISTORY_LENGTH))
        return NULL;
    return &recorder->instructions[(recorder->instruction_count - 1 - age) % HISTORY_LENGTH];
}

// ---- Slots

static SlotRecord *record_for_last_slot(Recorder *recorder, const ocs_machine *machine)
{
    const Agnus *agnus = &machine->agnus;
    int hpos = agnus_hpos(agnus, agnus->clock - 1);
    LineRecord *passes = recorder->lines[agnus->beam.vpos];
    LineRecord *line = &passes[passes[1].start > passes[0].start];
    if (line->start != agnus->beam.line_start || line->end == 0) {
        line = &passes[line == passes];
        *line =
            (LineRecord){.start = agnus->beam.line_start, .frame = machine->frame, .first = hpos};
    }
    line->end = hpos + 1;
    return &line->slots[hpos];
}

void recorder_note_cpu_access(Recorder *recorder, const ocs_machine *machine, CpuAccess access)
{
    PageKind kind = machine->memory.kind[page_of(access.address)];
    if (kind == PAGE_CHIP || kind == PAGE_SLOW || kind == PAGE_CUSTOM)
        *record_for_last_slot(recorder, machine) =
            (SlotRecord){access.address, access.value, OWNER_CPU,
                         access.kind == ACCESS_WRITE ? SLOT_WROTE : SLOT_READ};
}

static void forget_old_blits(Recorder *recorder, int64_t frame)
{
    BlitRecord *blits = recorder->blits.items;
    size_t old = 0;
    while (old < recorder->blits.count && (uint64_t)(frame - blits[old].end.frame) > 1)
        old++;
    if (old > 0)
        memmove(blits, blits + old, (recorder->blits.count -= old) * sizeof *blits);
}

static void note_blit(Recorder *recorder, const Blitter *blitter, const Ledger *ledger,
                      const Slot *slot)
{
    BlitRecord *last =
        recorder->blits.count ? &recorder->blits.items[recorder->blits.count - 1] : NULL;
    if (last && !last->ended) {
        last->taken += (slot->events & SLOT_BLIT_TOOK) != 0;
        last->waited += (slot->events & SLOT_BLIT_WAITED) != 0;
        last->ended = slot->events & SLOT_BLIT_ENDED;
        last->end = slot->place;
    }
    if (slot->events & SLOT_BLIT_STARTED) {
        BlitRecord blit = {.registers = *blitter,
                           .starter = ledger->blit_starter,
                           .start = slot->place,
                           .end = slot->place};
        forget_old_blits(recorder, slot->place.frame);
        LIST_APPEND(&recorder->blits, blit);
    }
}

void recorder_note_slot(Recorder *recorder, const ocs_machine *machine, const Ledger *ledger,
                        const Slot *slot)
{
    SlotRecord *record = record_for_last_slot(recorder, machine);
    if (slot->owner == OWNER_CPU)
        record->owner = OWNER_CPU;
    else
        *record = (SlotRecord){slot->address, slot->value, slot->owner, (uint8_t)slot->events};
    note_blit(recorder, &machine->agnus.blitter, ledger, slot);
}

const LineRecord *recorder_line(const Recorder *recorder, int vpos, int hpos)
{
    const LineRecord *last = NULL;
    for (const LineRecord *line = recorder->lines[vpos]; line < recorder->lines[vpos] + 2; line++)
        if (hpos >= line->first && hpos < line->end && (!last || line->start > last->start))
            last = line;
    return last;
}

const SlotRecord *recorder_slot(const Recorder *recorder, int vpos, int hpos)
{
    const LineRecord *line = recorder_line(recorder, vpos, hpos);
    return line ? &line->slots[hpos] : NULL;
}
