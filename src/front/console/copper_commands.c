#include "core/base/register_table.h"
#include "front/console/command.h"

#include <stdlib.h>
#include <string.h>

enum { INSTRUCTION_BYTES = 4, MOST_LISTED = 20000, WAIT_FOR_EVER = 0xFFFF, IR2_BFD = 0x8000 };

static void say_move(const Call *call, uint16_t first, uint16_t second)
{
    unsigned reg = first & 0x1FE;
    if (register_info(reg)->name)
        say(call, "MOVE %s = $%04X", register_info(reg)->name, second);
    else
        say(call, "MOVE $%03X = $%04X", reg, second);
    if (reg < COLOR00)
        say_fields(call, reg, second);
    if (reg < (call->machine->agnus.copper.danger ? BLTCON0 : COP1LCH))
        say(call, " (protected: the copper halts)");
}

static void say_wait(const Call *call, uint16_t first, uint16_t second)
{
    say(call, "%s line %u, slot %u", second & 1 ? "SKIP from" : "WAIT for", first >> 8,
        first & 0xFE);
    if ((second & 0x7FFE) != 0x7FFE)
        say(call, ", masks $%02X and $%02X", second >> 8 | 0x80, second & 0xFE);
    if (!(second & IR2_BFD))
        say(call, ", and the blitter");
    if (first == WAIT_FOR_EVER && second == 0xFFFE)
        say(call, " (the end)");
}

static uint16_t chip_word(const ocs_machine *machine, uint32_t address)
{
    return load_be16(machine->memory.chip + (address & machine->agnus.wiring.address_mask));
}

uint32_t say_copper_instruction(const Call *call, uint32_t address, const BeamPlace *last_ran)
{
    uint16_t first = chip_word(call->machine, address),
             second = chip_word(call->machine, address + 2);
    say(call, "%c %06X  %04X %04X  ", address == peek_copper_pc(call->machine) ? '*' : ' ', address,
        first, second);
    if (last_ran)
        say(call, last_ran->vpos >= 0 ? "[%3d %3d]  " : "[       ]  ", last_ran->vpos,
            last_ran->hpos);
    (first & 1 ? say_wait : say_move)(call, first, second);
    say(call, "\n");
    return address + INSTRUCTION_BYTES;
}

static void note_runs_in_line(BeamPlace *places, uint32_t start, uint32_t count,
                              const LineRecord *line, int vpos)
{
    for (int hpos = line->first; hpos < line->end; hpos++) {
        const SlotRecord *slot = &line->slots[hpos];
        uint32_t offset = slot->address - 2 - start, index = offset / INSTRUCTION_BYTES;
        if (slot->events & SLOT_COPPER_FETCHED && offset % INSTRUCTION_BYTES == 0 &&
            index < count && (places[index].vpos < 0 || places[index].frame <= line->frame))
            places[index] = (BeamPlace){line->frame, vpos, hpos};
    }
}

// For each instruction, the slot in which its second word was last fetched, or a vpos of -1.
static BeamPlace *find_last_runs(const Recorder *recorder, uint32_t start, uint32_t count)
{
    BeamPlace *places = memory_allocate(count * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[i].vpos = -1;
    for (int vpos = 0; vpos < MOST_LINES; vpos++)
        for (int pass = 0; pass < 2; pass++)
            note_runs_in_line(places, start, count, &recorder->lines[vpos][pass], vpos);
    return places;
}

// A jump ends the list unless a SKIP comes before it.
static uint32_t list_length(const ocs_machine *machine, uint32_t address)
{
    bool after_skip = false;
    for (uint32_t count = 1; count < MOST_LISTED; count++, address += INSTRUCTION_BYTES) {
        uint16_t first = chip_word(machine, address), second = chip_word(machine, address + 2);
        unsigned reg = first & 0x1FE;
        bool ends = first & 1
                        ? first == WAIT_FOR_EVER && (second & 0xFF) == 0xFE
                        : reg < BLTCON0 || (!after_skip && (reg == COPJMP1 || reg == COPJMP2));
        if (ends)
            return count;
        after_skip = first & second & 1;
    }
    return MOST_LISTED;
}

static bool list(Call *call)
{
    const Agnus *agnus = &call->machine->agnus;
    uint32_t address = agnus->copper.location[0];
    if (accept_word(call, "2"))
        address = agnus->copper.location[1];
    else if (!accept_word(call, "1") && has_argument(call) && !take_address(call, &address))
        return false;
    address &= agnus->wiring.address_mask;
    uint32_t count = list_length(call->machine, address);
    if (!take_optional_number(call, 1, MOST_LISTED, &count) || !no_more_arguments(call))
        return false;
    BeamPlace *places = find_last_runs(debugger_recall(call->debugger), address, count);
    say(call, "Copper list at %s, with the beam [V H] when each instruction last ran:\n",
        describe(call, address).text);
    for (uint32_t i = 0; i < count; i++)
        address = say_copper_instruction(call, address, &places[i]);
    free(places);
    return true;
}

static const char *copper_doing(const Agnus *agnus)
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

static bool show(Call *call)
{
    const Agnus *agnus = &call->machine->agnus;
    if (!no_more_arguments(call))
        return false;
    say(call, "The copper %s%s.\n", copper_doing(agnus),
        agnus->copper.danger ? ", with CDANG" : "");
    for (int i = 0; i < 2; i++)
        say(call, "  COP%dLC %s\n", i + 1, describe(call, agnus->copper.location[i]).text);
    say_copper_instruction(call, peek_copper_pc(call->machine), NULL);
    return true;
}

static bool step(Call *call)
{
    uint32_t count = 1;
    return take_optional_number(call, 1, INT32_MAX, &count) && no_more_arguments(call) &&
           run_to(call, goal_copper_instructions(call->machine, count), SHOW_COPPER);
}

static bool set_break(Call *call)
{
    char name[16] = "", after[4] = "if";
    sscanf(call->rest, "%15s %3s", name, after);
    int reg = custom_register_named(name);
    uint32_t address = CUSTOM_START + reg;
    if (!(reg >= 0 && strcmp(after, "if") == 0 ? accept_word(call, name)
                                               : take_expression(call, &address)))
        return false;
    if (address - CUSTOM_START < CUSTOM_BYTES && register_info(address)->name)
        return add_breakpoint(
            call, (Breakpoint){.kinds = BREAK_COPPER_MOVE, .first = address & 0x1FE, .count = 2});
    if (address % 2 || address >= call->machine->config.chip_size)
        return FAIL(call->error, "$%X is neither a register nor an even address in chip RAM",
                    address);
    return add_breakpoint(call,
                          (Breakpoint){.kinds = BREAK_COPPER_PC, .first = address, .count = 1});
}

const ConsoleCommand copper_commands[] = {
    {"copper", NULL, "", show, "Show what the copper is doing."},
    {"copper list", "o", "[1|2|ADDR] [N]", list,
     "List the first or second copper list, or N instructions at ADDR."},
    {"copper step", "ot", "[N]", step, "Run N copper instructions, to the colour clock."},
    {"copper break", "ob", "ADDR|REGISTER [if EXPR]", set_break,
     "Break before the instruction at ADDR, or just after a write to the register."},
    {0},
};
