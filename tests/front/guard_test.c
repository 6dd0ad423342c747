// Every output of every command, aimed at every kind of input, under each kind of name.
#include "core/base/base.h"
#include "harness/guests.h"
#include "util/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The program opens dos.library and reads a byte of "data", whose name follows the code.
#define READ_DATA                                                                                  \
    0x2C78, 4, 0x43FA, 0x002A, 0x4EAE, 0xFE68, 0x2C40, 0x41FA, 0x002C, 0x2208, 0x243C, 0, 1005,    \
        0x4EAE, 0xFFE2, 0x2200, 0x243C, 6, 0, 0x7601, 0x4EAE, 0xFFD6, 0x4E71, LOOP_FOR_EVER,       \
        'd' << 8 | 'o', 's' << 8 | '.', 'l' << 8 | 'i', 'b' << 8 | 'r', 'a' << 8 | 'r', 'y' << 8,  \
        'd' << 8 | 'a', 't' << 8 | 'a', 0

#define MACHINE        "a.exe one.adf two.zip --ext-rom ext.rom --replay a.input --symbols named.exe"
#define MACHINE_INPUTS "a.exe one.adf two.zip ext.rom a.input named.exe data other/c.png"
#define FINDINGS       " --frames 9 --suppressions known"
#define CONSOLE(line)                                                                              \
    {                                                                                              \
        "debug", NULL,                                                                             \
            "printf 'frame 9\\nload loaded 70000\\n" line "\\n' \"$OUT\" >>script;"                \
            "ocsemu debug " MACHINE " --suppressions known --script script",                       \
            MACHINE_INPUTS " known loaded"                                                         \
    }
#define CAPTURE(flag)                                                                              \
    {                                                                                              \
        "capture", flag, "ocsemu capture " MACHINE " --frames 9 " flag " $OUT", MACHINE_INPUTS     \
    }
#define PROFILE(flag)                                                                              \
    {                                                                                              \
        "profile", flag, "ocsemu profile " MACHINE " --frames 9 " flag " $OUT", MACHINE_INPUTS     \
    }
#define TEST_INPUTS "a.test a.exe one.adf ext.rom a.input named.exe data a/c.png other/c.png"
#define WINDOW      "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy ocsemu run "

typedef struct {
    const char *command, *flag; // as its help has them
    const char *line;           // which writes to $OUT
    const char *inputs;
} Writer;

static const Writer writers[] = {
    CAPTURE("--png"),
    CAPTURE("--raw"),
    CAPTURE("--wav"),
    {"capture", "--video", "ln -s $OUT v.gif; ocsemu capture " MACHINE " --frames 9 --video v.gif",
     MACHINE_INPUTS},
    {"capture", "--png-sequence",
     "ln -s $OUT 000000.png; ocsemu capture " MACHINE " --frames 9 --png-sequence .",
     MACHINE_INPUTS},
    {"capture", NULL, "ocsemu capture --rom a.rom --frames 1 --raw - >>$OUT", "a.rom"},
    {"capture", NULL, "ocsemu capture - --frames 1 --png $OUT <one.adf", "one.adf"},
    {"run", "--record", WINDOW MACHINE " --warp --frames 9 --record $OUT", MACHINE_INPUTS},
    {"check", "--sarif", "ocsemu check " MACHINE FINDINGS " --sarif $OUT", MACHINE_INPUTS " known"},
    {"inspect", "--output", "./ocsemu inspect " MACHINE FINDINGS " --output $OUT",
     MACHINE_INPUTS " known"},
    PROFILE("--json"),
    PROFILE("--lcov"),
    PROFILE("--callgrind"),
    PROFILE("--speedscope"),
    {"test", "--junit", "ocsemu test a.test --junit $OUT", TEST_INPUTS},
    {"test", "--lcov", "ocsemu test a.test --lcov $OUT", TEST_INPUTS},
    {"test", "--report", "ln -s $OUT index.html; ocsemu test a.test --report .", TEST_INPUTS},
    {"test", "--output",
     "mkdir -p out/a; ln -s ../../$OUT out/a/c.actual.png; ocsemu test a.test --ntsc --output out",
     TEST_INPUTS},
    {"disk", "--output", "ocsemu disk a.exe --output $OUT", "a.exe"},
    {"disk", NULL, "ocsemu disk show.ini --kernel kernel --output $OUT", "show.ini part kernel"},
    CONSOLE("save %s"),
    CONSOLE("save %s 0 10"),
    CONSOLE("screenshot %s"),
    CONSOLE("dma map %s"),
    CONSOLE("bitplanes %s 0 16 16 1"),
    CONSOLE("bitmap %s 0 16 16 1"),
    {"debug", NULL,
     "echo \"save $OUT\" >script; cp script before/; ocsemu debug a.exe --script script", "script"},
    {"debug", NULL, "printf 'load a.state\\nsave %s' $OUT | ocsemu debug a.exe --script -",
     "a.state"},
};

#define SOURCE_LINE                                                                                \
    0, 0x3F1, 0, 6, 0, 0, 'L' << 8 | 'I', 'N' << 8 | 'E', 0, 1, 's' << 8, 0, 0, 1, 0, 0
#define PART_HEADER      RETURN(0), 'P' << 8 | 'A', 'R' << 8 | 'T', 0, 0, 0, 0
#define PART_RELOCATIONS 0, 0x3EC, 0, 2, 0, 0, 0, 8, 0, 12, 0, 0

// The block goes before the hunk's end.
static void save_with_block(const char *path, Bytes code, Bytes block)
{
    Bytes plain = pack_executable(code), whole = bytes_copy(plain.data, plain.size - 4);
    bytes_append(&whole, block.data, block.size);
    bytes_append(&whole, plain.data + plain.size - 4, 4);
    pack_save(path, scratch_keep(whole));
}

static void make_inputs(void)
{
    Bytes disk = pack_disk(WORDS(LOOP_FOR_EVER), PACK_BOOT_BLOCK_SIZE);
    save_with_block("part", WORDS(PART_HEADER), WORDS(PART_RELOCATIONS));
    pack_save("one.adf", disk);
    pack_save("two.zip", pack_zip((PackedFile[]){{"two.adf", disk}, {0}}));
    pack_save("a.rom", pack_rom(WORDS(LOOP_FOR_EVER)));
    save_counter((Counter){0});
    shell("mv a.exe named.exe");
    save_with_block("a.exe", WORDS(READ_DATA), WORDS(SOURCE_LINE));
    scratch_write_text("a.test",
                       "program = a.exe\nprogram = one.adf\next-rom = ext.rom\n"
                       "replay = a.input\nsymbols = named.exe\n[checkpoint c]\nframe = 9\n");
    scratch_write_text("show.ini", "[part a]\nprogram = part\n");
    expect_status(0,
                  shell("cp a.rom ext.rom; echo 'version = 1' >a.input; echo a | tee data >loaded;"
                        "echo 'stray-write = known' >known; cp " OCS_SOURCE_DIR
                        "/assets/trackmo.kernel kernel;"
                        "cp " OCS_BINARY_DIR "/ocsemu .; echo '<!-- run -->' >inspector.html;"
                        "cp a.test other.test; ocsemu test --update . &&"
                        "echo 'save a.state' | ocsemu debug a.exe --script - &&"
                        "mkdir ../before && cp -r . ../before && mv ../before ."));
}

static ShellResult run_writer(const Writer *writer, const char *set_up)
{
    return shell("rm -rf v.gif 0*.png index.html out script alias fresh; %s; %s", set_up,
                 writer->line);
}

// The kinds of name take turns. A golden is known by its place, so a hard link to one is only
// replaced, which leaves the golden whole; and the script is made anew for each run.
static void try_input(const Writer *writer, const char *input, size_t turn)
{
    static const char *const namings[] = {"OUT=%s", "OUT=a/../%s", "OUT=alias; ln -s %s alias",
                                          "OUT=alias; ln %s alias"};
    bool is_unread = string_ends(input, ".png") || strcmp(input, "script") == 0;
    char set_up[100];
    snprintf(set_up, sizeof set_up, namings[turn % (COUNT_OF(namings) - is_unread)], input);
    ShellResult result = run_writer(writer, set_up);
    const char *refusal = "will not be overwritten";
    if (result.status == 0 ||
        !(strstr(result.err_text, refusal) || strstr(result.out_text, refusal)))
        fail_msg("%s; %s: status %d: %s", set_up, writer->line, result.status, result.err_text);
    assert_int_equal(shell("cmp %s before/%s", input, input).status, 0);
}

static void no_output_replaces_an_input(void **state)
{
    (void)state;
    make_inputs();
    bool has_ffmpeg = shell("command -v ffmpeg").status == 0;
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        if (strstr(writers[i].line, "--video") && !has_ffmpeg)
            continue;
        // The same line does write where it may.
        ShellResult result = run_writer(&writers[i], "OUT=fresh");
        if (shell("test -s fresh").status != 0)
            fail_msg("%s: %s%s", writers[i].line, result.out_text, result.err_text);
        char *inputs = string_copy(writers[i].inputs), *rest = inputs;
        for (size_t turn = i; rest; turn++)
            try_input(&writers[i], string_next_word(&rest, " "), turn);
        free(inputs);
    }
}

static bool is_tried(const char *command, const char *flag)
{
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (strcmp(writers[i].command, command) == 0 && writers[i].flag &&
            strcmp(writers[i].flag, flag) == 0)
            return true;
    return false;
}

static void every_flag_that_names_a_file_is_an_input_or_is_tried(void **state)
{
    (void)state;
    const char *list =
        "for command in $(ocsemu --help | awk '/^  [a-z]/ { print $1 }'); do ocsemu $command "
        "--help |"
        "awk -v c=$command '$1 ~ /^--/ && $2 ~ /^(F|FILE|DIR)$/ { print c, $1 }'; done |"
        "grep -vE -- '--(rom|ext-rom|replay|symbols|suppressions|script|programs|kernel)$'";
    char *words = string_copy(shell("%s", list).out_text), *rest = words;
    assert_contains(words, "capture --png\n");
    for (const char *command; (command = string_next_word(&rest, " \n"));) {
        const char *flag = string_next_word(&rest, " \n");
        if (!is_tried(command, flag))
            fail_msg("add 'ocsemu %s %s' to the writers in this test", command, flag);
    }
    free(words);
}

static void two_outputs_cannot_share_a_file(void **state)
{
    (void)state;
    pack_save("a.exe", pack_executable(WORDS(LOOP_FOR_EVER)));
    assert_refused("ln -s x link; ocsemu capture a.exe --frames 2 --png x --raw link",
                   "cannot both");
    assert_refused("ocsemu capture a.exe --frames 2 --png 000001.png --png-sequence .",
                   "cannot both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(no_output_replaces_an_input),
        SCRATCH_TEST(every_flag_that_names_a_file_is_an_input_or_is_tried),
        SCRATCH_TEST(two_outputs_cannot_share_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
