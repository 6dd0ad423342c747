// The window, on SDL's dummy drivers, with events put straight into SDL's queue.
#include "core/base/base.h"
#include "formats/picture.h"
#include "front/window/controls.h"
#include "front/window/keymap.h"
#include "front/window/player.h"
#include "front/window/screen.h"
#include "front/window/speaker.h"
#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

#include <stdlib.h>
#include <string.h>

static int start_sdl(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return sdl_load(&(Error){0}) && SDL_Init(SDL_INIT_VIDEO) == 0 ? scratch_enter(state) : -1;
}

static int stop_sdl(void **state)
{
    SDL_Quit();
    return scratch_leave(state);
}

static void push(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void tap(SDL_Scancode key)
{
    SDL_Keysym keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
    push((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

static void click(void)
{
    SDL_MouseButtonEvent down = {.type = SDL_MOUSEBUTTONDOWN, .button = 1, .state = SDL_PRESSED};
    push((SDL_Event){.button = down});
    push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = 1}});
}

#define ASSERT_SENT(controls, ...)                                                                 \
    assert_sent(controls, (InputEvent[]){__VA_ARGS__}, sizeof((InputEvent[]){__VA_ARGS__}))

static void assert_sent(Controls *controls, const InputEvent *events, size_t size)
{
    assert_int_equal(controls_poll(controls), ACTION_NONE);
    assert_int_equal(controls->pending.count * sizeof *events, size);
    assert_memory_equal(controls->pending.items, events, size);
    controls_free(controls);
}

static void keys_have_the_hardware_manuals_codes(void **state)
{
    (void)state;
    static const int codes[][2] = {
        {SDL_SCANCODE_0, 0x0A},     {SDL_SCANCODE_P, 0x19},      {SDL_SCANCODE_L, 0x28},
        {SDL_SCANCODE_SLASH, 0x3A}, {SDL_SCANCODE_ESCAPE, 0x45}, {SDL_SCANCODE_LEFT, 0x4F},
        {SDL_SCANCODE_F10, 0x59},   {SDL_SCANCODE_KP_9, 0x3F},   {SDL_SCANCODE_RCTRL, 0x67},
        {SDL_SCANCODE_F11, -1},     {SDL_SCANCODE_UNKNOWN, -1},
    };
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        assert_int_equal(keymap_amiga_key(codes[i][0]), codes[i][1]);
}

static void a_letter_is_the_guests_unless_it_follows_f12(void **state)
{
    (void)state;
    Controls controls = {0};
    tap(SDL_SCANCODE_F12);
    tap(SDL_SCANCODE_W);
    tap(SDL_SCANCODE_W);
    tap(SDL_SCANCODE_CAPSLOCK);
    assert_int_equal(controls_poll(&controls), ACTION_WARP);
    ASSERT_SENT(&controls, {0, INPUT_KEY_DOWN, 0x11}, {0, INPUT_KEY_UP, 0x11},
                {0, INPUT_KEY_DOWN, AMIGA_CAPS_LOCK});
}

static void the_first_click_captures_and_the_next_is_held(void **state)
{
    (void)state;
    Controls controls = {.frame = 5};
    click();
    assert_int_equal(controls_poll(&controls), ACTION_NONE);
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = -3}});
    click();
    ASSERT_SENT(&controls, {5, INPUT_MOUSE_X, -3}, {5, INPUT_MOUSE_PRESS, OCS_MOUSE_LEFT},
                {7, INPUT_MOUSE_RELEASE, OCS_MOUSE_LEFT});
}

static void a_controller_and_the_cursor_keys_are_the_joystick(void **state)
{
    (void)state;
    enum { LEFT_FIRE = OCS_JOYSTICK_LEFT | OCS_JOYSTICK_FIRE };
    Controls controls = {.joystick_keys = true};
    push((SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION, .value = -30000}});
    push((SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .state = SDL_PRESSED}});
    tap(SDL_SCANCODE_UP);
    ASSERT_SENT(&controls, {0, INPUT_JOYSTICK, OCS_JOYSTICK_LEFT}, {2, INPUT_JOYSTICK, LEFT_FIRE},
                {4, INPUT_JOYSTICK, LEFT_FIRE | OCS_JOYSTICK_UP}, {6, INPUT_JOYSTICK, LEFT_FIRE});
}

static double queued_pairs;

static Uint32 get_queued(SDL_AudioDeviceID device)
{
    (void)device;
    return 4 * (Uint32)queued_pairs;
}

static int queue(SDL_AudioDeviceID device, const void *samples, Uint32 size)
{
    (void)device, (void)samples;
    queued_pairs += size / 4.0;
    return 0;
}

// Time here is the speaker's own schedule, which runs far ahead of the wall clock.
static void the_machine_follows_a_sound_card_whose_clock_is_off(void **state)
{
    (void)state;
    sdl.GetQueuedAudioSize = get_queued;
    sdl.QueueAudio = queue;
    for (int rate = 47500; rate <= 48500; rate += 500) {
        Speaker speaker = {.device = 1};
        queued_pairs = 0;
        static const int16_t silence[2 * 961];
        speaker_play(&speaker, (ocs_sound){silence, 961});
        speaker.next_field_at += 1e6;
        for (int field = 0; field < 5000; field++) {
            double before = speaker.next_field_at;
            speaker_play(&speaker, (ocs_sound){silence, 961});
            queued_pairs -= (speaker.next_field_at - before) * rate;
            assert_in_range(queued_pairs, 2000, 4000);
        }
        assert_int_equal(speaker.gaps, 0);
    }
}

static void a_picture_keeps_its_shape_in_any_window(void **state)
{
    (void)state;
    SDL_Rect pal = screen_fit(572, 1920, 1080), ntsc = screen_fit(480, 645, 1000);
    assert_memory_equal(&pal, (&(SDL_Rect){221, 0, 1477, 1080}), sizeof pal);
    assert_memory_equal(&ntsc, (&(SDL_Rect){0, 260, 645, 480}), sizeof ntsc);
}

static void drop(const char *path)
{
    push((SDL_Event){.type = SDL_DROPBEGIN});
    push((SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    push((SDL_Event){.type = SDL_DROPCOMPLETE});
}

static void a_dropped_file_runs_and_a_screenshot_shows_it(void **state)
{
    (void)state;
    pack_save("a", pack_disk(WORDS(TAKE_OVER, SET_BACKGROUND(0x48C), LOOP_FOR_EVER), 1024));
    scratch_write_text("ocsemu-001.png", "kept");
    drop("a");
    drop("missing");
    const SDL_Scancode keys[] = {SDL_SCANCODE_PAUSE, SDL_SCANCODE_N, SDL_SCANCODE_N, SDL_SCANCODE_S,
                                 SDL_SCANCODE_Q};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        tap(keys[i]);

    Error error;
    pack_save("first", pack_disk(WORDS(LOOP_FOR_EVER), 1024));
    PathList paths = {(const char *[]){"first"}, 1};
    MachineOptions options = machine_options_default();
    Emulation *emulation = emulation_open(paths, &options, &error);
    assert_true(emulation && player_run(emulation, paths, &(PlayerSettings){0}, &error));

    Picture picture = {0};
    assert_true(picture_load_png(&picture, "ocsemu-002.png", &error));
    assert_memory_equal(picture_pixel(&picture, 20, 20), "\x44\x88\xCC", 3);
    assert_string_equal(scratch_read_text("ocsemu-001.png"), "kept");
    picture_free(&picture);
}

static void a_kept_state_replaces_only_this_runs_own(void **state)
{
    (void)state;
    Error error;
    pack_save("a", pack_disk(WORDS(LOOP_FOR_EVER), 1024));
    scratch_write_text("ocsemu.state", "another run's");
    const SDL_Scancode keys[] = {SDL_SCANCODE_PAUSE, SDL_SCANCODE_K, SDL_SCANCODE_N,
                                 SDL_SCANCODE_L,     SDL_SCANCODE_K, SDL_SCANCODE_Q};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        tap(keys[i]);
    PathList paths = {(const char *[]){"a"}, 1};
    MachineOptions options = machine_options_default();
    Emulation *emulation = emulation_open(paths, &options, &error);
    assert_true(emulation && player_run(emulation, paths, &(PlayerSettings){0}, &error));
    assert_string_equal(scratch_listing(), "a\nocsemu-2.state\nocsemu.state\n");
    assert_string_equal(scratch_read_text("ocsemu.state"), "another run's");
}

static int16_t last_pair[2];

static int keep_last_pair(SDL_AudioDeviceID device, const void *samples, Uint32 size)
{
    (void)device;
    memcpy(last_pair, (const uint8_t *)samples + size - sizeof last_pair, sizeof last_pair);
    return 0;
}

static void narrower_stereo_shares_each_side_with_the_other(void **state)
{
    (void)state;
    sdl.GetQueuedAudioSize = get_queued;
    sdl.QueueAudio = keep_last_pair;
    queued_pairs = 1;
    for (int narrowing = 0; narrowing <= 100; narrowing += 50) {
        Speaker speaker = {.device = 1, .narrowing = narrowing};
        speaker_play(&speaker, (ocs_sound){(int16_t[]){-32000, 32000}, 1});
        assert_int_equal(last_pair[1], 320 * (100 - narrowing));
        assert_int_equal(last_pair[0], -last_pair[1]);
    }
}

static void a_recording_holds_the_users_input_and_the_scripts(void **state)
{
    (void)state;
    Error error;
    pack_save("a", pack_disk(WORDS(LOOP_FOR_EVER), 1024));
    shell("printf 'frame 20\\nsave ocsemu.state' | ocsemu debug a");
    assert_contains(scratch_listing(), "ocsemu.state");
    tap(SDL_SCANCODE_F12); // to load that, which would move the keys to frames that no replay has
    tap(SDL_SCANCODE_L);
    tap(SDL_SCANCODE_SPACE);
    PathList paths = {(const char *[]){"a"}, 1};
    MachineOptions options = machine_options_default();
    assert_true(input_parse_click(&options.script, "2", &error));
    Emulation *emulation = emulation_open(paths, &options, &error);
    PlayerSettings settings = {.frames = 5, .record = "a.input"};
    assert_true(emulation && player_run(emulation, paths, &settings, &error));
    const char *text = scratch_read_text("a.input");
    assert_contains(text, "version = 1\n1 = key-down space\n");
    assert_contains(text, " = key-up space\n");
    assert_contains(text, "2 = mouse-down left\n");
    assert_refused("ocsemu run a --record a", "will not be overwritten");
    machine_options_free(&options);
}

static void it_runs_without_sound_but_not_without_a_display(void **state)
{
    (void)state;
    ShellResult result = shell("SDL_AUDIODRIVER=none ocsemu run --frames 3 --stats");
    assert_int_equal(result.status, 0);
    assert_contains(result.err_text, "running without sound");
    assert_contains(result.err_text, "3 frames in");
    result = shell("unset SDL_VIDEODRIVER DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR;"
                   "ocsemu run --frames 1");
    assert_contains(result.err_text, "no display");
    assert_int_equal(result.status, 2);
}

#define WINDOW_TEST(test) cmocka_unit_test_setup_teardown(test, start_sdl, stop_sdl)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_have_the_hardware_manuals_codes),
        WINDOW_TEST(a_letter_is_the_guests_unless_it_follows_f12),
        WINDOW_TEST(the_first_click_captures_and_the_next_is_held),
        WINDOW_TEST(a_controller_and_the_cursor_keys_are_the_joystick),
        WINDOW_TEST(the_machine_follows_a_sound_card_whose_clock_is_off),
        WINDOW_TEST(a_picture_keeps_its_shape_in_any_window),
        WINDOW_TEST(a_dropped_file_runs_and_a_screenshot_shows_it),
        WINDOW_TEST(a_kept_state_replaces_only_this_runs_own),
        WINDOW_TEST(narrower_stereo_shares_each_side_with_the_other),
        WINDOW_TEST(a_recording_holds_the_users_input_and_the_scripts),
        WINDOW_TEST(it_runs_without_sound_but_not_without_a_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
