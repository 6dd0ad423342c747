// Everything around Paula, and the wires between: both CIAs, the drives, the keyboard, the game
// ports and the sound output.
//
// As with Paula, `now` never goes back, and state is worked out when it is asked for. Call
// peripherals_run by the earlier of `deadline` and Paula's; any call may change either.
#ifndef OCS_MACHINE_PERIPHERALS_H
#define OCS_MACHINE_PERIPHERALS_H

#include "core/cia/cia.h"
#include "core/devices/drive.h"
#include "core/devices/game_ports.h"
#include "core/devices/keyboard.h"
#include "core/machine/seed.h"
#include "core/paula/paula.h"
#include "ocsemu/ocsemu.h"

enum { CIA_A, CIA_B };

typedef struct {
    Clock deadline;
    Clock index_at; // of the active drive's next index pulse
    Cia cias[2];
    Drive drives[OCS_MAX_DRIVES];
    unsigned drive_count;
    Keyboard keyboard;
    GamePorts game_ports;

    Paula *paula;
    Mixer mixer;
} Peripherals;

// Wires Paula up and resets her too, at clock 0. Returns false if memory runs out; either way,
// call peripherals_free in the end.
bool peripherals_init(Peripherals *p, Paula *paula, const ocs_config *config);
void peripherals_free(Peripherals *p);

// The reset line. It also resets Paula.
void peripherals_reset(Peripherals *p, Clock now);

// After the state has been loaded or moved.
void peripherals_rewire(Peripherals *p, Paula *paula);

// The first runs what is due, and the second everything. Both include Paula.
void peripherals_run(Peripherals *p, Clock now);
void peripherals_catch_up(Peripherals *p, Clock now);

void peripherals_begin_line(Peripherals *p, int vpos, Clock now);
void peripherals_end_field(Peripherals *p, Clock now);

// The built-in ROM is starting the program. Gives the E clock, the timers, the TOD counters, the
// disks and the mixer a fixed phase, so that what follows does not depend on how long the ROM took.
void peripherals_hand_over(Peripherals *p, const HandOverPhase *phase, Clock now);

// ---- Registers

uint8_t peripherals_read_cia(Peripherals *p, unsigned which, unsigned reg, Clock now);
void peripherals_write_cia(Peripherals *p, unsigned which, unsigned reg, uint8_t value, Clock now);
uint8_t peripherals_port_a_inputs(const Peripherals *p, Clock now); // what CIA-A's pins are held to
bool peripherals_overlay(const Peripherals *p);

// 0 to 4. The CIAs tick at phase 0, and a CPU access happens at phase 1: one that is ready at
// phase 0, 1, 2, 3 or 4 waits 6, 5, 4, 3 or 7 clocks for it.
static inline unsigned peripherals_e_clock_phase(const Peripherals *p, Clock now)
{
    int phase = (int)((now - p->cias[CIA_A].clock) % E_CLOCK_PERIOD);
    return phase < 0 ? phase + E_CLOCK_PERIOD : phase;
}

// JOYxDAT and all of Paula's readable registers.
uint16_t peripherals_read_custom(Peripherals *p, unsigned reg, Clock now);
void peripherals_write_joytest(Peripherals *p, uint16_t value, Clock now);

// ---- The outside world

ocs_error peripherals_insert_disk(Peripherals *p, unsigned drive, const uint8_t *image, size_t size,
                                  Clock now);
ocs_error peripherals_eject_disk(Peripherals *p, unsigned drive, Clock now);

// The disk that is in the drive or on its way in, or NULL.
const Disk *peripherals_disk(const Peripherals *p, unsigned drive);

void peripherals_set_key(Peripherals *p, uint8_t raw_code, bool down, Clock now);

#endif
