#include "debug/symbols/parts.h"

#include <string.h>

// One hunk of 16 bytes with a symbol, LINE data for a.s and Devpac's HCLN data for b.s.
// clang-format off
static const uint32_t executable[] = {
    0x3F3, 0, 1, 0, 0, 4,
    0x3E9, 4, 0, 0, 0, 0,
    0x3FC, 0x00010000, 0x00040000,
    0x20000400, 1, 0, // advisory, and of no known kind
    0x3F0, 2, 0x5F6D6169, 0x6E1B0000, 2, 1, 0x5F676F00, 6, 0,
    0x3F1, 8, 0, 0x4C494E45, 1, 0x612E7300, 7, 0, 9, 4,
    0x3F1, 7, 8, 0x48434C4E, 1, 0x622E7300, 2, 0x03020001, 0x00040000,
    0x3F2,
};
// clang-format on

static size_t write_executable(size_t size)
{
    uint8_t bytes[sizeof executable];
    for (size_t i = 0; i < COUNT_OF(executable); i++)
        store_be32(bytes + 4 * i, executable[i]);
    scratch_write("part", bytes, MIN(size, sizeof bytes));
    return sizeof bytes;
}

static void hunk_symbols_and_lines_are_placed_at_an_address(void **state)
{
    (void)state;
    write_executable(SIZE_MAX);
    type("symbols part 40000");
    assert_string_equal(type("where 40000"), "At $040000 (a.s:7)\n");
    assert_string_equal(type("where 40004"), "At $040004 _main?+$2 (a.s:9)\n");
    assert_string_equal(type("where 40006"), "At $040006 _go\n"); // between the two sources
    assert_string_equal(type("where 4000a"), "At $04000A _go+$4 (b.s:3)\n");
    assert_string_equal(type("where 40010"), "At $040010\n");
    assert_int_equal(value_of("go"), 0x40006);
    assert_int_equal(value_of("b.s:259"), 0x4000E);
    type("symbols part 50000");
    assert_int_equal(value_of("a.s:8"), 0x50004);
    assert_string_equal(type("where 40004"), "At $040004\n");
}

static void a_file_that_is_cut_short_is_survived(void **state)
{
    (void)state;
    for (size_t size = 0; size < write_executable(size); size++) {
        Symbols symbols = {0};
        Error error;
        if (!add_file(&symbols, "part", PLACE_AS_LINKED, &error) && size > 0)
            assert_contains(error.text, size < 4 ? "not a hunk executable" : "truncated");
        symbols_free(&symbols);
    }
}

static void an_elf_file_agrees_with_its_hunks(void **state)
{
    (void)state;
    static const char *const names[] = {"Divide", "Counter", "SetGreen", "Planes"};
    Symbols hunks = {0}, elf = {0};
    Error error;
    assert_true(add_file(&hunks, SUBJECT, PLACE_AS_LINKED, &error));
    assert_true(add_file(&elf, PROGRAMS "/subject.elf", PLACE_AS_LINKED, &error));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint32_t address, linked;
        assert_true(symbols_find(&hunks, names[i], &address));
        assert_true(symbols_find(&elf, names[i], &linked));
        assert_contains(symbols_describe(&hunks, address).text, names[i]);
        assert_string_equal(strchr(symbols_describe(&elf, linked).text, ' '),
                            strchr(symbols_describe(&hunks, address).text, ' '));
    }
    assert_int_equal(value_of("[Divide].w"), 0x80C1);
    assert_int_equal(value_of("[SetGreen]"), 0x018200F0);
    symbols_free(&hunks);
    symbols_free(&elf);
}

// As Bartman's elf2hunk and vasm's -dbg-local and -dbg-globloc write them.
static void names_may_have_a_size_or_be_local(void **state)
{
    (void)state;
    static const char *const names[] = {"main@1a", ".loop", "main$done", "1$", "a@b.c"};
    SymbolFile file = {0};
    TABLE_ADD(&file.sections, (Section){.size = 32});
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        symbol_file_add_label(&file, file.sections.items, names[i], SIZE_MAX,
                              (Label){.offset = 2 * i});
    symbol_file_finish(&file);
    static const char *const known[] = {"main", "main.loop", "main.done", "main.1$", "a@b.c"};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        size_t found = NO_ITEM;
        assert_true(symbol_file_next_definition(&file, known[i], &found));
        assert_int_equal(file.definitions.items[found].value, 2 * i);
        assert_int_equal(file.definitions.items[found].size, i == 0 ? 26 : 0);
    }
    symbol_file_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(hunk_symbols_and_lines_are_placed_at_an_address),
        SCRATCH_TEST(a_file_that_is_cut_short_is_survived),
        cmocka_unit_test(names_may_have_a_size_or_be_local),
        BENCH_TEST(an_elf_file_agrees_with_its_hunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
