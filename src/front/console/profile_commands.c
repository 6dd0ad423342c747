// Where the time of whole frames goes.
#include "debug/profile/profiler.h"
#include "debug/profile/totals.h"
#include "front/console/command.h"

#include <stdlib.h>

enum { MOST_HOT_SPOTS = 10, MOST_PROFILED_FRAMES = 1000000 };

static void say_shares(const Call *call, const FrameProfile *frame)
{
    const uint32_t *slots = frame->slots;
    const uint32_t shares[] = {
        slots[GROUP_CPU],
        slots[GROUP_BLITTER],
        slots[GROUP_COPPER],
        slots[GROUP_BITPLANES] + slots[GROUP_SPRITES],
        slots[GROUP_REFRESH] + slots[GROUP_DISK] + slots[GROUP_AUDIO],
        slots[GROUP_FREE],
        (uint32_t)frame->load.used,
    };
    say(call, "  %6lld", (long long)frame->number);
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        say(call, " %7.1f%%", 100.0 * shares[i] / (double)cost_total(&frame->load.cpu));
    say(call, "\n");
}

static void say_frames(const Call *call, const Profiler *profiler)
{
    const FrameProfile *slowest = profiler->frames.items;
    say(call, "   frame      CPU  blitter   copper  display    other     free     busy\n");
    for (size_t i = 0; i < profiler->frames.count; i++) {
        const FrameProfile *frame = &profiler->frames.items[i];
        if (!frame->is_partial)
            say_shares(call, frame);
        if (frame->load.used > slowest->load.used)
            slowest = frame;
    }
    say(call, "The slowest frame is %lld, busy for %u lines.\n", (long long)slowest->number,
        (unsigned)(slowest->load.used / SHORT_LINE));
}

static void say_hot_spots(const Call *call, const Profiler *profiler)
{
    Totals spots = profile_totals(&profiler->tree, BY_ROUTINE);
    totals_sort_by_cpu(&spots);
    uint64_t total = 0;
    for (size_t i = 0; i < spots.count; i++)
        total += cost_busy(&spots.items[i].own);
    say(call, "The CPU's time, with its waits for the bus:\n");
    for (size_t i = 0; i < MIN(spots.count, MOST_HOT_SPOTS); i++)
        say(call, "  %5.1f%%  %s\n", 100.0 * (double)cost_busy(&spots.items[i].own) / (double)total,
            routine_name(spots.items[i].routine));
    free(spots.items);
}

static void report_profile(Call *call, void *context)
{
    Profiler *profiler = context;
    call->debugger->guests.count--;
    profiler_finish(profiler);
    if (profiler->frames.count > 0) {
        say_frames(call, profiler);
        say_hot_spots(call, profiler);
    }
    if (call->debugger->stop.kind != STOP_GOAL)
        show_stop(call);
    profiler_free(profiler);
}

static bool profile(Call *call)
{
    uint32_t count = 1;
    if (!take_optional_number(call, 1, MOST_PROFILED_FRAMES, &count) || !no_more_arguments(call))
        return false;
    Debugger *debugger = call->debugger;
    Profiler *profiler = profiler_create(call->machine, &debugger->symbols, &debugger->calls,
                                         KEEP_SHARES | KEEP_SLOTS);
    observer_group_add(&debugger->guests, profiler_observer(profiler));
    BeamPlace beam = peek_beam(call->machine);
    return run_then(call, goal_frames((int64_t)count + (beam.vpos || beam.hpos)), report_profile,
                    profiler);
}

const ConsoleCommand profile_commands[] = {
    {"profile", NULL, "[N]", profile,
     "Run N whole frames, and show their slots, the slowest of them and the hottest symbols."},
    {0},
};
