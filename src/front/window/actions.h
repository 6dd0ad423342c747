// Does what the emulator's own keys and dropped files ask for.
#ifndef OCS_FRONT_WINDOW_ACTIONS_H
#define OCS_FRONT_WINDOW_ACTIONS_H

#include "front/window/playback.h"

// Handles events up to a seek, so that a step is made before the next key is looked at. Returns
// whether there was an action.
bool actions_take(Player *player);

#endif
