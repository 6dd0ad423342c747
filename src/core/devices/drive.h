// A 3.5 inch double-density floppy drive: motor, stepper, index sensor and status lines.
//
// The disk's angle is a function of time, so a drive needs no running. Every track passes the
// head at the same bit rate; a long track just takes longer to come round.
#ifndef OCS_DEVICES_DRIVE_H
#define OCS_DEVICES_DRIVE_H

#include "core/base/base.h"
#include "core/media/disk.h"

// The control lines on CIA-B's port B and the status lines on CIA-A's port A, all active low.
enum { DSKSTEP = 0x01, DSKDIREC = 0x02, DSKSIDE = 0x04, DSKSEL0 = 0x08, DSKMOTOR = 0x80 };
enum { DSKCHANGE = 0x04, DSKPROT = 0x08, DSKTRACK0 = 0x10, DSKRDY = 0x20 };

enum {
    DRIVE_BYTE_CLOCKS = 56,
    DRIVE_SPIN_UP_CLOCKS = 380 * CLOCKS_PER_MS,
    DRIVE_SPIN_DOWN_CLOCKS = 80 * CLOCKS_PER_MS,
    DRIVE_STEP_CLOCKS = 3 * CLOCKS_PER_MS,
    DRIVE_MIN_STEP_GAP = 40 * CLOCKS_PER_MS / 1000,
    SLOW_DRIVE_MIN_STEP_GAP = 2800 * CLOCKS_PER_MS / 1000,
    SLOW_DRIVE_SETTLE_CLOCKS = 15 * CLOCKS_PER_MS,
    DRIVE_SWAP_CLOCKS = 1800 * CLOCKS_PER_MS, // long enough for the system's polling to notice
};

typedef struct {
    int32_t byte_clocks, step_clocks, spin_up_clocks;
    uint32_t first_position; // at which a disk comes to lie
    bool is_slow; // its head needs all the time that the hardware manual tells programs to allow
} DriveTraits;

#define STANDARD_DRIVE                                                                             \
    ((DriveTraits){DRIVE_BYTE_CLOCKS, DRIVE_STEP_CLOCKS, DRIVE_SPIN_UP_CLOCKS, 0, false})

typedef struct {
    Clock disk_in_at; // CLOCK_NEVER while the drive is empty
    Clock stepped_at;
    Clock motor_settles_at; // reaches full speed, or comes to rest
    Clock position_at;
    uint32_t position; // the bit under the head at `position_at`
    uint8_t number;
    uint8_t lines;
    uint8_t cylinder;
    bool motor;
    bool disk_changed;

    DriveTraits traits;
    Disk *disk;
} Drive;

void drive_init(Drive *drive, unsigned number, DriveTraits traits, Disk *disk);

// The reset line stops the motor. The head and the disk stay where they are.
void drive_reset(Drive *drive, Clock now);

// Turns the disk to its first position, and ends all spinning up, spinning down and stepping.
void drive_rephase(Drive *drive, Clock now);

// Call after loading `disk`. If one was in the drive, the new one arrives DRIVE_SWAP_CLOCKS later.
void drive_insert(Drive *drive, Clock now);
void drive_eject(Drive *drive);

void drive_set_lines(Drive *drive, uint8_t lines, Clock now);
uint8_t drive_status(const Drive *drive, Clock now);

// Selected, with its motor on. The remaining functions are only for a drive that is.
bool drive_is_active(const Drive *drive);

// The bytes that pass the head at `at` and every `byte_clocks` after.
void drive_read(Drive *drive, Clock at, uint8_t *bytes, size_t count);
void drive_write(Drive *drive, Clock at, uint8_t byte);
Clock drive_next_index(const Drive *drive, Clock after);

#endif
