#include "debug/inspect/chips.h"

// `names` are of bits 0 to 7, or NULL.
static ByteView view_byte(uint8_t value, const char *const names[8])
{
    RegisterField fields[8 + 1] = {0}, *field = fields;
    for (uint8_t bit = 8; bit-- > 0;)
        if (names[bit])
            *field++ = (RegisterField){names[bit], bit, bit};
    return (ByteView){value, view_bit_fields(fields, value)};
}

static CiaView view_cia(const ocs_machine *machine, unsigned which)
{
    static const char *const sources[8] = {"TA", "TB", "ALRM", "SP", "FLG"};
    static const char *const controls[2][8] = {
        {"START", "PBON", "OUTMODE", "RUNMODE", NULL, "INMODE", "SPMODE"},
        {"START", "PBON", "OUTMODE", "RUNMODE", NULL, "INMODE0", "INMODE1", "ALARM"}};
    static const char *const pins[2][2][8] = {
        {{"OVL", "/LED", "/CHNG", "/WPRO", "/TK0", "/RDY", "/FIR0", "/FIR1"}, {NULL}},
        {{NULL}, {"/STEP", "DIR", "/SIDE", "/SEL0", "/SEL1", "/SEL2", "/SEL3", "/MTR"}}};
    Cia cia = peek_cia(machine, which);
    CiaView view = {.name = which == CIA_A ? "CIA-A" : "CIA-B",
                    .interrupting = cia.irq,
                    .tod = cia.tod.count,
                    .alarm = cia.tod.alarm,
                    .tod_running = cia.tod.running,
                    .icr = view_byte(cia.icr, sources),
                    .icr_mask = view_byte(cia.icr_mask, sources),
                    .sdr = cia.sdr};
    for (unsigned i = 0; i < 2; i++) {
        view.ports[i] = (CiaPortView){
            cia.direction[i], view_byte(peek_cia_register(machine, which, i), pins[which][i])};
        view.timers[i] = (CiaTimerView){cia.timers[i].counter, cia.timers[i].latch,
                                        view_byte(cia.timers[i].control, controls[i])};
    }
    return view;
}

CiasView view_cias(const Debugger *debugger)
{
    return (CiasView){{view_cia(debugger->machine, CIA_A), view_cia(debugger->machine, CIA_B)}};
}

SpritesView view_sprites(const Debugger *debugger)
{
    const ocs_machine *machine = debugger->machine;
    const SpriteDma *dma = &machine->agnus.sprites;
    SpritesView view = {.dma = machine->agnus.dma_enabled & DMACON_SPREN};
    for (unsigned i = 0; i < SPRITE_COUNT; i++) {
        const Sprite *sprite = &machine->denise.sprites.sprite[i];
        view.sprites[i] = (SpriteView){.x = (sprite->pos & 0xFF) << 1 | (sprite->ctl & 1),
                                       .first_line = dma->vstart[i],
                                       .end_line = dma->vstop[i],
                                       .pos = sprite->pos,
                                       .ctl = sprite->ctl,
                                       .data = sprite->data,
                                       .datb = sprite->datb,
                                       .pointer = view_address(debugger, dma->pointer[i]),
                                       .attached = sprite->ctl & SPRCTL_ATTACH,
                                       .armed = sprite->armed,
                                       .fetching = dma->showing >> i & 1};
    }
    return view;
}

AudioView view_audio(const Debugger *debugger)
{
    static const char *const states[] = {"idle", "starting", "starting", "playing", "playing"};
    const ocs_machine *machine = debugger->machine;
    unsigned hertz = machine->config.ntsc ? OCS_NTSC_CLOCK_HZ : OCS_PAL_CLOCK_HZ;
    AudioView view;
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++) {
        const AudioChannel *channel = &machine->paula.audio.channels[i];
        view.channels[i] = (AudioChannelView){
            .side = i == 0 || i == 3 ? "left" : "right",
            .state = states[channel->state],
            .dma = machine->agnus.dma_enabled & DMACON_AUD0EN << i,
            .modulates_volume = machine->paula.adkcon & ADKCON_USE0V1 << i,
            .modulates_period = machine->paula.adkcon & ADKCON_USE0P1 << i,
            .volume = channel->audvol,
            .period = channel->audper,
            .hertz = hertz / (channel->audper ? channel->audper : 0x10000U),
            .sample = view_address(debugger, machine->agnus.data.audio_location[i]),
            .words = channel->audlen,
            .words_left = channel->words_left,
            .next_word = machine->agnus.data.audio_pointer[i]};
    }
    return view;
}

DrivesView view_drives(const Debugger *debugger)
{
    static const char *const states[] = {"idle", "waiting for the sync word", "reading", "writing"};
    const ocs_machine *machine = debugger->machine;
    const DiskController *controller = &machine->paula.disk;
    DrivesView view = {.drive_count = machine->peripherals.drive_count,
                       .dma = machine->agnus.dma_enabled & DMACON_DSKEN,
                       .syncs = machine->paula.adkcon & ADKCON_WORDSYNC,
                       .state = states[controller->dma],
                       .words_left = controller->dsklen & 0x3FFF,
                       .pointer = view_address(debugger, machine->agnus.data.disk_pointer),
                       .sync_word = controller->dsksync};
    for (unsigned i = 0; i < view.drive_count; i++) {
        const Drive *drive = &machine->peripherals.drives[i];
        const Disk *disk = peripherals_disk(&machine->peripherals, i);
        view.drives[i] = (DriveView){.has_disk = disk != NULL,
                                     .written = disk && disk->written,
                                     .motor = drive->motor,
                                     .selected = !(drive->lines & DSKSEL0 << i),
                                     .cylinder = drive->cylinder,
                                     .head = !(drive->lines & DSKSIDE)};
    }
    return view;
}
