// Scripted input, and recordings.
#include "core/base/base.h"
#include "harness/guests.h"
#include "ocsemu/ocsemu.h"
#include "session/recording.h"

static void assert_reads_as(const char *path, const InputEvent *events, size_t count)
{
    InputScript script = {0};
    assert_true(recording_parse_file(&script, path, &(Error){0}));
    assert_int_equal(script.count, count);
    assert_memory_equal(script.items, events, count * sizeof *events);
    input_script_free(&script);
}

static void each_action_means_what_it_says(void **state)
{
    (void)state;
    scratch_write_text(
        "a", "version = 1\n9 = reset\n1 = Key Esc\n2 = click right\n3 = mouse-move -4, 5\n"
             "4 = joystick up fire\n5 = joystick none\n6 = disk next\n7 = key-down 1\n8 = key-up "
             "right-amiga\n");
    const InputEvent events[] = {
        {1, INPUT_KEY_DOWN, 0x45},
        {2, INPUT_MOUSE_PRESS, OCS_MOUSE_RIGHT},
        {3, INPUT_MOUSE_Y, 5},
        {3, INPUT_MOUSE_X, -4},
        {4, INPUT_JOYSTICK, OCS_JOYSTICK_UP | OCS_JOYSTICK_FIRE},
        {5, INPUT_JOYSTICK, 0},
        {6, INPUT_DISK, INPUT_NEXT_DISK},
        {7, INPUT_KEY_DOWN, 0x01},
        {8, INPUT_KEY_UP, 0x67},
        {9, INPUT_RESET, 0},
        {11, INPUT_KEY_UP, 0x45},
        {12, INPUT_MOUSE_RELEASE, OCS_MOUSE_RIGHT},
    };
    assert_reads_as("a", events, COUNT_OF(events));
}

static void every_event_survives_a_recording(void **state)
{
    (void)state;
    static const int values[][3] = {
        {INPUT_KEY_DOWN, 0, 0x7F}, {INPUT_KEY_UP, 0, 0x7F},   {INPUT_MOUSE_X, -3, -1},
        {INPUT_MOUSE_Y, 1, 3},     {INPUT_MOUSE_PRESS, 1, 7}, {INPUT_MOUSE_RELEASE, 1, 7},
        {INPUT_JOYSTICK, 0, 63},   {INPUT_DISK, 0, 2},        {INPUT_RESET, 0, 0},
    };
    InputScript script = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        for (int value = values[i][1]; value <= values[i][2]; value++)
            input_script_add(&script, (InputEvent){(int64_t)script.count / 3, values[i][0], value});
    Output output;
    Error error;
    assert_true(output_open(&output, "a", &error) && recording_write(&script, &output, &error) &&
                output_commit(&output, &error));
    assert_reads_as("a", script.items, script.count);
    input_script_free(&script);
}

static void a_bad_recording_names_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"5 = click", "begins with 'version = 1'"},
        {"version = 2", "newer ocsemu"},
        {"version = 1\n5 = jump", "a:2: 5: 'jump' is not"},
        {"version = 1\n5 = mouse-move 1", "expected mouse-move RIGHT DOWN"},
        {"version = 1\n5 = key 69", "'69' is not a key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write_text("a", cases[i][0]);
        assert_refused("ocsemu capture b --frames 1 --replay a", cases[i][1]);
    }
}

static void input_reaches_the_guest_in_its_frame(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "click = 7\n",
        "replay = a.input\n",
        "[input]\n7 = mouse-down\n",
        "[input]\nafter-log = g\n6 = click\n",
    };
    pack_save("a.exe", pack_executable(WORDS(TAKE_OVER, WAIT_FOR_FRAME, SEND_SERIAL('g'),
                                             WAIT_FOR_CLICK, SEND_SERIAL('!'), LOOP_FOR_EVER)));
    scratch_write_text("a.input", "version = 1\n7 = click\n");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        save_test(ways[i]);
        shell("printf '[checkpoint c]\\nafter-log = !\\npicture = no\\n' >> a.test");
        assert_contains(run_harness("a.test --verbose", 0), "reached at frame 7\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_action_means_what_it_says),
        SCRATCH_TEST(every_event_survives_a_recording),
        SCRATCH_TEST(a_bad_recording_names_the_cause),
        SCRATCH_TEST(input_reaches_the_guest_in_its_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
