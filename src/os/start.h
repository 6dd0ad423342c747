// Makes every host look alike before the program does anything else.
#ifndef OCS_OS_START_H
#define OCS_OS_START_H

#include <stdbool.h>

// Readies the standard streams and the signals. Returns the words after the program's name, in
// UTF-8 and up to a NULL.
char **start_program(int argc, char **argv);

// Whether it was started from its icon, so that its console closes when it ends.
bool start_was_by_icon(void);

#endif
