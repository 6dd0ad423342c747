// Where a run is to start: --from.
#ifndef OCS_FRONT_START_H
#define OCS_FRONT_START_H

#include "debug/control/debugger.h"

// How far a run goes in search of its start, or of its end: ten minutes of PAL.
enum { MOST_FRAMES_UNASKED = 30000 };

// All zero is the beginning.
typedef struct {
    int64_t frame;
    const char *log;   // or else where the program prints this,
    const char *place; // or where it first comes to this symbol or source line
} Start;

OptionParser start_parse;

#define START_OPTION(offset)                                                                       \
    {                                                                                              \
        "from", "FRAME", start_parse, offset,                                                      \
            "get there at full speed first; also log:TEXT or a symbol"                             \
    }

static inline bool start_is_sought(const Start *start)
{
    return start->log || start->place;
}

// `frames` is --frames, or 0.
bool start_check_end(int64_t first, int64_t frames, Error *error);

// For a start that is sought: set the debugger running, call the second after each tick, and ask
// the third when it has stopped.
bool start_seek(const Start *start, Debugger *debugger, Error *error);
void start_keep_seeking(Debugger *debugger);
bool start_check_found(const Start *start, Debugger *debugger, Error *error);

// One that is sought is found by a silent run, after which the emulation is at power-on again.
bool start_find_frame(const Start *start, Emulation *emulation, int64_t *frame, Error *error);

#endif
