#include "debug/inspect/pictures/pictures.h"
#include "front/console/command.h"

#include <stdlib.h>

enum { WIDEST_PLANE = 4096, TALLEST_PLANE = 2048, MOST_PLANES = 8 };

static bool screenshot(Call *call)
{
    char *path;
    Picture picture = {0};
    if (!take_word(call, &path) || !no_more_arguments(call))
        return false;
    picture_of_beam(&picture, call->machine, false);
    return save_picture(call, &picture, path);
}

// These return how many bitmaps they made, and 0 with an error.

static int take_planes_in_memory(Call *call, Bitmap *bitmaps)
{
    uint32_t address, width, height, count = 1;
    if (!take_address(call, &address) || !take_number(call, 16, WIDEST_PLANE, &width) ||
        !take_number(call, 1, TALLEST_PLANE, &height) ||
        !take_optional_number(call, 1, MOST_PLANES, &count) || !no_more_arguments(call))
        return 0;
    int words = (int)(width + 15) / 16;
    for (uint32_t i = 0; i < count; i++, address += 2 * words * height) {
        bitmaps[i] = bitmap_from_memory(call->machine, address, words, (int)height, 2 * words);
        snprintf(bitmaps[i].title, sizeof bitmaps[i].title, "Plane %u at $%06X", i + 1, address);
    }
    return (int)count;
}

static int fetched_planes(Call *call, Bitmap *bitmaps)
{
    const Recorder *recorder = debugger_recall(call->debugger);
    int count = 0;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        bitmaps[count] = bitmap_from_fetches(recorder, plane);
        if (bitmaps[count].height > 0)
            count++;
        else
            free(bitmaps[count].words);
    }
    if (count == 0)
        error_set(call->error, "no bitplane has been fetched in the last frame");
    return count;
}

static bool bitplanes(Call *call)
{
    char *path;
    Bitmap bitmaps[MOST_PLANES];
    if (!take_word(call, &path))
        return false;
    int count = (call->rest[0] ? take_planes_in_memory : fetched_planes)(call, bitmaps);
    if (count == 0)
        return false;
    Picture picture = {0};
    picture_of_bitmaps(&picture, bitmaps, count);
    return save_picture(call, &picture, path);
}

const ConsoleCommand display_commands[] = {
    {"screenshot", NULL, "FILE", screenshot,
     "Save the picture as PNG: this frame up to the beam, and the last from there on."},
    {"bitplanes", NULL, "FILE [ADDR WIDTH HEIGHT [N]]", bitplanes,
     "Draw each plane as it was last fetched, or N planes in memory, as PNG."},
    {"why", NULL, "X Y", command_why, "Explain a pixel of the 752 x 286 field."},
    {0},
};
