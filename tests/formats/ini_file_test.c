#include "formats/ini_file.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

static void assert_read(const char *line, const char *value, const char *bare)
{
    IniFile file;
    Error error;
    scratch_write_text("a.ini", line);
    if (!ini_file_read(&file, "a.ini", &error))
        fail_msg("%s", error.text);
    assert_int_equal(file.count, 1);
    assert_string_equal(file.items[0].key, "key");
    assert_string_equal(file.items[0].value, value);
    assert_string_equal(file.items[0].bare, bare ? bare : value);
    ini_file_free(&file);
}

static void assert_not_read(const char *line, const char *cause)
{
    IniFile file;
    Error error;
    scratch_write_text("a.ini", line);
    assert_false(ini_file_read(&file, "a.ini", &error));
    assert_contains(error.text, cause);
    ini_file_free(&file);
}

static void comments_end_a_value_only_outside_quotes(void **state)
{
    (void)state;
    assert_read("key = load ; done", "load", NULL);
    assert_read("key = a;b", "a;b", NULL);
    assert_read("key = ; nothing", "", NULL);
    assert_read("  key: \"load ; done\"  ; \"why\"", "load ; done", NULL);
    assert_read("key=\" say \"hi\" \"# why", " say \"hi\" ", NULL);
    assert_read("key = type \"a ; b\" ; why", "type \"a ; b\"", NULL);
    assert_read("key = 3.5\" disk ; why", "3.5\" disk", NULL);
    assert_read("key = C:\\demo\\a.exe\r\n", "C:\\demo\\a.exe", NULL);
    assert_read("key = no  # fixed ; really", "no  # fixed", "no");
    assert_read("key = #2", "#2", "");
    assert_not_read("key = \"load ; done", "a.ini:1: the quote is not closed");
    assert_not_read("\nkey ; = 3", "a.ini:2: 'key ; = 3' is neither");
    assert_not_read("key = l\xE4s", "not UTF-8");
}

static void a_line_may_be_long(void **state)
{
    (void)state;
    char *line = string_format("key = %0100000d", 7);
    assert_read(line, line + strlen("key = "), NULL);
    free(line);
}

static void what_is_quoted_reads_back(void **state)
{
    (void)state;
    const char *texts[] = {"a.exe", "my demo ;v2/a.exe", "a #2", " a ",
                           "\"a\"", "a\xC2\xA0z",        ";a"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char *quoted = ini_quote(texts[i]);
        assert_non_null(quoted);
        assert_int_equal(strcmp(quoted, texts[i]) == 0, i == 0);
        char *line = string_format("key = %s", quoted);
        assert_read(line, texts[i], NULL);
        free(line);
        free(quoted);
    }
    assert_null(ini_quote("two\nlines"));
    assert_null(ini_quote("a\" ;b"));
    assert_null(ini_quote("l\xE4s"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(comments_end_a_value_only_outside_quotes),
        SCRATCH_TEST(a_line_may_be_long),
        SCRATCH_TEST(what_is_quoted_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
