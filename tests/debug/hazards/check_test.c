// ocsemu check, on programs that each have one fault.
#include "core/base/base.h"
#include "support/packing.h"
#include "support/scratch.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ROTOZOOM         OCS_BINARY_DIR "/effects/rotozoom"
#define CHECK_TEST(test) cmocka_unit_test_setup_teardown(test, enter, scratch_leave)

// The programs are in p/.
static int enter(void **state)
{
    return scratch_enter(state) || symlink(PROGRAMS, "p");
}

static const char *check(int status, const char *arguments)
{
    return expect_status(status, shell("ocsemu check %s", arguments));
}

static const char *debug(const char *arguments, const char *script)
{
    scratch_write_text("script", script);
    return expect_status(0, shell("ocsemu debug %s --script script", arguments));
}

static void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_msg("'%s' is in:\n%s", part, text);
}

// ---- Findings

enum { MOST_FAULTS = 9 };

// NAME.s has the faults, and each has its sentence here.
static const struct {
    const char *name;
    int frames;
    const char *sentences[MOST_FAULTS];
} kinds[] = {
    {"interrupt-register", 3, {"returns with D1 changed", "returns with D1 and A3 changed"}},
    {"blitter-busy", 3, {"BLTDMOD is written while the blit started at PC", "at copper PC"}},
    {"blit-pending", 2, {"The CPU writes", "LastRow+$1, which the blit"}},
    {"unwritten-read", 2, {"The CPU reads"}},
    {"unwritten-dma", 3, {"channel A reads", "BPL1PT leads", "AUD0LC leads", "BPL1PT leads"}},
    {"stray-write", 3, {"$070000 is written", "null pointer", "$070000", "the system runs again"}},
    {"stack-overflow", 3, {"below the 4096 bytes", "below the 256 bytes"}},
    {"dma-outside-chip", 2, {"BLTDPT leads", "AUD0LC leads", "COP1LC leads"}},
    {"copper-runaway", 2, {"List (copper-runaway.s:7) has no end"}},
    {"copper-protected", 2, {"BLTAFWM, which needs CDANG", "COPCON, which it never may"}},
    {"write-only-read", 2, {"CLR first reads COLOR00", "reads BPLCON2"}},
    {"prefetch-modified", 2, {"becomes $7001, but the CPU has already fetched it as $7000"}},
    {"step-too-fast", 2, {"DF0 is stepped 2.0"}},
    {"read-too-soon", 28, {"before the motor is up to speed", "while the head is moving"}},
    {"uae-call", 2, {"$F0FF60 is called"}},
    {"exception", 2, {"address error", "division by zero", "privilege violation"}},
    {"buffer-overrun",
     3,
     {"The blit runs 78 bytes past the 1600 at", "The loop runs 2 bytes past the 200 at",
      "4 bytes past the 256 at", "A2 points at", "runs 80 bytes below the 1600",
      "runs 164 bytes past the 1600", "The disk's DMA runs 100 bytes past the 1600",
      "runs 120 bytes below the 1600", "the index leads out of that picture of 1600 bytes"}},
    {"torn-picture",
     130,
     {"The CPU changes a bitplane", "A blit changes a bitplane", "The CPU changes a sprite",
      "before any field has shown it", "The CPU changes a sprite", "A blit changes a bitplane"}},
    {"copper-race", 3, {"The CPU changes a list", "one half of BPL1PT", "A blit changes a list"}},
    {"interrupt-storm",
     3,
     {"returns with VERTB still requested.", "PORTS still requested, since it has not read",
      "since it has not read"}},
    {"blit-unwaited",
     3,
     {"writes BLTDPTH with nothing having shown", "The CPU reads", "writes BLTDPTH",
      "writes BLTDPTH", "writes BLTDPTH", "Plane+$28 with nothing"}},
    {"system-misuse", 2, {"it was freed twice", "calls OwnBlitter while"}},
};

// The rest of the first line that has `start` must name Culprit itself, and no offset from it.
static void assert_blames_culprit(const char *text, const char *start)
{
    assert_contains(text, start);
    const char *line = strstr(text, start), *symbol = strchr(strchr(line, '$'), ' ');
    if (strncmp(symbol, " Culprit (", strlen(" Culprit (")) != 0)
        fail_msg("another instruction is blamed:\n%s", text);
}

static void for_each_fault(void test(const char *name, int fault, int frames, const char *sentence))
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (int n = 0; n < MOST_FAULTS && kinds[i].sentences[n]; n++)
            test(kinds[i].name, n + 1, kinds[i].frames, kinds[i].sentences[n]);
}

static void is_found(const char *name, int fault, int frames, const char *sentence)
{
    const char *text =
        expect_status(1, shell("ocsemu check p/%s-%d.exe --frames %d", name, fault, frames));
    char start[64];
    snprintf(start, sizeof start, "%s: ", name);
    assert_blames_culprit(text, start);
    assert_contains(text, sentence);
    assert_contains(text, "\n1 finding in");
}

static void each_fault_is_one_finding_at_its_instruction(void **state)
{
    (void)state;
    for_each_fault(is_found);
}

static void stops_debugger(const char *name, int fault, int frames, const char *sentence)
{
    const char *text =
        expect_status(0, shell("echo frame %d | ocsemu debug p/%s-%d.exe --check --script -",
                               frames, name, fault));
    char start[64];
    snprintf(start, sizeof start, "Breakpoint 1: %s at ", name);
    assert_blames_culprit(text, start);
    assert_contains(text, sentence);
}

static void the_debugger_breaks_on_each_fault(void **state)
{
    (void)state;
    for_each_fault(stops_debugger);
}

static void each_mended_twin_is_clean_on_any_machine(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (int seed = 0; seed < 2; seed++)
            assert_contains(expect_status(0, shell("ocsemu check p/%s-0.exe --frames %d --seed %d",
                                                   kinds[i].name, kinds[i].frames + seed, seed)),
                            "done\n0 findings");
}

static void a_switch_of_tasks_is_no_finding(void **state)
{
    (void)state;
    assert_contains(check(0, "p/task-switch-0.exe --frames 6"), "done\n0 findings");
}

static void repeats_are_one_finding_with_a_count_and_a_place(void **state)
{
    (void)state;
    const char *text = check(1, "p/interrupt-register-1.exe --frames 6");
    assert_contains(text,
                    "Culprit (interrupt-register.s:25), 5 times, first in frame 1 at line 0,");
    assert_contains(text, "goes on with a wrong value.\n    Save the register");
}

static void an_effect_that_fails_to_save_a_register_is_caught_at_once(void **state)
{
    (void)state;
    const char *text = check(1, "p/planted.exe --frames 8");
    assert_contains(text, "interrupt-register: PC");
    assert_contains(text, "Level3 (frame.s:");
    assert_contains(text, "returns with D0 changed");
    check(0, ROTOZOOM ".exe --frames 8");
}

static void a_finding_has_its_callers_and_its_slot(void **state)
{
    (void)state;
    const char *text = check(1, "p/buffer-overrun-2.exe --frames 2");
    assert_contains(strstr(text, "\n    called from "), " Prepare (buffer-overrun.s:");
    assert_contains(strstr(text, " Prepare ("), "\n    called from ");

    assert_contains(check(1, "p/copper-race-2.exe --frames 2"), "at line 100, clock ");
    assert_contains(check(1, "p/unwritten-dma-2.exe --frames 2"), "at line 44, clock 95\n");
    text = debug("p/unwritten-dma-2.exe --check", "continue\ncontinue\n");
    assert_contains(strstr(text, "Frame 1, beam 44 96"), "Frame 1, beam 45 64");
    text = debug("p/copper-race-2.exe --check", "continue\ncontinue\n");
    assert_contains(strstr(text, "Frame 1, beam 100 67"), "Frame 2, beam 100 67");
}

// A hunk of 16 bytes with 12 in the file, and `relocations` after it.
static void save_hunk(uint16_t instruction, Bytes relocations)
{
    Bytes start = WORDS(0, 0x3F3, 0, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0x3E9, 0, 3, 0x41F9, 0, 12,
                        instruction, 0x7000, 0x4E75);
    Bytes file = bytes_copy(start.data, start.size);
    bytes_append(&file, relocations.data, relocations.size);
    bytes_append(&file, "\0\0\3\xF2", 4);
    pack_save("a.exe", scratch_keep(file));
}

static void what_only_kickstart_2_loads_is_found_and_gets_no_disk(void **state)
{
    (void)state;
    enum { WRITES_TAIL = 0x2080, READS_TAIL = 0x2010 };
    Bytes long_relocation = WORDS(0, 0x3EC, 0, 1, 0, 0, 0, 2, 0, 0);
    save_hunk(WRITES_TAIL, long_relocation);
    check(0, "a.exe");
    expect_status(0, shell("ocsemu disk a.exe --output a.adf"));
    save_hunk(WRITES_TAIL, WORDS(0, 0x3F7, 1, 0, 2, 0));
    assert_contains(check(1, "a.exe"), "has short relocations, which Kickstart 1.3 cannot load");
    assert_contains(debug("a.exe --check", "continue\n"), "needs-kickstart-2 at");
    assert_refused("ocsemu disk a.exe --output b.adf", "-kick1hunks");
    save_hunk(READS_TAIL, long_relocation);
    assert_contains(check(1, "a.exe"), "BSS at the end of a code or data hunk");
    assert_refused("ocsemu disk a.exe --output b.adf", "-kick1hunks");
    assert_contains(check(1, "p/later-call-0.exe"), "calls exec.library's AllocVec");
    assert_contains(check(1, "p/later-call-1.exe"), "It calls exec.library's CreatePool");
}

static void a_program_that_gives_up_is_not_clean(void **state)
{
    (void)state;
    assert_contains(check(1, "p/giving-up-1.exe"),
                    "failed: frame 0: the program ended with return code 20");
    assert_contains(check(1, "p/giving-up-1.exe --seeds 1-2"), "0 of 2 seeds clean");
    assert_contains(check(1, "p/giving-up-2.exe"), "return code 0; there was no room for 614400");
    check(0, "p/giving-up-2.exe --chip 1M");
    assert_contains(check(0, "p/giving-up-0.exe"), "return code 65535");
    scratch_write_text(
        "a.test",
        "program = p/giving-up-1.exe\ncheck = yes\n[checkpoint c]\nframe = 0\npicture = no\n");
    assert_contains(expect_status(1, shell("ocsemu test a.test")), "check: failed: ");
}

static void a_part_of_a_trackmo_is_held_to_the_buffers_in_its_symbols(void **state)
{
    (void)state;
    scratch_write_text("a.ini", "[part a]\nprogram = p/part-1.exe\n");
    scratch_write_text("b.ini", "[part b]\nprogram = p/part-0.exe\n");
    expect_status(0, shell("ocsemu disk a.ini --output a.adf && ocsemu disk b.ini --output b.adf"));
    const char *text = check(1, "a.adf --frames 80 --symbols p/part-1.exe");
    assert_blames_culprit(text, "buffer-overrun: ");
    assert_contains(text, "The loop runs 2 bytes past the 200 at");
    assert_contains(check(0, "b.adf --frames 80 --symbols p/part-0.exe"), "done\n");
}

static void sarif_has_the_line_and_the_callers(void **state)
{
    (void)state;
    expect_status(1, shell("cd " OCS_SOURCE_DIR " && ocsemu check " PROGRAMS
                           "/buffer-overrun-2.exe --frames 2 --sarif $OLDPWD/a.sarif"));
    json_t *log = json_load_file("a.sarif", 0, NULL);
    const char *rule, *uri, *caller;
    int line;
    assert_int_equal(json_unpack(log, "{s[{s[{ss s[{s{s{ss} s{si}}}] s[{s[{} {s{s{ss}}}]}]}]}]}",
                                 "runs", "results", "ruleId", &rule, "locations",
                                 "physicalLocation", "artifactLocation", "uri", &uri, "region",
                                 "startLine", &line, "stacks", "frames", "location", "message",
                                 "text", &caller),
                     0);
    assert_string_equal(rule, "buffer-overrun");
    assert_string_equal(uri, "tests/debug/hazards/buffer-overrun.s");
    assert_contains(shell("sed -n %dp " OCS_SOURCE_DIR "/%s", line, uri).out_text,
                    "move.w\td1,(a0)+");
    assert_contains(caller, "Prepare");
    json_decref(log);
}

// ---- Suppressions, and the other commands

#define STRAY "p/stray-write-1.exe --frames 2 "
#define BLANK "p/interrupt-register-1.exe --frames 3 "

static void a_suppression_covers_its_name_and_place_only(void **state)
{
    (void)state;
    assert_contains(check(0, BLANK "--suppress interrupt-register"), "(2 suppressed)");
    check(0, BLANK "--suppress interrupt-register@Culprit");
    check(0, BLANK "--suppress 'Interrupt-Register@Bl*'");
    check(1, BLANK "--suppress interrupt-register@Play");
    check(1, BLANK "--suppress stray-write@Culprit");
    check(0, STRAY "--suppress 'stray-write@$70000-$70001'");
    check(1, STRAY "--suppress 'stray-write@$70002-$7FFFF'");

    scratch_write_text("known", "\xEF\xBB\xBF; notes\r\nstray-write@Culprit = it is ours\r\n");
    check(0, STRAY "--suppressions known");
    scratch_write_text("known", "\nstray-write =\n");
    assert_refused("ocsemu check " STRAY "--suppressions known",
                   "known:2: stray-write: it needs a");
}

static void bad_usage_gets_one_line(void **state)
{
    (void)state;
    assert_refused("ocsemu check --frames 1", "needs a FILE");
    assert_refused("ocsemu check none.exe --frames 1 --seeds 1-4", "none.exe: No such file");
    assert_refused("ocsemu check " STRAY "--suppress stray", "the names are interrupt-register,");
    assert_refused("ocsemu check " STRAY "--suppress stray-write@", "is not a symbol");
    assert_refused("ocsemu check " STRAY "--seeds 9-1", "'9-1' is not A-B");
    assert_refused("ocsemu check " STRAY "--seeds 1-2 --seed 3", "not both");
    assert_refused("ocsemu check " STRAY "--shard 1/2", "needs --seeds");
}

static ShellResult run_test_with(const char *keys)
{
    return shell("printf 'program = p/interrupt-register-1.exe\n%s\n[checkpoint c]\nframe = 2\n"
                 "picture = no\n' > a.test && ocsemu test a.test 2>&1",
                 keys);
}

static void a_test_can_demand_a_clean_run(void **state)
{
    (void)state;
    expect_status(0, run_test_with(""));
    assert_blames_culprit(expect_status(1, run_test_with("check = yes")),
                          "check: interrupt-register: ");
    expect_status(
        0, run_test_with("check = yes\nsuppress = interrupt-register@Blank D1 is its counter"));
    expect_status(2, run_test_with("check = yes\nsuppress = interrupt-register @Play why"));
    expect_status(1, run_test_with("suppress = uae-call never called"));
    expect_status(0, run_test_with("check = no\nsuppress = uae-call never called"));
    assert_contains(expect_status(2, run_test_with("check = yes\nsuppress = interrupt-register")),
                    "a.test:3: suppress: it needs a reason");
}

static void the_debugger_takes_names_and_suppressions_and_goes_back(void **state)
{
    (void)state;
    const char *program = "p/interrupt-register-1.exe", *hit = "returns with D1 changed.\nFrame ";
    assert_contains(debug(program, "break finding interrupt-register\nframe 3\n"), hit);
    assert_lacks(debug(program, "break finding stray-write\nframe 3\n"), hit);
    assert_lacks(debug("p/interrupt-register-1.exe --check --suppress interrupt-register@Blank",
                       "frame 3\n"),
                 hit);
    assert_contains(debug(program, "frame 3\nframe 3\nbreak finding\nframe 1\nframe 1\n"
                                   "reverse-continue\nprint frame\n"),
                    "\n$6 6\n");
}

// ---- Sweeps

// Those of 1 to 10 whose hand-over comes less than 65 lines before a vertical blank.
#define LATE_SEEDS "3 seeds: 2, 6, 10\n"

static void a_sweep_finds_a_race_and_its_seed_replays_it(void **state)
{
    (void)state;
    assert_contains(check(0, "p/race-1.exe --frames 3"), "done\n");
    const char *text = check(1, "p/race-1.exe --frames 3 --seeds 1-10");
    assert_blames_culprit(text, "exception: ");
    assert_contains(text, "crash: frame 1: the program crashed: address error");
    assert_contains(text, LATE_SEEDS "    replay: ocsemu debug p/race-1.exe --check --seed 2\n");
    assert_contains(text, "7 of 10 seeds clean");

    const char *replay = debug("p/race-1.exe --check --seed 2", "frame 3\nregisters\n");
    assert_blames_culprit(replay, "Breakpoint 1: exception at ");
    for (int again = 0; again < 3; again++)
        assert_string_equal(debug("p/race-1.exe --check --seed 2", "frame 3\nregisters\n"), replay);
    check(0, "p/race-0.exe --frames 3 --seeds 1-10");
}

static void seeds_that_hang_are_one_group(void **state)
{
    (void)state;
    const char *text = check(1, "p/race-2.exe --frames 20 --seeds 0-6");
    assert_contains(text, "hang: frame 19: the picture stands still with the CPU at");
    assert_contains(text, "Await (race.s:");
    assert_contains(text, "2 seeds: 2, 6\n");
    assert_contains(text, "5 of 7 seeds clean");
    check(0, "p/uae-call-0.exe --frames 20 --seeds 1-2"); // it stands still on every machine
}

static void a_dead_machine_is_a_hang_and_a_still_picture_is_not(void **state)
{
    (void)state;
    assert_contains(check(1, "p/hang-1.exe --frames 5"), "the CPU is stopped, with no interrupt");
    assert_contains(check(1, "p/hang-2.exe --frames 5"), "waits in vain for DMACONR at");
    assert_contains(check(1, "p/hang-3.exe --frames 5"), " Flag");
    assert_contains(check(1, "p/hang-3.exe --frames 5 --seeds 1-2"), "3 seeds: 0-2");
    for (int fault = 0; fault < 4; fault++)
        expect_status(0, shell("ocsemu check p/rest-%d.exe --frames 5 --seeds 0-1", fault));
    assert_contains(
        expect_status(
            1, shell("printf 'program = p/hang-2.exe\ncheck = yes\n"
                     "[checkpoint c]\nframe = 2\npicture = no' > a.test && ocsemu test a.test")),
        "check: hang: ");
}

// The hand-over of seed 2 is late in the frame, and those of 0 and 1 are not.
static void a_seed_that_ends_otherwise_is_not_clean(void **state)
{
    (void)state;
    static const char *const sentences[] = {
        "different: frame 0: the program exits with return code 0, where on the standard machine "
        "it goes on",
        "exits with return code 20, where on the standard machine it exits in frame 0 with return "
        "code 0",
        "the program goes on, where on the standard machine it exits",
        "the main program does nothing more at",
        "unlike on seed 2\n    1 seed: 0\n",
    };
    for (int i = 0; i < (int)COUNT_OF(sentences); i++)
        assert_contains(
            expect_status(1, shell("ocsemu check p/ending-%d.exe --frames 9 --seeds 1-2", i + 1)),
            sentences[i]);
    assert_contains(check(0, "p/ending-0.exe --frames 9 --seeds 1-2"), "in frame 0, the program");
}

static void json_has_a_line_for_each_result(void **state)
{
    (void)state;
    const char *text = check(1, "p/race-1.exe --frames 3 --seeds 1-6 --json");
    assert_contains(text, "{\"type\":\"finding\",\"name\":\"exception\",\"count\":1,");
    assert_contains(text,
                    "\"seeds\":[2,6],\"replay\":\"ocsemu debug p/race-1.exe --check --seed 2\"}\n"
                    "{\"type\":\"ending\",\"name\":\"crash\"");
    assert_contains(text, "\n{\"type\":\"summary\",\"seeds\":6,\"clean\":4,");
    assert_lacks(check(0, "p/race-0.exe --frames 3 --json"), "done");
}

static void frames_count_from_when_the_program_has_loaded(void **state)
{
    (void)state;
    expect_status(0, shell("ocsemu disk p/exception-1.exe --output a.adf"));
    assert_contains(check(1, "a.adf --frames 2"), "address error");
    assert_contains(check(1, "a.adf"), "address error");
    scratch_write_text("a.test", "program = a.adf\n[checkpoint c]\nframe = 2\npicture = no\n");
    assert_contains(expect_status(1, shell("ocsemu test a.test")), "has not begun by frame 2");
}

static void shards_share_out_the_seeds(void **state)
{
    (void)state;
    assert_contains(check(0, "p/race-1.exe --frames 3 --seeds 1-10 --shard 1/2"), "5 of 5 seeds");
    const char *text = check(1, "p/race-1.exe --frames 3 --seeds 1-10 --shard 2/2 --jobs 3");
    assert_contains(text, LATE_SEEDS);
    assert_contains(text, "2 of 5 seeds");
}

static void the_replay_command_keeps_the_flags_and_quotes_the_name(void **state)
{
    (void)state;
    expect_status(0, shell("cp p/race-1.exe \"it's.exe\""));
    assert_contains(check(1, "\"it's.exe\" --frames 3 --seed 2 --chip 1M"),
                    "replay: ocsemu debug 'it'\\''s.exe' --chip=1M --check --seed 2\n");
}

// ---- Seeds. This program shows RAM as it was at power-on.

static const char *frames_of_seed(int seed)
{
    return expect_status(
        0,
        shell("ocsemu capture p/unwritten-dma-2.exe --frames 3 --seed %d --raw - | cksum", seed));
}

static void a_seed_always_gives_the_same_frames_and_another_does_not(void **state)
{
    (void)state;
    assert_string_equal(frames_of_seed(5), frames_of_seed(5));
    assert_string_not_equal(frames_of_seed(5), frames_of_seed(6));
    assert_string_not_equal(frames_of_seed(5), frames_of_seed(0));
}

// The state is saved while a disk loads, so what follows depends on the seed's drive. It brings the
// seed to a machine that had none.
static void a_seeded_machine_goes_on_the_same_from_a_saved_state(void **state)
{
    (void)state;
    debug(ROTOZOOM ".adf --seed 2", "frame 2\ncycles 1001\nsave early\nframe 50\nsave straight\n");
    debug(ROTOZOOM ".adf", "load early\nframe 50\nsave resumed\n");
    expect_status(0, shell("cmp straight resumed"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_TEST(each_fault_is_one_finding_at_its_instruction),
        CHECK_TEST(the_debugger_breaks_on_each_fault),
        CHECK_TEST(each_mended_twin_is_clean_on_any_machine),
        CHECK_TEST(a_switch_of_tasks_is_no_finding),
        CHECK_TEST(repeats_are_one_finding_with_a_count_and_a_place),
        CHECK_TEST(an_effect_that_fails_to_save_a_register_is_caught_at_once),
        CHECK_TEST(a_finding_has_its_callers_and_its_slot),
        CHECK_TEST(what_only_kickstart_2_loads_is_found_and_gets_no_disk),
        CHECK_TEST(a_program_that_gives_up_is_not_clean),
        CHECK_TEST(a_part_of_a_trackmo_is_held_to_the_buffers_in_its_symbols),
        CHECK_TEST(sarif_has_the_line_and_the_callers),
        CHECK_TEST(a_suppression_covers_its_name_and_place_only),
        CHECK_TEST(bad_usage_gets_one_line),
        CHECK_TEST(a_test_can_demand_a_clean_run),
        CHECK_TEST(the_debugger_takes_names_and_suppressions_and_goes_back),
        CHECK_TEST(a_sweep_finds_a_race_and_its_seed_replays_it),
        CHECK_TEST(seeds_that_hang_are_one_group),
        CHECK_TEST(a_dead_machine_is_a_hang_and_a_still_picture_is_not),
        CHECK_TEST(a_seed_that_ends_otherwise_is_not_clean),
        CHECK_TEST(json_has_a_line_for_each_result),
        CHECK_TEST(frames_count_from_when_the_program_has_loaded),
        CHECK_TEST(shards_share_out_the_seeds),
        CHECK_TEST(the_replay_command_keeps_the_flags_and_quotes_the_name),
        CHECK_TEST(a_seed_always_gives_the_same_frames_and_another_does_not),
        CHECK_TEST(a_seeded_machine_goes_on_the_same_from_a_saved_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
