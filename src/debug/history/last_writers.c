#include "debug/history/last_writers.h"

#include <stdio.h>

void last_writers_note(LastWriters *last_writers, const ocs_machine *machine, unsigned reg,
                       WriterKind kind, Clock now)
{
    const Agnus *agnus = &machine->agnus;
    uint32_t pc = kind == WRITER_COPPER ? agnus->copper.instruction_pc & agnus->wiring.address_mask
                                        : machine->cpu.instruction_pc & ADDRESS_MASK;
    Writer writer = {kind, pc, {machine->frame, agnus->beam.vpos, agnus_hpos(agnus, now)}, now};
    last_writers->registers[reg / 2] = writer;
    if (reg == BLTSIZE || (reg == BLTSIZH && agnus_is_8372a(agnus))) {
        last_writers->blit_starter = writer;
        last_writers->blit = agnus->blitter;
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
