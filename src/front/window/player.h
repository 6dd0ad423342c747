// Plays a program in the window at the machine's own speed, until the user quits.
#ifndef OCS_APP_WINDOW_PLAYER_H
#define OCS_APP_WINDOW_PLAYER_H

#include "front/loop.h"

typedef struct {
    int64_t frames;     // quit after this many, unless 0
    const char *record; // where to write the input, or NULL
    bool watch, full_screen, warp, stats;
} PlayerSettings;

// Takes over the emulation, which was opened from `paths`.
bool player_run(Emulation *emulation, PathList paths, const PlayerSettings *settings, Error *error);

// The window as a face of the loop: it shows what the debugger runs, at the machine's own speed.
// NULL on failure.
Face *player_open_face(Debugger *debugger, Error *error);

#endif
