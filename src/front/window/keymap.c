#include "front/window/keymap.h"

#include "core/base/base.h"
#include "ocsemu/ocsemu.h"

#define K(name) SDL_SCANCODE_##name

// Indexed by raw key code, which follows the keyboard's rows.
// clang-format off
static const SDL_Scancode host_keys[] = {
    [0x00] = K(GRAVE), K(1), K(2), K(3), K(4), K(5), K(6), K(7), K(8), K(9), K(0), K(MINUS),
             K(EQUALS), K(BACKSLASH),
    [0x10] = K(Q), K(W), K(E), K(R), K(T), K(Y), K(U), K(I), K(O), K(P), K(LEFTBRACKET),
             K(RIGHTBRACKET),
    [0x20] = K(A), K(S), K(D), K(F), K(G), K(H), K(J), K(K), K(L), K(SEMICOLON), K(APOSTROPHE),
             K(NONUSHASH),
    [0x30] = K(NONUSBACKSLASH), K(Z), K(X), K(C), K(V), K(B), K(N), K(M), K(COMMA), K(PERIOD),
             K(SLASH),
    [0x40] = K(SPACE), K(BACKSPACE), K(TAB), K(KP_ENTER), K(RETURN), K(ESCAPE), K(DELETE),
    [0x4C] = K(UP), K(DOWN), K(RIGHT), K(LEFT),
    [0x50] = K(F1), K(F2), K(F3), K(F4), K(F5), K(F6), K(F7), K(F8), K(F9), K(F10),
    [0x5F] = K(END), // Help
    [0x60] = K(LSHIFT), K(RSHIFT), K(CAPSLOCK), K(LCTRL), K(LALT), K(RALT), K(LGUI), K(RGUI),

    // The keypad. Home and Page Up are its parentheses.
    [0x0F] = K(KP_0),
    [0x1D] = K(KP_1), K(KP_2), K(KP_3),
    [0x2D] = K(KP_4), K(KP_5), K(KP_6),
    [0x3C] = K(KP_PERIOD), K(KP_7), K(KP_8), K(KP_9),
    [0x4A] = K(KP_MINUS),
    [0x5A] = K(HOME), K(PAGEUP), K(KP_DIVIDE), K(KP_MULTIPLY), K(KP_PLUS),
};
// clang-format on

int keymap_amiga_key(SDL_Scancode key)
{
    // Many keyboards have no right GUI key to be Right Amiga.
    if (key == K(RCTRL))
        key = K(RGUI);
    for (size_t code = 0; key != K(UNKNOWN) && code < COUNT_OF(host_keys); code++)
        if (host_keys[code] == key)
            return (int)code;
    return NO_AMIGA_KEY;
}

unsigned keymap_joystick_bit(SDL_Scancode key)
{
    switch (key) {
    case K(UP): return OCS_JOYSTICK_UP;
    case K(DOWN): return OCS_JOYSTICK_DOWN;
    case K(LEFT): return OCS_JOYSTICK_LEFT;
    case K(RIGHT): return OCS_JOYSTICK_RIGHT;
    case K(LCTRL): return OCS_JOYSTICK_FIRE;
    case K(LALT): return OCS_JOYSTICK_FIRE2;
    default: return 0;
    }
}
