// Who has the time: slot by slot, and over whole frames.
#include "core/base/register_table.h"
#include "debug/inspect/pictures/pictures.h"
#include "debug/profile/profiler.h"
#include "front/console/command.h"

#include <stdlib.h>

enum { SLOTS_IN_ROW = 64, MOST_HOT_SPOTS = 10, MOST_PROFILED_FRAMES = 1000000 };

// ---- One line

static void say_slot_row(const Call *call, const LineRecord *line, int from)
{
    static const char letters[OWNER_BLITTER_IDLE + 2] = ".-rkuuuussssssss123456cxABCDx";
    say(call, "  %3d ", from);
    for (int hpos = from; hpos < MIN(from + SLOTS_IN_ROW, line->end); hpos++)
        say(call, hpos % 8 ? "%c" : " %c",
            hpos < line->first ? ' ' : letters[line->slots[hpos].owner]);
    say(call, "\n");
}

static void say_slot_summary(const Call *call, const LineRecord *line)
{
    unsigned counts[GROUP_COUNT] = {0};
    for (int from = 0; from < line->end; from += SLOTS_IN_ROW)
        say_slot_row(call, line, from);
    for (int hpos = line->first; hpos < line->end; hpos++)
        counts[slot_owner_group(line->slots[hpos].owner)]++;
    static const char *const keys[GROUP_COUNT] = {".", "-",   "r",   "k",    "u",
                                                  "s", "1-6", "c x", "A-D x"};
    for (OwnerGroup group = 0; group < GROUP_COUNT; group++)
        if (counts[group])
            say(call, "  %s (%s) %u", owner_group_name(group), keys[group], counts[group]);
    say(call, "\n");
}

static void say_slot(const Call *call, const SlotRecord *slot, int hpos)
{
    bool wrote = slot->events & SLOT_WROTE;
    const char *reg =
        slot->address - CUSTOM_START < CUSTOM_BYTES ? register_info(slot->address)->name : NULL;
    if (!(slot->events & (SLOT_READ | SLOT_WROTE)))
        say(call, "  %3d  %s\n", hpos, slot_owner_name(slot->owner));
    else
        say(call, "  %3d  %-10s  %s $%04X %s %s\n", hpos, slot_owner_name(slot->owner),
            wrote ? "wrote" : "read ", slot->value, wrote ? "to  " : "from",
            reg ? reg : describe(call, slot->address).text);
}

static bool dma(Call *call)
{
    BeamPlace beam = peek_beam(call->machine);
    uint32_t vpos = beam.vpos, from = UINT32_MAX, count = 16;
    if (!take_optional_number(call, 0, beam_long_frame_last_line(&call->machine->agnus.beam),
                              &vpos) ||
        !take_optional_number(call, 0, LONG_LINE - 1, &from) ||
        !take_optional_number(call, 1, LONG_LINE, &count) || !no_more_arguments(call))
        return false;
    const Recorder *recorder = debugger_recall(call->debugger);
    const LineRecord *line = NULL;
    for (int hpos = from == UINT32_MAX ? 0 : (int)from; !line && hpos < LONG_LINE; hpos++)
        line = recorder_line(recorder, (int)vpos, hpos);
    if (!line)
        return FAIL(call->error, "the beam has not been there yet");
    say(call, "Line %u of frame %lld:\n", vpos, (long long)line->frame);
    if (from == UINT32_MAX)
        say_slot_summary(call, line);
    for (uint32_t hpos = from; hpos < (uint32_t)line->end && hpos - from < count; hpos++)
        say_slot(call, &line->slots[hpos], (int)hpos);
    return true;
}

// ---- One frame

static bool map(Call *call)
{
    char *path;
    Picture picture = {0};
    if (!take_word(call, &path) || !no_more_arguments(call))
        return false;
    picture_of_dma(&picture, debugger_recall(call->debugger), call->machine);
    return save_picture(call, &picture, path);
}

static bool overlay(Call *call)
{
    bool on =
        accept_word(call, "on") || (!accept_word(call, "off") && !call->debugger->dma_overlay);
    if (!no_more_arguments(call))
        return false;
    call->debugger->dma_overlay = on;
    say(call, "The window's DMA overlay is %s.\n", on ? "on" : "off");
    return true;
}

// ---- Many frames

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
        frame->clocks - frame->idle,
    };
    say(call, "  %6lld", (long long)frame->number);
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        say(call, " %7.1f%%", 100.0 * shares[i] / frame->clocks);
    say(call, "\n");
}

static void say_frames(const Call *call, const Profiler *profiler)
{
    const FrameProfile *slowest = profiler->frames.items;
    say(call, "   frame      CPU  blitter   copper  display    other     free     busy\n");
    for (size_t i = 0; i < profiler->frames.count; i++) {
        const FrameProfile *frame = &profiler->frames.items[i];
        say_shares(call, frame);
        if (frame->clocks - frame->idle > slowest->clocks - slowest->idle)
            slowest = frame;
    }
    say(call, "The slowest frame is %lld, busy for %u lines.\n", (long long)slowest->number,
        (slowest->clocks - slowest->idle) / SHORT_LINE);
}

static void say_hot_spots(const Call *call, const Profiler *profiler)
{
    HotSpots spots = profiler_hot_spots(profiler, &call->debugger->symbols);
    uint64_t total = 0;
    for (size_t i = 0; i < spots.count; i++)
        total += spots.items[i].clocks;
    say(call, "The CPU's time, with its waits for the bus:\n");
    for (size_t i = 0; i < MIN(spots.count, MOST_HOT_SPOTS); i++)
        say(call, "  %5.1f%%  %s%s\n", 100.0 * (double)spots.items[i].clocks / (double)total,
            describe(call, spots.items[i].address).text,
            spots.items[i].symbol ? "" : " and the 255 bytes after it");
    free(spots.items);
}

static bool profile(Call *call)
{
    Debugger *debugger = call->debugger;
    uint32_t count = 1;
    if (!take_optional_number(call, 1, MOST_PROFILED_FRAMES, &count) || !no_more_arguments(call))
        return false;
    Profiler profiler;
    observer_group_add(&debugger->guests, profiler_start(&profiler, call->machine));
    debugger_run(debugger, goal_frames((int64_t)count + profiler.in_partial_frame));
    debugger->guests.count--;
    if (profiler.frames.count > 0) {
        say_frames(call, &profiler);
        say_hot_spots(call, &profiler);
    }
    if (debugger->run.stop.kind != STOP_GOAL)
        say_stop(call, SHOW_CPU);
    profiler_free(&profiler);
    return true;
}

const ConsoleCommand dma_commands[] = {
    {"dma", "v", "[LINE [H [N]]]", dma,
     "Show who had each slot when the beam last passed the line, or what N slots from H moved."},
    {"dma map", NULL, "FILE", map, "Draw who had each slot of the last frame, as PNG."},
    {"dma overlay", NULL, "[on|off]", overlay, "Show that over the window's picture."},
    {"profile", NULL, "[N]", profile,
     "Run N whole frames, and show their slots, the slowest of them and the hottest symbols."},
    {0},
};
