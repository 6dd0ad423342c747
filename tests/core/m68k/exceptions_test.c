// What single-instruction vectors cannot show: reset, interrupts, trace, STOP, double faults and
// the opcodes that do not exist. Bus cycles are written as in test_bus.h.
#include "core/base/base.h"
#include "core/m68k/m68k.h"
#include "test_bus.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

enum { CODE = 0x1000, HANDLERS = 0x2000, USER_STACK = 0x7000, STACK = 0x8000, DATA = 0x9000 };
enum { T = 0x8000, S = 0x2000, MASK_3 = 0x0300, MASK_7 = 0x0700, X = 16, N = 8, Z = 4, V = 2 };
enum { A0 = 8, A1, SP = 15 };
enum {
    NOP = 0x4E71,
    RESET = 0x4E70,
    STOP = 0x4E72,
    RTE = 0x4E73,
    TRAPV = 0x4E76,
    TRAP_0 = 0x4E40,
    ILLEGAL = 0x4AFC,
    MOVE_IMMEDIATE_TO_SR = 0x46FC,
    TAS_A0 = 0x4AD0,
    TST_W_A0 = 0x4A50,
    DIVU_D1_D0 = 0x80C1,
    DIVS_D1_D0 = 0x81C1,
};

static uint32_t handler_of(unsigned vector)
{
    return HANDLERS + 16 * vector;
}

static void restart_log(TestBus *bus)
{
    bus->cpu.ipl_sampled_at -= bus->cpu.clock;
    bus->level_changes_at -= bus->cpu.clock;
    bus->cpu.clock = 0;
    bus->cycle_count = 0;
}

// Resets into one or two words of code. Whatever follows them, and every handler, is NOPs.
static TestBus *boot(void **state, uint16_t sr, uint16_t opcode, uint16_t second_word)
{
    TestBus *bus = *state;
    bus_clear(bus);
    bus_poke_long(bus, 0, STACK);
    bus_poke_long(bus, 4, CODE);
    for (unsigned vector = 2; vector < 48; vector++) {
        bus_poke_long(bus, vector * 4, handler_of(vector));
        bus_poke_long(bus, handler_of(vector), NOP * 0x10001U);
    }
    bus_poke_long(bus, CODE, (uint32_t)opcode << 16 | second_word);
    bus_poke_long(bus, CODE + 4, NOP * 0x10001U);
    m68k_reset(&bus->cpu);
    bus->cpu.other_sp = USER_STACK;
    bus->cpu.r[A0] = bus->cpu.r[A1] = DATA;
    m68k_set_sr(&bus->cpu, sr);
    restart_log(bus);
    return bus;
}

static void step(TestBus *bus)
{
    bus->cpu.attention = true;
    m68k_run(&bus->cpu);
    m68k_attend(&bus->cpu);
}

static void set_level(TestBus *bus, unsigned level, int64_t clock)
{
    bus->old_level = bus->level;
    bus->level = level;
    bus->level_changes_at = clock;
}

static void assert_frame(const TestBus *bus, uint32_t address, uint16_t sr, uint32_t pc)
{
    assert_int_equal(bus_peek(bus, address), sr);
    assert_int_equal(bus_peek_long(bus, address + 2), pc);
}

static void assert_exception(const TestBus *bus, unsigned vector, uint16_t sr, uint32_t pc)
{
    assert_int_equal(bus->cpu.state, M68K_RUNNING);
    assert_int_equal(bus->last_vector, vector);
    assert_int_equal(m68k_next_pc(&bus->cpu), handler_of(vector));
    assert_int_equal(m68k_sr(&bus->cpu) & (T | S), S);
    assert_frame(bus, bus->cpu.r[SP], sr, pc);
}

static void assert_interrupt(const TestBus *bus, unsigned level, uint16_t sr, uint32_t pc)
{
    assert_exception(bus, M68K_VECTOR_SPURIOUS + level, sr, pc);
    assert_int_equal(bus->cpu.interrupt_mask, level);
}

// ---- Reset

static void reset_loads_stack_and_pc(void **state)
{
    TestBus *bus = boot(state, T, NOP, TRAPV);
    bus->cpu.state = M68K_HALTED;
    m68k_reset(&bus->cpu);
    assert_int_equal(bus->cpu.state, M68K_RUNNING);
    assert_int_equal(m68k_sr(&bus->cpu), S | MASK_7);
    assert_int_equal(bus->cpu.r[SP], STACK);
    assert_int_equal(m68k_next_pc(&bus->cpu), CODE);
    assert_int_equal(bus->cpu.ir, NOP);
    assert_int_equal(bus->cpu.irc, TRAPV);
    assert_int_equal(bus->cpu.clock, 40);
}

static void reset_instruction_pulses_the_line_for_the_supervisor_only(void **state)
{
    TestBus *bus = boot(state, S, RESET, NOP);
    step(bus);
    assert_int_equal(bus->reset_count, 1);
    assert_int_equal(bus->cpu.clock, 132);

    step(boot(state, 0, RESET, NOP));
    assert_int_equal(bus->reset_count, 0);
    assert_exception(bus, M68K_VECTOR_PRIVILEGE, 0, CODE);
}

// ---- Interrupts

static void interrupt_takes_44_clocks(void **state)
{
    TestBus *bus = boot(state, X, NOP, NOP);
    set_level(bus, 3, 0);
    m68k_run(&bus->cpu);
    restart_log(bus);
    m68k_attend(&bus->cpu);
    assert_string_equal(bus_describe(bus), "nnnwinnwwrrpnp");
    assert_int_equal(bus->cpu.clock, 44);
    assert_int_equal(bus->cycles[0].address, STACK - 2);
    assert_int_equal(bus->cycles[2].address, STACK - 6);
    assert_interrupt(bus, 3, X, CODE + 2);
    assert_int_equal(bus->cpu.other_sp, USER_STACK);
    assert_false(bus->cpu.attention);
}

static void masked_interrupt_waits_for_a_lower_mask(void **state)
{
    TestBus *bus = boot(state, S | MASK_3, NOP, MOVE_IMMEDIATE_TO_SR);
    bus_poke(bus, CODE + 4, S);
    set_level(bus, 3, 0);
    step(bus);
    assert_false(bus->cpu.attention);
    m68k_run(&bus->cpu);
    m68k_attend(&bus->cpu);
    assert_interrupt(bus, 3, S, CODE + 6);
}

static void interrupt_that_misses_the_sample_waits_one_instruction(void **state)
{
    TestBus *bus = boot(state, S, NOP, NOP);
    set_level(bus, 1, 3);
    step(bus);
    assert_int_equal(m68k_next_pc(&bus->cpu), CODE + 2);
    assert_true(bus->cpu.attention);
    step(bus);
    assert_interrupt(bus, 1, S, CODE + 4);
}

static void instructions_sample_the_pins_at_their_own_moments(void **state)
{
    static const struct {
        uint16_t opcode;
        const char *cycles;
        int64_t sampled_at;
    } cases[] = {
        {0x7000, "p", 2},      // moveq
        {0xD081, "pnn", 2},    // add.l d1,d0
        {0x6002, "npp", 8},    // bra.s
        {0x3080, "wp", 6},     // move.w d0,(a0)
        {0x2080, "wwp", 6},    // move.l d0,(a0)
        {0x2091, "rrwwp", 18}, // move.l (a1),(a0)
        {0x30C0, "wp", 2},     // move.w d0,(a0)+
        {0x3100, "pw", 2},     // move.w d0,-(a0)
        {0xD150, "rpw", 6},    // add.w d0,(a0)
        {0x0650, "prpw", 14},  // addi.w #,(a0)
        {0xB348, "rrp", 4},    // cmpm.w (a0)+,(a1)+
        {0xD348, "nrrpw", 6},  // addx.w -(a0),-(a1)
        {0x4E50, "pwwp", 4},   // link a0
        {0x4E58, "rrp", 6},    // unlk a0
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestBus *bus = boot(state, S, cases[i].opcode, NOP);
        step(bus);
        assert_string_equal(bus_describe(bus), cases[i].cycles);
        assert_int_equal(bus->cpu.ipl_sampled_at, cases[i].sampled_at);
    }
}

static void higher_level_comes_before_a_handlers_first_instruction(void **state)
{
    TestBus *bus = boot(state, S, NOP, NOP);
    set_level(bus, 2, 0);
    set_level(bus, 6, 30);
    step(bus);
    assert_interrupt(bus, 6, S | 0x0200, handler_of(M68K_VECTOR_SPURIOUS + 2));
    assert_frame(bus, STACK - 6, S, CODE + 2);
}

static void level_7_interrupts_once_for_each_edge(void **state)
{
    TestBus *bus = boot(state, S | MASK_7, NOP, NOP);
    uint32_t handler = handler_of(M68K_VECTOR_SPURIOUS + 7);
    bus_poke(bus, handler + 4, NOP);
    set_level(bus, 7, 0);
    step(bus);
    assert_interrupt(bus, 7, S | MASK_7, CODE + 2);
    step(bus);
    assert_int_equal(m68k_next_pc(&bus->cpu), handler + 2);
    assert_false(bus->cpu.attention);

    set_level(bus, 0, bus->cpu.clock);
    step(bus);
    set_level(bus, 7, bus->cpu.clock);
    step(bus);
    assert_interrupt(bus, 7, S | MASK_7, handler + 6);
}

// ---- Trace

static void trace_follows_an_instruction(void **state)
{
    TestBus *bus = boot(state, T, NOP, NOP);
    bus->cpu.attention = false;
    m68k_run(&bus->cpu);
    m68k_attend(&bus->cpu);
    assert_string_equal(bus_describe(bus), "pnnwwwrrpnp");
    assert_exception(bus, M68K_VECTOR_TRACE, T, CODE + 2);
    assert_false(bus->cpu.attention);
}

static void trace_depends_on_t_at_the_start_of_the_instruction(void **state)
{
    TestBus *bus = boot(state, S, MOVE_IMMEDIATE_TO_SR, T | S);
    step(bus);
    assert_int_equal(m68k_next_pc(&bus->cpu), CODE + 4);
    assert_true(bus->cpu.attention);
    step(bus);
    assert_exception(bus, M68K_VECTOR_TRACE, T | S, CODE + 6);

    step(boot(state, T | S, MOVE_IMMEDIATE_TO_SR, S));
    assert_exception(bus, M68K_VECTOR_TRACE, S, CODE + 4);
}

static void trap_then_trace_then_interrupt(void **state)
{
    TestBus *bus = boot(state, T, TRAP_0, NOP);
    set_level(bus, 1, 0);
    step(bus);
    assert_frame(bus, STACK - 6, T, CODE + 2);
    assert_frame(bus, STACK - 12, S, handler_of(M68K_VECTOR_TRAP_0));
    assert_interrupt(bus, 1, S, handler_of(M68K_VECTOR_TRACE));
}

static void instruction_that_does_not_finish_is_not_traced(void **state)
{
    TestBus *bus = boot(state, T, ILLEGAL, NOP);
    step(bus);
    assert_exception(bus, M68K_VECTOR_ILLEGAL, T, CODE);

    step(boot(state, T, RTE, NOP));
    assert_exception(bus, M68K_VECTOR_PRIVILEGE, T, CODE);

    boot(state, T, TST_W_A0, NOP)->cpu.r[A0] = DATA + 1;
    step(bus);
    assert_int_equal(m68k_next_pc(&bus->cpu), handler_of(M68K_VECTOR_ADDRESS_ERROR));
}

// ---- STOP

static void stop_waits_for_an_interrupt_above_its_mask(void **state)
{
    TestBus *bus = boot(state, S | MASK_7, STOP, S | MASK_3);
    set_level(bus, 3, 0);
    set_level(bus, 4, 100);
    step(bus);
    assert_string_equal(bus_describe(bus), "nn");
    bus->cpu.clock = 100;
    m68k_attend(&bus->cpu);
    assert_int_equal(bus->cpu.state, M68K_STOPPED);
    assert_true(bus->cpu.attention);

    bus->cpu.clock = 102;
    m68k_attend(&bus->cpu);
    assert_interrupt(bus, 4, S | MASK_3, CODE + 4);
    assert_int_equal(bus->cpu.clock, 104 + 44); // from the end of a whole STOP
}

static void trace_ends_stop(void **state)
{
    TestBus *bus = boot(state, T | S, STOP, S | MASK_7);
    step(bus);
    assert_exception(bus, M68K_VECTOR_TRACE, S | MASK_7, CODE + 4);
}

static void stop_that_clears_s_violates_privilege(void **state)
{
    TestBus *bus = boot(state, S, STOP, MASK_3);
    step(bus);
    assert_exception(bus, M68K_VECTOR_PRIVILEGE, MASK_3, CODE);
}

// ---- Faults

static void assert_halted(const TestBus *bus)
{
    assert_int_equal(bus->cpu.state, M68K_HALTED);
    assert_true(bus->cpu.attention);
}

static void odd_supervisor_stack_is_a_double_fault(void **state)
{
    static const uint16_t opcodes[] = {TRAP_0, ILLEGAL, RTE, 0x3F00 /* move.w d0,-(sp) */, NOP};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        TestBus *bus = boot(state, S, opcodes[i], NOP);
        bus->cpu.r[SP] = STACK + 1;
        set_level(bus, 7, 0);
        step(bus);
        assert_halted(bus);
        assert_int_equal(bus->cpu.instruction_pc, CODE);
        assert_null(strchr(bus_describe(bus), CYCLE_WRITE));
    }
}

static void odd_address_error_handler_is_a_double_fault(void **state)
{
    TestBus *bus = boot(state, S, TST_W_A0, NOP);
    bus->cpu.r[A0] = DATA + 1;
    bus_poke_long(bus, M68K_VECTOR_ADDRESS_ERROR * 4, HANDLERS + 1);
    step(bus);
    assert_halted(bus);
}

static void odd_reset_vector_is_a_double_fault(void **state)
{
    TestBus *bus = boot(state, S, NOP, NOP);
    bus_poke_long(bus, 4, CODE + 1);
    m68k_reset(&bus->cpu);
    assert_halted(bus);
}

static void any_other_odd_handler_is_an_address_error(void **state)
{
    TestBus *bus = boot(state, S, TRAP_0, NOP);
    bus_poke_long(bus, M68K_VECTOR_TRAP_0 * 4, HANDLERS + 1);
    step(bus);
    assert_int_equal(m68k_next_pc(&bus->cpu), handler_of(M68K_VECTOR_ADDRESS_ERROR));
    assert_int_equal(bus->cpu.r[SP], STACK - 6 - 14);
    assert_int_equal(bus_peek_long(bus, bus->cpu.r[SP] + 2), HANDLERS + 1);
}

static void odd_user_stack_is_an_address_error(void **state)
{
    // bsr.s, jsr (a0), pea (a0), link a0, rts, rtr
    static const uint16_t opcodes[] = {0x6102, 0x4E90, 0x4850, 0x4E50, 0x4E75, 0x4E77};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        TestBus *bus = boot(state, 0, opcodes[i], NOP);
        bus->cpu.r[SP] = USER_STACK + 1;
        step(bus);
        assert_int_equal(m68k_next_pc(&bus->cpu), handler_of(M68K_VECTOR_ADDRESS_ERROR));
        assert_int_equal(bus->cpu.r[SP], STACK - 14);
    }
}

// ---- Single instructions

static void division_by_zero_traps_in_38_clocks(void **state)
{
    TestBus *bus = boot(state, X | V, DIVU_D1_D0, NOP);
    bus->cpu.r[0] = 0x80000000;
    step(bus);
    assert_exception(bus, M68K_VECTOR_ZERO_DIVIDE, X | N, CODE + 2);
    assert_int_equal(bus->cpu.r[0], 0x80000000);
    assert_int_equal(bus->cpu.clock, 38);

    step(boot(state, V, DIVS_D1_D0, NOP));
    assert_exception(bus, M68K_VECTOR_ZERO_DIVIDE, Z, CODE + 2);
    assert_int_equal(bus->cpu.clock, 38);
}

static void most_negative_dividend_overflows(void **state)
{
    TestBus *bus = boot(state, 0, DIVS_D1_D0, NOP);
    bus->cpu.r[0] = 0x80000000;
    bus->cpu.r[1] = 0xFFFF;
    step(bus);
    assert_int_equal(bus->cpu.r[0], 0x80000000);
    assert_true(bus->cpu.v);
    assert_int_equal(bus->cpu.clock, 18);
}

static void tas_holds_the_bus_for_10_clocks(void **state)
{
    TestBus *bus = boot(state, V, TAS_A0, NOP);
    bus_poke(bus, DATA, 0x0055);
    step(bus);
    assert_string_equal(bus_describe(bus), "rnwp");
    assert_int_equal(bus_peek(bus, DATA), 0x8055);
    assert_int_equal(m68k_sr(&bus->cpu), Z);
}

static void trapv_traps_only_on_overflow(void **state)
{
    TestBus *bus = boot(state, 0, TRAPV, NOP);
    step(bus);
    assert_string_equal(bus_describe(bus), "p");

    step(boot(state, V, TRAPV, NOP));
    assert_exception(bus, M68K_VECTOR_TRAPV, V, CODE + 2);
    assert_int_equal(bus->cpu.clock, 34);
}

static void opcodes_of_later_processors_are_illegal(void **state)
{
    // rtd, movec, move from ccr, extb.l, mulu.l, tst.w a0, cmpi.w to (d16,pc), bftst, bkpt
    static const uint16_t opcodes[] = {0x4E74, 0x4E7A, 0x42C0, 0x49C0, 0x4C00,
                                       0x4A48, 0x0C7A, 0xE8C0, 0x4848};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        TestBus *bus = boot(state, S, opcodes[i], NOP);
        step(bus);
        assert_exception(bus, M68K_VECTOR_ILLEGAL, S, CODE);
        assert_string_equal(bus_describe(bus), "nnwwwrrpnp");
    }
}

// The manual's encodings add up to 45,815 opcodes, not counting ILLEGAL itself.
static void exactly_the_documented_opcodes_run(void **state)
{
    unsigned count_by_vector[256] = {0};
    for (unsigned opcode = 0; opcode <= UINT16_MAX; opcode++) {
        TestBus *bus = boot(state, S, opcode, S);
        step(bus);
        count_by_vector[bus->last_vector]++;
    }
    assert_int_equal(count_by_vector[M68K_VECTOR_LINE_A], 0x1000);
    assert_int_equal(count_by_vector[M68K_VECTOR_LINE_F], 0x1000);
    assert_int_equal(count_by_vector[M68K_VECTOR_ILLEGAL], 0x10000 - 0x2000 - 45815);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reset_loads_stack_and_pc),
        cmocka_unit_test(reset_instruction_pulses_the_line_for_the_supervisor_only),
        cmocka_unit_test(interrupt_takes_44_clocks),
        cmocka_unit_test(masked_interrupt_waits_for_a_lower_mask),
        cmocka_unit_test(interrupt_that_misses_the_sample_waits_one_instruction),
        cmocka_unit_test(instructions_sample_the_pins_at_their_own_moments),
        cmocka_unit_test(higher_level_comes_before_a_handlers_first_instruction),
        cmocka_unit_test(level_7_interrupts_once_for_each_edge),
        cmocka_unit_test(trace_follows_an_instruction),
        cmocka_unit_test(trace_depends_on_t_at_the_start_of_the_instruction),
        cmocka_unit_test(trap_then_trace_then_interrupt),
        cmocka_unit_test(instruction_that_does_not_finish_is_not_traced),
        cmocka_unit_test(stop_waits_for_an_interrupt_above_its_mask),
        cmocka_unit_test(trace_ends_stop),
        cmocka_unit_test(stop_that_clears_s_violates_privilege),
        cmocka_unit_test(odd_supervisor_stack_is_a_double_fault),
        cmocka_unit_test(odd_address_error_handler_is_a_double_fault),
        cmocka_unit_test(odd_reset_vector_is_a_double_fault),
        cmocka_unit_test(any_other_odd_handler_is_an_address_error),
        cmocka_unit_test(odd_user_stack_is_an_address_error),
        cmocka_unit_test(division_by_zero_traps_in_38_clocks),
        cmocka_unit_test(most_negative_dividend_overflows),
        cmocka_unit_test(tas_holds_the_bus_for_10_clocks),
        cmocka_unit_test(trapv_traps_only_on_overflow),
        cmocka_unit_test(opcodes_of_later_processors_are_illegal),
        cmocka_unit_test(exactly_the_documented_opcodes_run),
    };
    return cmocka_run_group_tests(tests, bus_setup, bus_teardown);
}
