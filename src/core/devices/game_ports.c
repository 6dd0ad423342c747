#include "core/devices/game_ports.h"

#include "core/base/registers.h"
#include "ocsemu/ocsemu.h"

enum { CIAA_FIR0 = 0x40, CIAA_FIR1 = 0x80 };

// A counter's two lowest bits follow the pins, so JOYTEST cannot set them.
enum { JOYTEST_BITS = 0xFC };

static int32_t limit(int64_t value, int64_t bound)
{
    return (int32_t)MAX(-bound, MIN(bound, value));
}

static void roll_axis(MouseAxis *axis, Clock counts)
{
    int32_t rolled = limit(axis->backlog, counts);
    axis->counter += rolled;
    axis->backlog -= rolled;
}

static void roll(GamePorts *ports, Clock now)
{
    Clock counts = (now - ports->rolled_to) / MOUSE_CLOCKS_PER_COUNT;
    ports->rolled_to += counts * MOUSE_CLOCKS_PER_COUNT;
    roll_axis(&ports->x, counts);
    roll_axis(&ports->y, counts);
}

void game_ports_move_mouse(GamePorts *ports, int dx, int dy, Clock now)
{
    roll(ports, now);
    if (!ports->x.backlog && !ports->y.backlog)
        ports->rolled_to = now;
    ports->x.backlog = limit((int64_t)ports->x.backlog + dx, MOUSE_MAX_BACKLOG);
    ports->y.backlog = limit((int64_t)ports->y.backlog + dy, MOUSE_MAX_BACKLOG);
}

uint16_t game_ports_read_joy0dat(GamePorts *ports, Clock now)
{
    roll(ports, now);
    return (uint16_t)(ports->y.counter << 8 | ports->x.counter);
}

// Two switches read as the two phases of a mouse wheel would.
static unsigned quadrature(bool upper, bool lower)
{
    return (unsigned)upper << 1 | (upper != lower);
}

uint16_t game_ports_read_joy1dat(const GamePorts *ports)
{
    unsigned held = ports->joystick;
    return ports->joytest | quadrature(held & OCS_JOYSTICK_LEFT, held & OCS_JOYSTICK_UP) << 8 |
           quadrature(held & OCS_JOYSTICK_RIGHT, held & OCS_JOYSTICK_DOWN);
}

void game_ports_write_joytest(GamePorts *ports, uint16_t value, Clock now)
{
    roll(ports, now);
    ports->joytest = value & (JOYTEST_BITS << 8 | JOYTEST_BITS);
    ports->x.counter = (ports->x.counter & ~JOYTEST_BITS) | (uint8_t)ports->joytest;
    ports->y.counter = (ports->y.counter & ~JOYTEST_BITS) | ports->joytest >> 8;
}

uint8_t game_ports_fire_pins(const GamePorts *ports)
{
    return (ports->mouse_buttons & OCS_MOUSE_LEFT ? CIAA_FIR0 : 0) |
           (ports->joystick & OCS_JOYSTICK_FIRE ? CIAA_FIR1 : 0);
}

uint16_t game_ports_pot_pins(const GamePorts *ports)
{
    return (ports->mouse_buttons & OCS_MOUSE_RIGHT ? POT_DATLY : 0) |
           (ports->mouse_buttons & OCS_MOUSE_MIDDLE ? POT_DATLX : 0) |
           (ports->joystick & OCS_JOYSTICK_FIRE2 ? POT_DATRY : 0);
}
