// Sorts the window's events into input for the guest and actions for the emulator.
//
// An Amiga uses nearly every key, so the emulator takes only F11, F12 and Pause. F12 opens a list
// of letters, each of which is an action while the list shows or the machine is paused.
#ifndef OCS_APP_WINDOW_CONTROLS_H
#define OCS_APP_WINDOW_CONTROLS_H

#include "front/window/sdl.h"
#include "session/input.h"

typedef enum {
    ACTION_NONE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STEP_BACK,
    ACTION_SECOND_ON,
    ACTION_SECOND_BACK,
    ACTION_TEN_SECONDS_ON,
    ACTION_TEN_SECONDS_BACK,
    ACTION_MARK,
    ACTION_WARP,
    ACTION_RESET,
    ACTION_NEXT_DISK,
    ACTION_SCREENSHOT,
    ACTION_FULL_SCREEN,
    ACTION_CRT,
    ACTION_STEREO,
    ACTION_JOYSTICK_KEYS,
    ACTION_SAVE_STATE,
    ACTION_LOAD_STATE,
    ACTION_BREAK,
    ACTION_DMA_OVERLAY,
    ACTION_INSPECT,
    ACTION_QUIT,
    ACTION_OPEN_DROPPED,
} Action;

// All zero is the state to start in.
typedef struct {
    // The owner sets these.
    int64_t frame; // goes up with each that is run
    bool paused;
    bool joystick_keys;

    bool listing_keys;
    uint32_t seeks_until; // in SDL's ticks: one seek may follow another without F12
    bool mouse_captured;
    struct {
        char **items;
        size_t count;
    } dropped; // for ACTION_OPEN_DROPPED

    InputScript pending;
    int64_t next_button_frame, next_joystick_frame;
    unsigned buttons, stick, pad; // held: on the mouse, the analogue stick, and buttons or keys
    bool key_is_down[128];
} Controls;

// Handles events until one is an action, or none is left.
Action controls_poll(Controls *controls);

// Queues input for the guest, and takes what is due by `frame`.
void controls_send(Controls *controls, InputKind kind, int32_t value);
bool controls_take_input(Controls *controls, InputEvent *event);

// Forgets what is held and queued, for a new machine.
void controls_restart(Controls *controls);
void controls_free(Controls *controls);

// The list of keys, as lines of text. The caller frees it.
char *controls_help(void);

#endif
