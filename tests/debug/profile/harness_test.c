// What tests have for optimising: max-lines, picture-number and coverage.
#include "core/base/base.h"
#include "debug/profile/guests.h"

#include <stdlib.h>
#include <string.h>

static const char *try_test(const char *text, const char *flags, int status)
{
    char *whole = string_format("program = a.exe\n%s\n", text);
    scratch_write_text("a.test", whole);
    free(whole);
    return expect_status(status, shell("ocsemu test a.test --verbose %s 2>&1", flags));
}

#define BUDGET "[budget b]\nframe = 5\nframes = 30\n"

// Around Work, a picture takes between one line and four.
static void max_lines_holds_the_fullest_picture(void **state)
{
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        save_paced((Paced){.way = way, .work_lines = 100});
        try_test(BUDGET "max-lines = 104", "", 0);
        assert_contains(try_test(BUDGET "max-lines = 100", "", 1), "; Work takes the most");
    }
}

static void max_lines_names_the_routine_that_grew(void **state)
{
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        save_paced((Paced){.way = way, .work_lines = 100, .heavy_at = 20, .heavy_lines = 30});
        assert_contains(try_test(BUDGET "max-lines = 120", "", 1),
                        "; Heavy grew from 0 lines to 30");
        try_test("[budget b]\nframe = 23\nframes = 9\nmax-lines = 120", "", 0);
        try_test("[budget b]\nframe = 5\nframes = 12\nmax-lines = 120", "", 0);
    }
}

static void the_pages_worst_figure_is_the_tightest_max_lines(void **state)
{
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        save_paced((Paced){.way = way, .work_lines = 100, .heavy_at = 20, .heavy_lines = 30});
        const char *page = expect_status(0, shell("ocsemu profile a.exe --from 5 --frames 35"));
        long worst =
            strtol(strstr(page, "its picture uses ") + strlen("its picture uses "), NULL, 10);
        for (int less = 0; less < 2; less++) {
            char *budget = string_format(BUDGET "max-lines = %ld", worst - less);
            try_test(budget, "", less);
            free(budget);
        }
    }
}

static void max_lines_counts_a_whole_picture_and_its_blits(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER, .work_lines = 400});
    try_test(BUDGET "max-lines = 410", "", 0);
    try_test(BUDGET "max-lines = 399", "", 1);
    // 22,700 words of two clocks each are 200 lines.
    save_paced((Paced){.way = BY_COUNTER, .blit_rows = 355});
    try_test(BUDGET "max-lines = 199", "", 1);
    try_test(BUDGET "max-lines = 240", "", 0);
}

static void a_picture_that_outlasts_the_budget_counts(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER, .work_lines = 10, .heavy_at = 30, .heavy_lines = 9000});
    assert_contains(try_test(BUDGET "max-lines = 313", "", 1), "Heavy");
}

static void goldens_by_picture_number_survive_a_dropped_frame(void **state)
{
    (void)state;
    static const char *const tests[] = {
        "[checkpoint c]\npicture-number = 20",
        "[checkpoint c]\npicture-number = 20\ncount = pixels",
        "[checkpoint c]\npicture-number = 7\nframes = 9\nevery = 2\nframe = 3",
        "[checkpoint c]\nafter-symbol = Main\npicture-number = 20",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(tests); i++) {
        Paced knobs = {.way = BY_COUNTER,
                       .work_lines = 50,
                       .heavy_at = 10,
                       .heavy_lines = 400,
                       .marks = i % 2};
        save_paced(knobs);
        try_test(tests[i / 2], "--update", 0);
        knobs.heavy_at = 0;
        save_paced(knobs);
        try_test(tests[i / 2], "", 0);
    }
}

static void picture_number_counts_from_one(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER, .work_lines = 400, .marks = true});
    const char *text = "[checkpoint c]\npicture-number = 10\ncount = marks\npicture = no";
    assert_contains(try_test(text, "", 0), "reached at frame 20");
    save_paced((Paced){.way = BY_COUNTER, .work_lines = 40, .marks = true});
    assert_contains(try_test(text, "", 0), "reached at frame 10");
}

static void a_picture_that_never_comes_fails(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER, .work_lines = 40});
    assert_contains(
        try_test("[checkpoint c]\npicture-number = 3\ncount = marks\ntimeout = 20", "", 1),
        "in 20 frames without a new picture (timeout): it waited for picture 3, and counted 0");
}

static void keys_that_make_no_sense_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"[checkpoint c]\npicture-number = 0", "picture-number: '0' is not"},
        {"[checkpoint c]\npicture-number = 1\nframes = 2\nsound = yes", "sound goes by frames"},
        {"[checkpoint c]\nframe = 1\ncount = pixels", "it needs picture-number"},
        {BUDGET "max-lines = 0", "max-lines: '0' is not"},
        {BUDGET "picture-number = 1", "belongs under [checkpoint"},
    };
    save_paced((Paced){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(try_test(cases[i][0], "", 2), cases[i][1]);
    assert_refused("ocsemu test a.test --lcov a.test", "is the name of a test");
    assert_refused("ocsemu test a.test --lcov - --json", "cannot share standard output");
}

static void assert_runs(const char *lcov, const char *code, int count)
{
    char *record = string_format("\nDA:%u,%d\n", line_with("paced.s", code), count);
    assert_contains(lcov, record);
    free(record);
}

static void coverage_adds_up_a_suite(void **state)
{
    (void)state;
    save_paced((Paced){.way = BY_COUNTER, .heavy_at = 3});
    shell("mkdir more && mv a.exe more");
    scratch_write_text("more/a.test", "program = a.exe\n[checkpoint c]\nframe = 4\npicture = no");
    save_paced((Paced){.way = BY_STOP});
    scratch_write_text("a.test", "program = a.exe\n[checkpoint c]\nframe = 10\npicture = no");
    const char *lcov = expect_status(0, shell("ocsemu test . --lcov -"));
    assert_contains(lcov, "/paced.s\nDA:");
    assert_null(strstr(strstr(lcov, "/paced.s\n") + 1, "/paced.s\n"));
    assert_runs(lcov, "Start::", 2);
    assert_runs(lcov, "Draw:", 14);
    assert_runs(lcov, "Heavy:", 1);
    assert_runs(lcov, "Clear:", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(max_lines_holds_the_fullest_picture),
        SCRATCH_TEST(max_lines_names_the_routine_that_grew),
        SCRATCH_TEST(the_pages_worst_figure_is_the_tightest_max_lines),
        SCRATCH_TEST(max_lines_counts_a_whole_picture_and_its_blits),
        SCRATCH_TEST(a_picture_that_outlasts_the_budget_counts),
        SCRATCH_TEST(goldens_by_picture_number_survive_a_dropped_frame),
        SCRATCH_TEST(picture_number_counts_from_one),
        SCRATCH_TEST(a_picture_that_never_comes_fails),
        SCRATCH_TEST(keys_that_make_no_sense_are_refused),
        SCRATCH_TEST(coverage_adds_up_a_suite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
