#include "core/devices/drive.h"

enum { ALL_LINES_HIGH = 0xFF };

static bool is_selected(const Drive *drive)
{
    return !(drive->lines & DSKSEL0 << drive->number);
}

static bool has_disk(const Drive *drive, Clock at)
{
    return drive->disk_in_at <= at;
}

static unsigned track_of(const Drive *drive)
{
    return 2U * drive->cylinder + !(drive->lines & DSKSIDE);
}

static uint32_t track_bits(const Drive *drive)
{
    return disk_track_bits(drive->disk, track_of(drive));
}

// ---- Turning

static Clock bytes_turned(const Drive *drive, Clock at)
{
    return drive->motor ? (at - drive->position_at) / drive->traits.byte_clocks : 0;
}

static uint32_t position_at(const Drive *drive, Clock at)
{
    return (uint32_t)((drive->position + 8 * bytes_turned(drive, at)) % track_bits(drive));
}

// Call before the motor or the track changes, as the position depends on both.
static void mark_position(Drive *drive, Clock now)
{
    drive->position = position_at(drive, now);
    drive->position_at = now - (now - drive->position_at) % drive->traits.byte_clocks;
}

// The speed changes at a steady rate, so a motor that has not come to rest is ready sooner.
static void set_motor(Drive *drive, bool on, Clock now)
{
    if (on == drive->motor)
        return;
    Clock old_ramp = on ? DRIVE_SPIN_DOWN_CLOCKS : drive->traits.spin_up_clocks;
    Clock new_ramp = on ? drive->traits.spin_up_clocks : DRIVE_SPIN_DOWN_CLOCKS;
    Clock unfinished = MAX(0, drive->motor_settles_at - now);
    drive->motor_settles_at = now + new_ramp - unfinished * new_ramp / old_ramp;
    drive->motor = on;
}

static void step(Drive *drive, bool outwards, Clock now)
{
    if (has_disk(drive, now))
        drive->disk_changed = false;
    bool at_stop = drive->cylinder == (outwards ? 0 : DISK_CYLINDERS - 1);
    Clock least_gap = drive->traits.is_slow ? SLOW_DRIVE_MIN_STEP_GAP : DRIVE_MIN_STEP_GAP;
    if (at_stop || now - drive->stepped_at < least_gap)
        return;
    drive->cylinder += outwards ? -1 : 1;
    drive->stepped_at = now;
}

// ---- The cable

void drive_init(Drive *drive, unsigned number, DriveTraits traits, Disk *disk)
{
    *drive = (Drive){.disk_in_at = CLOCK_NEVER,
                     .stepped_at = -CLOCK_NEVER,
                     .number = (uint8_t)number,
                     .lines = ALL_LINES_HIGH,
                     .disk_changed = true,
                     .traits = traits,
                     .disk = disk};
}

void drive_reset(Drive *drive, Clock now)
{
    mark_position(drive, now);
    set_motor(drive, false, now);
    drive->lines = ALL_LINES_HIGH;
    // Whoever swaps a disk and then resets has put the new one in first.
    if (drive->disk_in_at != CLOCK_NEVER)
        drive->disk_in_at = MIN(drive->disk_in_at, now);
}

void drive_rephase(Drive *drive, Clock now)
{
    drive->position = drive->traits.first_position;
    drive->position_at = drive->motor_settles_at = now;
    drive->stepped_at = -CLOCK_NEVER;
}

void drive_insert(Drive *drive, Clock now)
{
    drive->disk_in_at = drive->disk_in_at == CLOCK_NEVER ? now : now + DRIVE_SWAP_CLOCKS;
    drive->disk_changed = true;
    drive->position = drive->traits.first_position;
    drive->position_at = now;
}

void drive_eject(Drive *drive)
{
    drive->disk_in_at = CLOCK_NEVER;
    drive->disk_changed = true;
}

void drive_set_lines(Drive *drive, uint8_t lines, Clock now)
{
    mark_position(drive, now);
    uint8_t old_lines = drive->lines;
    bool was_selected = is_selected(drive);
    drive->lines = lines;
    // The motor line is latched on selection. It counts as low if it changes in the same write.
    if (is_selected(drive) && !was_selected)
        set_motor(drive, !(lines & old_lines & DSKMOTOR), now);
    if (was_selected && lines & ~old_lines & DSKSTEP)
        step(drive, lines & DSKDIREC, now);
}

// With the motor off, an external drive shows its ID on this line: all ones for this kind.
static bool is_ready(const Drive *drive, Clock now)
{
    if (!drive->motor)
        return drive->number > 0;
    return has_disk(drive, now) && drive->motor_settles_at <= now;
}

uint8_t drive_status(const Drive *drive, Clock now)
{
    if (!is_selected(drive))
        return ALL_LINES_HIGH;
    unsigned low = is_ready(drive, now) ? DSKRDY : 0;
    low |= drive->cylinder == 0 ? DSKTRACK0 : 0;
    low |= has_disk(drive, now) ? 0 : DSKPROT;
    low |= drive->disk_changed ? DSKCHANGE : 0;
    return (uint8_t)~low;
}

bool drive_is_active(const Drive *drive)
{
    return drive->motor && is_selected(drive);
}

// ---- The head

void drive_read(Drive *drive, Clock at, uint8_t *bytes, size_t count)
{
    Clock settled_at = drive->stepped_at + drive->traits.step_clocks +
                       (drive->traits.is_slow ? SLOW_DRIVE_SETTLE_CLOCKS : 0);
    Clock readable_at = MAX(drive->disk_in_at, settled_at);
    for (; count > 0 && at < readable_at; count--, at += drive->traits.byte_clocks)
        *bytes++ = has_disk(drive, at) ? mfm_noise(at - drive->stepped_at) : 0;
    if (count > 0)
        disk_read(drive->disk, track_of(drive), position_at(drive, at), bytes, count);
}

void drive_write(Drive *drive, Clock at, uint8_t byte)
{
    if (has_disk(drive, at))
        disk_write(drive->disk, track_of(drive), position_at(drive, at), byte);
}

Clock drive_next_index(const Drive *drive, Clock after)
{
    if (drive->disk_in_at == CLOCK_NEVER)
        return CLOCK_NEVER;
    Clock from = MAX(after, drive->disk_in_at);
    Clock bytes_left = (track_bits(drive) - position_at(drive, from) + 7) / 8;
    return drive->position_at +
           (bytes_turned(drive, from) + bytes_left) * drive->traits.byte_clocks;
}
