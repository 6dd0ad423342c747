#include "debug/inspect/pictures/pictures.h"
#include "front/console/views.h"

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

static bool take_planes(Call *call, Bitmaps *planes)
{
    PlaneLayout layout = {.planes = 1};
    if (!call->rest[0])
        return view_fetched_planes(call->debugger, planes, call->error);
    if (!take_address(call, &layout.address) ||
        !take_number(call, 16, WIDEST_PLANE, &layout.width) ||
        !take_number(call, 1, TALLEST_PLANE, &layout.height) ||
        !take_optional_number(call, 1, MOST_BITMAPS, &layout.planes) || !no_more_arguments(call))
        return false;
    *planes = view_planes_in_memory(call->debugger, layout);
    return true;
}

static bool bitplanes(Call *call)
{
    char *path;
    Bitmaps planes;
    return take_path(call, &path) && take_planes(call, &planes) &&
           save_bitmaps(call, &planes, path);
}

const ConsoleCommand display_commands[] = {
    {"screenshot", NULL, "FILE", screenshot,
     "Save the picture as PNG: this frame up to the beam, and the last from there on."},
    {"bitplanes", NULL, "FILE [ADDR WIDTH HEIGHT [N]]", bitplanes,
     "Draw each plane as it was last fetched, or N planes in memory, as PNG."},
    {"why", NULL, "X Y", command_why, "Explain a pixel of the 752 x 286 field."},
    {0},
};
