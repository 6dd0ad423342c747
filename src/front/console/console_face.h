// The console as a face of the loop: commands from a script, a pipe or a terminal, and their text
// on standard output.
#ifndef OCS_FRONT_CONSOLE_FACE_H
#define OCS_FRONT_CONSOLE_FACE_H

#include "front/console/console.h"
#include "front/loop.h"

// "-" is standard input. It ends at the first command that fails, and then sets `failed` and
// `error`. NULL if the file cannot be opened.
Face *console_script_face(Console *console, const char *path, bool *failed, Error *error);

// Reads standard input, with editing if it is a terminal. A command that fails is reported, and the
// next is read. Beside another face, it holds the loop only once it has been given a command.
Face *console_user_face(Console *console, bool alone);

// Moves what the console has said to standard output.
void console_print(Console *console);

#endif
