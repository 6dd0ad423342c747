// Decoded views of the custom registers, the CIAs, sprites, audio and the drives.
#include "core/base/register_table.h"
#include "front/console/command.h"

#include <string.h>

enum { COLORS_IN_ROW = 8 };

// ---- The custom registers

void say_fields(const Call *call, unsigned reg, uint16_t value)
{
    for (const RegisterField *field = register_info(reg)->fields; field && field->name; field++) {
        unsigned width = field->high_bit - field->low_bit + 1U;
        unsigned bits = value >> field->low_bit & ((1U << width) - 1);
        if (width > 1)
            say(call, bits > 9 ? " %s=$%X" : " %s=%u", field->name, bits);
        else if (bits)
            say(call, " %s", field->name);
    }
}

static bool is_modulo(unsigned reg)
{
    return (reg >= BLTCMOD && reg <= BLTDMOD) || reg == BPL1MOD || reg == BPL2MOD;
}

static void say_register(const Call *call, unsigned reg)
{
    uint16_t value = peek_custom(call->machine, reg);
    say(call, "  %03X %-8s %04X", reg, register_info(reg)->name, value);
    say_fields(call, reg, value);
    say(call, is_modulo(reg) ? " %d\n" : "\n", (int16_t)value);
}

static void say_pointer(const Call *call, unsigned reg)
{
    const char *name = register_info(reg)->name;
    say(call, "  %03X %-8.*s %s\n", reg, (int)strlen(name) - 1, name,
        describe(call, peek_custom_long(call->machine, reg)).text);
}

static bool is_pointer(unsigned reg)
{
    const char *name = register_info(reg)->name;
    char stem[16];
    snprintf(stem, sizeof stem, "%.*s", (int)strlen(name) - 1, name);
    return custom_pointer_named(stem) == (int)reg;
}

// Strobes hold nothing, and audio and sprites have views of their own.
static bool is_listed(unsigned reg)
{
    const RegisterInfo *info = register_info(reg);
    return info->flags && (info->flags & REGISTER_BIG_AGNUS) == 0 && reg != COPJMP1 &&
           reg != COPJMP2 && (reg < AUD0LCH || reg >= BPL1PTH);
}

static void say_all_registers(const Call *call)
{
    for (unsigned reg = 0; reg < SPR0PTH; reg += 2) {
        if (is_listed(reg) && is_pointer(reg)) {
            say_pointer(call, reg);
            reg += 2;
        } else if (is_listed(reg)) {
            say_register(call, reg);
        }
    }
    for (unsigned reg = COLOR00; reg <= COLOR31; reg += 2 * COLORS_IN_ROW) {
        say(call, "  %03X %-8s", reg, register_info(reg)->name);
        for (unsigned i = 0; i < COLORS_IN_ROW; i++)
            say(call, " %04X", peek_custom(call->machine, reg + 2 * i));
        say(call, "\n");
    }
}

static bool custom(Call *call)
{
    char *name;
    if (!call->rest[0]) {
        say_all_registers(call);
        return true;
    }
    if (!take_word(call, &name) || !no_more_arguments(call))
        return false;
    int pointer = custom_pointer_named(name);
    int reg = pointer >= 0 ? pointer : custom_register_named(name);
    if (reg < 0)
        return FAIL(call->error, "no custom register is called '%s'", name);
    (pointer >= 0 ? say_pointer : say_register)(call, reg);
    const Writer *writer = &call->debugger->ledger.writers[reg / 2 + (pointer >= 0)];
    if (writer->kind)
        say(call, "  Last written in frame %lld at beam %d %d by %s\n",
            (long long)writer->place.frame, writer->place.vpos, writer->place.hpos,
            writer_describe(writer, &call->debugger->symbols).text);
    return true;
}

// ---- The CIAs

// `names` are of bits 0 to 7, or NULL.
static void say_bits(const Call *call, const char *label, unsigned bits, const char *const names[8])
{
    say(call, "%s$%02X", label, bits);
    for (int bit = 7; bit >= 0; bit--)
        if (bits >> bit & 1 && names[bit])
            say(call, " %s", names[bit]);
}

static void say_cia(const Call *call, unsigned which)
{
    static const char *const sources[8] = {"TA", "TB", "ALRM", "SP", "FLG"};
    static const char *const controls[2][8] = {
        {"START", "PBON", "OUTMODE", "RUNMODE", NULL, "INMODE", "SPMODE"},
        {"START", "PBON", "OUTMODE", "RUNMODE", NULL, "INMODE0", "INMODE1", "ALARM"}};
    static const char *const pins[2][2][8] = {
        {{"OVL", "/LED", "/CHNG", "/WPRO", "/TK0", "/RDY", "/FIR0", "/FIR1"}, {NULL}},
        {{NULL}, {"/STEP", "DIR", "/SIDE", "/SEL0", "/SEL1", "/SEL2", "/SEL3", "/MTR"}}};
    Cia cia = peek_cia(call->machine, which);
    say(call, "CIA-%c%s\n", 'A' + which, cia.irq ? ", interrupting" : "");
    for (unsigned i = 0; i < 2; i++) {
        say(call, "  Port %c   outputs $%02X", 'A' + i, cia.direction[i]);
        say_bits(call, ", high ", peek_cia_register(call->machine, which, i), pins[which][i]);
        say(call, "\n");
    }
    for (unsigned i = 0; i < 2; i++) {
        say(call, "  Timer %c  $%04X of $%04X", 'A' + i, cia.timers[i].counter,
            cia.timers[i].latch);
        say_bits(call, ", control ", cia.timers[i].control, controls[i]);
        say(call, "\n");
    }
    say(call, "  TOD      $%06X, %s, alarm $%06X\n", cia.tod.count,
        cia.tod.running ? "running" : "stopped", cia.tod.alarm);
    say_bits(call, "  ICR      ", cia.icr, sources);
    say_bits(call, ", mask ", cia.icr_mask, sources);
    say(call, "\n  SDR      $%02X\n", cia.sdr);
}

static bool cias(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    say_cia(call, CIA_A);
    say_cia(call, CIA_B);
    return true;
}

// ---- Sprites, audio and drives

static const char *on_or_off(const Call *call, uint16_t channel)
{
    return call->machine->agnus.dma_enabled & channel ? "on" : "off";
}

static bool sprites(Call *call)
{
    const SpriteDma *dma = &call->machine->agnus.sprites;
    if (!no_more_arguments(call))
        return false;
    say(call, "Sprite DMA is %s.\n  #    x  lines       POS  CTL DATA DATB  pointer\n",
        on_or_off(call, DMACON_SPREN));
    for (unsigned i = 0; i < SPRITE_COUNT; i++) {
        const Sprite *sprite = &call->machine->denise.sprites.sprite[i];
        say(call, "  %u  %3u  %3d to %3d %04X %04X %04X %04X  %s%s%s%s\n", i,
            (sprite->pos & 0xFF) << 1 | (sprite->ctl & 1), dma->vstart[i], dma->vstop[i],
            sprite->pos, sprite->ctl, sprite->data, sprite->datb,
            describe(call, dma->pointer[i]).text, sprite->ctl & SPRCTL_ATTACH ? ", attached" : "",
            sprite->armed ? ", armed" : "", dma->showing >> i & 1 ? ", fetching" : "");
    }
    return true;
}

static void say_audio_channel(const Call *call, unsigned number)
{
    static const char *const states[] = {"idle", "starting", "starting", "playing", "playing"};
    const ocs_machine *machine = call->machine;
    const AudioChannel *channel = &machine->paula.audio.channels[number];
    unsigned hertz = machine->config.ntsc ? OCS_NTSC_CLOCK_HZ : OCS_PAL_CLOCK_HZ;
    say(call, "Channel %u (%s): DMA %s, %s, volume %u, period %u (%u Hz)%s%s\n", number,
        number == 0 || number == 3 ? "left" : "right", on_or_off(call, DMACON_AUD0EN << number),
        states[channel->state], channel->audvol, channel->audper,
        hertz / (channel->audper ? channel->audper : 0x10000U),
        machine->paula.adkcon & ADKCON_USE0V1 << number ? ", modulates volume" : "",
        machine->paula.adkcon & ADKCON_USE0P1 << number ? ", modulates period" : "");
    say(call, "  Sample of %u words at %s; next word at $%06X, %u left\n", channel->audlen,
        describe(call, machine->agnus.data.audio_location[number]).text,
        machine->agnus.data.audio_pointer[number], channel->words_left);
}

static bool audio(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    for (unsigned number = 0; number < AUDIO_CHANNELS; number++)
        say_audio_channel(call, number);
    return true;
}

static void say_drive(const Call *call, unsigned number)
{
    const Peripherals *peripherals = &call->machine->peripherals;
    const Drive *drive = &peripherals->drives[number];
    const Disk *disk = peripherals_disk(peripherals, number);
    say(call, "DF%u: %s%s, motor %s, %s, cylinder %u, head %u\n", number, disk ? "a disk" : "empty",
        disk && disk->written ? " that has been written to" : "", drive->motor ? "on" : "off",
        drive->lines & DSKSEL0 << number ? "not selected" : "selected", drive->cylinder,
        !(drive->lines & DSKSIDE));
}

static bool drives(Call *call)
{
    static const char *const states[] = {"idle", "waiting for the sync word", "reading", "writing"};
    const DiskController *controller = &call->machine->paula.disk;
    if (!no_more_arguments(call))
        return false;
    for (unsigned number = 0; number < call->machine->peripherals.drive_count; number++)
        say_drive(call, number);
    say(call, "Disk DMA is %s and %s, with %u words to go, at %s; the sync word $%04X is %s\n",
        on_or_off(call, DMACON_DSKEN), states[controller->dma], controller->dsklen & 0x3FFF,
        describe(call, call->machine->agnus.data.disk_pointer).text, controller->dsksync,
        call->machine->paula.adkcon & ADKCON_WORDSYNC ? "on" : "off");
    return true;
}

const ConsoleCommand chip_commands[] = {
    {"custom", "e", "[REGISTER]", custom,
     "Show the custom registers, or one of them and who last wrote it."},
    {"cia", "c", "", cias, "Show both CIAs."},
    {"sprites", NULL, "", sprites, "Show the eight sprites."},
    {"audio", NULL, "", audio, "Show the four audio channels."},
    {"drive", NULL, "", drives, "Show the drives and disk DMA."},
    {0},
};
