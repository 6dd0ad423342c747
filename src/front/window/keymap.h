// Host keys as Amiga keys, by position: the guest has a keymap of its own.
#ifndef OCS_APP_WINDOW_KEYMAP_H
#define OCS_APP_WINDOW_KEYMAP_H

#include "front/window/sdl.h"

enum { NO_AMIGA_KEY = -1, AMIGA_CAPS_LOCK = 0x62 };

// The raw key code, or NO_AMIGA_KEY.
int keymap_amiga_key(SDL_Scancode key);

// The OCS_JOYSTICK_ bit that the key stands for when the keyboard is the joystick, or 0.
unsigned keymap_joystick_bit(SDL_Scancode key);

#endif
