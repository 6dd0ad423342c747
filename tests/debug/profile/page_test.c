// What `ocsemu profile` says and writes.
#include "debug/profile/guests.h"

#include <stdlib.h>
#include <string.h>

static const char *page_of(Paced knobs)
{
    save_paced(knobs);
    return expect_status(0, shell("ocsemu profile a.exe --frames 60"));
}

static void a_late_frame_is_named_with_what_grew(void **state)
{
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        const char *page =
            page_of((Paced){.way = way, .work_lines = 100, .heavy_at = 30, .heavy_lines = 300});
        const char *first = way == BY_BEAM ? "29" : "30";
        char *command = string_format("\n  ocsemu debug a.exe --from %s\n", first);
        assert_contains(page, "pictures, 1 late.\n");
        assert_contains(page, "The CPU is the limit.");
        assert_contains(page, "of 313 (Heavy +30");
        assert_contains(page, command);
        free(command);
    }
}

static void a_slow_pace_is_not_late(void **state)
{
    (void)state;
    for (int way = BY_BEAM; way <= BY_STOP; way++) {
        const char *page = page_of((Paced){.way = way, .work_lines = 400});
        assert_contains(page, "none late.");
        assert_contains(page, "of its 626 raster lines");
        assert_contains(page, " 25.0 Hz");
        page = page_of((Paced){.way = way, .work_lines = 400, .heavy_at = 15, .heavy_lines = 300});
        assert_contains(page, "pictures, 1 late.\n");
        assert_contains(page, "of 626 (Heavy +30");
    }
}

static void several_waits_make_one_picture(void **state)
{
    (void)state;
    const char *page =
        expect_status(0, shell("ocsemu profile '" EFFECTS "/maze.exe' --frames 200"));
    assert_contains(page, "none late.");
    assert_contains(page, " 12.5 Hz");
}

static void the_blitter_can_be_the_limit(void **state)
{
    (void)state;
    const char *page = page_of((Paced){.way = BY_COUNTER, .work_lines = 30, .blit_rows = 300});
    assert_contains(page, "The blitter is the limit.");
    assert_contains(page, "blitter  Clear\n");
    page = page_of((Paced){.way = BY_COUNTER, .work_lines = 100, .blit_rows = 200});
    assert_contains(page, "CPU      Work\n");
}

static void calls_reveal_routines_without_symbols(void **state)
{
    (void)state;
    int64_t cycles = 0;
    size_t i;
    json_t *routine;
    json_t *profile = profile_as_json(PROGRAMS "/timings/stripped.exe --frames 11");
    json_array_foreach(member(profile, "routines"), i, routine)
    {
        if (figure(routine, "count") == 110) { // Leaf
            assert_contains(json_string_value(member(routine, "routine")), "sub_");
            cycles += 2 * figure(routine, "own.running");
        }
    }
    assert_int_equal(cycles, 110 * (4 + 16));
}

static void the_listing_has_each_line_with_its_count_and_cycles(void **state)
{
    (void)state;
    const char *listing =
        expect_status(0, shell("ocsemu profile " TIMINGS
                               " --frames 11 --annotate | tr -s ' ' | grep 'mulu\\|illegal'"));
    assert_memory_equal(listing, " 10 54 0.1", 10);
    char *unreached = string_format("\n %u .never illegal\n", line_with("timings.s", "illegal"));
    assert_contains(listing, unreached);
    free(unreached);
}

static void the_exports_agree(void **state)
{
    (void)state;
    json_t *profile =
        profile_as_json(TIMINGS " --frames 11 --lcov a.info --callgrind a.out --speedscope a.json");
    char *text = string_format("\nDA:%u,110\n", line_with("timings.s", "Leaf:"));
    assert_contains(scratch_read_text("a.info"), text);
    free(text);
    text = string_format("\nDA:%u,0\n", line_with("timings.s", "illegal"));
    assert_contains(scratch_read_text("a.info"), text);
    free(text);

    text = string_format(" %lld %lld ", 2 * (long long)figure(profile, "total.cpu.running"),
                         2 * (long long)figure(profile, "total.cpu.bus_wait"));
    assert_contains(strstr(scratch_read_text("a.out"), "\nsummary:"), text);
    assert_contains(scratch_read_text("a.out"), "\ncfn=Leaf\ncalls=100 ");
    free(text);

    json_t *flames = json_load_file("a.json", 0, NULL), *weight;
    double lines = 0;
    size_t i;
    json_array_foreach(member(json_array_get(member(flames, "profiles"), 1), "weights"), i, weight)
    {
        lines += json_number_value(weight);
    }
    assert_float_equal(lines, 11 * 313, 0.01);
    json_decref(flames);
}

static void a_source_is_named_by_the_direct_way_to_it(void **state)
{
    (void)state;
    const char *command =
        "ocsemu profile " TIMINGS " --frames 2 --lcov - --source-map '" SOURCES "=%s'";
    shell("mkdir -p part common deep/er && cp '" SOURCES
          "/timings.s' common && ln -s deep/er link");
    assert_contains(expect_status(0, shell(command, "part/../common")), "SF:common/timings.s\n");
    shell("mv common deep");
    assert_contains(expect_status(0, shell(command, "link/../common")),
                    "SF:link/../common/timings.s\n");
}

static void an_interrupted_run_gives_the_profile_so_far(void **state)
{
    (void)state;
    ShellResult result =
        shell("timeout -s INT 2 ocsemu profile " TIMINGS " --frames 100000000 --json a.json");
    assert_contains(result.out_text, "To open the slowest frame:");
    assert_contains(scratch_read_text("a.json"), "\"instructions\":[");
}

static void bad_usage_gets_one_line(void **state)
{
    (void)state;
    assert_refused("ocsemu profile", "needs a FILE");
    assert_refused("ocsemu profile " TIMINGS " --from 9 --frames 9", "ends before that");
    assert_refused("ocsemu profile " TIMINGS " --json - --lcov -", "only one output");
    save_paced((Paced){0});
    assert_refused("ocsemu profile a.exe --json a.exe", "a.exe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_late_frame_is_named_with_what_grew),
        SCRATCH_TEST(a_slow_pace_is_not_late),
        SCRATCH_TEST(several_waits_make_one_picture),
        SCRATCH_TEST(the_blitter_can_be_the_limit),
        SCRATCH_TEST(calls_reveal_routines_without_symbols),
        SCRATCH_TEST(the_listing_has_each_line_with_its_count_and_cycles),
        SCRATCH_TEST(the_exports_agree),
        SCRATCH_TEST(a_source_is_named_by_the_direct_way_to_it),
        SCRATCH_TEST(an_interrupted_run_gives_the_profile_so_far),
        SCRATCH_TEST(bad_usage_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
