// What the files of commands share. To add a command, add a row to one of the tables: help and
// completion come from there. A handler takes all its arguments before it changes anything.
#ifndef OCS_DEBUG_CONSOLE_COMMAND_H
#define OCS_DEBUG_CONSOLE_COMMAND_H

#include "formats/picture.h"
#include "front/console/console.h"

typedef struct ConsoleCommand ConsoleCommand;

struct Call {
    Console *console;
    Debugger *debugger;
    ocs_machine *machine;
    const ConsoleCommand *command;
    char *rest; // of the line
    Error *error;
};

// A table ends with a row that has no name.
struct ConsoleCommand {
    const char *name;    // one word or two, or "" for a form that only WinUAE's letters have
    const char *letters; // WinUAE's, or NULL
    const char *arguments;
    bool (*run)(Call *call);
    const char *help;
};

extern const ConsoleCommand run_commands[], break_commands[], cpu_commands[], memory_commands[],
    copper_commands[], blitter_commands[], chip_commands[], display_commands[], page_commands[],
    dma_commands[], profile_commands[], symbol_commands[], source_commands[];

// ---- Arguments. A word ends at a space that is outside quotes and brackets.

bool has_argument(const Call *call);
bool next_word_is(const Call *call, const char *word);
bool accept_word(Call *call, const char *word);
bool no_more_arguments(Call *call);
bool complain_of_usage(Call *call); // always false

bool take_word(Call *call, char **word); // without its quotes
bool take_value(Call *call, uint32_t *value);
bool take_address(Call *call, uint32_t *address);
bool take_number(Call *call, uint32_t least, uint32_t most, uint32_t *number); // decimal

// The same, leaving the number as it is if there are no more arguments.
bool take_optional_number(Call *call, uint32_t least, uint32_t most, uint32_t *number);

// All up to a breakpoint's options or the end, as one expression: its value, or its text.
bool take_expression(Call *call, uint32_t *value);
bool take_place(Call *call, char **text);

// A file's name, in which a backslash is a slash.
bool take_path(Call *call, char **path);

// ---- Output

void say(const Call *call, const char *format, ...) PRINTF_LIKE(2);

// Saves the picture and frees it.
bool save_picture(Call *call, Picture *picture, const char *path);

void show_stop(const Call *call);

// Each starts a run and is always true. At its end, the first says where that was.
bool run_to(Call *call, Goal goal);
bool run_then(Call *call, Goal goal, void (*then)(Call *call, void *context), void *context);

// Takes "[hits N] [print TEXT] [if EXPR]", adds the breakpoint and says so.
bool add_breakpoint(Call *call, Breakpoint breakpoint);

static inline AddressText describe(const Call *call, uint32_t address)
{
    return symbols_describe(&call->debugger->symbols, address);
}

#endif
