// The debugger's commands, from a terminal, a script or one at a time.
#ifndef OCS_DEBUG_CONSOLE_CONSOLE_H
#define OCS_DEBUG_CONSOLE_CONSOLE_H

#include "debug/control/debugger.h"

typedef struct {
    Debugger *debugger;
    FILE *out;
    bool json; // each result is one line of JSON
    // Where `disassemble` and `dump` go on without an address.
    uint32_t next_code, next_data;
    Moment listed_at;
    bool may_repeat; // the last command is one that an empty line repeats at a terminal
} Console;

bool console_execute(Console *console, const char *line, Error *error);

// Why the machine has stopped, and where.
void console_report_stop(Console *console);

// Stops at the first command that fails. "-" is standard input.
bool console_run_script(Console *console, const char *path, Error *error);

// Reads standard input, with editing if it is a terminal, until it ends or the user quits. A
// command that fails is reported, and the next is read.
void console_interact(Console *console);

// The words that could follow `before`, which is the line up to the word being typed.
void console_list_completions(Console *console, const char *before, NameVisitor *visit,
                              void *context);

#endif
