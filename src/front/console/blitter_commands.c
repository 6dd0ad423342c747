#include "front/console/views.h"

#include <stdlib.h>

// ---- A blit in words

void say_blit_progress(const Call *call, const BlitterView *view)
{
    const BlitAccess *access = &view->progress.access;
    say(call, "%s\n ", view->progress.text);
    for (int i = 0; i < CHANNEL_COUNT; i++)
        say(call, " %s=%04X", view->channels[i].name, view->channels[i].data);
    if (access->channel)
        say(call, access->wrote ? "  %s wrote $%04X to %s" : "  %s read $%04X from %s",
            access->channel, access->value, access->at.text);
    say(call, "\n");
}

static void say_channel(const Call *call, const BlitterView *view, const BlitChannelView *channel)
{
    bool is_a = channel->name[0] == 'A';
    say(call, "  %s  %s  holds $%04X", channel->name, channel->on ? "on " : "off", channel->data);
    if (is_a || channel->name[0] == 'B')
        say(call, ", shift %u", channel->shift);
    if (is_a)
        say(call, ", masks $%04X and $%04X", view->first_word_mask, view->last_word_mask);
    if (channel->on || view->job.is_line)
        say(call, ", modulo %d", channel->modulo);
    if (is_a && view->job.is_line)
        say(call, ", error term %d", view->error_term);
    else if (channel->on)
        say(call, ", at %s", channel->pointer.text);
    say(call, "\n");
}

static void say_blitter(const Call *call, const BlitterView *view)
{
    say(call, "Blit %s: %s%s\n  D = %s (minterm $%02X)\n", view->job.uses, view->job.text,
        view->priority ? ", BLTPRI" : "", view->formula, view->job.minterm);
    for (int i = 0; i < CHANNEL_COUNT; i++)
        say_channel(call, view, &view->channels[i]);
    say(call, "  Progress: %s; BZERO is %s\n", view->progress.text, view->zero ? "set" : "clear");
    if (view->starter.who)
        say(call, "  Started %s\n", view->starter.text);
}

static bool show(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    BlitterView view = view_blitter(call->debugger);
    SHOW(call, blitter, &view);
    return true;
}

// ---- Stepping and breaking

static bool step(Call *call)
{
    static const struct {
        const char *name;
        SlotEvent event;
    } units[] = {{"slot", SLOT_BLIT_TOOK},
                 {"word", SLOT_BLIT_WORD},
                 {"row", SLOT_BLIT_ROW},
                 {"blit", SLOT_BLIT_ENDED}};
    uint32_t count = 1;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (accept_word(call, units[i].name))
            return take_optional_number(call, 1, INT32_MAX, &count) && no_more_arguments(call) &&
                   run_to(call, goal_blitter(units[i].event, count));
    return complain_of_usage(call);
}

static bool set_break(Call *call)
{
    bool at_start = accept_word(call, "start");
    if (!at_start && !accept_word(call, "end"))
        return complain_of_usage(call);
    return add_breakpoint(
        call, (Breakpoint){.kinds = at_start ? BREAK_BLIT_START : BREAK_BLIT_END, .count = 1});
}

// ---- The log and the picture

static void say_logged_blit(const Call *call, const LoggedBlit *blit)
{
    say(call, "  %3d %3d  ", blit->start.vpos, blit->start.hpos);
    say(call, blit->ended ? "%3d %3d  " : "running  ", blit->end.vpos, blit->end.hpos);
    say(call, "%6u %6u  %s $%02X ", blit->taken, blit->waited, blit->job.uses, blit->job.minterm);
    if (blit->job.is_line)
        say(call, "line %-4u", blit->job.height);
    else
        say(call, "%2u x %-4u", blit->job.width, blit->job.height);
    say(call, " %06X  %s\n", blit->destination, blit->starter.name);
}

static void say_blit_log(const Call *call, const BlitLog *log)
{
    if (log->count == 0) {
        say(call, "No blit has started in this frame or the last.\n");
        return;
    }
    say(call, "  start    end        took waited  use   LF  size     D       started by\n");
    for (size_t i = 0; i < log->count; i++)
        say_logged_blit(call, &log->items[i]);
    say(call, "Frame %lld: %u blit%s took %u slots and waited %u.\n", (long long)log->frame,
        (unsigned)log->count, log->count == 1 ? "" : "s", log->taken, log->waited);
}

static bool list_blits(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    BlitLog log = view_blit_log(call->debugger);
    SHOW(call, blit_log, &log);
    free(log.items);
    return true;
}

static bool dump(Call *call)
{
    char *path;
    Bitmaps channels;
    return take_path(call, &path) && no_more_arguments(call) &&
           view_blit_channels(call->debugger, &channels, call->error) &&
           save_bitmaps(call, &channels, path);
}

const ConsoleCommand blitter_commands[] = {
    {"blitter", NULL, "", show, "Describe the blit that is running, or the registers as they are."},
    {"blitter step", NULL, "slot|word|row|blit [N]", step,
     "Run until the blitter has taken N more slots, or finished N more words, rows or blits."},
    {"blitter break", NULL, "start|end [if EXPR]", set_break, "Break when a blit starts or ends."},
    {"blitter log", NULL, "", list_blits,
     "List this frame's blits, or the last frame's if there are none yet."},
    {"blitter dump", NULL, "FILE", dump,
     "Draw the sources and destination of the running or last blit, as PNG."},
    {0},
};
