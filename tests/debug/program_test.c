// ocsemu debug as a user runs it: scripts, pipes, GDB, and the walk-through's program.
#include "debug/bench.h"

#include <string.h>

#define DEBUG "ocsemu debug " SUBJECT

static void a_script_prints_only_what_its_commands_say(void **state)
{
    (void)state;
    scratch_write_text("script", "\xEF\xBB\xBF# a comment\r\n\r\n  print !10 \rprint\u00A0frame");
    ShellResult result = shell(DEBUG " --script script");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out_text, "$A 10\n$0 0\n");
    assert_string_equal(shell("printf 'quit\\nbogus\\n' | " DEBUG " --script -").err_text, "");
}

static void a_bad_command_ends_a_script_but_not_the_console(void **state)
{
    (void)state;
    scratch_write_text("script", "print 1\nbogus\nprint 2\n");
    ShellResult result = shell(DEBUG " --script - <script");
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out_text, "$1 1\n");
    assert_contains(result.err_text, "standard input:2: unknown command 'bogus'");
    result = shell(DEBUG " <script");
    assert_int_equal(result.status, 0);
    assert_contains(result.out_text, "$1 1\n$2 2\n");
    assert_contains(result.err_text, "unknown command 'bogus'");
}

static void an_interrupted_script_says_so(void **state)
{
    (void)state;
    scratch_write_text("script", "save begun 0 1\nframe 99999999\nsave late 0 1\n");
    ShellResult result =
        shell(DEBUG " --script script & until [ -e begun ]; do :; done; kill $!; wait $!");
    assert_contains(result.err_text, "ocsemu: interrupted\n");
    assert_int_equal(result.status, 128 + 15);
    assert_string_equal(scratch_listing(), "begun\nscript\n");
}

// `script` provides the terminal. It would type Ctrl-D at the end of its input, so that is a FIFO.
static void editing_goes_on_after_ctrl_z(void **state)
{
    (void)state;
    scratch_write_text("session", "editing() { stty | grep -q -e -icanon; }\n" DEBUG " <&1 &\n"
                                  "until editing && grep -q sleeping /proc/$!/status; do :; done\n"
                                  "stty icanon; kill -CONT $!\n"
                                  "until editing; do :; done; kill $!; wait\n");
    assert_int_equal(
        shell("mkfifo keys; timeout 20 script -qec 'sh session' /dev/null <>keys").status, 0);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    assert_refused("ocsemu debug", "no FILE");
    assert_refused(DEBUG " --script missing", "missing: No such file");
    assert_refused(DEBUG " --script .", "directory");
    assert_refused(DEBUG " --script " SUBJECT, "not a text file");
    assert_refused(DEBUG " --gdb 70000", "--gdb");
}

static void scripted_input_comes_again_after_going_back(void **state)
{
    (void)state;
    scratch_write_text("script",
                       "break Fault\ncontinue\nprint frame\nback\ncontinue\nprint frame\n");
    const char *first = strstr(shell(DEBUG " --click 3 --script script").out_text, "\n$3 3\n");
    assert_non_null(first);
    assert_contains(first + 1, "\n$3 3\n");
}

static void the_window_runs_under_the_debugger(void **state)
{
    (void)state;
    scratch_write_text("script", "dma overlay on\nframe 7\nbeam 100\nprint frame\n");
    ShellResult result =
        shell("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy " DEBUG " --window --script script");
    assert_int_equal(result.status, 0);
    assert_contains(result.out_text, "\n$7 7\n");
}

static void gdb_breaks_steps_and_reads_memory(void **state)
{
    (void)state;
    scratch_write_text("commands", "break Copy\ncontinue\nstepi\ninfo symbol $pc\nx/s &Text\n"
                                   "x/wx &SetGreen\n"
                                   "watch *(short *)&Counter\ncontinue\n"
                                   "set $d3 = 42\nmonitor print d3\n"
                                   "reverse-continue\nreverse-continue\ninfo symbol $pc\ndetach\n");
    ShellResult result =
        shell("timeout 20 " DEBUG " --gdb 0 2>&1 | { read -r waiting;"
              " gdb-multiarch -nx -batch " PROGRAMS "/subject.elf -ex \"${waiting#*GDB: }\""
              " -x commands 2>&1 </dev/null; }");
    assert_int_equal(result.status, 0);
    assert_contains(result.out_text, "<SetGreen>:\t0x018200f0");
    assert_contains(result.out_text, "Breakpoint 1, Copy () at ");
    assert_contains(result.out_text, "Copy + 8 in section .text");
    assert_contains(result.out_text, "<Text>:\t\"needle\"");
    assert_contains(result.out_text, "Old value = 0\nNew value = 1");
    assert_contains(result.out_text, "$2A 42");
    assert_contains(result.out_text, "detached");
}

// The steps of docs/debugging-a-blit.md.
static void the_planted_bug_is_found_and_mended(void **state)
{
    (void)state;
    bench_restart(PROGRAMS "/ball.exe");
    type("frame 40");
    assert_contains(type("why 230 134"), "Plane 1 is 1");
    type("watch Screen+1228 if [Screen+1228].w");
    assert_contains(type("reverse-continue"), "started by the CPU at");
    assert_contains(type("blitter"), "masks $FFFF and $FFFF, modulo -2");
    type("delete");
    type("blitter break start if bltcon0 & 800");
    type("reverse-continue");
    type("set bltalwm 0");
    type("delete");
    type("frame");
    assert_contains(type("why 230 134"), "Plane 1 is 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_script_prints_only_what_its_commands_say),
        SCRATCH_TEST(a_bad_command_ends_a_script_but_not_the_console),
        SCRATCH_TEST(an_interrupted_script_says_so),
        SCRATCH_TEST(editing_goes_on_after_ctrl_z),
        SCRATCH_TEST(bad_arguments_are_refused),
        SCRATCH_TEST(scripted_input_comes_again_after_going_back),
        SCRATCH_TEST(the_window_runs_under_the_debugger),
        SCRATCH_TEST(gdb_breaks_steps_and_reads_memory),
        BENCH_TEST(the_planted_bug_is_found_and_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
