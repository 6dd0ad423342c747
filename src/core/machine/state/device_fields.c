// The CIAs, the drives with their disks, the keyboard and the game ports.
#include "core/machine/state/stream.h"

enum { LAG = 1024 }; // they have been run up to the present

static void stream_timer(Stream *stream, CiaTimer *timer)
{
    MOMENT(timer->loaded_at);
    MOMENT(timer->underflowed_at);
    FIELD(timer->counter);
    FIELD(timer->latch);
    FIELD(timer->control);
    FIELD(timer->pulses);
    FLAG(timer->counts_ticks);
    FLAG(timer->was_one_shot);
    FLAG(timer->toggle);
    if (stream->version >= 2)
        FLAG(timer->outlasts_underflow);
}

static void stream_tod(Stream *stream, Tod *tod)
{
    DEADLINE(tod->tick_at, LAG);
    MOMENT(tod->visible_at);
    FIELD(tod->count);
    FIELD(tod->previous);
    FIELD(tod->latch);
    FIELD(tod->alarm);
    FLAG(tod->running);
    FLAG(tod->latched);
    FLAG(tod->matching);
}

static void stream_cia(Stream *stream, Cia *cia)
{
    RANGED(cia->clock, stream->now - LAG, stream->now);
    DEADLINE(cia->deadline, LAG);
    MOMENT(cia->icr_read_at);
    FIELD(cia->agenda);
    stream_timer(stream, &cia->timers[0]);
    stream_timer(stream, &cia->timers[1]);
    stream_tod(stream, &cia->tod);
    ARRAY(cia->port);
    ARRAY(cia->direction);
    FIELD(cia->icr);
    FIELD(cia->icr_mask);
    FIELD(cia->icr_seen);
    FIELD(cia->sdr);
    FIELD(cia->shifter);
    FIELD(cia->shift_count);
    FLAG(cia->sdr_full);
    FLAG(cia->cnt);
    FLAG(cia->irq);
}

static void stream_drive(Stream *stream, Drive *drive)
{
    MOMENT(drive->disk_in_at);
    MOMENT(drive->stepped_at);
    MOMENT(drive->motor_settles_at);
    RANGED(drive->position_at, -LAG, stream->now + LAG);
    FIELD(drive->position);
    FIELD(drive->lines);
    RANGED(drive->cylinder, 0, DISK_CYLINDERS - 1);
    FLAG(drive->motor);
    FLAG(drive->disk_changed);
    // The other traits follow from the seed. Format 1 is older than the slow drives.
    if (stream->version >= 2)
        FLAG(drive->traits.is_slow);
    else
        drive->traits.is_slow = false;
}

static void stream_keyboard(Stream *stream, Keyboard *keyboard)
{
    DEADLINE(keyboard->next_bit_at, LAG);
    ARRAY(keyboard->queue);
    RANGED(keyboard->first, 0, KEYBOARD_QUEUE_SIZE - 1);
    RANGED(keyboard->queued, 0, KEYBOARD_QUEUE_SIZE);
    FIELD(keyboard->shifter);
    RANGED(keyboard->bits_left, 0, 8);
    RANGED(keyboard->state, KEYBOARD_IDLE, KEYBOARD_SENDING_LOST_SYNC);
    FLAG(keyboard->kdat_pulled);
}

static void stream_game_ports(Stream *stream, GamePorts *ports)
{
    RANGED(ports->rolled_to, 0, stream->now);
    RANGED(ports->x.backlog, -MOUSE_MAX_BACKLOG, MOUSE_MAX_BACKLOG);
    RANGED(ports->y.backlog, -MOUSE_MAX_BACKLOG, MOUSE_MAX_BACKLOG);
    FIELD(ports->x.counter);
    FIELD(ports->y.counter);
    FIELD(ports->joytest);
    FIELD(ports->mouse_buttons);
    FIELD(ports->joystick);
}

void stream_peripherals(Stream *stream, Peripherals *peripherals)
{
    DEADLINE(peripherals->deadline, LAG);
    DEADLINE(peripherals->index_at, LAG);
    stream_cia(stream, &peripherals->cias[CIA_A]);
    stream_cia(stream, &peripherals->cias[CIA_B]);
    for (unsigned i = 0; i < peripherals->drive_count; i++)
        stream_drive(stream, &peripherals->drives[i]);
    stream_keyboard(stream, &peripherals->keyboard);
    stream_game_ports(stream, &peripherals->game_ports);
}

void stream_disk(Stream *stream, Disk *disk)
{
    FLAG(disk->written);
    for (unsigned track = 0; track < DISK_TRACKS; track++) {
        RANGED(disk->kinds[track], TRACK_UNFORMATTED, TRACK_RAW);
        if (disk->kinds[track] == TRACK_SECTORS)
            stream_bytes(stream, disk->sectors[track], TRACK_DATA_BYTES);
        if (disk->kinds[track] == TRACK_RAW) {
            RANGED(disk->raw_bits[track], 1, 8 * DISK_MAX_RAW_BYTES);
            stream_bytes(stream, disk->raw[track], (disk->raw_bits[track] + 7) / 8);
        }
    }
}
