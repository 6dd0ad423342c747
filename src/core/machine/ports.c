// The public face of the sockets: keyboard, mouse, joystick, sound and the LEDs.
#include "core/machine/machine.h"

void ocs_set_key(ocs_machine *machine, uint8_t raw_code, bool down)
{
    peripherals_set_key(&machine->peripherals, raw_code, down, machine->agnus.clock);
}

void ocs_move_mouse(ocs_machine *machine, int dx, int dy)
{
    game_ports_move_mouse(&machine->peripherals.game_ports, dx, dy, machine->agnus.clock);
}

// All buttons but the first of each port are on Paula's pins.
static void follow_buttons(ocs_machine *machine)
{
    pots_set_grounded(&machine->paula.pots, game_ports_pot_pins(&machine->peripherals.game_ports),
                      machine->agnus.clock);
}

void ocs_set_mouse_buttons(ocs_machine *machine, unsigned held)
{
    machine->peripherals.game_ports.mouse_buttons = (uint8_t)held;
    follow_buttons(machine);
}

void ocs_set_joystick(ocs_machine *machine, unsigned held)
{
    machine->peripherals.game_ports.joystick = (uint8_t)held;
    follow_buttons(machine);
}

void ocs_set_mixing(ocs_machine *machine, bool on)
{
    Mixer *mixer = &machine->peripherals.mixer;
    if (on == mixer->on)
        return;
    mixer_set_on(mixer, on);
    paula_connect_mixer(&machine->paula, on ? mixer : NULL);
}

ocs_sound ocs_last_sound(const ocs_machine *machine)
{
    const Mixer *mixer = &machine->peripherals.mixer;
    return (ocs_sound){mixer->samples, mixer->finished};
}

unsigned ocs_leds(const ocs_machine *machine)
{
    const Peripherals *peripherals = &machine->peripherals;
    unsigned lit = peripherals->mixer.led_filter ? OCS_LED_POWER : 0;
    for (unsigned drive = 0; drive < peripherals->drive_count; drive++)
        lit |= peripherals->drives[drive].motor ? OCS_LED_DF0 << drive : 0;
    return lit;
}
