#include "core/m68k/decoder/patterns.h"

#include "core/base/base.h"
#include "core/m68k/types.h"

#include <stddef.h>

// clang-format off
static const Pattern move[] = {
    {"00ZZ TTTTTT EEEEEE",   ANY,               "move($Z, $E, $T)"},
    {"0111 ddd 0 vvvvvvvv",  NO_EA,             "move_quick($v, $d)"},
};

static const Pattern transfer[] = {
    {"0100 1100 1W EEEEEE",  CONTROL | 1 << POSTINCREMENT, "load_multiple($W, $E)"},
    {"0100 1000 1W EEEEEE",  CONTROL_ALTERABLE, "store_multiple($W, $E)"},
    {"0100 1000 1W 100 aaa", NO_EA,             "push_multiple($W, $a)"},
    {"0000 ddd 10W 001 aaa", NO_EA,             "load_peripheral($W, $a, $d)"},
    {"0000 ddd 11W 001 aaa", NO_EA,             "store_peripheral($W, $d, $a)"},
    {"1100 xxx 101 000 yyy", NO_EA,             "exchange($x, $y)"},
    {"1100 xxx 101 001 yyy", NO_EA,             "exchange(A0 + $x, A0 + $y)"},
    {"1100 xxx 110 001 yyy", NO_EA,             "exchange($x, A0 + $y)"},
    {"0100 aaa 111 EEEEEE",  CONTROL,           "load_address($E, $a)"},
    {"0100 1000 01 EEEEEE",  CONTROL,           "push_address($E)"},
    {"0100 1110 0101 0 aaa", NO_EA,             "link_frame($a)"},
    {"0100 1110 0101 1 aaa", NO_EA,             "unlink_frame($a)"},
};

static const Pattern arithmetic[] = {
    {"1101 ddd 0SS EEEEEE",  ANY,               "combine_into_register(ADD, $S, $E, $d)"},
    {"1001 ddd 0SS EEEEEE",  ANY,               "combine_into_register(SUB, $S, $E, $d)"},
    {"1011 ddd 0SS EEEEEE",  ANY,               "combine_into_register(CMP, $S, $E, $d)"},
    {"1100 ddd 0SS EEEEEE",  DATA,              "combine_into_register(AND, $S, $E, $d)"},
    {"1000 ddd 0SS EEEEEE",  DATA,              "combine_into_register(OR, $S, $E, $d)"},
    {"1101 ddd 1SS EEEEEE",  MEMORY_ALTERABLE,  "combine_from_register(ADD, $S, $d, $E)"},
    {"1001 ddd 1SS EEEEEE",  MEMORY_ALTERABLE,  "combine_from_register(SUB, $S, $d, $E)"},
    {"1100 ddd 1SS EEEEEE",  MEMORY_ALTERABLE,  "combine_from_register(AND, $S, $d, $E)"},
    {"1000 ddd 1SS EEEEEE",  MEMORY_ALTERABLE,  "combine_from_register(OR, $S, $d, $E)"},
    {"1011 ddd 1SS EEEEEE",  DATA_ALTERABLE,    "combine_from_register(EOR, $S, $d, $E)"},
    {"0000 0110 SS EEEEEE",  DATA_ALTERABLE,    "combine_immediate(ADD, $S, $E)"},
    {"0000 0100 SS EEEEEE",  DATA_ALTERABLE,    "combine_immediate(SUB, $S, $E)"},
    {"0000 0010 SS EEEEEE",  DATA_ALTERABLE,    "combine_immediate(AND, $S, $E)"},
    {"0000 0000 SS EEEEEE",  DATA_ALTERABLE,    "combine_immediate(OR, $S, $E)"},
    {"0000 1010 SS EEEEEE",  DATA_ALTERABLE,    "combine_immediate(EOR, $S, $E)"},
    {"0101 vvv 0SS EEEEEE",  ALTERABLE,         "combine_quick(ADD, $S, $v, $E)"},
    {"0101 vvv 1SS EEEEEE",  ALTERABLE,         "combine_quick(SUB, $S, $v, $E)"},
    {"1101 aaa W11 EEEEEE",  ANY,               "combine_address(ADD, $W, $E, $a)"},
    {"1001 aaa W11 EEEEEE",  ANY,               "combine_address(SUB, $W, $E, $a)"},
    {"1011 aaa W11 EEEEEE",  ANY,               "combine_address(CMP, $W, $E, $a)"},
    {"0000 1100 SS EEEEEE",  DATA_ALTERABLE,    "compare_immediate($S, $E)"},
    {"1011 xxx 1SS 001 yyy", NO_EA,             "compare_memory($S, $y, $x)"},
    {"1101 xxx 1SS 000 yyy", NO_EA,             "extended_in_registers(ADDX, $S, $y, $x)"},
    {"1001 xxx 1SS 000 yyy", NO_EA,             "extended_in_registers(SUBX, $S, $y, $x)"},
    {"1100 xxx 100 000 yyy", NO_EA,             "extended_in_registers(ABCD, BYTE, $y, $x)"},
    {"1000 xxx 100 000 yyy", NO_EA,             "extended_in_registers(SBCD, BYTE, $y, $x)"},
    {"1101 xxx 1SS 001 yyy", NO_EA,             "extended_in_memory(ADDX, $S, $y, $x)"},
    {"1001 xxx 1SS 001 yyy", NO_EA,             "extended_in_memory(SUBX, $S, $y, $x)"},
    {"1100 xxx 100 001 yyy", NO_EA,             "extended_in_memory(ABCD, BYTE, $y, $x)"},
    {"1000 xxx 100 001 yyy", NO_EA,             "extended_in_memory(SBCD, BYTE, $y, $x)"},
    {"0100 0100 SS EEEEEE",  DATA_ALTERABLE,    "change(NEG, $S, $E)"},
    {"0100 0000 SS EEEEEE",  DATA_ALTERABLE,    "change(NEGX, $S, $E)"},
    {"0100 1000 00 EEEEEE",  DATA_ALTERABLE,    "change(NBCD, BYTE, $E)"},
    {"0100 0110 SS EEEEEE",  DATA_ALTERABLE,    "change(NOT, $S, $E)"},
    {"0100 0010 SS EEEEEE",  DATA_ALTERABLE,    "change(CLR, $S, $E)"},
    {"0100 1010 SS EEEEEE",  DATA_ALTERABLE,    "test($S, $E)"},
    {"0100 1000 1W 000 ddd", NO_EA,             "extend($W, $d)"},
};

static const Pattern multiply[] = {
    {"1100 ddd 011 EEEEEE",  DATA,              "multiply(UNSIGNED, $E, $d)"},
    {"1100 ddd 111 EEEEEE",  DATA,              "multiply(SIGNED, $E, $d)"},
    {"1000 ddd 011 EEEEEE",  DATA,              "divide(UNSIGNED, $E, $d)"},
    {"1000 ddd 111 EEEEEE",  DATA,              "divide(SIGNED, $E, $d)"},
};

static const Pattern bits[] = {
    {"1110 vvv LSS 0KK ddd", NO_EA,             "shift_by_constant($K << 1 | $L, $S, $v, $d)"},
    {"1110 xxx LSS 1KK ddd", NO_EA,             "shift_by_register($K << 1 | $L, $S, $x, $d)"},
    {"1110 0KKK 11 EEEEEE",  MEMORY_ALTERABLE,  "shift_memory($K, $E)"},
    {"0100 1000 0100 0 ddd", NO_EA,             "swap_halves($d)"},
    {"0000 1000 00 EEEEEE",  DATA & ~(1 << IMMEDIATE), "bit_by_constant(BTST, $E)"},
    {"0000 1000 KK EEEEEE",  DATA_ALTERABLE,    "bit_by_constant($K, $E)"},
    {"0000 ddd 100 EEEEEE",  DATA,              "bit_by_register(BTST, $d, $E)"},
    {"0000 ddd 1KK EEEEEE",  DATA_ALTERABLE,    "bit_by_register($K, $d, $E)"},
    {"0101 cccc 11 EEEEEE",  DATA_ALTERABLE,    "set_on_condition($c, $E)"},
    {"0100 1010 11 EEEEEE",  DATA_ALTERABLE,    "test_and_set($E)"},
};

static const Pattern flow[] = {
    {"0110 0001 00000000",   NO_EA,             "branch_to_subroutine(WORD)"},
    {"0110 0001 ........",   NO_EA,             "branch_to_subroutine(BYTE)"},
    {"0110 CCCC 00000000",   NO_EA,             "branch($C, WORD)"},
    {"0110 CCCC ........",   NO_EA,             "branch($C, BYTE)"},
    {"0101 CCCC 11 001 ddd", NO_EA,             "decrement_and_branch($C, $d)"},
    {"0100 1110 11 EEEEEE",  CONTROL,           "jump_to($E)"},
    {"0100 1110 10 EEEEEE",  CONTROL,           "jump_to_subroutine($E)"},
    {"0100 1110 0111 0101",  NO_EA,             "return_from_subroutine()"},
    {"0100 1110 0111 0111",  NO_EA,             "return_and_restore()"},
    {"0100 1110 0111 0001",  NO_EA,             "prefetch()"}, // NOP
};

static const Pattern control[] = {
    {"0000 0010 0R 111100",  NO_EA,             "combine_into_status(AND, $R)"},
    {"0000 0000 0R 111100",  NO_EA,             "combine_into_status(OR, $R)"},
    {"0000 1010 0R 111100",  NO_EA,             "combine_into_status(EOR, $R)"},
    {"0100 01R0 11 EEEEEE",  DATA,              "move_to_status($E, $R)"},
    {"0100 0000 11 EEEEEE",  DATA_ALTERABLE,    "move_from_status($E)"},
    {"0100 1110 0110 0 aaa", NO_EA,             "move_to_usp($a)"},
    {"0100 1110 0110 1 aaa", NO_EA,             "move_from_usp($a)"},
    {"0100 1110 0111 0011",  NO_EA,             "return_from_exception()"},
    {"0100 1110 0111 0010",  NO_EA,             "stop()"},
    {"0100 1110 0111 0000",  NO_EA,             "reset_devices()"},
    {"0100 1110 0100 vvvv",  NO_EA,             "trap($v)"},
    {"0100 1110 0111 0110",  NO_EA,             "trap_on_overflow()"},
    {"0100 ddd 110 EEEEEE",  DATA,              "check_bounds($E, $d)"},
    {"1010 ............",    NO_EA,             "m68k_refuse(M68K_VECTOR_LINE_A)"},
    {"1111 ............",    NO_EA,             "m68k_refuse(M68K_VECTOR_LINE_F)"},
    {"................",     NO_EA,             "m68k_refuse(M68K_VECTOR_ILLEGAL)"},
};

#define FAMILY(patterns) {#patterns, patterns, COUNT_OF(patterns)}
// clang-format on

const Family m68k_families[] = {
    FAMILY(move), FAMILY(transfer), FAMILY(arithmetic), FAMILY(multiply),
    FAMILY(bits), FAMILY(flow),     FAMILY(control),
};
const size_t m68k_family_count = COUNT_OF(m68k_families);
