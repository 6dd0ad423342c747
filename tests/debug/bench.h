// A console on subject.s, in this process. Each test gets a new one, in an empty folder.
#ifndef OCS_TESTS_DEBUG_BENCH_H
#define OCS_TESTS_DEBUG_BENCH_H

#include "front/console/console.h"
#include "support/scratch.h"

#define SUBJECT          PROGRAMS "/subject.exe"
#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, bench_open, bench_close)

int bench_open(void **state);
int bench_close(void **state);

// Starts again, with another program.
void bench_restart(const char *path);
Debugger *bench_debugger(void);
Console *bench_console(void);

// The command must succeed. Returns what it printed, which holds until the next call.
const char *type(const char *format, ...) PRINTF_LIKE(1);
uint32_t value_of(const char *format, ...) PRINTF_LIKE(1);

// The command must fail, name the cause and leave the machine as it was.
void assert_rejected(const char *command, const char *cause);

uint64_t state_hash(void);

#endif
