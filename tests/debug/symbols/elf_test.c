#include "debug/symbols/parts.h"

#include "os/thread.h"

#include <string.h>

#define RELOCATABLE "--emit-relocs -Ttext=0"

static Symbols linked(const char *path)
{
    Symbols symbols = {0};
    Error error;
    if (!add_file(&symbols, path, PLACE_AS_LINKED, &error))
        fail_msg("%s", error.text);
    return symbols;
}

static uint32_t line_at(const Symbols *symbols, const char *label, uint32_t offset)
{
    uint32_t address;
    assert_true(symbols_find(symbols, label, &address));
    return symbols_locate(symbols, address + offset).line;
}

static void assemble(const char *name, const char *source)
{
    scratch_write_text("source.s", source);
    expect_status(0, shell("m68k-linux-gnu-as -m68000 -o %s source.s", name));
}

static void lines_belong_to_their_own_code(void **state)
{
    (void)state;
    static const char *const links[] = {"ld --gc-sections -Ttext=0", "ld --gc-sections -q -Ttext=0",
                                        "ld -r"};
    assemble("a.o", ".file 1 \"a.c\"\n"
                    ".section .text.dead,\"ax\"\n.loc 1 700\nnop\n.loc 1 701\nrts\n"
                    ".section .text.unlikely,\"ax\"\n.globl _start\n"
                    "_start: .loc 1 80\nnop\nnop\nnop\njsr far\njmp bare\n"
                    ".section other,\"ax\"\nfar: .loc 1 5\nrts\n");
    assemble("b.o", ".section .text.bare,\"ax\"\n.globl bare\nbare: nop\nrts\n");
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        expect_status(0, shell("m68k-linux-gnu-%s -o a.elf a.o b.o", links[i]));
        Symbols symbols = linked("a.elf");
        assert_int_equal(line_at(&symbols, "_start", 0), 80);
        assert_int_equal(line_at(&symbols, "_start", 2), 80);
        assert_int_equal(line_at(&symbols, "far", 0), 5);
        assert_int_equal(line_at(&symbols, "bare", 2), 0);
        symbols_free(&symbols);
    }
}

static void lines_are_statements_where_the_compiler_marks_none(void **state)
{
    (void)state;
    expect_status(0, shell("m68k-linux-gnu-gcc -m68000 -O2 -g -S -o - " OCS_SOURCE_DIR
                           "/tests/debug/symbols/guest/ships.c | sed -E 's/ is_stmt [01]//;"
                           " s/^(\t.loc [0-9]+ [0-9]+ [0-9]+)/\\1 is_stmt 0/' >a.s &&"
                           " m68k-linux-gnu-as -o a.o a.s"));
    Symbols symbols = linked("a.o");
    uint32_t address;
    assert_true(symbols_find(&symbols, "fly", &address));
    AddressList places = {0};
    assert_int_not_equal(
        symbols_line_addresses(&symbols, "ships.c", line_at(&symbols, "fly", 0), &places), 0);
    assert_true(places.count == 1 && places.items[0] == address);
    free(places.items);
    symbols_free(&symbols);
}

typedef struct {
    Bytes elf;
    const SymbolFile *expected;
    unsigned wrong;
} Reading;

static void read_repeatedly(void *context)
{
    Reading *reading = context;
    const SymbolFile *expected = reading->expected;
    for (int i = 0; i < 20; i++) {
        SymbolFile file = {0};
        reading->wrong += !symbol_file_parse(&file, reading->elf, &(Error){0}) ||
                          file.names.count != expected->names.count ||
                          memcmp(file.names.items, expected->names.items, file.names.count) != 0;
        symbol_file_free(&file);
    }
}

static void threads_read_the_same_paths_as_one_does(void **state)
{
    (void)state;
    expect_status(
        0, shell("for n in $(seq 2000); do echo \".file $n \\\"$n/$n.c\\\"; .loc $n 1; nop\";"
                 "done | m68k-linux-gnu-as -o a.o"));
    Bytes elf = scratch_read("a.o");
    SymbolFile expected = {0};
    assert_true(symbol_file_parse(&expected, elf, &(Error){0}));
    assert_in_range(expected.sources.count, 2000, 2002);
    Reading ours = {elf, &expected, 0}, theirs = ours;
    Thread *thread = thread_start(read_repeatedly, &theirs);
    assert_non_null(thread);
    read_repeatedly(&ours);
    thread_join(thread);
    assert_int_equal(ours.wrong + theirs.wrong, 0);
    symbol_file_free(&expected);
}

static void assert_is_stale(const char *old, const char *new)
{
    build_part("old", RELOCATABLE, old);
    build_part("p", RELOCATABLE, new);
    expect_status(0, shell("echo print Done | ocsemu debug p.exe --script -"));
    ShellResult result = shell("cp old.elf p.elf; echo print Done | ocsemu debug p.exe --script -");
    assert_int_equal(result.status, 2);
}

static void a_file_of_another_build_is_not_used(void **state)
{
    (void)state;
    assert_is_stale(" nop\nDone: nop\n rts\n", " nop\n nop\nDone: nop\n rts\n");
    assert_is_stale(" nop\nDone: moveq #0,d0\n rts\n", " nop\nDone: moveq #1,d0\n rts\n");
    assert_is_stale(" nop\nDone: rts\n", " nop\nDone: rts\n rts\n");
    assert_is_stale(" lea (Done).l,a0\n rts\n data\nDone: dc.w 1,2\n",
                    " lea (Done).l,a0\n rts\n data\n dc.w 1\nDone: dc.w 2\n");
    assert_is_stale("Done: lea (Room).l,a0\n rts\n section .bss\nRoom: ds.b 16\n",
                    "Done: lea (Room).l,a0\n rts\n section .bss\nRoom: ds.b 64\n");
}

static void padding_may_hold_anything(void **state)
{
    (void)state;
    build_part("p", RELOCATABLE, " nop\nDone: rts\n");
    build_part("padded", RELOCATABLE, " nop\nDone: rts\n dc.l $31000000\n");
    expect_status(0, shell("cp padded.exe p.exe; echo print Done | ocsemu debug p.exe --script -"));
}

// Its unit leads to its lines by DW_FORM_ref_addr, and its numbered labels are in the symbol table.
static void a_unit_as_vbcc_writes_it_has_its_file_and_functions(void **state)
{
    (void)state;
    assemble("a.o", ".file 1 \"main.c\"\n_main: .loc 1 6\nnop\nl3: .loc 1 7\nrts\n"
                    ".section .debug_abbrev\n.byte 1,17,0,16,16,0,0,0\n"
                    ".section .debug_info\n.long 12\n.word 2\n.long 0\n.byte 4,1\n.long 0\n");
    Symbols symbols = linked("a.o");
    uint32_t address;
    assert_true(symbols_find(&symbols, "l3", &address));
    assert_contains(symbols_describe(&symbols, address).text, " _main+$2 (main.c:7)");
    symbols_free(&symbols);
}

static void equates_come_from_an_elf_file(void **state)
{
    (void)state;
    build_part("p", RELOCATABLE, "SIZE equ 320\nStart: move.w #SIZE,d0\n rts\n");
    bench_restart("p.exe");
    assert_int_equal(value_of("SIZE"), 320);
}

// This is how a web page gets them.
static void hunks_can_hold_all_but_the_variables(void **state)
{
    (void)state;
    static const char *const paths[] = {SHIPS("dwarf5", ".elf"), PROGRAMS "/subject.elf"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Symbols elf = linked(paths[i]);
        const SymbolFile *file = &elf.items[0].file;
        Bytes hunks = scratch_keep(symbol_file_as_hunks(file, HUNKS_WITH_ALL));
        scratch_write("copy", hunks.data, hunks.size);
        Symbols copy = linked("copy");
        assert_int_equal(copy.items[0].file.definitions.count, file->definitions.count);
        for (const Section *section = file->sections.items;
             section < file->sections.items + file->sections.count; section++) {
            for (uint32_t at = section->address; at < section->address + MIN(section->size, 999);
                 at++) {
                assert_string_equal(symbols_describe(&copy, at).text,
                                    symbols_describe(&elf, at).text);
                assert_int_equal(symbols_locate(&copy, at).starts_statement,
                                 symbols_locate(&elf, at).starts_statement);
            }
        }
        symbols_free(&elf);
        symbols_free(&copy);
    }
}

static void a_damaged_file_gets_one_line(void **state)
{
    (void)state;
    Bytes elf = scratch_read(SHIPS("dwarf5", ".elf"));
    scratch_write("cut.elf", elf.data, elf.size / 2);
    assert_refused("ocsemu debug " SUBJECT " --symbols cut.elf </dev/null",
                   "cut.elf: the ELF file is cut short");
    scratch_write_text("junk", "this is no unit of DWARF, though it is long enough to be one");
    expect_status(0, shell("m68k-linux-gnu-objcopy --update-section .debug_info=junk " SHIPS(
                         "dwarf5", ".elf") " bad.elf"));
    assert_refused("ocsemu debug " SUBJECT " --symbols bad.elf </dev/null",
                   "DWARF data is damaged");
    assert_refused("ocsemu debug " SUBJECT " --symbols junk </dev/null", "not a hunk executable");
    assert_refused("ocsemu capture " SUBJECT " --symbols missing", "missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(lines_belong_to_their_own_code),
        SCRATCH_TEST(lines_are_statements_where_the_compiler_marks_none),
        SCRATCH_TEST(threads_read_the_same_paths_as_one_does),
        SCRATCH_TEST(a_file_of_another_build_is_not_used),
        BENCH_TEST(equates_come_from_an_elf_file),
        BENCH_TEST(padding_may_hold_anything),
        BENCH_TEST(a_unit_as_vbcc_writes_it_has_its_file_and_functions),
        SCRATCH_TEST(hunks_can_hold_all_but_the_variables),
        SCRATCH_TEST(a_damaged_file_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
