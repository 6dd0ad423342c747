// Input as text, one event a line. A recording is a file of such lines, and a test file's [input]
// section holds the same:
//
//     version = 1
//     120 = mouse-move 3 -1
//     150 = key-down space
#ifndef OCS_HOST_RECORDING_H
#define OCS_HOST_RECORDING_H

#include "os/output.h"
#include "session/input.h"

// Adds what the line `frame = action` says. After the last line the script must be sorted.
bool recording_append_line(InputScript *script, const char *frame, const char *action,
                           Error *error);

// Adds the events of a recording, by its path, to an InputScript.
OptionParser recording_parse_file;

bool recording_write(const InputScript *script, Output *output, Error *error);

#endif
