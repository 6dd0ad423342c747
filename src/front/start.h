// Where a run is to start: --from.
#ifndef OCS_FRONT_START_H
#define OCS_FRONT_START_H

#include "session/emulation.h"

// How far a run goes in search of its start, or of its end: ten minutes of PAL.
enum { MOST_FRAMES_UNASKED = 30000 };

// All zero is the beginning.
typedef struct {
    int64_t frame;
    const char *log;   // or else the frame in which the program prints this,
    const char *place; // or in which it first comes to this symbol or source line
} Start;

OptionParser start_parse;

#define START_OPTION(offset)                                                                       \
    {                                                                                              \
        "from", "FRAME", start_parse, offset,                                                      \
            "get there at full speed first; also log:TEXT or a symbol"                             \
    }

// A log line or a place is found by a silent run, after which the emulation is at power-on again.
bool start_find_frame(const Start *start, Emulation *emulation, int64_t *frame, Error *error);

#endif
