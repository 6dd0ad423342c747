#include "core/machine/peripherals.h"

#include <stdlib.h>

#include "core/agnus/slots.h"
#include "core/base/registers.h"
#include "core/media/disk_image.h"

enum { CIAA_OVL = 0x01, CIAA_LED = 0x02, CIAB_SP = 0x01, CIAB_CNT = 0x02 };

// CIA-A's TOD pin is on the vertical sync and CIA-B's on the horizontal sync. A new count reaches
// the alarm at once, and a reader only after a lag.
enum { VSYNC_LINE = 5, VSYNC_HPOS = 84, HSYNC_HPOS = 0x66, TOD_A_LAG = 95, TOD_B_LAG = 210 };

static void update_deadline(Peripherals *p)
{
    Clock cias = MIN(p->cias[CIA_A].deadline, p->cias[CIA_B].deadline);
    Clock devices = MIN(p->index_at, p->keyboard.next_bit_at);
    p->deadline = MIN(cias, devices);
}

// ---- Running

static void run_cia_alone(Peripherals *p, unsigned which, Clock until)
{
    Cia *cia = &p->cias[which];
    while (cia_run(cia, until))
        paula_set_interrupt_line(p->paula, which == CIA_A ? INT_PORTS : INT_EXTER, cia->irq,
                                 cia->clock);
}

static void run_keyboard(Peripherals *p, Clock now)
{
    while (p->keyboard.next_bit_at <= now) {
        run_cia_alone(p, CIA_A, p->keyboard.next_bit_at);
        bool kdat = keyboard_clock_bit(&p->keyboard);
        cia_set_cnt(&p->cias[CIA_A], false, kdat);
        cia_set_cnt(&p->cias[CIA_A], true, kdat);
    }
}

static void run_index(Peripherals *p, Clock now)
{
    while (p->index_at <= now) {
        run_cia_alone(p, CIA_B, p->index_at);
        cia_pulse_flag(&p->cias[CIA_B]);
        p->index_at = drive_next_index(p->paula->links.drive, p->index_at);
    }
}

// With the device that drives its pins.
static void run_cia(Peripherals *p, unsigned which, Clock now)
{
    if (which == CIA_A)
        run_keyboard(p, now);
    else
        run_index(p, now);
    run_cia_alone(p, which, now);
}

void peripherals_catch_up(Peripherals *p, Clock now)
{
    run_cia(p, CIA_A, now);
    run_cia(p, CIA_B, now);
    update_deadline(p);
    paula_run(p->paula, now);
}

void peripherals_run(Peripherals *p, Clock now)
{
    if (p->deadline <= now) {
        run_cia(p, CIA_A, now);
        run_cia(p, CIA_B, now);
        update_deadline(p);
    }
    if (p->paula->deadline <= now)
        paula_run(p->paula, now);
}

void peripherals_begin_line(Peripherals *p, int vpos, Clock now)
{
    if (UNLIKELY(p->deadline <= now))
        peripherals_run(p, now);
    cia_expect_tod_pulse(&p->cias[CIA_B], now + HSYNC_HPOS);
    if (vpos == VSYNC_LINE)
        cia_expect_tod_pulse(&p->cias[CIA_A], now + VSYNC_HPOS);
    update_deadline(p);
}

void peripherals_end_field(Peripherals *p, Clock now)
{
    peripherals_catch_up(p, now);
    mixer_end_field(&p->mixer, now);
}

// ---- Wiring

static Drive *active_drive(Peripherals *p)
{
    Drive *active = NULL;
    for (unsigned i = 0; i < p->drive_count; i++)
        if (drive_is_active(&p->drives[i]))
            active = &p->drives[i];
    return active;
}

// Call after any change to a drive, and run everything before that change.
static void connect_active_drive(Peripherals *p, Clock now)
{
    Drive *active = active_drive(p);
    paula_connect_drive(p->paula, active);
    p->index_at = active ? drive_next_index(active, now) : CLOCK_NEVER;
    update_deadline(p);
}

void peripherals_rewire(Peripherals *p, Paula *paula)
{
    p->paula = paula;
    paula->links.drive = active_drive(p);
    paula->links.mixer = p->mixer.on ? &p->mixer : NULL;
    p->index_at = paula->links.drive ? p->index_at : CLOCK_NEVER;
}

static void follow_drive_lines(Peripherals *p, Clock now)
{
    uint8_t lines = cia_port_pins(&p->cias[CIA_B], CIA_PRB);
    if (lines == p->drives[0].lines)
        return;
    paula_run(p->paula, now);
    for (unsigned i = 0; i < p->drive_count; i++)
        drive_set_lines(&p->drives[i], lines, now);
    connect_active_drive(p, now);
}

static void follow_led(Peripherals *p, Clock now)
{
    bool lit = !(cia_port_pins(&p->cias[CIA_A], CIA_PRA) & CIAA_LED);
    if (lit == p->mixer.led_filter)
        return;
    paula_run(p->paula, now);
    mixer_set_led_filter(&p->mixer, lit, now);
}

static void follow_outputs(Peripherals *p, unsigned which, Clock now)
{
    Cia *cia = &p->cias[which];
    if (which == CIA_A) {
        follow_led(p, now);
        keyboard_pull_kdat(&p->keyboard, cia->timers[0].control & CRA_SPMODE, now);
    } else {
        follow_drive_lines(p, now);
        // The parallel port's BUSY and POUT lines join these pins.
        uint8_t pins = cia_port_pins(cia, CIA_PRA);
        cia_set_cnt(cia, pins & CIAB_CNT, pins & CIAB_SP);
    }
}

uint8_t peripherals_port_a_inputs(const Peripherals *p, Clock now)
{
    uint8_t pins = ~game_ports_fire_pins(&p->game_ports);
    for (unsigned i = 0; i < p->drive_count; i++)
        pins &= drive_status(&p->drives[i], now);
    return pins;
}

// ---- Life

static void reset_chips(Peripherals *p, Clock last_tick, Clock now)
{
    cia_reset(&p->cias[CIA_A], TOD_A_LAG, last_tick);
    cia_reset(&p->cias[CIA_B], TOD_B_LAG, last_tick);
    keyboard_reset(&p->keyboard);
    for (unsigned i = 0; i < p->drive_count; i++)
        drive_reset(&p->drives[i], now);
    p->paula->links.drive = NULL;
    paula_reset(p->paula, now);
    connect_active_drive(p, now);
    follow_led(p, now);
}

bool peripherals_init(Peripherals *p, Paula *paula, const ocs_config *config)
{
    *paula = (Paula){.links.mixer = &p->mixer};
    *p = (Peripherals){.paula = paula, .drive_count = MAX(1, MIN(config->drives, OCS_MAX_DRIVES))};
    mixer_init(&p->mixer, config->ntsc ? OCS_NTSC_CLOCK_HZ : OCS_PAL_CLOCK_HZ);
    for (unsigned i = 0; i < p->drive_count; i++) {
        drive_init(&p->drives[i], i, seed_drive_traits(config), calloc(1, sizeof(Disk)));
        if (!p->drives[i].disk)
            return false;
    }
    reset_chips(p, 0, 0);
    return true;
}

void peripherals_free(Peripherals *p)
{
    for (unsigned i = 0; i < p->drive_count; i++)
        free(p->drives[i].disk);
}

void peripherals_reset(Peripherals *p, Clock now)
{
    peripherals_catch_up(p, now);
    reset_chips(p, p->cias[CIA_A].clock, now);
}

void peripherals_hand_over(Peripherals *p, const HandOverPhase *phase, Clock now)
{
    peripherals_catch_up(p, now);
    cia_rephase(&p->cias[CIA_A], phase->tod[CIA_A], now);
    cia_rephase(&p->cias[CIA_B], phase->tod[CIA_B], now);
    for (unsigned i = 0; i < p->drive_count; i++)
        drive_rephase(&p->drives[i], now);
    disk_controller_restart(p->paula, now);
    connect_active_drive(p, now);
    p->paula->pots.counted_to = now;
    // From the top of the field, so that its sound is as long as its picture.
    mixer_restart(&p->mixer, now - (Clock)phase->vpos * SHORT_LINE - phase->hpos - 1);
    paula_connect_mixer(p->paula, p->paula->links.mixer);
}

// ---- Registers

uint8_t peripherals_read_cia(Peripherals *p, unsigned which, unsigned reg, Clock now)
{
    Cia *cia = &p->cias[which];
    if (reg == CIA_PRA) // programs poll this one, and it does not depend on the CIA's clock
        return cia_read(cia, reg) & (which == CIA_A ? peripherals_port_a_inputs(p, now) : 0xFF);
    run_cia(p, which, now);
    uint8_t value = cia_read(cia, reg);
    update_deadline(p);
    return value;
}

void peripherals_write_cia(Peripherals *p, unsigned which, unsigned reg, uint8_t value, Clock now)
{
    run_cia(p, which, now);
    cia_write(&p->cias[which], reg, value);
    follow_outputs(p, which, now);
    update_deadline(p);
}

bool peripherals_overlay(const Peripherals *p)
{
    return cia_port_pins(&p->cias[CIA_A], CIA_PRA) & CIAA_OVL;
}

uint16_t peripherals_read_custom(Peripherals *p, unsigned reg, Clock now)
{
    if (UNLIKELY(p->deadline <= now))
        peripherals_run(p, now);
    switch (reg) {
    case JOY0DAT: return game_ports_read_joy0dat(&p->game_ports, now);
    case JOY1DAT: return game_ports_read_joy1dat(&p->game_ports);
    default: return paula_read(p->paula, reg, now);
    }
}

void peripherals_write_joytest(Peripherals *p, uint16_t value, Clock now)
{
    game_ports_write_joytest(&p->game_ports, value, now);
}

// ---- The outside world

ocs_error peripherals_insert_disk(Peripherals *p, unsigned drive, const uint8_t *image, size_t size,
                                  Clock now)
{
    if (drive >= p->drive_count)
        return OCS_ERROR_NO_DRIVE;
    peripherals_catch_up(p, now);
    ocs_error error = disk_image_load(p->drives[drive].disk, image, size);
    if (error)
        return error;
    drive_insert(&p->drives[drive], now);
    connect_active_drive(p, now);
    return OCS_OK;
}

ocs_error peripherals_eject_disk(Peripherals *p, unsigned drive, Clock now)
{
    if (drive >= p->drive_count)
        return OCS_ERROR_NO_DRIVE;
    peripherals_catch_up(p, now);
    drive_eject(&p->drives[drive]);
    connect_active_drive(p, now);
    return OCS_OK;
}

const Disk *peripherals_disk(const Peripherals *p, unsigned drive)
{
    bool present = drive < p->drive_count && p->drives[drive].disk_in_at != CLOCK_NEVER;
    return present ? p->drives[drive].disk : NULL;
}

void peripherals_set_key(Peripherals *p, uint8_t raw_code, bool down, Clock now)
{
    keyboard_set_key(&p->keyboard, raw_code, down, now);
    update_deadline(p);
}
