// Holds every opcode's length, mnemonic and operands to binutils' objdump. The two syntaxes differ
// in order and punctuation, so each operand is reduced to its registers, its number and its marks.
#include "core/base/base.h"
#include "debug/inspect/disassembler.h"
#include "support/scratch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { OPCODES = 0x10000, ORIGIN = 0x10000 };

typedef struct {
    uint32_t registers; // D0 to A7, then those of OTHER_NAMES
    int first_register;
    int64_t number;
    char marks[8];
} Operand;

typedef struct {
    char mnemonic[16];
    Operand operands[2];
} Reduced;

static int register_at(const char *text, size_t *length)
{
    static const char *const other_names[] = {"fp", "sp", "pc", "sr", "ccr", "usp"};
    *length = 2;
    if (strchr("da", text[0]) && text[1] >= '0' && text[1] <= '7' && !isxdigit(text[2]))
        return (text[0] == 'a' ? 8 : 0) + text[1] - '0';
    for (int i = 0; i < (int)COUNT_OF(other_names); i++) {
        *length = strlen(other_names[i]);
        if (strncmp(text, other_names[i], *length) == 0)
            return 14 + i;
    }
    return -1;
}

static void mark(Operand *operand, char character)
{
    operand->marks[strlen(operand->marks)] = character;
}

// objdump gives an index's displacement in hexadecimal without a prefix.
static const char *take_number(Operand *operand, const char *text, bool is_hex)
{
    char *end;
    bool negative = *text == '-';
    text += negative;
    is_hex |= *text == '$' || text[1] == 'x';
    int64_t value = (int32_t)strtoull(text + (*text == '$'), &end, is_hex ? 16 : 10);
    operand->number = negative ? -value : value;
    return end;
}

static const char *take_operand(Operand *operand, const char *text)
{
    int last = -1;
    for (int depth = 0; *text && (depth > 0 || *text != ',');) {
        size_t length;
        bool is_range = text[0] == '-' && last >= 0 && text[1] && strchr("%da", text[1]);
        const char *name = text + is_range + (text[is_range] == '%');
        int index = register_at(name, &length);
        if (index >= 0) {
            operand->first_register = last < 0 ? index : operand->first_register;
            for (int i = is_range ? last : index; i <= index; i++)
                operand->registers |= 1U << i;
            last = index;
            text = name + length;
        } else if (isxdigit(*text) || *text == '$' ||
                   (*text == '-' && (isdigit(text[1]) || text[1] == '$'))) {
            text = take_number(operand, text, depth > 0 && text[strcspn(text, ",)")] == ',');
        } else {
            bool is_index_size = depth > 0 && strchr("wl", *text);
            if (strchr("#+-", *text) || is_index_size)
                mark(operand, *text);
            operand->registers |= (uint32_t)(*text == '(' || *text == '@') << 31;
            depth += (*text == '(') - (*text == ')');
            text++;
        }
    }
    return text + (*text == ',');
}

static Reduced reduce(const char *text)
{
    Reduced reduced = {0};
    for (size_t length = 0; *text && *text != ' '; text++)
        if (*text != '.')
            reduced.mnemonic[length++] = *text;
    text = take_operand(&reduced.operands[0], text);
    take_operand(&reduced.operands[1], text);
    return reduced;
}

static bool same_mnemonic(const char *ours, const char *theirs)
{
    static const char *const synonyms[][2] = {
        {"dbra", "dbf"}, {"move", "movel"}, {"dcw", "short"}, {"dcw", "swbegl"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(ours, synonyms[i][0]) == 0 && strcmp(theirs, synonyms[i][1]) == 0)
            return true;
    // objdump leaves out a size where there is only one, and calls a branch's byte short.
    size_t stem = strlen(ours) - 1;
    return strncmp(ours, theirs, stem) == 0 &&
           (strcmp(ours + stem, theirs + stem) == 0 ||
            (!theirs[stem] && strchr("bl", ours[stem])) ||
            (ours[0] == 'b' && ours[stem] == 'b' && strcmp(theirs + stem, "s") == 0));
}

static bool same_operand(Operand ours, Operand theirs)
{
    bool is_signed_there = ours.marks[0] == '#' || !ours.registers;
    return ours.registers == theirs.registers && ours.first_register == theirs.first_register &&
           strcmp(ours.marks, theirs.marks) == 0 &&
           (ours.number == theirs.number ||
            (is_signed_there && ours.number <= UINT8_MAX && (int8_t)ours.number == theirs.number) ||
            (is_signed_there && ours.number <= UINT16_MAX &&
             (int16_t)ours.number == theirs.number));
}

// objdump takes a few opcodes that the CPU vectors show a 68000 to refuse.
static bool objdump_is_lax(unsigned opcode)
{
    enum { SWBEG = 0x4AFD, SUBQ_B_TO_ADDRESS = 0x5108 };
    return opcode == SWBEG || (opcode & 0xF1F8) == SUBQ_B_TO_ADDRESS || opcode >= 0xF000;
}

static void compare(const uint8_t *bytes, uint32_t address, unsigned size, const char *text)
{
    Disassembly listed = disassemble_bytes(bytes, address);
    if (objdump_is_lax(load_be16(bytes))) {
        assert_contains(listed.text, "dc.w");
        return;
    }
    Reduced ours = reduce(listed.text), theirs = reduce(text);
    if (listed.size != size || !same_mnemonic(ours.mnemonic, theirs.mnemonic) ||
        !same_operand(ours.operands[0], theirs.operands[0]) ||
        !same_operand(ours.operands[1], theirs.operands[1]))
        fail_msg("%04X is %u bytes of '%s', and to objdump %u of '%s'", load_be16(bytes),
                 listed.size, listed.text, size, text);
}

// Each of the words is an instruction of one word too, so objdump finds the next opcode.
static void compare_all(const uint16_t words[4])
{
    Bytes code = scratch_keep((Bytes){memory_allocate((size_t)OPCODES * LONGEST_INSTRUCTION),
                                      (size_t)OPCODES * LONGEST_INSTRUCTION});
    for (size_t i = 0; i < code.size / 2; i++)
        store_be16(code.data + 2 * i, i % 5 ? words[i % 5 - 1] : i / 5);
    scratch_write("code", code.data, code.size);
    char *listing = (char *)expect_status(
        0, shell("m68k-linux-gnu-objdump -D -z -b binary -m m68k:68000 --insn-width=10 "
                 "--adjust-vma=%d code",
                 ORIGIN));

    unsigned compared = 0;
    for (char *line = strtok(listing, "\n"); line; line = strtok(NULL, "\n")) {
        char *hex;
        uint32_t address = strtoul(line, &hex, 16);
        if (strncmp(hex, ":\t", 2) != 0 || (address - ORIGIN) % LONGEST_INSTRUCTION)
            continue;
        unsigned digits = 0;
        for (hex += 2; *hex != '\t'; hex++)
            digits += *hex != ' ';
        compare(code.data + (address - ORIGIN), address, digits / 2, hex + 1);
        compared++;
    }
    assert_int_equal(compared, OPCODES);
}

static void every_opcode_is_listed_as_objdump_lists_it(void **state)
{
    (void)state;
    if (shell("command -v m68k-linux-gnu-objdump").status != 0)
        skip();
    compare_all((uint16_t[]){0xD882, 0x7034, 0x9080, 0x7856});
    compare_all((uint16_t[]){0x7034, 0x9080, 0x7856, 0xD882});
}

static void assert_listed(const char *expected, uint16_t opcode, uint16_t second, uint16_t third)
{
    uint8_t bytes[LONGEST_INSTRUCTION] = {0};
    store_be16(bytes, opcode);
    store_be16(bytes + 2, second);
    store_be16(bytes + 4, third);
    assert_string_equal(disassemble_bytes(bytes, 0x1000).text, expected);
}

static void the_syntax_is_motorola(void **state)
{
    (void)state;
    assert_listed("roxr.b  d0, d0", 0xE030, 0, 0);
    assert_listed("movem.l $1014(pc), d0-d1/d7/a0", 0x4CFA, 0x0183, 0x0010);
    assert_listed("movem.l d0-d7/a0-a6, -(a7)", 0x48E7, 0xFFFE, 0);
    assert_listed("move.w  -$e(a0, a2.l), d0", 0x3030, 0xAFF2, 0); // the 68020's bits are ignored
    assert_listed("btst.b  #$6, $2(a6)", 0x082E, 0xFF06, 2);
    assert_listed("dc.w    $e8c0", 0xE8C0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_opcode_is_listed_as_objdump_lists_it),
        cmocka_unit_test(the_syntax_is_motorola),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
