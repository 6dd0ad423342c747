// An observer that accounts for every clock of the CPU and the blitter.
//
//     Profiler *profiler = profiler_create(machine, &debugger->symbols, &debugger->calls, 0);
//     observer_group_add(&debugger->guests, profiler_observer(profiler));
//     ...run, and look at profiler->frames at any time...
//     profiler_finish(profiler);
//
//     call_tree.h  where the time is booked       totals.h    sums by routine, line and address
//     waits.h      tells waiting from work        timeline.h  spans in time order
//     pictures.h   rounds, and which are late     summary.h   what a coder should know
//
// It can start at any moment. If the machine is taken to another time, it goes on from there and
// forgets the frames and pictures that now lie ahead.
#ifndef OCS_DEBUG_PROFILE_PROFILER_H
#define OCS_DEBUG_PROFILE_PROFILER_H

#include "debug/control/call_stack.h"
#include "debug/inspect/slot.h"
#include "debug/profile/call_tree.h"
#include "debug/profile/pictures.h"

// What is kept beyond the frames, the pictures and the call tree.
typedef enum {
    KEEP_SHARES = 1 << 0,   // each picture's routines
    KEEP_SLOTS = 1 << 1,    // FrameProfile.slots
    KEEP_TIMELINE = 1 << 2, // for a few frames only: it is large
} ProfileDetail;

typedef struct {
    int64_t number;
    Clock start;
    Load load;       // raster_lines(load.used) is what a meter shows
    bool is_partial; // the profile began or ended in it
    bool late;       // a late picture was being made. That is known only when the picture ends
    uint32_t slots[GROUP_COUNT];
} FrameProfile;

// From this clock on, the CPU is in the site's routine, and in that part if it waits.
typedef struct {
    Clock clock;
    uint32_t site;
    uint8_t part;
} Turn;

typedef struct {
    Clock start, end;
    uint32_t site; // that started it
} BlitRun;

typedef struct Accounts Accounts;

typedef struct {
    unsigned detail;
    CallTree tree;
    Load total;
    Clock now, frame_clocks; // how far it has counted, and the length of the last whole frame
    TABLE_OF(FrameProfile) frames;
    TABLE_OF(TimedPicture) pictures; // they cover all the time, but for the one in progress
    TABLE_OF(Share) shares;
    TABLE_OF(Turn) turns;
    TABLE_OF(BlitRun) blit_runs;
    size_t worst;       // picture, or NO_ITEM
    Accounts *accounts; // private
} Profiler;

// `calls` are those in progress, or NULL. `detail` is a sum of ProfileDetail. Names in the results
// belong to the symbols.
Profiler *profiler_create(ocs_machine *machine, Symbols *symbols, const CallStack *calls,
                          unsigned detail);
void profiler_free(Profiler *profiler);
Observer profiler_observer(Profiler *profiler);

// Makes it the machine's only observer, which is quicker: it looks away from the bus in long waits.
void profiler_observe_alone(Profiler *profiler);

// A picture is first judged by those before it. This judges all again, by those after them too.
void profiler_review(Profiler *profiler);

// Closes the books and reviews them, once the observer has been taken off.
void profiler_finish(Profiler *profiler);

// The one with the most time of its own in the picture in progress, or NULL.
const Routine *profiler_busiest_routine(const Profiler *profiler);

// The frame in which the worst picture began or, without pictures, the fullest. -1 if there is
// none.
int64_t profiler_worst_frame(const Profiler *profiler);

#endif
