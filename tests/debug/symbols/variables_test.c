#include "debug/control/expression.h"
#include "debug/symbols/parts.h"

#include <string.h>

static const char *const ways[] = {SHIPS("plain", ".exe"), SHIPS("dwarf4", ".exe"),
                                   SHIPS("dwarf5", ".exe"), SHIPS("whole", ".exe")};

static Scope scope(void)
{
    return debugger_scope(bench_debugger());
}

static uint32_t line_with(const char *part)
{
    const Symbols *symbols = &bench_debugger()->symbols;
    const SourceText *text = symbols_source_text(symbols, symbols_source_named(symbols, "ships.c"));
    for (uint32_t line = 1; source_line(text, line); line++)
        if (strstr(source_line(text, line), part))
            return line;
    fail_msg("no line has '%s'", part);
    return 0;
}

static void assert_prints(const char *expression, const char *expected)
{
    char *line = string_format("%s = %s\n", expression, expected);
    assert_string_equal(type("print %s", expression), line);
    free(line);
}

static void globals_have_their_types(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bench_restart(ways[i]);
        assert_prints("counter", "-7");
        assert_prints("ratio", "1.5");
        assert_prints("big", "-5000000000");
        assert_prints("grid", "{{1, 2, 3}, {4, 5, 6}}");
        assert_prints("copper[1]", "3840");
        assert_prints("ships[0].at", "{x = 1, y = -2}");
        assert_prints("ships[0].tilt", "-3");
        assert_prints("ships[0].flags", "5");
        assert_prints("ships->next->mode", "BACK");
        assert_prints("(*(ships + 1)).at.y", "4");
        assert_prints("ships[0].b[2]", "3");
        assert_prints("ships[0].l", "16909060");
        assert_prints("::frame", "0");
        assert_contains(type("print ships[1].name"), " \"two\"\n");
        assert_contains(type("globals"), "  grid: UWORD[2][3] = ");
        assert_string_equal(type("print counter / 2"), "$FFFFFFFD -3\n");
        assert_int_equal(value_of("counter < 0 && ships[0].at.y == -2 && ships[0].mode == RUN"), 1);
        assert_int_equal(value_of("copper[0] == 384"), 1);
        assert_int_equal(value_of("&grid[1][2] - &grid[0][0]"), 5);
        assert_int_equal(value_of("[counter]"), (uint32_t)-7);
        assert_int_equal(expression_size(scope(), "ships[1].at"), 4);
        assert_rejected("print ships[0].z", "Ship has no member 'z'");
        assert_rejected("print ships[0] + 1", "is no number");
        assert_rejected("print moved", "not in scope");
    }
}

static void a_condition_sees_arguments(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bench_restart(ways[i]);
        type("break move if by == 10 && ship->mode == BACK");
        type("continue");
        assert_prints("by", "10");
        assert_prints("ship->at.x", "23"); // 3 + 2 + 4 + 6 + 8
        assert_contains(type("locals"), "  ship: Ship * = $");
    }
}

static void inlined_calls_are_places_and_frames(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bench_restart(ways[i]);
        char place[32];
        snprintf(place, sizeof place, "ships.c:%u", line_with("counter += amount"));
        AddressList places = {0};
        assert_true(expression_addresses(scope(), place, &places, &(Error){0}));
        assert_int_equal(places.count, 2);
        const char *const calls[] = {"frame = twice", "return twice"};
        for (size_t j = 0; j < MIN(places.count, COUNT_OF(calls)); j++) {
            const Symbols *symbols = &bench_debugger()->symbols;
            assert_int_equal(symbols_inlined_depth(symbols, places.items[j]), 1);
            assert_string_equal(symbols_locate_frame(symbols, places.items[j], 0).symbol, "twice");
            Location outer = symbols_locate_frame(symbols, places.items[j], 1);
            assert_string_equal(outer.symbol, "move");
            assert_int_equal(outer.line, line_with(calls[j]));
        }
        type("break %s", place);
        type("continue");
        assert_prints("amount", "2");
        free(places.items);
    }
}

// The line is after the function has saved its caller's registers and used them.
static void an_outer_frame_has_its_variables(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bench_restart(ways[i]);
        type("break fly");
        type("continue");
        type("break $%X if [sp+a].w == 4", value_of("move"));
        type("continue");
        uint32_t return_to = value_of("[sp]"), sp = value_of("sp") + 4;
        type("step 6");
        FrameState outer = frame_outside(scope(), return_to, sp, false);
        Scope there = scope();
        there.frame = &outer;
        uint32_t number;
        Error error;
        if (!expression_number(there, "steps * 100 + sum", HEXADECIMAL, &number, &error))
            fail_msg("%s: %s", ways[i], error.text);
        assert_int_equal(number, 1200 + (2 + 5) + (4 + 2) + (6 + 5));
    }
}

static void values_are_a_tree_and_can_be_set(void **state)
{
    (void)state;
    bench_restart(ways[2]);
    Value ship;
    Error error;
    assert_true(expression_value(scope(), "ships[0].next", HEXADECIMAL, &ship, &error));
    assert_int_equal(value_child_count(scope(), &ship), 7);
    Value tilt = value_child(scope(), &ship, 2);
    assert_string_equal(tilt.name, "tilt");
    assert_string_equal(value_type_text(&tilt).text, "int");
    ValueWrite write;
    assert_true(value_plan_write(scope(), &tilt, (uint32_t)-2, &write, &error));
    assert_int_equal(write.size, 1);
    type("write $%X %02X", write.address, (unsigned)write.bits);
    assert_prints("ships[1].tilt", "-2");
    assert_prints("ships[1].flags", "1");
}

static void discarded_code_has_no_place(void **state)
{
    (void)state;
    bench_restart(ways[2]);
    assert_rejected("break discarded", "no register or symbol");
    assert_int_equal(symbols_locate(&bench_debugger()->symbols, value_of("_start")).line,
                     line_with("int _start") + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(globals_have_their_types),
        BENCH_TEST(a_condition_sees_arguments),
        BENCH_TEST(inlined_calls_are_places_and_frames),
        BENCH_TEST(an_outer_frame_has_its_variables),
        BENCH_TEST(values_are_a_tree_and_can_be_set),
        BENCH_TEST(discarded_code_has_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
