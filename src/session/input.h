// Everything that a user does to a running machine, as events that can be listed and replayed.
#ifndef OCS_HOST_INPUT_H
#define OCS_HOST_INPUT_H

#include "util/option.h"

typedef enum {
    INPUT_KEY_DOWN,      // a raw key code
    INPUT_KEY_UP,        // the same
    INPUT_MOUSE_X,       // counts to the right
    INPUT_MOUSE_Y,       // counts down
    INPUT_MOUSE_PRESS,   // OCS_MOUSE_ bits
    INPUT_MOUSE_RELEASE, // the same
    INPUT_JOYSTICK,      // the OCS_JOYSTICK_ bits that are now held
    INPUT_DISK,          // the disk for DF0, from 1, or INPUT_NEXT_DISK
    INPUT_RESET,
} InputKind;

enum { INPUT_NEXT_DISK = 0 };

// As long as a finger takes, so that a program which polls only now and then sees it.
enum { INPUT_TAP_FRAMES = 10 };

// Takes effect just before its frame runs.
typedef struct {
    int64_t frame;
    InputKind kind;
    int32_t value;
} InputEvent;

// In order of frame, and within a frame in the order added.
typedef struct {
    InputEvent *items;
    size_t count;
} InputScript;

// For an event near the end. Many in any order are appended, and then sorted.
void input_script_add(InputScript *script, InputEvent event);
void input_script_sort(InputScript *script);
void input_script_merge(InputScript *script, InputScript other);
void input_script_free(InputScript *script);

// Each adds to an InputScript.
OptionParser input_parse_click; // FRAME[:left|right|middle]
OptionParser input_parse_swap;  // FRAME[:DISK]

#endif
