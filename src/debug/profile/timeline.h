// What ran when, from a profiler that has KEEP_TIMELINE and has been finished.
//
//     Profiler *profiler = profiler_create(machine, symbols, calls_at_from, KEEP_TIMELINE);
//     debugger_replay(debugger, from, to, profiler_observer(profiler));
//     profiler_finish(profiler);
//     Timeline timeline = profile_timeline(profiler, frame_start, frame_end);
//
// A wait is known after its third round, so let the profiler begin a frame or two early.
#ifndef OCS_DEBUG_PROFILE_TIMELINE_H
#define OCS_DEBUG_PROFILE_TIMELINE_H

#include "debug/profile/profiler.h"

typedef struct {
    unsigned depth;   // 0 for "main program", "level 3 interrupt" and so on
    Clock start, end; // cut to the timeline
    uint32_t routine; // in the call tree
    const char *name;
    uint32_t address;          // of the routine; for a wait or a blit, of the instruction
    bool idle, waits_for_blit; // a wait is a span of its own, one deeper than its routine
} TimeSpan;

// Each is in order of `start`, and the outer first.
typedef struct {
    TABLE_OF(TimeSpan) spans, blits;
} Timeline;

Timeline profile_timeline(const Profiler *profiler, Clock from, Clock to);
void timeline_free(Timeline *timeline);

#endif
