#include "front/window/controls.h"

#include "core/base/base.h"
#include "front/window/keymap.h"
#include "ocsemu/ocsemu.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { STICK_THRESHOLD = 12000, LEAST_HOLD_FRAMES = 2, SEEKING_MS = 2000 };

// In the list's order, which is down its two columns.
static const struct {
    SDL_Keycode key;
    Action action;
    const char *help;
} letters[] = {
    {SDLK_p, ACTION_PAUSE, "Pause or go on"},
    {SDLK_w, ACTION_WARP, "Warp"},
    {SDLK_a, ACTION_MARK, "Mark a moment or a loop"},
    {SDLK_m, ACTION_DMA_OVERLAY, "DMA map and raster time"},
    {SDLK_i, ACTION_INSPECT, "Inspect this moment"},
    {SDLK_b, ACTION_BREAK, "Break into the debugger"},
    {SDLK_k, ACTION_SAVE_STATE, "Keep the state"},
    {SDLK_l, ACTION_LOAD_STATE, "Load the state"},
    {SDLK_s, ACTION_SCREENSHOT, "Screenshot"},
    {SDLK_f, ACTION_FULL_SCREEN, "Full screen"},
    {SDLK_c, ACTION_CRT, "CRT look"},
    {SDLK_h, ACTION_STEREO, "Stereo width"},
    {SDLK_j, ACTION_JOYSTICK_KEYS, "Joystick keys"},
    {SDLK_d, ACTION_NEXT_DISK, "Next disk"},
    {SDLK_r, ACTION_RESET, "Reset"},
    {SDLK_q, ACTION_QUIT, "Quit"},
};

char *controls_help(void)
{
    StringBuilder help = {0};
    string_add(&help, "Comma, Period   Back or on a frame (on: also N)\n"
                      "Left, Right     a second\n"
                      "Down, Up        ten seconds\n\n");
    size_t rows = (COUNT_OF(letters) + 1) / 2;
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = row; i < COUNT_OF(letters); i += rows)
            string_add(&help, "%s  %-*s", sdl.GetKeyName(letters[i].key), i == row ? 28 : 0,
                       letters[i].help);
        string_add(&help, "\n");
    }
    string_add(&help, "\nClick to give the Amiga the mouse; F12 takes it back.\n"
                      "Drop files on the window to run them.");
    return help.text;
}

// ---- The queue for the guest

void controls_send(Controls *controls, InputKind kind, int32_t value)
{
    input_script_add(&controls->pending, (InputEvent){controls->frame, kind, value});
}

// A tap on a touchpad can begin and end between two frames, where the guest would never see it.
static void send_held(Controls *controls, int64_t *next_frame, InputKind kind, unsigned value)
{
    int64_t frame = MAX(controls->frame, *next_frame);
    input_script_add(&controls->pending, (InputEvent){frame, kind, (int32_t)value});
    *next_frame = frame + LEAST_HOLD_FRAMES;
}

bool controls_take_input(Controls *controls, InputEvent *event)
{
    InputScript *pending = &controls->pending;
    if (pending->count == 0 || pending->items[0].frame > controls->frame)
        return false;
    *event = pending->items[0];
    memmove(pending->items, pending->items + 1, --pending->count * sizeof *event);
    return true;
}

// ---- The joystick

static void set_joystick(Controls *controls, unsigned *source, unsigned mask, unsigned bits)
{
    unsigned before = controls->stick | controls->pad;
    *source = (*source & ~mask) | bits;
    unsigned held = controls->stick | controls->pad;
    if (held != before)
        send_held(controls, &controls->next_joystick_frame, INPUT_JOYSTICK, held);
}

static void on_pad_button(Controls *controls, const SDL_ControllerButtonEvent *event)
{
    static const unsigned bits[] = {
        [SDL_CONTROLLER_BUTTON_A] = OCS_JOYSTICK_FIRE,
        [SDL_CONTROLLER_BUTTON_B] = OCS_JOYSTICK_FIRE2,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = OCS_JOYSTICK_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = OCS_JOYSTICK_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = OCS_JOYSTICK_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = OCS_JOYSTICK_RIGHT,
    };
    unsigned bit = event->button < COUNT_OF(bits) ? bits[event->button] : 0;
    set_joystick(controls, &controls->pad, bit, event->state == SDL_PRESSED ? bit : 0);
}

static void on_pad_axis(Controls *controls, const SDL_ControllerAxisEvent *event)
{
    bool horizontal = event->axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (!horizontal && event->axis != SDL_CONTROLLER_AXIS_LEFTY)
        return;
    unsigned low = horizontal ? OCS_JOYSTICK_LEFT : OCS_JOYSTICK_UP;
    unsigned high = horizontal ? OCS_JOYSTICK_RIGHT : OCS_JOYSTICK_DOWN;
    unsigned pushed = event->value < 0 ? low : high;
    set_joystick(controls, &controls->stick, low | high,
                 abs(event->value) > STICK_THRESHOLD ? pushed : 0);
}

static void on_pad_removed(Controls *controls, SDL_JoystickID pad)
{
    sdl.GameControllerClose(sdl.GameControllerFromInstanceID(pad));
    set_joystick(controls, &controls->stick, ~0U, 0);
    set_joystick(controls, &controls->pad, ~0U, 0);
}

// ---- The mouse

static void capture_mouse(Controls *controls, bool captured)
{
    controls->mouse_captured = captured;
    sdl.SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

// The click that captures the mouse does not reach the guest: most demos would quit.
static void on_mouse_button(Controls *controls, const SDL_MouseButtonEvent *event)
{
    static const unsigned bits[] = {
        [SDL_BUTTON_LEFT] = OCS_MOUSE_LEFT,
        [SDL_BUTTON_MIDDLE] = OCS_MOUSE_MIDDLE,
        [SDL_BUTTON_RIGHT] = OCS_MOUSE_RIGHT,
    };
    unsigned bit = event->button < COUNT_OF(bits) ? bits[event->button] : 0;
    bool down = event->state == SDL_PRESSED;
    if (down && !controls->mouse_captured) {
        controls->listing_keys = false;
        capture_mouse(controls, true);
    } else if (bit && down != ((controls->buttons & bit) != 0)) {
        controls->buttons ^= bit;
        send_held(controls, &controls->next_button_frame,
                  down ? INPUT_MOUSE_PRESS : INPUT_MOUSE_RELEASE, bit);
    }
}

static void on_mouse_motion(Controls *controls, const SDL_MouseMotionEvent *event)
{
    if (!controls->mouse_captured || controls->paused)
        return;
    if (event->xrel)
        controls_send(controls, INPUT_MOUSE_X, event->xrel);
    if (event->yrel)
        controls_send(controls, INPUT_MOUSE_Y, event->yrel);
}

// ---- The keyboard

// Caps Lock on an Amiga goes down when its light comes on, and up when it goes off.
static void send_key(Controls *controls, SDL_Scancode key, bool down)
{
    unsigned bit = keymap_joystick_bit(key);
    if (bit && (controls->joystick_keys || !down))
        set_joystick(controls, &controls->pad, bit, down ? bit : 0);
    int code = keymap_amiga_key(key);
    if (code == NO_AMIGA_KEY || (bit && controls->joystick_keys && down))
        return;
    bool *is_down = &controls->key_is_down[code];
    if (code == AMIGA_CAPS_LOCK ? down : down != *is_down) {
        *is_down = !*is_down;
        controls_send(controls, *is_down ? INPUT_KEY_DOWN : INPUT_KEY_UP, code);
    }
}

static Action action_of_letter(SDL_Keycode key)
{
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (letters[i].key == key)
            return letters[i].action;
    return ACTION_NONE;
}

static Action action_of_seek_key(SDL_Keycode key)
{
    switch (key) {
    case SDLK_n:
    case SDLK_PERIOD: return ACTION_STEP;
    case SDLK_COMMA: return ACTION_STEP_BACK;
    case SDLK_RIGHT: return ACTION_SECOND_ON;
    case SDLK_LEFT: return ACTION_SECOND_BACK;
    case SDLK_UP: return ACTION_TEN_SECONDS_ON;
    case SDLK_DOWN: return ACTION_TEN_SECONDS_BACK;
    default: return ACTION_NONE;
    }
}

static Action on_key_down(Controls *controls, const SDL_KeyboardEvent *event)
{
    SDL_Keycode key = event->keysym.sym;
    bool listing = controls->listing_keys;
    bool commanding = listing || controls->paused;
    Action seek = action_of_seek_key(key);
    if (seek && (commanding || event->timestamp < controls->seeks_until)) {
        controls->listing_keys = false;
        controls->seeks_until = event->timestamp + SEEKING_MS;
        return seek;
    }
    if (event->repeat)
        return ACTION_NONE;
    Action action = commanding ? action_of_letter(key) : ACTION_NONE;
    controls->seeks_until = 0;
    controls->listing_keys = key == SDLK_F12 && !listing;
    if (key == SDLK_F12)
        capture_mouse(controls, false);
    else if (key == SDLK_F11)
        action = ACTION_FULL_SCREEN;
    else if (key == SDLK_PAUSE)
        action = ACTION_PAUSE;
    else if (!action && !listing)
        send_key(controls, event->keysym.scancode, true);
    return action;
}

// ---- Events

static void forget_dropped(Controls *controls)
{
    while (controls->dropped.count > 0)
        sdl.free(controls->dropped.items[--controls->dropped.count]);
}

static Action on_event(Controls *controls, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: return ACTION_QUIT;
    case SDL_KEYDOWN: return on_key_down(controls, &event->key);
    case SDL_KEYUP: send_key(controls, event->key.keysym.scancode, false); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_mouse_button(controls, &event->button); break;
    case SDL_MOUSEMOTION: on_mouse_motion(controls, &event->motion); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_pad_button(controls, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: on_pad_axis(controls, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: sdl.GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: on_pad_removed(controls, event->cdevice.which); break;
    case SDL_DROPBEGIN: forget_dropped(controls); break;
    case SDL_DROPFILE: LIST_APPEND(&controls->dropped, event->drop.file); break;
    case SDL_DROPTEXT: sdl.free(event->drop.file); break;
    case SDL_DROPCOMPLETE: return controls->dropped.count > 0 ? ACTION_OPEN_DROPPED : ACTION_NONE;
    default: break;
    }
    return ACTION_NONE;
}

Action controls_poll(Controls *controls)
{
    Action action = ACTION_NONE;
    for (SDL_Event event; !action && sdl.PollEvent(&event);)
        action = on_event(controls, &event);
    return action;
}

void controls_restart(Controls *controls)
{
    input_script_free(&controls->pending);
    *controls = (Controls){
        .joystick_keys = controls->joystick_keys,
        .mouse_captured = controls->mouse_captured,
        .dropped = controls->dropped,
        .listing_keys = controls->listing_keys,
    };
}

void controls_free(Controls *controls)
{
    forget_dropped(controls);
    free(controls->dropped.items);
    input_script_free(&controls->pending);
}
