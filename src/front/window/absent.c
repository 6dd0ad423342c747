// Stands in for the rest of this folder in a build without SDL2.
#include "front/window/player.h"

bool player_run(Emulation *emulation, PathList paths, const PlayerSettings *settings, Error *error)
{
    (void)paths;
    (void)settings;
    emulation_close(emulation);
    return FAIL(error, "this ocsemu was built without SDL2, so it has no window");
}

Face *player_open_face(Debugger *debugger, Error *error)
{
    (void)debugger;
    player_run(NULL, (PathList){0}, NULL, error);
    return NULL;
}
