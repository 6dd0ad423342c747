// Plays a program in the window at the machine's own speed, until the user quits.
#ifndef OCS_FRONT_WINDOW_PLAYER_H
#define OCS_FRONT_WINDOW_PLAYER_H

#include "front/director.h"

typedef struct {
    Start from;
    int64_t frames;     // quit when as many have run, unless 0
    int64_t narrowing;  // of the stereo, in per cent
    const char *record; // where to write the input, or NULL
    bool watch, full_screen, warp, crt, stats;
} PlayerSettings;

// Takes over the emulation, which was opened from `paths`.
bool player_run(Emulation *emulation, PathList paths, const PlayerSettings *settings, Error *error);

// The window as a face of the loop: it shows what the debugger runs, at the machine's own speed.
// The second is for a loop that has a director already. NULL on failure.
Face *player_open_face(Debugger *debugger, Error *error);
Face *player_open_directed_face(Director *director, Error *error);

#endif
