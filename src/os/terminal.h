// Lines that the user types at standard input, with editing, read without waiting.
#ifndef OCS_OS_TERMINAL_H
#define OCS_OS_TERMINAL_H

#include "util/memory.h"

typedef struct Terminal Terminal;

// Adds the words that could take the place of `word`, which follows `before` in the line. With
// none, and anything before it, the word is completed as a file's name.
typedef void Completer(void *context, const char *before, const char *word, StringList *words);

// Whether standard input is a terminal, and whether this process may also read it now.
bool terminal_is_input(void);
bool terminal_is_ours(void);

Terminal *terminal_open(const char *prompt, Completer *complete, void *context);
void terminal_close(Terminal *terminal);

// Prompts, if it has not yet. Returns a line, which holds until the next call, or NULL.
const char *terminal_read_line(Terminal *terminal);
bool terminal_has_ended(const Terminal *terminal);

// Leaves the prompt's line, for Ctrl-C or for other text. The next prompt may keep what was typed.
void terminal_leave_line(Terminal *terminal, bool keep_typing);

#endif
