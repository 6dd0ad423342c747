#include "debug/inspect/peek.h"

#include "core/base/register_table.h"
#include "util/strings.h"

#include <string.h>

// ---- Time and place

bool peek_is_before_instruction(const ocs_machine *machine)
{
    const Journal *journal = &machine->journal;
    return journal->step == STEP_INSTRUCTION && journal->count == 0 && !journal->inside_call;
}

Moment peek_moment(const ocs_machine *machine)
{
    return moment_of_clock(machine->agnus.clock) - peek_is_before_instruction(machine);
}

BeamPlace peek_beam(const ocs_machine *machine)
{
    Beam beam = machine->agnus.beam;
    int64_t frame = machine->frame;
    if (machine->agnus.clock >= beam_line_end(&beam)) {
        beam_next_line(&beam);
        frame += beam.vpos == 0;
    }
    return (BeamPlace){frame, beam.vpos, (int)(machine->agnus.clock - beam.line_start)};
}

uint32_t peek_pc(const ocs_machine *machine)
{
    const M68k *cpu = &machine->cpu;
    bool is_next = peek_is_before_instruction(machine);
    return (is_next ? m68k_next_pc(cpu) : cpu->instruction_pc) & ADDRESS_MASK;
}

uint32_t peek_stack_pointer(const ocs_machine *machine, bool supervisor)
{
    const M68k *cpu = &machine->cpu;
    return cpu->supervisor == supervisor ? cpu->r[A7] : cpu->other_sp;
}

bool copper_is_inside_instruction(const Copper *copper)
{
    bool after_skip = copper->ir1 & 1; // the other way to be idle is the CPU's write to COPJMP
    if (copper->state == COPPER_IDLE)
        return after_skip;
    return copper->state != COPPER_FETCH_FIRST && copper->state != COPPER_RESTART;
}

uint32_t peek_copper_pc(const ocs_machine *machine)
{
    const Copper *copper = &machine->agnus.copper;
    uint32_t pc = copper_is_inside_instruction(copper) ? copper->instruction_pc : copper->pc;
    return pc & machine->agnus.wiring.address_mask;
}

// ---- The custom registers

static uint16_t half_of(uint32_t pointer, unsigned reg)
{
    return (uint16_t)(reg & 2 ? pointer : pointer >> 16);
}

static uint16_t peek_blitter(const Blitter *blitter, unsigned reg)
{
    switch (reg) {
    case BLTDDAT: return blitter->d;
    case BLTCON0: return blitter->bltcon0;
    case BLTCON0L: return blitter->bltcon0 & 0xFF;
    case BLTCON1: return blitter->bltcon1;
    case BLTAFWM: return blitter->first_word_mask;
    case BLTALWM: return blitter->last_word_mask;
    case BLTSIZE: return (uint16_t)(blitter->height << 6 | blitter->width % 64);
    case BLTSIZV: return blitter->height;
    case BLTSIZH: return blitter->width;
    case BLTADAT: return blitter->a;
    case BLTBDAT: return blitter->b;
    case BLTCDAT: return blitter->c;
    default: break;
    }
    if (reg <= BLTDPTL)
        return half_of(blitter->pointer[(reg - BLTCPTH) / 4], reg);
    return reg <= BLTDMOD ? (uint16_t)blitter->modulo[(reg - BLTCMOD) / 2] : 0;
}

static uint16_t peek_audio(const ocs_machine *machine, unsigned reg)
{
    unsigned number = (reg - AUD0LCH) / 16;
    const AudioChannel *channel = &machine->paula.audio.channels[number];
    switch (reg - 16 * number) {
    case AUD0LEN: return channel->audlen;
    case AUD0PER: return channel->audper;
    case AUD0VOL: return channel->audvol;
    case AUD0DAT: return channel->auddat;
    default: return half_of(machine->agnus.data.audio_location[number], reg);
    }
}

static uint16_t peek_sprite(const Denise *denise, unsigned reg)
{
    const Sprite *sprite = &denise->sprites.sprite[(reg - SPR0POS) / 8];
    const uint16_t words[] = {sprite->pos, sprite->ctl, sprite->data, sprite->datb};
    return words[reg % 8 / 2];
}

static uint16_t after_denise_changes(const Denise *denise, unsigned reg, uint16_t value)
{
    for (unsigned i = denise->changes_done; i < denise->change_count; i++)
        if (denise->changes[i].reg == reg)
            value = denise->changes[i].value;
    return value;
}

// Reads a copy of Paula, who would otherwise forget the byte in DSKBYTR.
static uint16_t peek_paula(const ocs_machine *machine, unsigned reg)
{
    Paula paula = machine->paula;
    Drive drive;
    bool reads_disk = paula.links.drive && paula.disk.dma != DISK_DMA_WRITING;
    if (reads_disk)
        drive = *paula.links.drive;
    paula.links = (PaulaLinks){.drive = reads_disk ? &drive : NULL};
    return paula_read(&paula, reg, machine->agnus.clock);
}

static uint16_t peek_readable(ocs_machine *machine, unsigned reg)
{
    GamePorts ports = machine->peripherals.game_ports;
    switch (reg) {
    case DMACONR:
    case VPOSR:
    case VHPOSR: return agnus_read(&machine->agnus, reg, machine->agnus.clock);
    case CLXDAT: agnus_catch_up(&machine->agnus); return machine->denise.clxdat | 0x8000;
    case JOY0DAT: return game_ports_read_joy0dat(&ports, machine->agnus.clock);
    case JOY1DAT: return game_ports_read_joy1dat(&ports);
    default: return peek_paula(machine, reg);
    }
}

static uint16_t peek_single(const ocs_machine *machine, unsigned reg)
{
    const Agnus *agnus = &machine->agnus;
    const Paula *paula = &machine->paula;
    const Denise *denise = &machine->denise;
    const InterruptChange *interrupts = &paula->interrupts.changes[paula->interrupts.newest];
    switch (reg) {
    case DSKPTH:
    case DSKPTL: return half_of(agnus->data.disk_pointer, reg);
    case DSKLEN: return paula->disk.dsklen;
    case DSKSYNC: return paula->disk.dsksync;
    case VPOSW: return (uint16_t)(agnus->beam.long_frame << 15);
    case COPCON: return agnus->copper.danger ? COPCON_CDANG : 0;
    case COPINS: return agnus->copper.ir1;
    case SERDAT: return paula->uart.serdat;
    case SERPER: return paula->uart.serper;
    case POTGO: return paula->pots.potgo;
    case DIWSTRT: return agnus->bitplanes.diwstrt;
    case DIWSTOP: return agnus->bitplanes.diwstop;
    case DIWHIGH: return agnus->bitplanes.diwhigh;
    case BEAMCON0: return agnus->beam.beamcon0;
    case DDFSTRT: return agnus->bitplanes.ddfstrt;
    case DDFSTOP: return agnus->bitplanes.ddfstop;
    case DMACON: return agnus->dmacon;
    case CLXCON: return after_denise_changes(denise, reg, denise->clxcon);
    case INTENA: return interrupts->intena;
    case INTREQ: return interrupts->intreq;
    case ADKCON: return paula->adkcon;
    case BPLCON0: return agnus->bitplanes.bplcon0;
    case BPLCON1: return denise->shifters.bplcon1;
    case BPLCON2: return after_denise_changes(denise, reg, denise->bplcon2);
    case BPL1MOD:
    case BPL2MOD: return (uint16_t)agnus->bitplanes.modulo[reg == BPL2MOD];
    default: return 0;
    }
}

static uint16_t peek_landed(ocs_machine *machine, unsigned reg)
{
    Agnus *agnus = &machine->agnus;
    const Denise *denise = &machine->denise;
    if (!register_info(reg)->name)
        return 0;
    if (register_info(reg)->flags & REGISTER_READABLE)
        return peek_readable(machine, reg);
    if (reg == BLTDDAT || (reg >= BLTCON0 && reg <= BLTADAT))
        return peek_blitter(&agnus->blitter, reg);
    if (reg >= COP1LCH && reg <= COP2LCL)
        return half_of(agnus->copper.location[reg >= COP2LCH], reg);
    if (reg > COLOR31)
        return peek_single(machine, reg);
    if (reg >= COLOR00)
        return after_denise_changes(denise, reg, denise->color[(reg - COLOR00) / 2]) & 0xFFF;
    if (reg >= SPR0POS)
        return peek_sprite(denise, reg);
    if (reg >= SPR0PTH)
        return half_of(agnus->sprites.pointer[(reg - SPR0PTH) / 4], reg);
    bitplanes_fetch(agnus, agnus->clock);
    if (reg >= BPL1DAT)
        return denise->shifters.bpldat[(reg - BPL1DAT) / 2];
    if (reg >= BPL1PTH && reg <= BPL6PTL)
        return half_of(agnus->bitplanes.pointer[(reg - BPL1PTH) / 4], reg);
    return reg >= AUD0LCH && reg < BPL1PTH ? peek_audio(machine, reg) : peek_single(machine, reg);
}

uint16_t peek_custom(ocs_machine *machine, unsigned reg)
{
    const WriteQueue *queue = &machine->agnus.writes;
    uint16_t value = peek_landed(machine, reg);
    for (int i = queue->count - 1; i >= 0; i--) {
        DelayedWrite write = queue->writes[i];
        if (write.reg == reg)
            value = reg == DMACON ? apply_set_clear(value, write.value) : write.value;
    }
    return value;
}

uint32_t peek_custom_long(ocs_machine *machine, unsigned reg)
{
    return (uint32_t)peek_custom(machine, reg) << 16 | peek_custom(machine, reg + 2);
}

static int find_register(const char *name, const char *ending)
{
    size_t length = strlen(name);
    for (unsigned reg = 0; reg < CUSTOM_BYTES; reg += 2) {
        const char *known = register_info(reg)->name;
        if (known && string_compare_any_case(known, name, length) == 0 &&
            strcmp(known + length, ending) == 0)
            return (int)reg;
    }
    return -1;
}

int custom_register_named(const char *name)
{
    return find_register(name, "");
}

int custom_pointer_named(const char *name)
{
    return find_register(name, "L") < 0 ? -1 : find_register(name, "H");
}

// ---- Memory

Cia peek_cia(const ocs_machine *machine, unsigned which)
{
    Cia cia = machine->peripherals.cias[which];
    while (cia_run(&cia, machine->agnus.clock))
        continue;
    return cia;
}

uint8_t peek_cia_register(const ocs_machine *machine, unsigned which, unsigned reg)
{
    Cia cia = peek_cia(machine, which);
    uint8_t value = cia_read(&cia, reg);
    if (which == CIA_A && reg == CIA_PRA)
        value &= peripherals_port_a_inputs(&machine->peripherals, machine->agnus.clock);
    return value;
}

static uint8_t peek_byte(ocs_machine *machine, uint32_t address)
{
    PageKind kind = machine->memory.kind[page_of(address)];
    unsigned which = address & 1 ? CIA_A : CIA_B;
    uint8_t byte;
    if (kind == PAGE_CUSTOM)
        return (uint8_t)(peek_custom(machine, address & 0x1FE) >> (address & 1 ? 0 : 8));
    if (kind == PAGE_CIA && !(address & 0x1000 << which))
        return peek_cia_register(machine, which, address >> 8 & 15);
    ocs_read_memory(machine, address, &byte, 1);
    return byte;
}

uint32_t peek_memory(ocs_machine *machine, uint32_t address, unsigned size)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value = value << 8 | peek_byte(machine, (address + i) & ADDRESS_MASK);
    return value;
}

uint32_t peek_program_start(const ocs_machine *machine)
{
    return machine->host_port.hunk_count ? machine->host_port.hunks[0].address : 0;
}
