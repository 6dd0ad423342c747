// Does what the emulator's own keys and dropped files ask for.
#ifndef OCS_APP_WINDOW_ACTIONS_H
#define OCS_APP_WINDOW_ACTIONS_H

#include "front/window/playback.h"

// Handles all the events that are waiting.
void actions_take(Player *player);

// Starts another program. If the files are no good, the old one goes on.
bool actions_open_files(Player *player, PathList paths);

#endif
