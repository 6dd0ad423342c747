#include "debug/profile/recent.h"

#include "debug/inspect/place.h"

Profiler *profile_recent_frames(Debugger *debugger, int64_t count, Error *error)
{
    Moment start = history_start(debugger);
    if (peek_moment(debugger->machine) <= start) {
        error_set(error, "nothing has run yet");
        return NULL;
    }
    Moment present = debugger_leave_present(debugger);
    BeamPlace last = goal_beam_limits(debugger->machine);
    Moment frame_moments = (Moment)(last.vpos + 1) * (last.hpos + 1 + SHORT_LINE);
    count = MIN(count, MAX((present - start) / frame_moments, 1));
    Moment from = MAX(start, (present - count * frame_moments) | 1);
    debugger_replay(debugger, from, from, (Observer){0});
    Profiler *profiler =
        profiler_create(debugger->machine, &debugger->symbols, &debugger->calls, KEEP_SHARES);
    debugger_replay(debugger, from, present, profiler_observer(profiler));
    profiler_finish(profiler);
    debugger_return_to_present(debugger, present);
    return profiler;
}
