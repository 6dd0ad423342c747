// The files here are in the formats that vasm writes for this source.
#include "debug/symbols/parts.h"

#include <stdio.h>
#include <string.h>

static const char macros[] = "WAIT macro\n"
                             ".w\\@\tbtst #6,$dff002\n"
                             "\tbne.s .w\\@\n"
                             "\tendm\n"
                             "CLEAR macro\n"
                             "\tmoveq #0,d0\n"
                             "\tendm\n";

static const char source[] = "\xEF\xBB\xBF\tinclude \"inc/Macros.i\"\r\n"
                             "Start:\tWAIT\r\n"
                             "\tnop\t; d\xE9j\xE0\r\n"
                             "\tCLEAR\r\n"
                             "\tWAIT\r\n"
                             "\t; a remark\r\n"
                             ".loop\trts\r\n"
                             "Count:\tdc.w 5,6,7\r\n";

// clang-format off
static const uint8_t code[] = {
    0x08, 0x39, 0, 6, 0, 0xDF, 0xF0, 2, 0x66, 0xF6, 0x4E, 0x71, 0x70, 0,
    0x08, 0x39, 0, 6, 0, 0xDF, 0xF0, 2, 0x66, 0xF6, 0x4E, 0x75, 0, 5, 0, 6, 0, 7};

#define NO_CODE "                            \t"
static const char listing[] =
    "Sections:\n00: \"CODE\" (0-20)\n\n\nSource: \"main.s\"\n"
    NO_CODE "     1: \tinclude \"inc/Macros.i\"\n\nSource: \"inc/Macros.i\"\n"
    NO_CODE "     1: WAIT macro\n"
    NO_CODE "     2: .w\\@\tbtst #6,$dff002\n"
    NO_CODE "     3: \tbne.s .w\\@\n"
    NO_CODE "     4: \tendm\n"
    NO_CODE "     5: CLEAR macro\n"
    NO_CODE "     6: \tmoveq #0,d0\n"
    NO_CODE "     7: \tendm\n\nSource: \"main.s\"\n"
    NO_CODE "     2: Start:\tWAIT\n"
    "00:00000000 0839000600DFF002\t     1M .w_000002\tbtst #6,$dff002\n"
    "00:00000008 66F6            \t     2M \tbne.s .w_000002\n"
    "00:0000000A 4E71            \t     3: \tnop\n"
    NO_CODE "     4: \tCLEAR\n"
    "00:0000000C 7000            \t     1M \tmoveq #0,d0\n"
    NO_CODE "     5: \tWAIT\n"
    "00:0000000E 0839000600DFF002\t     1M .w_000004\tbtst #6,$dff002\n"
    "00:00000016 66F6            \t     2M \tbne.s .w_000004\n"
    "00:00000018 4E75            \t     7: .loop\trts\n"
    "00:0000001A 0005            \t     8: Count:\tdc.w 5,6,7\n"
    "00:0000001C 0006\n00:0000001E 0007\n\n\n"
    "Symbols by name:\n"
    "Count                           00:0000001A\n"
    "SIZE                             E:00000140\n"
    "Start                           00:00000000\n"
    "bltsize                          E:00000058\n"
    "pt_y                             E:FFFFFFFE\n\n"
    "Symbols by value:\n00000000 Start\n";

static const char old_listing[] =
    "F00:0002       Start:\tWAIT\n"
    "F01:0001       .w_000002\tbtst #6,$dff002\n"
    "               S01:00000000:  08 39 00 06 00 DF F0 02\n"
    "F00:0007       .loop\trts\n"
    "               S01:00000018:  4E 75\n"
    "F00:0008       Count:\tdc.w 5,6,7\n"
    "               S01:0000001A:  00 05 00 06 00 07\n\n\n"
    "Sections:\nS01  CODE\n\n\nSources:\nF00  main.s\nF01  WAIT\n\n\n"
    "Symbols:\n"
    "Count LAB (0x1a) UNUSED sec=CODE \n"
    "Start LAB (0x0) UNUSED sec=CODE \n"
    "SIZE EXPR(320=0x140) EQU \n"
    "__RS EXPR(4=0x4) INTERNAL \n";
// clang-format on

// As if it had been built on Windows, with -linedebug.
static void write_program(const char *path)
{
    static const uint32_t rows[][3] = {{0, 1, 2},  {8, 1, 3},  {10, 0, 3}, {12, 1, 6},
                                       {14, 1, 2}, {22, 1, 3}, {24, 0, 7}, {26, 0, 8}};
    SymbolFile file = {0};
    TABLE_ADD(&file.sections,
              (Section){.size = sizeof code, .content = bytes_copy(code, sizeof code)});
    Section *section = file.sections.items;
    symbol_file_add_source(&file, "C:\\Demo\\src\\main.s", SIZE_MAX);
    symbol_file_add_source(&file, "C:\\Demo\\src\\INC\\macros.i", SIZE_MAX);
    symbol_file_add_label(&file, section, "Start", SIZE_MAX, (Label){0});
    symbol_file_add_label(&file, section, "Count", SIZE_MAX, (Label){.offset = 26});
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        section_add_line(section,
                         (LineRow){.offset = rows[i][0], .source = rows[i][1], .line = rows[i][2]});
    Bytes bytes = scratch_keep(symbol_file_as_hunks(&file, HUNKS_WITH_SYMBOLS));
    scratch_write(path, bytes.data, bytes.size);
    symbol_file_free(&file);
}

static uint32_t start_with_sources(void)
{
    expect_status(0, shell("mkdir -p out src/inc"));
    scratch_write_text("src/main.s", source);
    scratch_write_text("src/inc/Macros.i", macros);
    write_program("out/a.exe");
    bench_restart("out/a.exe");
    return value_of("Start");
}

static const char *text_at(uint32_t address)
{
    const Symbols *symbols = &bench_debugger()->symbols;
    Location at = symbols_locate(symbols, address);
    const char *text = source_line(symbols_source_text(symbols, at.source), at.line);
    return text ? text : "(none)";
}

static void a_macro_has_all_its_places_and_a_call_its_own(void **state)
{
    (void)state;
    uint32_t start = start_with_sources();
    assert_string_equal(places_of("macros.i:2", start), "0 E");
    assert_string_equal(places_of("main.s:2", start), "0");
    assert_string_equal(places_of("main.s:4", start), "C");
    assert_string_equal(places_of("src/main.s:5", start), "E");
    assert_string_equal(places_of("/home/me/demo/src/main.s:6", start), "18");
    assert_string_equal(places_of("\"C:\\Demo\\src\\main.s\":3", start), "A");
    assert_rejected("print other/main.s:3", "no code is known");
    assert_rejected("print main.s:9", "no code is known");
}

static void without_the_source_a_call_still_stops_before_its_macro(void **state)
{
    (void)state;
    write_program("a.exe");
    bench_restart("a.exe");
    assert_string_equal(places_of("main.s:4", value_of("Start")), "C");
}

static void sources_are_found_beside_the_program_or_by_a_map(void **state)
{
    (void)state;
    uint32_t start = start_with_sources();
    assert_string_equal(text_at(start + 10), "        nop     ; d\u00E9j\u00E0");
    assert_string_equal(text_at(start + 12), "        moveq #0,d0");
    expect_status(0, shell("mv src elsewhere"));
    bench_restart("out/a.exe");
    assert_string_equal(text_at(start + 24), "(none)");
    type("source-map c:\\demo\\src\\ elsewhere");
    assert_string_equal(text_at(start + 24), ".loop   rts");
    assert_contains(type("print Count"), " (word there: $0005 5)\n");
}

static void only_what_is_named_as_a_source_is_read(void **state)
{
    (void)state;
    scratch_write_text("notes", "private\n");
    scratch_write_text("notes.s", "public\n");
    Sources *sources = bench_debugger()->symbols.sources;
    assert_null(sources_find(sources, "notes", "a.exe"));
    assert_non_null(sources_find(sources, "notes.s", "a.exe"));
}

static void a_listing_has_equates_local_labels_and_calls(void **state)
{
    (void)state;
    write_program("a.exe");
    scratch_write_text("a.lst", listing);
    bench_restart("a.exe");
    uint32_t start = value_of("Start");
    type("set a5 1000");
    type("set d1 1fffe");
    assert_int_equal(value_of("SIZE"), 320);
    assert_int_equal(value_of("pt_y(a5)"), 0xFFE);
    assert_int_equal(value_of("-4(a5,d1.w)"), 0xFFA);
    assert_int_equal(value_of("bltsize(a5)"), 0x1058);
    assert_int_equal(value_of(".loop"), start + 24);
    assert_contains(type("where Start.loop"), " Start.loop (main.s:7)\n");
    assert_string_equal(places_of("main.s:5", start), "E");
    assert_string_equal(places_of("Macros.i:3", start), "8 16");
}

// It has only "main.s", and the executable has the folder too.
static void a_listing_does_not_hide_where_the_sources_are(void **state)
{
    (void)state;
    uint32_t start = start_with_sources();
    scratch_write_text("out/given.lst", listing);
    assert_contains(type("symbols out/given.lst"), "given.lst");
    assert_string_equal(text_at(start + 24), ".loop   rts");
    const char *command = "echo list main.s:7 | ocsemu debug out/a.exe --symbols out/given.lst "
                          "--script -";
    assert_contains(shell("%s", command).out_text, ".loop   rts");
}

static void so_has_that_of_an_old_vasm(void **state)
{
    (void)state;
    write_program("a.exe");
    scratch_write_text("a.lst", old_listing);
    bench_restart("a.exe");
    assert_int_equal(value_of("SIZE"), 320);
    assert_int_equal(value_of("Start.loop - Start"), 24);
    assert_rejected("print __RS", "no register or symbol");
    assert_rejected("print ::", "a name is missing");
    assert_rejected("print Start:", "a name is missing");
}

static void a_stale_or_damaged_listing_is_named(void **state)
{
    (void)state;
    write_program("a.exe");
    char *stale = string_copy(listing);
    strstr(stale, " 4E71 ")[4] = '5';
    scratch_write_text("a.lst", stale);
    ShellResult result = shell("echo print SIZE | ocsemu debug a.exe --script -");
    assert_contains(result.err_text, "a.lst: it is from another build");
    assert_int_equal(result.status, 2);
    scratch_write("cut.lst", stale, 400);
    assert_refused("ocsemu debug " SUBJECT " --symbols cut.lst </dev/null", "cut short");
    assert_refused("ocsemu check " SUBJECT " --symbols cut.lst", "cut short");
    free(stale);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_macro_has_all_its_places_and_a_call_its_own),
        BENCH_TEST(without_the_source_a_call_still_stops_before_its_macro),
        BENCH_TEST(sources_are_found_beside_the_program_or_by_a_map),
        BENCH_TEST(only_what_is_named_as_a_source_is_read),
        BENCH_TEST(a_listing_has_equates_local_labels_and_calls),
        BENCH_TEST(a_listing_does_not_hide_where_the_sources_are),
        BENCH_TEST(so_has_that_of_an_old_vasm),
        BENCH_TEST(a_stale_or_damaged_listing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
