#include "core/paula/paula.h"

#include "core/base/registers.h"

enum { INTERRUPT_WRITE_DELAY = 1, ALL_AUDIO_CHANNELS = 0xF, SET_BITS = 0x8000 };

static void update_deadline(Paula *paula)
{
    Clock deadline = MIN(paula->audio.deadline, paula->disk.deadline);
    paula->deadline = MIN(deadline, paula->uart.deadline);
}

void paula_reset(Paula *paula, Clock now)
{
    paula->dmacon = paula->adkcon = 0;
    paula->level_changed = true;
    paula->uart = (Uart){.deadline = CLOCK_NEVER};
    paula->pots = (Pots){.counted_to = now, .grounded = paula->pots.grounded};
    paula->disk = (DiskController){.dsksync = MFM_SYNC};
    disk_controller_restart(paula, now);
    interrupts_reset(&paula->interrupts);
    audio_reset(paula, now);
    update_deadline(paula);
}

void paula_run(Paula *paula, Clock now)
{
    audio_run(paula, now);
    disk_controller_run(paula, now);
    uart_run(paula, now);
    update_deadline(paula);
}

// ---- Interrupts

static void enter_change(Paula *paula, InterruptCause cause, uint16_t value, Clock at)
{
    paula->level_changed |= interrupts_enter(&paula->interrupts, cause, value, at);
}

void paula_request_interrupt(Paula *paula, uint16_t bits, Clock at)
{
    enter_change(paula, CHANGE_REQUEST, bits, at);
}

void paula_set_interrupt_line(Paula *paula, uint16_t bit, bool active, Clock at)
{
    enter_change(paula, CHANGE_LINES, active ? SET_BITS | bit : bit, at);
}

static void write_interrupt_register(Paula *paula, InterruptCause which, uint16_t value, Clock now)
{
    enter_change(paula, which, value, now + INTERRUPT_WRITE_DELAY);
    paula->level_changed |= interrupts_forget_past(&paula->interrupts, now);
}

// ---- Registers

static void write_dmacon(Paula *paula, uint16_t value, Clock now)
{
    paula->dmacon = apply_set_clear(paula->dmacon, value);
    audio_set_dma(paula, paula->dmacon & DMACON_DMAEN ? paula->dmacon & ALL_AUDIO_CHANNELS : 0,
                  now);
}

static void write_disk_register(Paula *paula, unsigned reg, uint16_t value, Clock now)
{
    disk_controller_run(paula, now);
    if (reg == DSKLEN) {
        disk_controller_write_dsklen(paula, value, now);
    } else {
        paula->disk.dsksync = value;
        disk_controller_look_ahead(paula);
    }
}

void paula_write(Paula *paula, unsigned reg, uint16_t value, Clock now)
{
    switch (reg) {
    case INTENA: write_interrupt_register(paula, CHANGE_INTENA, value, now); break;
    case INTREQ: write_interrupt_register(paula, CHANGE_INTREQ, value, now); break;
    case DMACON: write_dmacon(paula, value, now); break;
    case DSKLEN:
    case DSKSYNC: write_disk_register(paula, reg, value, now); break;
    case SERDAT: uart_write_serdat(paula, value, now); break;
    case POTGO: pots_write_potgo(&paula->pots, value, now); break;
    case SERPER:
        uart_run(paula, now);
        paula->uart.serper = value;
        break;
    case ADKCON:
        paula_run(paula, now);
        paula->adkcon = apply_set_clear(paula->adkcon, value);
        break;
    default:
        if (reg >= AUD0LCH && reg < AUD0LCH + 16 * AUDIO_CHANNELS)
            audio_write(paula, reg, value, now);
        break;
    }
    update_deadline(paula);
}

uint16_t paula_read(Paula *paula, unsigned reg, Clock now)
{
    if (paula->deadline <= now || reg == DSKBYTR)
        paula_run(paula, now);
    switch (reg) {
    case INTENAR: return interrupts_state_at(&paula->interrupts, now)->intena;
    case INTREQR: return interrupts_state_at(&paula->interrupts, now)->intreq;
    case ADKCONR: return paula->adkcon;
    case DSKBYTR: return disk_controller_read_dskbytr(paula, now);
    case SERDATR: return uart_read_serdatr(paula, now);
    case POTGOR: return pots_read_potgor(&paula->pots);
    case POT0DAT:
    case POT1DAT: return pots_read_counters(&paula->pots, reg == POT1DAT, now);
    default: return 0;
    }
}

// ---- DMA

unsigned paula_begin_line(Paula *paula, Clock now)
{
    paula->level_changed |= interrupts_forget_past(&paula->interrupts, now);
    if (paula->audio.dma_on)
        audio_run(paula, now);
    unsigned wanted = paula->audio.requests;
    paula->audio.requests = 0;
    if (paula->disk.dma != DISK_DMA_OFF) {
        disk_controller_run(paula, now);
        wanted |= disk_controller_slots_wanted(paula, now);
    }
    update_deadline(paula);
    return wanted;
}

bool paula_audio_deliver(Paula *paula, unsigned channel, uint16_t word, Clock now)
{
    bool reload = audio_deliver(paula, channel, word, now);
    update_deadline(paula);
    return reload;
}

bool paula_disk_take_word(Paula *paula, uint16_t *word, Clock now)
{
    disk_controller_run(paula, now);
    bool taken = disk_controller_take_word(paula, word, now);
    update_deadline(paula);
    return taken;
}

void paula_disk_give_word(Paula *paula, uint16_t word, Clock now)
{
    disk_controller_run(paula, now);
    disk_controller_give_word(paula, word, now);
    update_deadline(paula);
}

// ---- Wiring

void paula_connect_drive(Paula *paula, Drive *drive)
{
    paula->links.drive = drive;
    disk_controller_look_ahead(paula);
    update_deadline(paula);
}

void paula_connect_mixer(Paula *paula, Mixer *mixer)
{
    paula->links.mixer = mixer;
    for (unsigned n = 0; mixer && n < AUDIO_CHANNELS; n++)
        mixer_set_level(mixer, n, paula->audio.channels[n].output, mixer->start);
}
