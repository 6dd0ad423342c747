// Who has the time, slot by slot.
#include "debug/inspect/dma.h"
#include "debug/inspect/pictures/pictures.h"
#include "front/console/views.h"

#include <stdlib.h>

enum { SLOTS_IN_ROW = 64, LISTED_SLOTS = 16 };

// ---- One line

static void say_summary(const Call *call, const LineView *view)
{
    for (int hpos = 0; view->letters[hpos]; hpos++) {
        if (hpos % SLOTS_IN_ROW == 0)
            say(call, hpos ? "\n  %3d " : "  %3d ", hpos);
        say(call, hpos % 8 ? "%c" : " %c", view->letters[hpos]);
    }
    say(call, "\n");
    for (const SlotShare *share = view->shares; share < view->shares + GROUP_COUNT; share++)
        if (share->slots)
            say(call, "  %s (%s) %u", share->name, share->letters, share->slots);
    say(call, "\n");
}

static void say_slot(const Call *call, const SlotView *slot)
{
    if (!slot->access)
        say(call, "  %3d  %s\n", slot->hpos, slot->owner);
    else
        say(call, "  %3d  %-10s  %-5s $%04X %s %s\n", slot->hpos, slot->owner, slot->access,
            slot->value, slot->access[0] == 'w' ? "to  " : "from",
            slot->register_name ? slot->register_name : slot->at.text);
}

static void say_line(const Call *call, const LineView *view)
{
    say(call, "Line %d of frame %lld:\n", view->vpos, (long long)view->frame);
    if (view->count == 0)
        say_summary(call, view);
    for (size_t i = 0; i < view->count; i++)
        say_slot(call, &view->items[i]);
}

static bool dma(Call *call)
{
    uint32_t vpos = peek_beam(call->machine).vpos, from = 0;
    if (!take_optional_number(call, 0, goal_beam_limits(call->machine).vpos, &vpos))
        return false;
    uint32_t count = has_argument(call) ? LISTED_SLOTS : 0;
    LineView view;
    if (!take_optional_number(call, 0, LONG_LINE - 1, &from) ||
        !take_optional_number(call, 1, LONG_LINE, &count) || !no_more_arguments(call) ||
        !view_line(call->debugger, (int)vpos, (int)from, (int)count, &view, call->error))
        return false;
    SHOW(call, line, &view);
    free(view.items);
    return true;
}

// ---- One frame

static bool map(Call *call)
{
    char *path;
    Picture picture = {0};
    if (!take_path(call, &path) || !no_more_arguments(call))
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

const ConsoleCommand dma_commands[] = {
    {"dma", "v", "[LINE [H [N]]]", dma,
     "Show who had each slot when the beam last passed the line, or what N slots from H moved."},
    {"dma map", NULL, "FILE", map, "Draw who had each slot of the last frame, as PNG."},
    {"dma overlay", NULL, "[on|off]", overlay, "Show that over the window's picture."},
    {0},
};
