// A mouse in the first game port and a joystick in the second, with Denise's counters for them.
//
// The mouse rolls towards where it was sent at a limited speed, so that a program that reads the
// 8-bit counters once a frame never mistakes the direction.
#ifndef OCS_DEVICES_GAME_PORTS_H
#define OCS_DEVICES_GAME_PORTS_H

#include "core/base/base.h"

enum {
    MOUSE_CLOCKS_PER_COUNT = 600, // 118 counts in a PAL field
    MOUSE_MAX_BACKLOG = 4096,
};

typedef struct {
    int32_t backlog; // counts still to roll
    uint8_t counter;
} MouseAxis;

typedef struct {
    Clock rolled_to;
    MouseAxis x, y;
    uint16_t joytest;
    uint8_t mouse_buttons; // OCS_MOUSE_ bits
    uint8_t joystick;      // OCS_JOYSTICK_ bits
} GamePorts;

void game_ports_move_mouse(GamePorts *ports, int dx, int dy, Clock now);
uint16_t game_ports_read_joy0dat(GamePorts *ports, Clock now);
uint16_t game_ports_read_joy1dat(const GamePorts *ports);
void game_ports_write_joytest(GamePorts *ports, uint16_t value, Clock now);

// The pins that buttons pull low: in CIA-A's port A, and in POTGOR.
uint8_t game_ports_fire_pins(const GamePorts *ports);
uint16_t game_ports_pot_pins(const GamePorts *ports);

#endif
