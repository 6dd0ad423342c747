// A pixel's story in words.
#include "debug/inspect/lineage/lineage.h"
#include "front/console/views.h"
#include "os/signals.h"

#include <stdlib.h>

static void say_planes(const Call *call, const PixelView *view)
{
    for (const PixelWord *plane = view->planes; plane < view->planes + view->plane_count; plane++) {
        say(call, "  Plane %u is %u: bit %u of $%04X, ", plane->number, plane->value, plane->bit,
            plane->word);
        if (plane->fetched)
            say(call, "fetched in slot %d from %s\n", plane->hpos, plane->from.text);
        else
            say(call, "which BPL%uDAT held without DMA\n", plane->number);
    }
    if (view->plane_count == 0)
        say(call, "  No bitplane data reaches it.\n");
}

static void say_sprite(const Call *call, const PixelSprite *sprite)
{
    if (sprite->attached)
        say(call, "  Attached sprites %u and %u give %u", sprite->number, sprite->number + 1,
            sprite->value);
    else
        say(call, "  Sprite %u gives %u", sprite->number, sprite->value);
    if (sprite->fetched)
        say(call, ", fetched from %s", sprite->from.text);
    say(call, ", %s the playfield\n", sprite->in_front ? "in front of" : "hidden behind");
}

static void say_ham(const Call *call, const PixelHam *ham)
{
    say(call, "  HAM sets %s to $%X, and holds the rest", ham->component, ham->value);
    if (ham->has_left)
        say(call, " of the $%03X to its left", ham->left_color);
    say(call, "\n  The run of HAM steps begins after x = %d, which is from the palette\n",
        ham->run_start);
}

static void say_window(const Call *call, const PixelView *view)
{
    say_planes(call, view);
    if (view->has_sprite)
        say_sprite(call, &view->sprite);
    if (view->is_ham)
        say_ham(call, &view->ham);
    if (view->is_ham || view->sprite.in_front)
        return;
    say(call, "  The planes give %u", view->bits);
    if (view->front_playfield)
        say(call, ", and playfield %u is in front", view->front_playfield);
    say(call, view->half_brite ? ", which is at half brightness\n" : "\n");
}

static void say_pixel(const Call *call, const PixelView *view)
{
    say(call, view->known ? "Pixel %d %d is $%03X," : "Pixel %d %d", view->x, view->y, view->color);
    say(call, " drawn in frame %lld at beam %d %d\n", (long long)view->beam.frame, view->beam.vpos,
        view->beam.hpos);
    if (!view->known)
        return;
    if (view->in_border)
        say(call, "  It is in the border, outside the display window.\n");
    else
        say_window(call, view);
    say(call, "  COLOR%02u is $%03X", view->color_index, view->color_value);
    say(call, view->color_author.who ? ", set %s\n" : "\n", view->color_author.text);
}

static void say_steps(const Call *call, const Lineage *lineage, int parent, int indent)
{
    for (int i = 0; i < (int)lineage->count; i++) {
        const LineageStep *step = &lineage->items[i];
        if (step->parent != parent)
            continue;
        say(call, "%*s%s: ", indent, "", step->role);
        if (!step->whole_word)
            say(call, "the %u in bit %u of ", step->value, step->bit);
        say(call, "%s %s%s\n", step->at.text, step->text, step->same_as >= 0 ? ", as above" : "");
        if (step->same_as >= 0)
            continue;
        if (step->author.who)
            say(call, "%*s  %s %s: %s\n", indent, "",
                step->origin == ORIGIN_BLIT ? "started at" : "at", step->author.at.text,
                step->detail);
        say_steps(call, lineage, i, indent + 2);
    }
}

static void say_lineage(const Call *call, const Lineage *lineage)
{
    say_pixel(call, &lineage->pixel);
    say_steps(call, lineage, -1, 0);
    if (!lineage->complete)
        say(call, "Interrupted, %lld frames back.\n", (long long)lineage->searched_frames);
}

static bool show_lineage(Call *call, uint32_t x, uint32_t y)
{
    Lineage lineage;
    if (!lineage_begin(call->debugger, x, y, &lineage, call->error))
        return false;
    while (!lineage.complete && !signals_interrupted())
        lineage_advance(call->debugger, &lineage);
    SHOW(call, lineage, &lineage);
    free(lineage.items);
    return true;
}

bool command_why(Call *call)
{
    uint32_t x, y;
    if (!take_number(call, 0, OCS_FIELD_WIDTH - 1, &x) || !take_number(call, 0, INT32_MAX, &y))
        return false;
    if (accept_word(call, "all"))
        return no_more_arguments(call) && show_lineage(call, x, y);
    PixelView view;
    if (!no_more_arguments(call) || !view_pixel(call->debugger, x, y, &view, call->error))
        return false;
    SHOW(call, pixel, &view);
    return true;
}
