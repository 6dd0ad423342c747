#include "core/devices/keyboard.h"

static void send(Keyboard *keyboard, KeyboardState state, uint8_t code, Clock now)
{
    keyboard->state = state;
    keyboard->shifter = (uint8_t)(code << 1 | code >> 7); // the up/down bit goes last
    keyboard->bits_left = 8;
    keyboard->next_bit_at = now + KEYBOARD_BIT_CLOCKS;
}

// A key stays in the queue until its handshake, in case it has to be sent again.
static void send_first_key(Keyboard *keyboard, Clock now)
{
    if (keyboard->queued) {
        send(keyboard, KEYBOARD_SENDING_KEY, keyboard->queue[keyboard->first], now);
    } else {
        keyboard->state = KEYBOARD_IDLE;
        keyboard->next_bit_at = CLOCK_NEVER;
    }
}

void keyboard_reset(Keyboard *keyboard)
{
    *keyboard = (Keyboard){.next_bit_at = CLOCK_NEVER};
}

void keyboard_set_key(Keyboard *keyboard, uint8_t raw_code, bool down, Clock now)
{
    if (keyboard->queued == KEYBOARD_QUEUE_SIZE)
        return;
    unsigned last = (keyboard->first + keyboard->queued++) % KEYBOARD_QUEUE_SIZE;
    keyboard->queue[last] = down ? raw_code & ~KEY_RELEASED : raw_code | KEY_RELEASED;
    if (keyboard->state == KEYBOARD_IDLE && !keyboard->kdat_pulled)
        send_first_key(keyboard, now);
}

// KDAT is low for a one.
bool keyboard_clock_bit(Keyboard *keyboard)
{
    bool one = true;
    if (keyboard->bits_left)
        one = keyboard->shifter >> --keyboard->bits_left & 1;
    else
        keyboard->state = KEYBOARD_RESYNCING;
    keyboard->next_bit_at += keyboard->bits_left ? KEYBOARD_BIT_CLOCKS : KEYBOARD_TIMEOUT_CLOCKS;
    return !one;
}

void keyboard_pull_kdat(Keyboard *keyboard, bool low, Clock now)
{
    bool handshake = keyboard->kdat_pulled && !low && !keyboard->bits_left;
    keyboard->kdat_pulled = low;
    if (!handshake)
        return;
    if (keyboard->state == KEYBOARD_RESYNCING) {
        send(keyboard, KEYBOARD_SENDING_LOST_SYNC, KEY_LOST_SYNC, now);
        return;
    }
    if (keyboard->state == KEYBOARD_SENDING_KEY) {
        keyboard->first = (keyboard->first + 1) % KEYBOARD_QUEUE_SIZE;
        keyboard->queued--;
    }
    send_first_key(keyboard, now);
}
