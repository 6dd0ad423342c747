// Where the time of the next frames goes.
#include "debug/profile/exports.h"
#include "front/console/views.h"
#include "front/profile_page.h"

enum { MOST_PROFILED_FRAMES = 1000000, MOST_LISTED_FRAMES = 50 };

static void say_shares(const Call *call, const FrameProfile *frame)
{
    const uint32_t *slots = frame->slots;
    const uint64_t shares[] = {
        slots[GROUP_CPU],
        slots[GROUP_BLITTER],
        slots[GROUP_COPPER],
        slots[GROUP_BITPLANES] + slots[GROUP_SPRITES],
        slots[GROUP_REFRESH] + slots[GROUP_DISK] + slots[GROUP_AUDIO],
        slots[GROUP_FREE],
        frame->load.used,
    };
    say(call, "  %6lld", (long long)frame->number);
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        say(call, " %7.1f%%", 100.0 * (double)shares[i] / (double)cost_total(&frame->load.cpu));
    say(call, "\n");
}

static void say_slots(const Call *call, const Profiler *profiler)
{
    say(call, "   frame      CPU  blitter   copper  display    other     free     busy\n");
    for (size_t i = 0; i < profiler->frames.count; i++)
        if (!profiler->frames.items[i].is_partial)
            say_shares(call, &profiler->frames.items[i]);
    say(call, "\n");
}

static void say_profile(const Call *call, const Profiler *profiler, bool annotates)
{
    if (call->console->json) {
        say_view(call, "profile", profile_json(profiler));
    } else if (annotates) {
        profile_write_listing(profiler, &call->console->said);
    } else {
        if (profiler->detail & KEEP_SLOTS)
            say_slots(call, profiler);
        profile_write_page(profiler, &call->console->said);
        say(call, "\nTo go to the slowest frame: travel %lld\n",
            (long long)profiler_worst_frame(profiler));
    }
}

static void end_profile(Call *call, Profiler *profiler, bool annotates)
{
    observer_group_remove(&call->debugger->guests, profiler);
    profiler_finish(profiler);
    if (profiler->frames.count > 0)
        say_profile(call, profiler, annotates);
    if (call->debugger->stop.kind != STOP_GOAL)
        show_stop(call);
    profiler_free(profiler);
}

static void report_page(Call *call, void *profiler)
{
    end_profile(call, profiler, false);
}

static void report_listing(Call *call, void *profiler)
{
    end_profile(call, profiler, true);
}

static bool run_profiled(Call *call, void (*then)(Call *call, void *profiler))
{
    uint32_t count = 1;
    if (!take_optional_number(call, 1, MOST_PROFILED_FRAMES, &count) || !no_more_arguments(call))
        return false;
    Debugger *debugger = call->debugger;
    Profiler *profiler =
        profiler_create(call->machine, &debugger->symbols, &debugger->calls,
                        KEEP_SHARES | (count <= MOST_LISTED_FRAMES ? KEEP_SLOTS : 0));
    observer_group_add(&debugger->guests, profiler_observer(profiler));
    BeamPlace beam = peek_beam(call->machine);
    return run_then(call, goal_frames((int64_t)count + (beam.vpos || beam.hpos)), then, profiler);
}

static bool profile(Call *call)
{
    return run_profiled(call, report_page);
}

static bool annotate(Call *call)
{
    return run_profiled(call, report_listing);
}

const ConsoleCommand profile_commands[] = {
    {"profile", NULL, "[N]", profile,
     "Run N whole frames, and show their raster time, the late ones and the hottest code."},
    {"profile source", NULL, "[N]", annotate,
     "The same, but show the source with each line's cost."},
    {0},
};
