#include "debug/inspect/tree.h"

#include "debug/inspect/blit.h"
#include "debug/inspect/chips.h"
#include "debug/inspect/copper.h"
#include "debug/inspect/cpu.h"

#include <stdlib.h>

// Returns the new branch, which moves when its parent gets another.
static ValueTree *add(ValueTree *parent, const char *name, const char *text)
{
    ValueTree branch = {0};
    APPEND(branch.name, "%s", name);
    APPEND(branch.text, "%s", text);
    LIST_APPEND(parent, branch);
    return &parent->items[parent->count - 1];
}

// With no `digits`, in decimal.
static ValueTree *add_number(ValueTree *parent, const char *name, uint32_t number, int digits)
{
    ValueTree *branch = add(parent, name, "");
    branch->number = number;
    APPEND(branch->text, digits ? "$%0*X" : "%*u", digits, number);
    return branch;
}

static ValueTree *add_address(ValueTree *parent, const char *name, const NamedAddress *at)
{
    ValueTree *branch = add(parent, name, at->text);
    branch->number = at->address;
    branch->is_address = true;
    return branch;
}

static void add_fields(ValueTree *branch, const BitFields *fields)
{
    APPEND(branch->text, "%s", fields->text);
    for (const BitField *field = fields->items; field < fields->items + fields->count; field++) {
        ValueTree *leaf = add_number(branch, field->name, field->value, field->width > 4 ? 2 : 0);
        if (branch->set_as[0])
            APPEND(leaf->set_as, "%s.%s", branch->set_as, field->name);
    }
}

static void add_register(ValueTree *parent, const RegisterView *reg)
{
    ValueTree *branch = reg->is_pointer ? add_address(parent, reg->name, &reg->target)
                                        : add_number(parent, reg->name, reg->value, 4);
    if (!(register_info(reg->offset)->flags & REGISTER_READABLE))
        APPEND(branch->set_as, "%s", reg->name);
    if (reg->is_signed)
        APPEND(branch->text, " %d", (int16_t)reg->value);
    add_fields(branch, &reg->fields);
}

static void add_registers(ValueTree *parent, const Debugger *debugger, unsigned first,
                          unsigned last)
{
    RegisterList list = view_registers(debugger, first, last);
    for (size_t i = 0; i < list.count; i++)
        add_register(parent, &list.items[i]);
    free(list.items);
}

// ---- The chips

static void add_cpu(ValueTree *tree, const Debugger *debugger)
{
    CpuView cpu = view_cpu(debugger);
    for (unsigned i = 0; i < 16; i++) {
        const char name[] = {i < 8 ? 'D' : 'A', (char)('0' + i % 8), '\0'};
        ValueTree *reg = add_number(tree, name, i < 8 ? cpu.d[i] : cpu.a[i - 8], 8);
        AddressText label = symbols_name(&debugger->symbols, reg->number & ADDRESS_MASK);
        reg->is_address = i >= 8;
        if (reg->is_address && label.text[0])
            APPEND(reg->text, " %s", label.text);
    }
    add_address(tree, "PC", &cpu.instruction.at);
    add_number(tree, "USP", cpu.usp, 8)->is_address = true;
    add_number(tree, "SSP", cpu.ssp, 8)->is_address = true;
    ValueTree *sr = add_number(tree, "SR", cpu.sr, 4);
    for (size_t i = 0; i < tree->count; i++)
        APPEND(tree->items[i].set_as, "%s", tree->items[i].name);
    BitFields flags = view_bit_fields(status_register_fields, cpu.sr);
    add_fields(sr, &flags);
}

static void add_custom(ValueTree *tree, const Debugger *debugger)
{
    add_registers(tree, debugger, DMACONR, BLTCON0 - 2);
    add_registers(tree, debugger, DSKSYNC, DSKSYNC);
    add_registers(tree, debugger, DIWSTRT, AUD0LCH - 2);
    add_registers(tree, debugger, BPL1PTH, SPR0PTH - 2);
}

static void add_copper(ValueTree *tree, const Debugger *debugger)
{
    CopperView copper = view_copper(debugger);
    add(tree, "state", copper.state);
    add_address(tree, "PC", &copper.pc);
    add(tree, "instruction", copper.instruction.text);
    add_registers(tree, debugger, COP1LCH, COP2LCL);
    add_registers(tree, debugger, COPCON, COPCON);
}

static void add_blitter(ValueTree *tree, const Debugger *debugger)
{
    BlitterView blitter = view_blitter(debugger);
    add(tree, "blit", blitter.job.text);
    add(tree, "channels", blitter.job.uses);
    add(tree, "formula", blitter.formula);
    add(tree, "progress", blitter.progress.text);
    if (blitter.starter.who)
        add(tree, "started", blitter.starter.text);
    add_registers(tree, debugger, BLTCON0, BLTADAT);
    add_number(tree, "BLTDDAT", blitter.channels[CHANNEL_COUNT - 1].data, 4);
}

static void add_colors(ValueTree *tree, const Debugger *debugger)
{
    add_registers(tree, debugger, COLOR00, COLOR31);
}

static void add_sprites(ValueTree *tree, const Debugger *debugger)
{
    SpritesView view = view_sprites(debugger);
    for (unsigned i = 0; i < SPRITE_COUNT; i++) {
        const SpriteView *sprite = &view.sprites[i];
        ValueTree *branch = add(tree, "sprite ", "");
        APPEND(branch->name, "%u", i);
        APPEND(branch->text, "x %d, lines %d to %d%s", sprite->x, sprite->first_line,
               sprite->end_line, sprite->attached ? ", attached" : "");
        add_registers(branch, debugger, SPR0PTH + 4 * i, SPR0PTH + 4 * i);
        add_registers(branch, debugger, SPR0POS + 8 * i, SPR0DATB + 8 * i);
    }
}

static void add_audio(ValueTree *tree, const Debugger *debugger)
{
    AudioView view = view_audio(debugger);
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++) {
        const AudioChannelView *channel = &view.channels[i];
        ValueTree *branch = add(tree, "channel ", channel->state);
        APPEND(branch->name, "%u", i);
        APPEND(branch->text, ", %u Hz, %s", channel->hertz, channel->side);
        add_registers(branch, debugger, AUD0LCH + 16 * i, AUD0DAT + 16 * i);
        add_number(branch, "next word", channel->next_word, 6)->is_address = true;
        add_number(branch, "words left", channel->words_left, 0);
    }
}

static void add_byte(ValueTree *parent, const char *name, const ByteView *byte)
{
    add_fields(add_number(parent, name, byte->value, 2), &byte->fields);
}

static void add_cia(ValueTree *tree, const CiaView *cia)
{
    for (unsigned i = 0; i < 2; i++) {
        add_byte(tree, i ? "PRB" : "PRA", &cia->ports[i].pins);
        add_number(tree, i ? "DDRB" : "DDRA", cia->ports[i].outputs, 2);
        add_number(tree, i ? "TB" : "TA", cia->timers[i].counter, 4);
        add_number(tree, i ? "TB latch" : "TA latch", cia->timers[i].latch, 4);
        add_byte(tree, i ? "CRB" : "CRA", &cia->timers[i].control);
    }
    add_number(tree, "TOD", cia->tod, 6);
    add_number(tree, "alarm", cia->alarm, 6);
    add_byte(tree, "ICR", &cia->icr);
    add_byte(tree, "ICR mask", &cia->icr_mask);
    add_number(tree, "SDR", cia->sdr, 2);
}

static void add_cias(ValueTree *tree, const Debugger *debugger)
{
    CiasView view = view_cias(debugger);
    for (const CiaView *cia = view.cias; cia < view.cias + COUNT_OF(view.cias); cia++)
        add_cia(add(tree, cia->name, cia->interrupting ? "interrupting" : ""), cia);
}

static void add_drives(ValueTree *tree, const Debugger *debugger)
{
    DrivesView view = view_drives(debugger);
    add(tree, "DMA", view.state);
    for (unsigned i = 0; i < view.drive_count; i++) {
        const DriveView *drive = &view.drives[i];
        ValueTree *branch = add(tree, "DF", drive->has_disk ? "a disk" : "empty");
        APPEND(branch->name, "%u", i);
        add_number(branch, "motor", drive->motor, 0);
        add_number(branch, "selected", drive->selected, 0);
        add_number(branch, "cylinder", drive->cylinder, 0);
        add_number(branch, "head", drive->head, 0);
    }
}

static const struct {
    const char *name;
    void (*add)(ValueTree *tree, const Debugger *debugger);
} chips[CHIP_COUNT] = {
    {"Registers", add_cpu},   {"Custom", add_custom},  {"Copper", add_copper},
    {"Blitter", add_blitter}, {"Colours", add_colors}, {"Sprites", add_sprites},
    {"Audio", add_audio},     {"CIAs", add_cias},      {"Drives", add_drives},
};

const char *chip_name(Chip chip)
{
    return chips[chip].name;
}

ValueTree view_chip(const Debugger *debugger, Chip chip)
{
    ValueTree tree = {0};
    APPEND(tree.name, "%s", chips[chip].name);
    chips[chip].add(&tree, debugger);
    return tree;
}

void value_tree_free(ValueTree *tree)
{
    for (size_t i = 0; i < tree->count; i++)
        value_tree_free(&tree->items[i]);
    free(tree->items);
    *tree = (ValueTree){0};
}
