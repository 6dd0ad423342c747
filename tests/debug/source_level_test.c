// The call stack, steps by lines, crashes and the options of breakpoints, on calls.s.
#include "debug/bench.h"
#include "debug/control/backtrace.h"

#include <stdlib.h>
#include <string.h>

#define CALLS            PROGRAMS "/calls.exe"
#define CALLS_TEST(test) cmocka_unit_test_setup_teardown(test, open_calls, bench_close)

static int open_calls(void **state)
{
    bench_restart(CALLS);
    return scratch_enter(state);
}

static void run_to(const char *symbol)
{
    type("delete");
    type("break %s", symbol);
    type("continue");
    type("delete");
    assert_int_equal(value_of("pc"), value_of("%s", symbol));
}

static void assert_backtrace(const char *expected)
{
    Backtrace trace = view_backtrace(bench_debugger());
    char names[200] = "";
    for (size_t i = 0; i < trace.count; i++)
        APPEND(names, "%s%s", i ? " " : "", trace.items[i].at.symbol);
    free(trace.items);
    assert_string_equal(names, expected);
}

static void assert_at(const char *command, const char *symbol)
{
    type("%s", command);
    assert_int_equal(value_of("pc"), value_of("%s", symbol));
}

static const char *const stacks[][2] = {
    {"Inner", "Inner CallInner Main Start"},     {"AfterJump", "AfterJump AfterOuter Start"},
    {"AfterDrop", "AfterDrop Dropped Start"},    {"Skipped", "Skipped Skipper Dropped Start"},
    {"Reached", "Reached Target Dropped Start"}, {"Cleared", "Cleared Clearer Dropped Start"},
};

static const char *const later_stacks[][2] = {
    {"WorkB", "WorkB TaskB"},
    {"ResumedA", "ResumedA TaskA Tasks Dropped Start"},
    {"ResumedB", "ResumedB TaskB"},
};

static void the_backtrace_survives_stack_tricks_and_going_back(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        run_to(stacks[i][0]);
        assert_backtrace(stacks[i][1]);
    }
    for (size_t i = COUNT_OF(stacks) - 1; i-- > 0;) {
        type("back");
        assert_backtrace(stacks[i][1]);
    }
    assert_contains(type("backtrace"), "#1  $");
    assert_contains(type("backtrace"), " CallInner (calls.s:42)\n");
}

static void deep_recursion_and_tasks_leave_the_outer_frames(void **state)
{
    (void)state;
    run_to("Deepest");
    Backtrace trace = view_backtrace(bench_debugger());
    assert_true(trace.count > MOST_CALL_FRAMES / 2);
    assert_string_equal(trace.items[trace.count - 1].at.symbol, "Start");
    free(trace.items);
    assert_contains(type("backtrace"), "forgotten");
    for (size_t i = 0; i < COUNT_OF(later_stacks); i++) {
        run_to(later_stacks[i][0]);
        assert_backtrace(later_stacks[i][1]);
    }
    run_to("AfterTasks");
    assert_backtrace("AfterTasks Tasks Dropped Start");
}

static void exceptions_and_interrupts_are_frames(void **state)
{
    (void)state;
    run_to("InTrap");
    assert_backtrace("InTrap Trap Dropped Start");
    assert_contains(type("backtrace"), "entered by TRAP #0\n");
    run_to("Wait");
    run_to("Count");
    assert_backtrace("Count Blank Wait Dropped Start");
    assert_contains(type("backtrace"), "entered by level 3 interrupt\n");
}

static void finish_follows_a_return_by_jump(void **state)
{
    (void)state;
    run_to("AfterOuter");
    type("next line");
    assert_int_equal(value_of("pc"), value_of("AfterOuter+2"));
    run_to("Dropper");
    assert_at("finish", "Dropped");
}

static void lines_are_stepped_both_ways(void **state)
{
    (void)state;
    run_to("Outer");
    assert_at("next line 2", "AfterInner");
    assert_at("reverse-next line", "CallInner");
    assert_at("step line", "Inner");
    assert_contains(type("step line 2"), ">     44          moveq   #3,d1\n");
    assert_at("reverse-step line", "InnerEnd");
    assert_at("reverse-step line 2", "CallInner");
    assert_at("next", "AfterInner");
    assert_at("reverse-next", "CallInner");
    assert_at("reverse-finish", "Main");

    run_to("Wait");
    assert_at("step line", "Waited");
    assert_true(value_of("d7") >= 2);
    assert_at("reverse-step line", "Wait");
    assert_int_equal(value_of("d0.w"), 30000);
}

static void the_source_is_listed(void **state)
{
    (void)state;
    run_to("Outer");
    assert_contains(type("list"), ">     40  Outer:  moveq   #1,d1\n      41  CallInner:\n");
    assert_contains(type("list"), "      47  Inner:");
    assert_contains(type("list Crasher"), "Fault:");
    assert_contains(type("list calls.s:2"), "      1  ; Ways to call");
    assert_contains(type("list 14"), "      14  Main:");
    assert_rejected("list calls.s:900", "calls.s has ");
    assert_rejected("list other.s:9", "no source file is called 'other.s'");
    assert_rejected("list $fc0000", "no source line is known for $FC0000");
}

static void a_crash_stops_at_the_instruction_at_fault(void **state)
{
    (void)state;
    const char *report = type("continue");
    assert_contains(report, "crashed: address error");
    assert_contains(report, "  Fault:  move.w  (a1),d3\n");
    assert_contains(report, "D3 12345678");
    assert_contains(report, "#1  $");
    assert_backtrace("Fault Logged Start");
    assert_contains(type("continue"), "Not running: the program crashed");
    assert_at("next line", "Fault");
    uint32_t frame = value_of("frame");
    type("frame 3");
    assert_int_equal(value_of("frame"), frame + 3);
    assert_at("back", "Fault");
    type("set a1 0");
    assert_contains(type("continue"), "the program ended");
}

static void hits_are_counted_and_going_back_undoes_them(void **state)
{
    (void)state;
    assert_contains(type("break Recurse hits 10 if d0.w < !500"), "from hit 10 on");
    for (int round = 0; round < 2; round++) {
        type("continue");
        assert_int_equal(value_of("d0.w"), 490);
        type("continue");
        assert_int_equal(value_of("d0.w"), 489);
        type("reverse-continue");
        assert_int_equal(value_of("d0.w"), 490);
        assert_contains(type("reverse-continue"), "The history begins here");
    }
    type("delete");
    type("watch Stored hits 2");
    assert_contains(type("continue"), "wrote $03E7");
    type("step");
    assert_contains(type("reverse-continue"), "wrote $03E7");
    assert_rejected("break Recurse hits 0", "between 1 and");
}

static void a_log_point_prints_once_and_goes_on(void **state)
{
    (void)state;
    scratch_write_text("script", "break Recurse print \"left: {d0.w}.\" if d0.w < 3\n"
                                 "break Tasks\ncontinue\nreverse-step\nhistory 1\n");
    const char *text = shell("ocsemu debug " CALLS " --script script").out_text;
    const char *printed = strstr(text, "\nleft: $2.\nleft: $1.\nBreakpoint 2 at ");
    assert_non_null(printed);
    assert_null(strstr(printed + 12, "left"));
    assert_rejected("break Recurse print \"{d0\"", "closing brace");
    assert_rejected("break Recurse print \"{nonsense}\"", "nonsense");
}

static void the_log_is_a_place_to_break(void **state)
{
    (void)state;
    type("break log two begins");
    assert_contains(type("continue"), "the program has logged \"two begins\"");
    assert_int_equal(value_of("pc"), value_of("Logged"));
    type("continue");
    assert_at("reverse-continue", "Logged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CALLS_TEST(the_backtrace_survives_stack_tricks_and_going_back),
        CALLS_TEST(deep_recursion_and_tasks_leave_the_outer_frames),
        CALLS_TEST(exceptions_and_interrupts_are_frames),
        CALLS_TEST(finish_follows_a_return_by_jump),
        CALLS_TEST(lines_are_stepped_both_ways),
        CALLS_TEST(the_source_is_listed),
        CALLS_TEST(a_crash_stops_at_the_instruction_at_fault),
        CALLS_TEST(hits_are_counted_and_going_back_undoes_them),
        CALLS_TEST(a_log_point_prints_once_and_goes_on),
        CALLS_TEST(the_log_is_a_place_to_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
