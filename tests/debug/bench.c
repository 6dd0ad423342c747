#include "debug/bench.h"

#include "core/machine/state.h"

#include <stdlib.h>

static struct {
    MachineOptions options;
    Console console;
} bench;

static void close_program(void)
{
    Emulation *emulation = bench.console.debugger ? bench.console.debugger->emulation : NULL;
    debugger_detach(bench.console.debugger);
    emulation_close(emulation);
    console_free(&bench.console);
}

void bench_restart(const char *path)
{
    Error error;
    close_program();
    bench.options = machine_options_default();
    Emulation *emulation = emulation_open((PathList){&path, 1}, &bench.options, &error);
    if (!emulation)
        fail_msg("%s", error.text);
    bench.console.debugger = debugger_attach(emulation, (TextSink){0});
}

int bench_open(void **state)
{
    bench_restart(SUBJECT);
    return scratch_enter(state);
}

int bench_close(void **state)
{
    close_program();
    return scratch_leave(state);
}

Debugger *bench_debugger(void)
{
    return bench.console.debugger;
}

Console *bench_console(void)
{
    return &bench.console;
}

static bool execute(const char *command, Error *error)
{
    bool done = console_execute(&bench.console, command, error);
    while (debugger_is_running(bench.console.debugger))
        debugger_tick(bench.console.debugger);
    if (console_is_waiting(&bench.console))
        console_finish(&bench.console);
    return done;
}

#define FORMAT(text, format)                                                                       \
    char text[256];                                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(text, sizeof(text), format, arguments);                                              \
    va_end(arguments)

const char *type(const char *format, ...)
{
    FORMAT(command, format); // NOLINT(clang-analyzer-valist.Uninitialized): it has been started
    Error error;
    if (!execute(command, &error))
        fail_msg("%s: %s", command, error.text);
    return console_take_text(&bench.console);
}

uint32_t value_of(const char *format, ...)
{
    FORMAT(expression, format); // NOLINT(clang-analyzer-valist.Uninitialized): as above
    return (uint32_t)strtoul(type("print %s", expression) + 1, NULL, 16);
}

void assert_rejected(const char *command, const char *cause)
{
    Error error;
    uint64_t before = state_hash();
    if (execute(command, &error))
        fail_msg("'%s' was accepted", command);
    assert_contains(error.text, cause);
    assert_int_equal(state_hash(), before);
}

uint64_t state_hash(void)
{
    return machine_state_hash(bench.console.debugger->machine);
}
