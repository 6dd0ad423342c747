// The debugger's model with no face and no system, as it runs in a browser.
#include "debug/control/debugger.h"
#include "support/packing.h"
#include "support/scratch.h"
#include "support/snippets.h"

static void a_watch_is_found_forwards_and_backwards(void **state)
{
    (void)state;
    enum { COUNTER = 0x3F0 };
    // clr.w COUNTER; addq.w #1,COUNTER; bra.s back
    Bytes code = pack_executable(WORDS(TAKE_OVER, 0x4278, COUNTER, 0x5278, COUNTER, 0x60FA));
    Program program = {.executable_path = string_copy("count"),
                       .executable = bytes_copy(code.data, code.size)};
    MachineOptions options = machine_options_default();
    Error error;
    Emulation *emulation = emulation_create(&program, &options, &error);
    assert_non_null(emulation);
    Debugger *debugger = debugger_attach(emulation, (TextSink){0});
    debugger_run(debugger, goal_frames(3));
    uint32_t counted = peek_memory(debugger->machine, COUNTER, 2);
    assert_in_range(counted, 5000, 20000);

    Breakpoint watch = {.kinds = BREAK_WRITE, .first = COUNTER, .count = 2};
    assert_non_null(
        breakpoints_add(&debugger->breakpoints, watch, debugger_scope(debugger), &error));
    debugger_run(debugger, goal_none());
    assert_int_equal(debugger->stop.kind, STOP_BREAK);
    assert_int_equal(debugger->stop.trigger.value, counted + 1);

    debugger_run(debugger, goal_reverse_continue());
    assert_int_equal(debugger->stop.kind, STOP_BREAK);
    assert_int_equal(debugger->stop.trigger.value, counted);
    assert_int_equal(peek_memory(debugger->machine, COUNTER, 2), counted);
    debugger_detach(debugger);
    emulation_close(emulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_watch_is_found_forwards_and_backwards)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
