#include "core/base/base.h"
#include "harness/guests.h"

#include <stdlib.h>

static const char *run_budget(const char *keys, int status)
{
    char *test = string_format("[budget b]\nframe = 5\nframes = 30\n%s\n", keys);
    save_test(test);
    free(test);
    return run_harness("a.test --verbose", status);
}

static void one_dropped_frame_breaks_fifty_hertz(void **state)
{
    (void)state;
    save_counter((Counter){0});
    assert_contains(run_budget("min-rate = 50", 0), "30 pictures in 30 frames, at most 1 apart");
    save_counter((Counter){.late_count = 17});
    assert_contains(
        run_budget("min-rate = 49.92 Hz", 1),
        "no new picture in frame 17, which min-rate 49.92 needs after the one in frame 16; "
        "1 late, 29 pictures in 30 frames, at most 2 apart");
    run_budget("min-rate = 25", 0);
    run_budget("min-rate = 40", 0);
}

static void both_ends_of_the_range_count(void **state)
{
    (void)state;
    static const int cases[][2] = {{4, 0}, {5, 1}, {34, 1}, {35, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_counter((Counter){.late_count = cases[i][0]});
        run_budget("min-rate = 50", cases[i][1]);
    }
}

static void slower_rates_are_whole_frames(void **state)
{
    (void)state;
    save_counter((Counter){.pace = 2});
    run_budget("min-rate = 25", 0);
    run_budget("min-rate = 30", 1);
    save_counter((Counter){.pace = 2, .late_count = 6});
    assert_contains(run_budget("min-rate = 25", 1), "in frame 12,");
    save_counter((Counter){.pace = 3});
    run_budget("min-rate = 17", 0);
    run_budget("min-rate = 20", 1);
    save_counter((Counter){.pace = 4});
    run_budget("min-rate = 12.5", 0);
    save_counter((Counter){.pace = 4, .late_count = 3});
    assert_contains(run_budget("min-rate = 12.5", 1), "in frame 12,");
}

static void sprites_and_colours_count_only_when_asked(void **state)
{
    (void)state;
    const Counter counters[] = {{.in_colour = true}, {.in_sprite = true}};
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        save_counter(counters[i]);
        assert_contains(run_budget("min-rate = 50\narea = 74 36 640 512", 1),
                        "bitplanes never changed");
        run_budget("min-rate = 50\narea = 74 36 640 512\ncount = pixels", 0);
    }
}

// The count's lowest bit is the sixteenth pixel of the first line.
static void only_the_area_counts(void **state)
{
    (void)state;
    save_counter((Counter){.in_bitplane = true});
    run_budget("min-rate = 50\narea = 104 36 2 2", 0);
    run_budget("min-rate = 50\narea = 104 36 2 2\ncount = pixels", 0);
    run_budget("min-rate = 50\narea = 74 36 30 2", 1);
    run_budget("min-rate = 25\narea = 74 36 30 2", 0);
    run_budget("min-rate = 2\narea = 106 0 600 572", 1);
    run_budget("min-rate = 2\narea = 0 38 752 500", 1);
    save_counter((Counter){.in_bitplane = true, .late_count = 9});
    assert_contains(run_budget("min-rate = 50\ncount = bitplanes", 1), "in frame 9,");
}

static void measuring_changes_no_picture(void **state)
{
    (void)state;
    save_counter((Counter){.in_bitplane = true, .in_sprite = true, .in_colour = true});
    save_test("[checkpoint c]\nframe = 9\nframes = 3\n");
    run_harness("a.test --update", 0);
    run_budget(
        "min-rate = 50\ncount = bitplanes\nmax-chip = 1K\n[checkpoint c]\nframe = 9\nframes = 3",
        0);
}

#define SIZE_IN_D0       0x203C, 0x0001, 0x9000 // 100K
#define ALLOC_MEM(flags) SIZE_IN_D0, 0x7200 | (flags), 0x4EAE, 0xFF3A
#define FREE_MEM         0x2240, SIZE_IN_D0, 0x4EAE, 0xFF2E

static void a_peak_inside_a_frame_breaks_the_memory_budget(void **state)
{
    (void)state;
    // 100K of slow RAM is kept, and 100K of chip RAM is freed at once.
    pack_save("a.exe", pack_executable(
                           WORDS(0x2C78, 4, ALLOC_MEM(0), ALLOC_MEM(2), FREE_MEM, LOOP_FOR_EVER)));
    save_test("[budget b]\nframes = 3\nmax-chip = 100K\nmax-memory = 201K\n");
    run_harness("a.test", 0);
    save_test("[budget b]\nframes = 3\nmax-chip = 99K\nmax-memory = 200K\n");
    const char *output = run_harness("a.test", 1);
    assert_contains(output, "102400 bytes (100K) of chip RAM in frame 0, over max-chip 99K");
    assert_contains(output, "(201K) of memory in frame 0, over max-memory 200K");
    assert_contains(run_budget("max-memory = 101K", 0), "(101K) of memory");
}

static void memory_cannot_be_measured_without_exec(void **state)
{
    (void)state;
    pack_save("a.rom", pack_rom(WORDS(LOOP_FOR_EVER)));
    scratch_write_text("a.test", "rom = a.rom\n[budget b]\nframes = 2\nmax-chip = 1K\n");
    assert_contains(run_harness("a.test", 1), "cannot be measured");
}

// 8K by the CPU and 20K by the blitter, with nothing asked of exec.
static void memory_that_is_taken_without_asking_counts(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(
                           TAKE_OVER, 0x41F9, 6, 0, 0x303C, 2047, 0x20C0, 0x51C8, 0xFFFC,
                           SET_CUSTOM(0x096, 0x8240), SET_CUSTOM(0x040, 0x100),
                           SET_CUSTOM(0x042, 0), SET_CUSTOM(0x066, 0), SET_CUSTOM(0x054, 7),
                           SET_CUSTOM(0x056, 0), SET_CUSTOM(0x058, 512 << 6 | 20), LOOP_FOR_EVER)));
    assert_contains(run_budget("max-chip = 1K", 0), "also takes 28672 bytes of chip RAM without");
    shell("ocsemu disk a.exe --output a.adf");
    scratch_write_text("a.test", "program = a.adf\n[budget b]\nframes = 150\nmax-chip = 27K\n");
    assert_contains(run_harness("a.test", 1), "over max-chip 27K");
}

static void interlace_does_not_double_the_rate(void **state)
{
    (void)state;
    save_counter((Counter){.in_bitplane = true, .interlaced = true, .pace = 4});
    run_budget("min-rate = 12.5\ncount = bitplanes", 0);
    run_budget("min-rate = 17\ncount = bitplanes", 1);
    save_counter((Counter){.in_bitplane = true, .interlaced = true, .pace = 2});
    run_budget("min-rate = 25\ncount = bitplanes", 0);
    assert_contains(run_budget("min-rate = 50\ncount = bitplanes", 1), "at most 2 apart");
    run_budget("min-rate = 50", 1);
    save_counter((Counter){.in_bitplane = true, .interlaced = true});
    run_budget("min-rate = 50\ncount = bitplanes", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(one_dropped_frame_breaks_fifty_hertz),
        SCRATCH_TEST(both_ends_of_the_range_count),
        SCRATCH_TEST(slower_rates_are_whole_frames),
        SCRATCH_TEST(sprites_and_colours_count_only_when_asked),
        SCRATCH_TEST(only_the_area_counts),
        SCRATCH_TEST(measuring_changes_no_picture),
        SCRATCH_TEST(a_peak_inside_a_frame_breaks_the_memory_budget),
        SCRATCH_TEST(memory_that_is_taken_without_asking_counts),
        SCRATCH_TEST(interlace_does_not_double_the_rate),
        SCRATCH_TEST(memory_cannot_be_measured_without_exec),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
