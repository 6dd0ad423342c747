// Plays the whole built-in demo once, on the default machine.
#include "core/base/base.h"
#include "trackmo/ear.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 7220, TWO_SECONDS = 99, DRAW_EVERY = 8, SETTLING_PICTURES = 3 };

typedef struct {
    const char *name;
    int frames_a_picture;
    int may_be_late; // pictures, where the effect leaves too little time for the music
} Part;

static const Part parts[] = {
    {"opening", 1, 0},     {"motherboard", 1, 0},  {"cycle-tunnel", 1, 0}, {"rotozoom", 1, 0},
    {"face-lights", 2, 0}, {"chrome-wipe", 1, 0},  {"table-scene", 1, 0},  {"torus-flat", 2, 8},
    {"circuit", 1, 0},     {"split-scenes", 2, 0}, {"torus-env", 2, 0},    {"lit-relief", 2, 0},
    {"ending", 1, 0},
};

typedef struct {
    int pictures, late, last_frame;
} Showing;

static struct {
    int frame, longest_dark;
    char line[80];
    size_t begun;
    Showing showings[COUNT_OF(parts)];
    Bytes sound;
} run;

static void count_picture(size_t part)
{
    Showing *showing = &run.showings[part];
    if (++showing->pictures > SETTLING_PICTURES)
        showing->late += run.frame - showing->last_frame > parts[part].frames_a_picture;
    showing->last_frame = run.frame;
}

static void take_line(void)
{
    if (strncmp(run.line, "part ", 5) == 0 && run.begun < COUNT_OF(parts))
        run.begun += strcmp(run.line + 5, parts[run.begun].name) == 0;
    memset(run.line, 0, sizeof run.line);
}

static void listen(void *context, const char *text, size_t length)
{
    (void)context;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\f' && run.begun > 0)
            count_picture(run.begun - 1);
        else if (text[i] == '\n')
            take_line();
        else if (strlen(run.line) + 1 < sizeof run.line)
            run.line[strlen(run.line)] = text[i];
    }
}

// A few stars, or the very start of a fade, are not yet a picture.
static bool is_lit(ocs_field field)
{
    enum { BRIGHT = 4 * 17, ENOUGH = 2000 };
    int bright = 0;
    for (int i = 0; i < 3 * OCS_FIELD_WIDTH * field.height && bright < ENOUGH; i++)
        bright += field.rgb[i] >= BRIGHT;
    return bright == ENOUGH;
}

static int play(void **state)
{
    scratch_enter(state);
    ocs_config config = ocs_default_config();
    ocs_machine *machine;
    assert_int_equal(ocs_create(&config, &machine), OCS_OK);
    Bytes disk = scratch_read(OCS_BINARY_DIR "/effects/trackmo.adf");
    assert_int_equal(ocs_insert_disk(machine, 0, disk.data, disk.size), OCS_OK);
    ocs_set_log(machine, listen, NULL);
    run.sound = scratch_keep((Bytes){memory_allocate(sizeof(int16_t[FRAMES][2 * TICK][SIDES])), 0});
    for (int last_lit = 0; run.frame < FRAMES; run.frame++) {
        bool drawn = run.frame % DRAW_EVERY == 0;
        ocs_set_drawing(machine, drawn);
        assert_int_equal(ocs_run_frame(machine), OCS_RUNNING);
        if (drawn && is_lit(ocs_last_field(machine)))
            last_lit = run.frame;
        else if (last_lit > 0)
            run.longest_dark = MAX(run.longest_dark, run.frame - last_lit);
        ocs_sound sound = ocs_last_sound(machine);
        memcpy(run.sound.data + run.sound.size, sound.samples,
               sound.count * sizeof(int16_t[SIDES]));
        run.sound.size += sound.count * sizeof(int16_t[SIDES]);
    }
    ocs_destroy(machine);
    return 0;
}

static void every_part_plays_in_turn_at_its_own_rate(void **state)
{
    (void)state;
    assert_int_equal(run.begun, COUNT_OF(parts));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Showing showing = run.showings[i];
        print_message("%s: %d pictures, %d late\n", parts[i].name, showing.pictures, showing.late);
        assert_in_range(showing.pictures * parts[i].frames_a_picture, 350, 1050);
        assert_in_range(showing.late, 0, parts[i].may_be_late);
    }
}

static void no_gap_lasts_two_seconds(void **state)
{
    (void)state;
    print_message("the longest gap is at most %d frames\n", run.longest_dark);
    assert_in_range(run.longest_dark, DRAW_EVERY, TWO_SECONDS);
}

static void the_tune_agrees_with_openmpt(void **state)
{
    (void)state;
    enum { BEAT = 24 * TICK, BAR = 4 * BEAT, BARS = 17 * 4 };
    ocs_sound ours = ear_trim(run.sound), theirs = ear_render(OCS_BINARY_DIR "/effects/tune.mod");
    int most_cents = 0, beats = 0;
    double least_likeness = 1, all_likeness = 0, most_late = 0;
    for (int side = LEFT; side < SIDES; side++) {
        for (size_t start = 0; start < (size_t)BARS * BAR; start += BEAT, beats++) {
            Tuning tuning = ear_tuning(ours, theirs, (Passage){side, start, BEAT});
            most_cents = MAX(most_cents, abs(tuning.cents));
            least_likeness = fmin(least_likeness, tuning.likeness);
            all_likeness += tuning.likeness;
        }
    }
    // The melody, on the right, has attacks in every bar.
    for (size_t start = 0; start < (size_t)BARS * BAR; start += BAR)
        most_late = fmax(most_late,
                         fabs(ear_milliseconds_late(ours, theirs, (Passage){RIGHT, start, BAR})));
    print_message("%d beats: within %d cents, likeness %.3f and never below %.3f\n", beats / SIDES,
                  most_cents, all_likeness / beats, least_likeness);
    print_message("%d bars: within %.1f ms\n", BARS, most_late);
    assert_in_range(most_cents, 0, 5);
    assert_true(all_likeness / beats > 0.98);
    assert_true(least_likeness > 0.8); // an arpeggio's spectrum depends on its phases
    assert_true(most_late < 10);       // half a tick
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_plays_in_turn_at_its_own_rate),
        cmocka_unit_test(no_gap_lasts_two_seconds),
        cmocka_unit_test(the_tune_agrees_with_openmpt),
    };
    return cmocka_run_group_tests(tests, play, scratch_leave);
}
