// What the script runner and its built-in commands share.
#ifndef OCS_ROM_DOS_SHELL_H
#define OCS_ROM_DOS_SHELL_H

#include "rom/dos/dos.h"

enum { LINE_SIZE = 256 };

typedef struct {
    Bptr file;       // 0 for a single line
    bool is_startup; // its programs get a hand-over, and a failure to start one ends the run
    bool finished;
    bool has_failed; // to start one of its programs
    int32_t return_code;
} Script;

// A command gets the rest of its line, and gives the return code.
typedef int32_t Command(Script *script, char *arguments);
Command *shell_find_command(const char *name);

char *shell_take_word(char **line); // cuts it out of the line, without its quotes; "" at the end
bool shell_read_line(Script *script, char line[LINE_SIZE]);
void shell_print(const char *text);

static inline Cli *this_cli(void)
{
    return FROM_BPTR(this_process()->cli);
}

#endif
