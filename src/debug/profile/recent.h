// A profile of what has just happened, made by replaying it.
#ifndef OCS_DEBUG_PROFILE_RECENT_H
#define OCS_DEBUG_PROFILE_RECENT_H

#include "debug/control/debugger.h"
#include "debug/profile/profiler.h"

// Of that many frames' time up to the present. In a shorter run it takes whole frames if it can, so
// that averages hold. It is finished, and the machine ends where it was. NULL if nothing has run.
Profiler *profile_recent_frames(Debugger *debugger, int64_t count, Error *error);

#endif
