// The keyboard: it clocks key codes into CIA-A's shift register and waits for a handshake.
//
// Without a handshake in 143 ms it clocks out single ones until it gets one, then sends "lost
// sync" and the code again. It starts as it is after its power-up sequence.
#ifndef OCS_DEVICES_KEYBOARD_H
#define OCS_DEVICES_KEYBOARD_H

#include "core/base/base.h"

enum {
    KEYBOARD_QUEUE_SIZE = 64,
    KEYBOARD_BIT_CLOCKS = 60 * CLOCKS_PER_MS / 1000,
    KEYBOARD_TIMEOUT_CLOCKS = 143 * CLOCKS_PER_MS,
    KEY_RELEASED = 0x80,
    KEY_LOST_SYNC = 0xF9,
};

typedef enum {
    KEYBOARD_IDLE,
    KEYBOARD_SENDING_KEY,
    KEYBOARD_RESYNCING,
    KEYBOARD_SENDING_LOST_SYNC,
} KeyboardState;

typedef struct {
    Clock next_bit_at; // or CLOCK_NEVER
    uint8_t queue[KEYBOARD_QUEUE_SIZE];
    uint8_t first, queued;
    uint8_t shifter, bits_left;
    uint8_t state;
    bool kdat_pulled; // by the computer
} Keyboard;

void keyboard_reset(Keyboard *keyboard);

// A key that finds the queue full is lost.
void keyboard_set_key(Keyboard *keyboard, uint8_t raw_code, bool down, Clock now);

// Call at `next_bit_at`, the rising edge of KCLK. Returns the level of KDAT.
bool keyboard_clock_bit(Keyboard *keyboard);

// The computer pulls KDAT low and lets it go as its handshake.
void keyboard_pull_kdat(Keyboard *keyboard, bool low, Clock now);

#endif
