// A loader of the test's own copies parts to one place, relocates them and calls them.
#include "debug/symbols/parts.h"

#include <string.h>

// The parts differ in one word of their code, or only in their data.
#define PART(colour, value)                                                                        \
    "Start: move.w #" colour ",$dff180\n lea (Value).l,a0\n lea (Room).l,a1\n"                     \
    " move.w (a0),(a1)\n move.w #$123,$dff182\n move.w #$456,$dff184\n"                            \
    " move.w #$789,$dff186\n move.w #$abc,$dff188\n move.w #$def,$dff18a\n"                        \
    " lea Turns(pc),a0\n addq.w #1,(a0)\nDone: rts\nTurns: dc.w 1\n"                               \
    " data\nValue: dc.w " value ",0\n section .bss\nRoom: ds.w 8\n"

static const char loader[] = "Start: lea Parts(pc),a4\n moveq #3,d7\n"
                             "Next: lea $40000,a1\n moveq #127,d0\n"
                             "Copy: move.w (a4)+,(a1)+\n dbf d0,Copy\n"
                             " jsr $40000\n dbf d7,Next\n"
                             " lea $40000,a1\n moveq #127,d0\n"
                             "Wipe: move.w #$4e75,(a1)+\n dbf d0,Wipe\n"
                             "Wiped: jsr $40000\n moveq #0,d0\n rts\n"
                             "Parts: incbin \"parts.bin\"\n";

static void build_all(void)
{
    static const char *const names[] = {"unknown", "red", "green", "other"};
    static const char *const sources[] = {PART("$00f", "1"), PART("$f00", "2"), PART("$0f0", "3"),
                                          PART("$0f0", "4")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        build_part(names[i], "--emit-relocs -Ttext=0", sources[i]);
        expect_status(
            0, shell("n=%s; m68k-linux-gnu-ld -e 0 -Ttext=0x40000 -Tdata=0x400f0 -Tbss=0x50000"
                     " -o placed $n.o && m68k-linux-gnu-objcopy -O binary --pad-to 0x40100"
                     " placed flat && cat flat >>parts.bin",
                     names[i]));
    }
    build_part("loader", "--emit-relocs -Ttext=0", loader);
}

#define SYMBOLS " --symbols red.elf --symbols green.elf --symbols other.elf"

static const char *debug(const char *script)
{
    scratch_write_text("script", script);
    return expect_status(0, shell("ocsemu debug loader.exe --script script" SYMBOLS));
}

static void a_breakpoint_waits_for_its_part(void **state)
{
    (void)state;
    build_all();
    const char *said =
        debug("break green:Start\ncontinue\nprint d7\nprint Value\nprint Room\ncontinue\n");
    assert_contains(said, "$040000 Start (green.s:1)");
    assert_contains(said, "\n$1 1\n$400F0 262384 (long there: $00030000 196608)\n$50000 327680\n");
    assert_contains(said, "the program ended");
    assert_contains(debug("break other.s:12\ncontinue\nprint d7\n"), "\n$0 0\n");
    assert_contains(debug("break Done\ncontinue\nprint d7\n"), "\n$2 2\n");
}

static void a_part_goes_when_it_is_overwritten_and_is_back_in_the_past(void **state)
{
    (void)state;
    build_all();
    const char *said = debug("break red:Done\ncontinue\ndelete\nbreak Wiped\ncontinue\n"
                             "where 40000\nback\nwhere 40002\n");
    assert_contains(said, "At $040000\n");
    assert_contains(said, "At $040002 Start+$2 (red.s:1)\n");
}

static void tests_and_findings_have_them_too(void **state)
{
    (void)state;
    build_all();
    scratch_write_text("a.test", "program = loader.exe\nsymbols = red.elf\nsymbols = green.elf\n"
                                 "[checkpoint end]\nafter-symbol = green:Done\npicture = no\n");
    expect_status(0, shell("ocsemu test a.test"));
    build_part("green", "--emit-relocs -Ttext=0", PART("$ff0", "3"));
    expect_status(1, shell("ocsemu test a.test"));

    build_part("fault", "-Ttext=0x40000", "Start: nop\n moveq #1,d0\nBad: illegal\n");
    expect_status(0,
                  shell("m68k-linux-gnu-objcopy -O binary --pad-to 0x40400 fault.elf parts.bin"));
    build_part("loader", "--emit-relocs -Ttext=0", loader);
    const char *said =
        expect_status(1, shell("ocsemu check loader.exe --symbols fault.elf --symbols red.elf"));
    assert_contains(said, "$040004 Bad (fault.s:3)");
    assert_contains(said, "--symbols=fault.elf --symbols=red.elf");
}

static void the_parts_of_a_trackmo_are_where_its_map_says(void **state)
{
    (void)state;
    scratch_write_text("a.ini", "[part one]\nprogram = rotozoom-part.exe\nseconds = 0.2\n"
                                "[part two]\nprogram = font-writer-part.exe\n");
    const char *map = expect_status(
        0, shell("ocsemu disk a.ini --output a.adf --map --programs " OCS_BINARY_DIR "/effects"));
    unsigned long other =
        strtoul(strstr(strstr(strstr(map, "\ntwo "), "$") + 1, "$") + 1, NULL, 16);
    scratch_write_text("script", "break font-writer-part:Effect_Show\ncontinue\nsymbols\n");
    const char *said = expect_status(
        0, shell("e=" OCS_BINARY_DIR "/effects; ocsemu debug a.adf --script script"
                 " --symbols $e/rotozoom-part.exe --symbols $e/font-writer-part.elf"));
    assert_contains(said, "Effect_Show (font-writer.s:");
    char row[64];
    snprintf(row, sizeof row, "font-writer-part.elf\n  %06lX to ", other);
    assert_contains(said, row);
}

static void a_program_on_a_disk_is_known_after_it_has_changed_itself(void **state)
{
    (void)state;
    scratch_write_text("script", "frame 200\nbacktrace\n");
    const char *said = expect_status(
        0, shell("ocsemu debug " OCS_BINARY_DIR "/effects/rotozoom.adf --script script"));
    assert_contains(said, " Effect_Show+");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_breakpoint_waits_for_its_part),
        SCRATCH_TEST(a_part_goes_when_it_is_overwritten_and_is_back_in_the_past),
        SCRATCH_TEST(tests_and_findings_have_them_too),
        SCRATCH_TEST(the_parts_of_a_trackmo_are_where_its_map_says),
        SCRATCH_TEST(a_program_on_a_disk_is_known_after_it_has_changed_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
