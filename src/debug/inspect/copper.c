#include "debug/inspect/copper.h"

#include "debug/inspect/registers.h"

enum { WAIT_FOR_EVER = 0xFFFF, IR1_REGISTER = 0x1FE, IR2_BFD = 0x8000, IR2_MASKS = 0x7FFE };

static uint16_t chip_word(const ocs_machine *machine, uint32_t address)
{
    return load_be16(machine->memory.chip + (address & machine->agnus.wiring.address_mask));
}

static void describe_move(CopperInstruction *move, const Agnus *agnus)
{
    unsigned reg = move->first & IR1_REGISTER;
    move->kind = "MOVE";
    move->target = register_info(reg)->name;
    if (move->target)
        APPEND(move->text, "MOVE %s = $%04X", move->target, move->second);
    else
        APPEND(move->text, "MOVE $%03X = $%04X", reg, move->second);
    if (reg < COLOR00)
        APPEND(move->text, "%s", view_bit_fields(register_info(reg)->fields, move->second).text);
    if (!copper_may_write(agnus, reg))
        APPEND(move->text, " (protected: the copper halts)");
}

static void describe_wait(CopperInstruction *wait)
{
    unsigned first = wait->first, second = wait->second;
    wait->kind = second & 1 ? "SKIP" : "WAIT";
    APPEND(wait->text, "%s line %u, slot %u", second & 1 ? "SKIP from" : "WAIT for", first >> 8,
           first & 0xFE);
    if ((second & IR2_MASKS) != IR2_MASKS)
        APPEND(wait->text, ", masks $%02X and $%02X", second >> 8 | 0x80, second & 0xFE);
    if (!(second & IR2_BFD))
        APPEND(wait->text, ", and the blitter");
    if (first == WAIT_FOR_EVER && second == (IR2_BFD | IR2_MASKS))
        APPEND(wait->text, " (the end)");
}

CopperInstruction view_copper_words(const Debugger *debugger, uint32_t address, uint16_t first,
                                    uint16_t second)
{
    const ocs_machine *machine = debugger->machine;
    CopperInstruction view = {.address = address,
                              .first = first,
                              .second = second,
                              .is_current = address == peek_copper_pc(machine)};
    if (view.first & 1)
        describe_wait(&view);
    else
        describe_move(&view, &machine->agnus);
    return view;
}

CopperInstruction view_copper_instruction(const Debugger *debugger, uint32_t address)
{
    return view_copper_words(debugger, address, chip_word(debugger->machine, address),
                             chip_word(debugger->machine, address + 2));
}

// ---- Lists

// A jump ends the list unless a SKIP comes before it.
static size_t list_length(const ocs_machine *machine, uint32_t address)
{
    bool after_skip = false;
    for (size_t count = 1; count < MOST_COPPER_INSTRUCTIONS; count++) {
        uint16_t first = chip_word(machine, address), second = chip_word(machine, address + 2);
        unsigned reg = first & IR1_REGISTER;
        bool ends = first & 1
                        ? first == WAIT_FOR_EVER && (second & 0xFF) == 0xFE
                        : reg < BLTCON0 || (!after_skip && (reg == COPJMP1 || reg == COPJMP2));
        if (ends)
            return count;
        after_skip = first & second & 1;
        address += COPPER_INSTRUCTION_BYTES;
    }
    return MOST_COPPER_INSTRUCTIONS;
}

static void note_runs_in_line(CopperList *list, const LineRecord *line, int vpos)
{
    for (int hpos = line->first; hpos < line->end; hpos++) {
        const SlotRecord *slot = &line->slots[hpos];
        uint32_t offset = slot->address - 2 - list->start.address;
        if (!(slot->events & SLOT_COPPER_FETCHED) || offset % COPPER_INSTRUCTION_BYTES ||
            offset / COPPER_INSTRUCTION_BYTES >= list->count)
            continue;
        CopperInstruction *instruction = &list->items[offset / COPPER_INSTRUCTION_BYTES];
        if (!instruction->has_run || instruction->last_ran.frame <= line->frame)
            instruction->last_ran = (BeamPlace){line->frame, vpos, hpos};
        instruction->has_run = true;
    }
}

CopperList view_copper_list(Debugger *debugger, uint32_t address, size_t count)
{
    address &= debugger->machine->agnus.wiring.address_mask;
    count = count ? count : list_length(debugger->machine, address);
    CopperList list = {view_address(debugger, address), memory_allocate(count * sizeof *list.items),
                       count};
    for (size_t i = 0; i < count; i++, address += COPPER_INSTRUCTION_BYTES)
        list.items[i] = view_copper_instruction(debugger, address);
    const BusTrace *bus_trace = debugger_recall(debugger);
    for (int vpos = 0; vpos < MOST_LINES; vpos++)
        for (int pass = 0; pass < 2; pass++)
            note_runs_in_line(&list, &bus_trace->lines[vpos][pass], vpos);
    return list;
}

// ---- The copper itself

static const char *state_of(const Agnus *agnus)
{
    if (!(agnus->dma_enabled & DMACON_COPEN))
        return "has its DMA off";
    switch (agnus->copper.state) {
    case COPPER_HALTED: return "has halted";
    case COPPER_WAIT_BEAM: return "waits for the beam";
    case COPPER_WAIT_BLITTER: return "waits for the blitter";
    default: return "is running";
    }
}

CopperView view_copper(const Debugger *debugger)
{
    const Agnus *agnus = &debugger->machine->agnus;
    uint32_t pc = peek_copper_pc(debugger->machine);
    return (CopperView){.state = state_of(agnus),
                        .danger = agnus->copper.danger,
                        .locations = {view_address(debugger, agnus->copper.location[0]),
                                      view_address(debugger, agnus->copper.location[1])},
                        .pc = view_address(debugger, pc),
                        .instruction = view_copper_instruction(debugger, pc)};
}

bool copper_breakpoint(const Debugger *debugger, uint32_t address, Breakpoint *breakpoint,
                       Error *error)
{
    if (custom_register_at(address)) {
        *breakpoint =
            (Breakpoint){.kinds = BREAK_COPPER_MOVE, .first = address & IR1_REGISTER, .count = 2};
        return true;
    }
    *breakpoint = (Breakpoint){.kinds = BREAK_COPPER_PC, .first = address, .count = 1};
    return (address % 2 == 0 && address < debugger->machine->config.chip_size) ||
           FAIL(error, "$%X is neither a register nor an even address in chip RAM", address);
}
