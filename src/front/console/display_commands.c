#include "debug/inspect/pictures/pictures.h"
#include "front/console/views.h"

#include <stdlib.h>

static bool screenshot(Call *call)
{
    char *path;
    Picture picture = {0};
    if (!take_path(call, &path) || !no_more_arguments(call))
        return false;
    picture_of_beam(&picture, call->machine, false);
    return save_picture(call, &picture, path);
}

bool save_bitmaps(Call *call, Bitmaps *bitmaps, const char *path)
{
    Picture picture = {0};
    picture_of_bitmaps(&picture, bitmaps);
    bitmaps_free(bitmaps);
    return save_picture(call, &picture, path);
}

// A registered bitmap's name, or where its planes are and how large.
static bool take_layout(Call *call, PlaneLayout *layout)
{
    Resource bitmap;
    *layout = (PlaneLayout){.planes = 1};
    if (accept_resource(call, RESOURCE_BITMAP, &bitmap)) {
        *layout = bitmap.layout;
        return true;
    }
    return take_address(call, &layout->address) &&
           take_number(call, 16, WIDEST_PLANE, &layout->width) &&
           take_number(call, 1, TALLEST_PLANE, &layout->height) &&
           take_optional_number(call, 1, MOST_BITMAPS, &layout->planes);
}

static bool take_planes(Call *call, Bitmaps *planes)
{
    PlaneLayout layout;
    if (!call->rest[0])
        return view_fetched_planes(call->debugger, planes, call->error);
    return take_layout(call, &layout) && no_more_arguments(call) &&
           view_planes_in_memory(call->debugger, layout, planes, call->error);
}

static bool bitplanes(Call *call)
{
    char *path;
    Bitmaps planes;
    return take_path(call, &path) && take_planes(call, &planes) &&
           save_bitmaps(call, &planes, path);
}

static bool color_picture(Call *call)
{
    char *path, *palette = "";
    PlaneLayout layout;
    ColorTable colors;
    Bitmaps planes;
    if (!take_path(call, &path) || !take_layout(call, &layout) ||
        (call->rest[0] && !take_word(call, &palette)) || !no_more_arguments(call) ||
        !view_colors(call->debugger, palette, layout.is_ham, &colors, call->error) ||
        !view_planes_in_memory(call->debugger, layout, &planes, call->error))
        return false;
    Picture picture = {0};
    picture_of_planes(&picture, &planes, &colors);
    bitmaps_free(&planes);
    return save_picture(call, &picture, path);
}

// ---- What the program has named

bool accept_resource(Call *call, ResourceKind kind, Resource *resource)
{
    Call trial = *call;
    char *line = trial.rest = string_copy(call->rest), *name;
    bool found = take_word(&trial, &name) && view_resource(call->debugger, kind, name, resource);
    call->rest += found ? trial.rest - line : 0;
    free(line);
    return found;
}

static void say_resources(const Call *call, const Resources *view)
{
    for (const Resource *item = view->items; item < view->items + view->count; item++) {
        const PlaneLayout *layout = &item->layout;
        say(call, "  %-11s \"%s\", $%X bytes at %s", item->kind, item->name, item->size,
            item->at.text);
        if (item->is_bitmap)
            say(call, ": %u x %u x %u%s%s%s", layout->width, layout->height, layout->planes,
                layout->interleaved ? ", interleaved" : "", layout->masked ? ", masked" : "",
                layout->is_ham ? ", HAM" : "");
        say(call, "\n");
    }
    if (view->count == 0)
        say(call, "The program has registered nothing.\n");
}

static bool resources(Call *call)
{
    if (!no_more_arguments(call))
        return false;
    Resources view = view_resources(call->debugger);
    SHOW(call, resources, &view);
    free(view.items);
    return true;
}

const ConsoleCommand display_commands[] = {
    {"screenshot", NULL, "FILE", screenshot,
     "Save the picture as PNG: this frame up to the beam, and the last from there on."},
    {"bitplanes", NULL, "FILE [NAME|ADDR WIDTH HEIGHT [N]]", bitplanes,
     "Draw each plane as it was last fetched, or N planes in memory, as PNG."},
    {"bitmap", NULL, "FILE NAME|ADDR WIDTH HEIGHT N [PALETTE]", color_picture,
     "Draw planes in memory together, in a registered palette or the present colours, as PNG."},
    {"resources", NULL, "", resources,
     "List the bitmaps, palettes and copper lists to which the program has given names."},
    {"why", NULL, "X Y [all]", command_why,
     "Explain a pixel of the 752 x 286 field; with all, back through each blit and store."},
    {0},
};
