// The verdict on made-up runs of pictures.
#include "debug/profile/pictures.h"
#include "support/scratch.h"

enum { COUNT = 200, FRAME_LINES = 313, FRAME = FRAME_LINES * SHORT_LINE };

static TimedPicture pictures[COUNT];

static void set(size_t first, size_t end, unsigned lines, unsigned used_lines, unsigned shown)
{
    for (size_t i = first; i < end; i++) {
        pictures[i] = (TimedPicture){.beat = BEAT_WAKE,
                                     .load.cpu.parts[PART_RUNNING] = lines * SHORT_LINE,
                                     .used = used_lines * SHORT_LINE,
                                     .swaps = shown > 0,
                                     .longest_shown = shown};
        pictures[i].frames = picture_frames(&pictures[i], FRAME);
    }
}

static int count_late(void)
{
    int late = 0;
    for (size_t i = 0; i < COUNT; i++) {
        picture_judge(pictures, COUNT, i, FRAME);
        late += pictures[i].late;
    }
    return late;
}

static void an_overrun_is_late_unless_the_buffers_hide_it(void **state)
{
    (void)state;
    set(0, COUNT, 2 * FRAME_LINES, 600, 2);
    set(100, 101, 650, 650, 2);
    assert_int_equal(count_late(), 0);
    for (size_t stalled = 101; stalled <= 102; stalled++) {
        set(101, 103, 630, 630, 2);
        pictures[stalled].longest_shown = 3;
        assert_int_equal(count_late(), 1);
    }
    set(0, COUNT, 2 * FRAME_LINES, 600, 0);
    set(100, 101, 650, 650, 0);
    assert_int_equal(count_late(), 1);
}

static void a_slow_effect_may_go_on_after_a_short_break(void **state)
{
    (void)state;
    set(0, 115, 2 * FRAME_LINES, 500, 2);
    set(115, COUNT, FRAME_LINES, 200, 1);
    pictures[100].beat = BEAT_NONE;
    assert_int_equal(count_late(), 0);
    set(0, 100, FRAME_LINES, 200, 1);
    assert_int_equal(count_late(), 14);
}

static void a_time_with_many_swaps_is_not_one_picture(void **state)
{
    (void)state;
    set(0, 1, FRAME_LINES, 200, 1);
    set(1, 2, 6 * FRAME_LINES, 1800, 2);
    pictures[1].swaps = 2;
    assert_true(is_one_picture(&pictures[1], &pictures[0], FRAME));
    pictures[1].swaps = 3;
    assert_false(is_one_picture(&pictures[1], &pictures[0], FRAME));
    pictures[1].swaps = 6; // an interrupt scrolls, whatever the main program does
    assert_true(is_one_picture(&pictures[1], &pictures[0], FRAME));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overrun_is_late_unless_the_buffers_hide_it),
        cmocka_unit_test(a_slow_effect_may_go_on_after_a_short_break),
        cmocka_unit_test(a_time_with_many_swaps_is_not_one_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
