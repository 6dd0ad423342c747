// Expressions, and what the commands that look say.
#include "debug/bench.h"
#include "debug/inspect/minterm.h"
#include "formats/picture.h"

#include <string.h>

static void expressions_have_their_values(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t value;
    } cases[] = {
        {"10", 16},
        {"!10 + %101 + $a0 + 0x10", 191},
        {"c00000 >> 4", 0xC0000},
        {"2 + 3 * 4 - 8 / 2 % 3", 13},
        {"(2 + 3) * 4", 20},
        {"-1", UINT32_MAX},
        {"~0.w ^ 1 | 2", UINT32_MAX - 1},
        {"6 & 3 == 2", 1},
        {"!(1 > 2) && 2 >= 2 && 1 != 2 && 1 < 2 && 2 <= 2", 1},
        {"0 && 1 / 0 || 1 << !32", 0},
        {"[Text]", 0x6E656564},
        {"[Text + 1].b + rw(Text) - rb(Text) + rl(Text).b", 0x65 + 0x6E65 - 0x6E + 0x64},
        {"a6.w", 0xF000},
        {"sp == a7 && usp == sp && A6 == a6", 1},
        {"cop1lc == Copper && cop1lcl == Copper.w", 1},
        {"color03 == [dff186].w && color03 == f00", 1},
        {"bplcon0", 0x2200},
        {"Frame != frame", 1},
        {"[bfe001].b & c0", 0xC0},
    };
    type("frame 2");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (value_of("%s", cases[i].text) != cases[i].value)
            fail_msg("%s is %s", cases[i].text, type("print %s", cases[i].text));
    assert_string_equal(type("print ff"), "$FF 255\n");
    assert_string_equal(type("?1+1"), "$2 2\n");
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"bogus", "unknown command 'bogus'"},
        {"copper lsit", "unexpected 'lsit'"},
        {"print", "usage: print EXPR"},
        {"print 1 +", "missing"},
        {"print (1", "')'"},
        {"print 1 2", "operator"},
        {"print nowhere", "'nowhere'"},
        {"print 1/0", "division by zero"},
        {"print 123456789", "32 bits"},
        {"print !1f", "not a decimal"},
        {"step 0", "between 1"},
        {"step 1 2", "unexpected '2'"},
        {"beam 313 0", "between 0 and 312"},
        {"break Start+1", "odd"},
        {"break Start if nowhere", "'nowhere'"},
        {"break subject.s:9999", "line 9999"},
        {"blitter step", "slot|word|row|blit"},
        {"copper break c00000", "chip RAM"},
        {"delete 9", "no breakpoint 9"},
        {"watch 100 0", "length"},
        {"write f80000 12", "no RAM at $F80000"},
        {"write Text 12 nowhere", "'nowhere'"},
        {"write Text \"open", "quote"},
        {"set pc 1", "even"},
        {"set color00 12345", "fit"},
        {"save f fffff0 20", "$FFFFFF"},
        {"why 0 300", "halve"},
        {"why 0 200", "not drawn"},
        {"symbols /dev/null", "empty"},
        {"screenshot no/such/folder.png", "no/such/folder.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_rejected(cases[i][0], cases[i][1]);
    char deep[1000] = "print ";
    memset(deep + 6, '(', sizeof deep - 7);
    assert_rejected(deep, "too deeply");
    assert_contains(type("breaks"), "no breakpoints");
    type("cycles 1");
    assert_rejected("set d0 1", "middle of an instruction");
}

static void memory_is_written_searched_and_saved(void **state)
{
    (void)state;
    type("W Target 12 0034 56789 !1.b \"a b\"");
    assert_contains(type("m Target 1"), " 1200 3400 0567 8901 6120 6200 ");
    assert_contains(type("search \"needle\""), " Text (");
    assert_contains(type("s 00056789 Target 10"), "Found 1 time.");
    type("S \"a file\" Text 6");
    assert_string_equal(scratch_read_text("a file"), "needle");
    type("L 'a file' Target 2");
    assert_int_equal(value_of("[Target]"), 0x6E653400);
    type("write pc 7e2a"); // moveq #42,d7
    type("step");
    assert_int_equal(value_of("d7"), 42);
}

static void code_is_listed_with_names(void **state)
{
    (void)state;
    type("break Copy");
    type("continue");
    assert_contains(type("disassemble StartCopy 1"), "move.w  #$184, $58(a6)          ; BLTSIZE");
    assert_contains(type("d CallCopy 1"), "; Copy\n");
    assert_contains(type("history 1"), "; CallCopy\n");
    assert_contains(type("registers"), "A6 00DFF000");
}

static void the_copper_list_has_names_and_times(void **state)
{
    (void)state;
    type("frame 9");
    const char *list = type("copper list");
    assert_contains(list, "MOVE BPLCON0 = $2200 BPU=2 COLOR\n");
    assert_contains(list, "WAIT for line 128, slot 64\n");
    assert_contains(list, "0182 00F0  [128  66]  MOVE COLOR01 = $00F0\n");
    assert_contains(list, "(the end)\n");
    assert_contains(type("o Source 1"), "[       ]");
}

static unsigned evaluate_formula(const char *text)
{
    unsigned inversion = 0, product = text[0] == '0' ? 0 : 0xFF;
    for (; *text; text++) {
        if (*text == '|' || *text == '^')
            return *text == '|' ? product | evaluate_formula(text + 1)
                                : product ^ evaluate_formula(text + 1);
        if (*text >= 'A' && *text <= 'C')
            product &= (uint8_t) "\xF0\xCC\xAA"[*text - 'A'] ^ inversion;
        inversion = *text == '~' ? 0xFF : 0;
    }
    return product;
}

static void each_minterm_has_a_true_formula(void **state)
{
    (void)state;
    for (unsigned minterm = 0; minterm < 256; minterm++)
        assert_int_equal(evaluate_formula(minterm_formula(minterm).text), minterm);
    assert_string_equal(minterm_formula(0xCA).text, "AB | ~AC");
    assert_string_equal(minterm_formula(0x5A).text, "A ^ C");
}

static void blits_are_described_and_logged(void **state)
{
    (void)state;
    type("frame 9");
    const char *log = type("blitter log");
    assert_contains(log, "    96      4  ABCD $F0  4 x 6 ");
    assert_contains(log, " StartCopy (");
    assert_contains(log, "Frame 8: 2 blits took 128 slots");
    type("blitter step row");
    const char *blit = type("blitter");
    assert_contains(blit, "ABCD: 4 words x 6 rows, ascending, BLTPRI\n  D = A (minterm $F0)");
    assert_contains(blit, "4 of 24 words done, next is row 1, word 0");
}

static void slots_are_shown_and_counted(void **state)
{
    (void)state;
    type("frame 9");
    assert_contains(type("dma 100"), "bitplanes (1-6) 40");
    assert_contains(type("v 44 63 1"), "63  bitplane 1  read  $C000 from");
    const char *profile = type("profile 2");
    assert_contains(profile, "    14.4%"); // 2 planes x 20 words x 256 lines, and a sprite
    assert_contains(profile, "The slowest frame is ");
    assert_contains(profile, " Divide");
    assert_int_equal(value_of("frame"), 11);
}

static void pixels_are_explained(void **state)
{
    (void)state;
    type("frame 9");
    const char *why = type("why 74 18");
    assert_contains(why, "is $F00");
    assert_contains(why, "Plane 1 is 1: bit 15 of $C000");
    assert_contains(why, " Planes+$2800\n");
    assert_contains(why, "COLOR03 is $F00, set in frame 0");
    assert_contains(why, " SetRed (");
    assert_contains(type("why 76 18"), " SetGreen (");
    assert_contains(type("why 0 100"), "border");
    why = type("why 138 54");
    assert_contains(why, "Sprite 0 gives 1, fetched from");
    assert_contains(why, "COLOR17 is $0FF");

    type("write Copper+12 7a00"); // HAM with seven planes
    type("set bpl5dat ffff");
    type("frame");
    why = type("why 300 200");
    assert_contains(why, "BPL5DAT held without DMA");
    assert_contains(why, "HAM sets blue");
}

static void looking_changes_nothing(void **state)
{
    (void)state;
    static const char *const views[] = {
        "dma map m.png", "why 80 20",   "custom",       "cia",         "sprites",
        "audio",         "drive",       "copper",       "copper list", "blitter",
        "blitter log",   "dma 30",      "history",      "m dff000 32", "m bfed01",
        "registers",     "disassemble", "screenshot s", "bitplanes p", "blitter dump b",
        "save state",    "help",        "help copper",  "symbols",     "where",
    };
    type("frame 9");
    type("blitter step word 5");
    uint64_t before = state_hash();
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        type("%s", views[i]);
        assert_int_equal(state_hash(), before);
    }
}

static void assert_pixel(const char *path, int x, int y, const char *rgb)
{
    Picture picture = {0};
    assert_true(picture_load_png(&picture, path, &(Error){0}));
    assert_memory_equal(picture_pixel(&picture, x, y), rgb, 3);
    picture_free(&picture);
}

static void pictures_show_the_machine(void **state)
{
    (void)state;
    type("frame 5");
    type("screenshot whole.png");
    assert_int_equal(
        shell("ocsemu capture " SUBJECT " --frames 5 --png - | cmp - whole.png").status, 0);
    type("dma map map.png");
    assert_pixel("map.png", 40 + 4 * 66, 42 + 2 * 128, "\xFF\xD8\x30"); // the copper
    type("bitplanes planes.png");
    assert_pixel("planes.png", 12 + 1, 26, "\xFF\xFF\xFF");
    assert_pixel("planes.png", 12 + 2, 26, "\0\0\0");

    type("beam 100 0");
    type("set color00 fff");
    type("beam 110 100");
    type("screenshot part.png");
    assert_pixel("part.png", 4 * 100 - 184 - 1, 2 * (110 - 26), "\xFF\xFF\xFF");
    assert_pixel("part.png", 4 * 100 - 184, 2 * (110 - 26), "\x11\x22\x33");
}

static void assert_completions(const char *before, const char *word, const char *expected)
{
    StringList words = console_complete(bench_console(), before, word);
    Error all = {""};
    for (size_t i = 0; i < words.count; i++)
        error_set(&all, "%.500s %s", all.text, words.items[i]);
    assert_string_equal(all.text, expected);
    string_list_free(&words);
}

static void commands_are_completed(void **state)
{
    (void)state;
    assert_completions("blitter ", "", " break dump log step");
    assert_completions("blitter step ", "", " blit row slot word");
    assert_completions("break ", "Cop", " Copper Copy");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(expressions_have_their_values),
        BENCH_TEST(mistakes_are_named),
        BENCH_TEST(memory_is_written_searched_and_saved),
        BENCH_TEST(code_is_listed_with_names),
        BENCH_TEST(the_copper_list_has_names_and_times),
        cmocka_unit_test(each_minterm_has_a_true_formula),
        BENCH_TEST(blits_are_described_and_logged),
        BENCH_TEST(slots_are_shown_and_counted),
        BENCH_TEST(pixels_are_explained),
        BENCH_TEST(looking_changes_nothing),
        BENCH_TEST(pictures_show_the_machine),
        BENCH_TEST(commands_are_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
