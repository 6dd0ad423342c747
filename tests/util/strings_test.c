// Strings, paths and text, none of which may depend on the host or its locale.
#include "core/base/base.h"
#include "session/input.h"
#include "support/scratch.h"
#include "util/path.h"
#include "util/strings.h"
#include "util/text.h"

#include <stdlib.h>

static void patterns_match_as_in_a_shell(void **state)
{
    (void)state;
    const char *fits[][2] = {{"*", ""},       {"a*b*c", "abbxc"}, {"?x", "ax"}, {"[a-c]9", "b9"},
                             {"[!a-c]", "d"}, {"[]x]", "]"},      {"a[", "a["}, {"[a-]", "-"}};
    const char *misses[][2] = {{"", "a"}, {"a*b", "abc"}, {"?", ""}, {"[a-c]", "d"}, {"[!x]", "x"}};
    for (size_t i = 0; i < COUNT_OF(fits); i++)
        assert_true(string_matches(fits[i][0], fits[i][1]));
    for (size_t i = 0; i < COUNT_OF(misses); i++)
        assert_false(string_matches(misses[i][0], misses[i][1]));
}

static void names_sort_as_people_sort_them(void **state)
{
    (void)state;
    const char *order[] = {"Demo.adf", "demo (2).adf", "demo2", "DEMO09", "demo10", "demo10b"};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        for (size_t j = 0; j < COUNT_OF(order); j++)
            assert_int_equal(string_compare_naturally(order[i], order[j]) < 0, i < j);
}

static void assert_gives(char *got, const char *expected)
{
    assert_string_equal(got, expected);
    free(got);
}

static void paths_come_apart_and_together(void **state)
{
    (void)state;
    assert_gives(path_folder("a/b/c"), "a/b");
    assert_gives(path_folder("/a"), "/");
    assert_gives(path_folder("a"), ".");
    assert_gives(path_join("a/", "b"), "a/b");
    assert_gives(path_join("a", "/b"), "/b");
    assert_gives(path_direct("/a/b/../../c/./d/../e.s"), "/c/e.s");
    assert_gives(path_direct("./a/../../../b"), "../../b");
    assert_gives(path_direct("/../a..b/.c"), "/../a..b/.c");
    assert_gives(path_direct("C:/../a\\b/../c"), "C:/../a\\b/../c");
    assert_gives(path_with_slashes("..\\a\\b"), "../a/b");
    assert_string_equal(path_suffix("a.b/c"), "");
    assert_string_equal(path_below("a", "a/b"), "b");
    assert_null(path_below("a", "ab"));
#ifdef _WIN32
    assert_gives(path_folder("C:\\a"), "C:\\");
    assert_string_equal(path_name("C:a"), "a");
    assert_true(path_is_absolute("d:/a"));
#endif
}

static void only_well_formed_utf8_counts(void **state)
{
    (void)state;
    assert_true(text_is_utf8("aé€\xF0\x9F\x92\xBE"));
    const char *bad[] = {"\xE9",     "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                         "\xE2\x82", "\x80"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_is_utf8(bad[i]));
    assert_gives(text_from_latin1("caf\xE9"), "café");
}

static void merged_input_keeps_its_order_within_a_frame(void **state)
{
    (void)state;
    InputScript script = {0}, other = {0};
    for (int32_t i = 0; i < 1000; i++)
        LIST_APPEND(i < 400 ? &script : &other, ((InputEvent){i * 7919 % 31, INPUT_MOUSE_X, i}));
    input_script_merge(&script, other);
    assert_int_equal(script.count, 1000);
    for (const InputEvent *event = script.items + 1; event < script.items + script.count; event++)
        assert_true(event[-1].frame * 1000 + event[-1].value < event->frame * 1000 + event->value);
    input_script_free(&script);
    input_script_free(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_in_a_shell),
        cmocka_unit_test(names_sort_as_people_sort_them),
        cmocka_unit_test(paths_come_apart_and_together),
        cmocka_unit_test(only_well_formed_utf8_counts),
        cmocka_unit_test(merged_input_keeps_its_order_within_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
