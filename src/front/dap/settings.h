// The arguments of "launch": a few of the editor's, and the flags of `ocsemu debug` by their names.
#ifndef OCS_FRONT_DAP_SETTINGS_H
#define OCS_FRONT_DAP_SETTINGS_H

#include "front/start.h"

#include <jansson.h>

typedef struct {
    StringList texts; // which the others borrow
    PathList program;
    MachineOptions machine;
    Suppressions suppressions;
    Start from;
    bool stop_on_entry, no_debug, window, check;
} LaunchSettings;

// It reports the keys that nobody knows. The settings must be freed either way.
bool launch_settings_read(LaunchSettings *settings, json_t *arguments, Error *error);
void launch_settings_free(LaunchSettings *settings);

#endif
