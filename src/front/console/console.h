// The debugger's commands, for any face: a line goes in, and text comes out.
//
//     Console console = {.debugger = debugger};
//     console_execute(&console, "step", &error);
//     ...when the debugger has stopped:
//     if (console_is_waiting(&console))
//         console_finish(&console);
//     fputs(console_take_text(&console), stdout);
#ifndef OCS_DEBUG_CONSOLE_CONSOLE_H
#define OCS_DEBUG_CONSOLE_CONSOLE_H

#include "debug/control/debugger.h"

typedef struct Call Call;

typedef struct {
    Debugger *debugger;
    bool json;       // each result is one JSON object a line
    bool quitting;   // `quit` has been given
    bool may_repeat; // the last command is one that an empty line repeats at a terminal

    // Where `disassemble` and `dump` go on without an address.
    uint32_t next_code, next_data;
    Moment listed_at;

    // And `list`.
    char *source;
    uint32_t next_line;
    Moment source_listed_at;

    // The rest of a command that has started the machine.
    void (*then)(Call *call, void *context);
    void *then_context;

    StringBuilder said;
    size_t plain_from; // with `json`: where the text begins that is not yet in an object
} Console;

// It must not be waiting.
void console_free(Console *console);

// A command that runs the machine only starts it, and leaves the console waiting. No other may be
// given until console_finish has been called, once the debugger has stopped.
bool console_execute(Console *console, const char *line, Error *error);
bool console_is_waiting(const Console *console);
void console_finish(Console *console);

// In place of console_finish, for a run that has no goal: its end is not reported.
void console_stop_waiting(Console *console);

// Whether the line begins with a command.
bool console_has_command(const char *line);

// Why the machine has stopped, and where.
void console_report_stop(Console *console);

// All that has been said since the last call. It holds until more is said.
const char *console_take_text(Console *console);

// The words that could take the place of `word`, which follows `before` in the line.
StringList console_complete(Console *console, const char *before, const char *word);

#endif
