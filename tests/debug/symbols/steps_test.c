// Steps and backtraces in optimised C, where calls are inlined.
#include "debug/symbols/parts.h"

#include <string.h>

static void an_inlined_call_is_stepped_over_into_and_out_of(void **state)
{
    (void)state;
    bench_restart(SHIPS("dwarf5", ".exe"));
    type("break move");
    type("continue");
    type("delete");
    for (int steps = 0; !strstr(type("next line"), "frame = twice(moved);"); steps++)
        assert_in_range(steps, 0, 3);
    assert_null(strstr(type("backtrace"), "twice"));
    assert_contains(type("next line"), "return twice(by)");
    assert_contains(type("reverse-next line"), "frame = twice(moved);");

    assert_contains(type("step line"), "counter += amount;");
    const char *trace = type("backtrace");
    assert_contains(trace, " twice (ships.c:");
    assert_contains(strstr(trace, "), inlined\n#1 "), " move+$");
    assert_contains(strstr(trace, "\n#2 "), " fly+$");
    type("finish");
    assert_null(strstr(type("backtrace"), "twice"));
    assert_contains(type("backtrace"), " move+$");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(an_inlined_call_is_stepped_over_into_and_out_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
