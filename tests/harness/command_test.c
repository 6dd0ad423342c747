// Test files as people write them, suites, and reports.
#include "core/base/base.h"
#include "harness/guests.h"

#include <string.h>

static void a_mistake_names_the_file_line_and_key(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"colour = 1", "a.test:2: colour: unknown key"},
        {"chip = 3M", "a.test:2: chip: '3M' is not 512K or 1M"},
        {"program = b.exe", "a.test:2: program: b.exe: No such file"},
        {"frame = 1", "a.test:2: frame: this key belongs under [checkpoint NAME]"},
        {"save-disks = yes", "never changes its disks"},
        {"frame 1", "a.test:2: 'frame 1' is neither"},
        {"", "a.test: it needs a [checkpoint"},
        {"[checkpoint c", "a.test:2: a heading must end"},
        {"[check c]", "a.test:2: [check c]: a heading is"},
        {"[checkpoint]", "needs a name"},
        {"[checkpoint ../c]\nframe = 1", "cannot hold a slash"},
        {"[checkpoint c]", "a.test:2: [checkpoint c]: it needs frame"},
        {"[checkpoint c]\nframe = 1\n[checkpoint C]", "a.test:4: [checkpoint C]: line 2 has"},
        {"[checkpoint c]\r\n\r\nframe = 1\r\nFRAME = 2",
         "a.test:5: FRAME: it was already set on line 4"},
        {"[checkpoint c]\nframe = -1", "a.test:3: frame: '-1' is not"},
        {"[checkpoint c]\nntsc = yes", "belongs above the first"},
        {"[checkpoint c]\nignore = 1 2 3", "not X Y WIDTH HEIGHT"},
        {"[checkpoint c]\nignore = 700 0 752 10", "does not fit"},
        {"[checkpoint caf\xE9]", "a.test:2: the text is not UTF-8"},
        {"[budget b]\nmin-rate = 50", "it needs 'frames'"},
        {"[budget b]\nframes = 9", "it needs min-rate"},
        {"[budget b]\nframes = 9\nmin-rate = 60", "more than the 50"},
        {"[budget b]\nframes = 3\nmin-rate = 12.5", "too few"},
        {"[budget b]\nmin-rate = 12,5", "'12,5' is not a rate"},
        {"[input]\n5 = key any", "a.test:3: 5: 'any' is not a key"},
        {"[input]\n5 = disk 2\n[checkpoint c]\nframe = 1",
         "a.test:2: [input]: the swap at frame 5"},
    };
    save_counter((Counter){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_test(cases[i][0]);
        assert_refused("ocsemu test a.test >/dev/null", cases[i][1]);
    }
    scratch_write("a.test", "\xFF\xFEp\0r\0", 6);
    assert_refused("ocsemu test a.test >/dev/null", "UTF-16");
}

static void bad_usage_gets_one_line(void **state)
{
    (void)state;
    save_counter((Counter){0});
    assert_refused("ocsemu test", "needs a .test file");
    assert_refused("ocsemu test .", "holds no .test file");
    assert_refused("ocsemu test a.exe", "--init writes one");
    assert_refused("ocsemu test b.test", "b.test: No such file");
    assert_refused("ocsemu test . --shard 3/2", "'3/2' is not K/N");
    assert_refused("ocsemu test . --junit a.test", "is the name of a test");
}

static void a_file_from_windows_works(void **state)
{
    (void)state;
    save_counter((Counter){.in_colour = true});
    save_test("[checkpoint très tôt]\nafter-log = go\nframe = 5\n");
    run_harness("a.test --update", 0);
    shell("mkdir 'mes démos' tests; mv a.exe 'mes démos/é 1.exe'; mv a tests/É");
    scratch_write_text(
        "tests/É.TEST",
        "\xEF\xBB\xBFPROGRAM=\"..\\mes démos\\é 1.exe\" ; here\r\n\r\n"
        "# a remark\r\n[ Checkpoint  très tôt ]\r\n\tAfter-Log = go \r\n\tFRAME\u00A0=\u00A05");
    assert_contains(run_harness("tests", 0), "1 passed");
}

static void init_writes_a_test_that_runs(void **state)
{
    (void)state;
    save_counter((Counter){0});
    run_harness("--init a.exe tests/deep/b.test --chip 1M", 0);
    assert_contains(scratch_read_text("tests/deep/b.test"), "program = ../../a.exe\nchip = 1M\n");
    shell("mv a.exe demo");
    assert_contains(run_harness("--init demo", 0), "wrote demo-frames.test");
    assert_refused("ocsemu test --init demo", "will not be overwritten");
    run_harness("demo-frames.test", 1);
    run_harness("demo-frames.test --update", 0);
    run_harness("demo-frames.test", 0);
}

static void a_full_disk_is_said_once_and_keeps_the_goldens(void **state)
{
    (void)state;
    save_counter((Counter){0});
    save_test("[checkpoint c]\nframe = 2\nframes = 3\n");
    run_harness("a.test --update", 0);
    shell("cp -r a old");
    save_counter((Counter){.in_colour = true});
    const char *full = "(ulimit -f 0; ocsemu test a.test --update 2>&1 >/dev/null; echo $?) | cat";
    assert_string_equal(shell("%s", full).out_text,
                        "ocsemu: cannot write a/c/000.png: File too large\n2\n");
    assert_int_equal(shell("diff -r a old").status, 0);
}

static void another_build_folder_can_be_tested(void **state)
{
    (void)state;
    save_counter((Counter){0});
    save_test("[checkpoint c]\nframe = 2\n");
    run_harness("a.test --update", 0);
    shell("mkdir other; mv a.exe other");
    run_harness("a.test --programs other", 0);
    save_counter((Counter){.in_colour = true});
    run_harness("a.test --programs other", 0);
    assert_contains(run_harness("a.test --output out", 1), "out/a/c.diff.png");
    assert_string_equal(shell("ls a").out_text, "c.png\n");
}

static void shards_and_threads_share_the_tests_out(void **state)
{
    (void)state;
    save_counter((Counter){.in_colour = true, .period = 300});
    save_test("[checkpoint c]\nframe = 2\nframes = 2\nsound = yes\n");
    shell("for name in b c d e; do cp a.test $name.test; done");
    run_harness(". --update --jobs 5", 0);
    assert_int_equal(shell("diff -r a e").status, 0);
    assert_contains(run_harness(". a.test --jobs 1", 0), "5 passed");
    const char *names =
        "for k in 1 2 3; do ocsemu test . --shard $k/3; done | grep -o '[a-e].test'";
    assert_string_equal(shell("%s", names).out_text, "a.test\nd.test\nb.test\ne.test\nc.test\n");
    shell("echo oops >> b.test; rm -r c");
    assert_contains(run_harness(".", 2), "1 error, 1 failed, 3 passed");
}

static void reports_keep_text_as_text(void **state)
{
    (void)state;
    // Logs the string that follows, through the printf port.
    Bytes start = WORDS(0x41FA, 10, 0x23C8, 0x00BF, 0xFF04, LOOP_FOR_EVER);
    Bytes code = bytes_copy(start.data, start.size);
    bytes_append(&code, "<script>&\xE9\f\x1B[1m\n\0", 18);
    pack_save("a.exe", pack_executable(scratch_keep(code)));
    save_test("[checkpoint c]\nafter-log = <script>&é\n");
    run_harness("a.test --update", 0);
    shell("cp a.test 'z<script>\"\x01.test'");
    run_harness(". --report out --junit out/junit.xml", 1);

    const char *page = scratch_read_text("out/index.html");
    assert_contains(page, "<pre>&#60;script&#62;&#38;é\n</pre>");
    assert_contains(strstr(page, "<b>failed</b> z&#60;script&#62;&#34;?.test"),
                    "<b>passed</b> a.test");
    assert_null(strstr(strstr(page, "<script>") + 1, "<script>"));
    assert_int_equal(shell("grep -m1 -o 'base64,[^\"]*' out/index.html | cut -c8- | base64 -d | "
                           "cmp - z*/c.actual.png")
                         .status,
                     0);

    const char *xml = scratch_read_text("out/junit.xml");
    assert_contains(xml, "tests=\"2\" failures=\"1\" errors=\"0\"");
    assert_contains(xml, "name=\"z&#60;script&#62;&#34;?\"");
    assert_contains(xml, "<failure message=\"checkpoint c: frame 0: the golden");
    assert_null(strstr(xml, "<script>"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_mistake_names_the_file_line_and_key),
        SCRATCH_TEST(bad_usage_gets_one_line),
        SCRATCH_TEST(a_file_from_windows_works),
        SCRATCH_TEST(init_writes_a_test_that_runs),
        SCRATCH_TEST(a_full_disk_is_said_once_and_keeps_the_goldens),
        SCRATCH_TEST(another_build_folder_can_be_tested),
        SCRATCH_TEST(shards_and_threads_share_the_tests_out),
        SCRATCH_TEST(reports_keep_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
