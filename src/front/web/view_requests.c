// Views of a frame, and of the machine at the cursor.
#include "debug/inspect/blit_story.h"
#include "debug/inspect/cpu.h"
#include "debug/inspect/dma.h"
#include "debug/inspect/frame_costs.h"
#include "debug/inspect/pictures/pictures.h"
#include "debug/inspect/resources.h"
#include "debug/inspect/tree.h"
#include "front/web/request.h"

#include <stdlib.h>

enum { CODE_BEFORE = 60, CODE_LISTED = 300 };

static Debugger *at_cursor(Request *request)
{
    travel(request->inspector, request->inspector->cursor);
    return request->debugger;
}

// ---- A frame

static json_t *frame(Request *request)
{
    const FrameView *view = requested_frame(request);
    if (!view)
        return NULL;
    *request->bytes = bytes_copy(view->owners.data, view->owners.size);
    json_t *answer = frame_json(view);
    FrameCosts costs = view_frame_costs(request->debugger, view);
    json_object_update_new(answer, frame_costs_json(&costs));
    frame_costs_free(&costs);
    return answer;
}

static json_t *picture(Request *request)
{
    if (!travel_to_end_of_frame(request))
        return NULL;
    Picture picture = {0};
    HiddenLayers hidden = {(uint8_t)number_in(request, "planes"),
                           (uint8_t)number_in(request, "sprites")};
    picture_without_layers(&picture, request->debugger, hidden);
    json_t *checksum = json_integer(picture_checksum(&picture));
    json_t *answer = attach_picture(request, &picture);
    json_object_set_new(answer, "checksum", checksum);
    return answer;
}

static json_t *pixel(Request *request)
{
    Inspector *inspector = request->inspector;
    free(inspector->lineage.items);
    inspector->lineage = (Lineage){.complete = true};
    if (!travel_to_end_of_frame(request) ||
        !lineage_begin(request->debugger, number_in(request, "x"), number_in(request, "y"),
                       &inspector->lineage, request->error))
        return NULL;
    inspector->lineage_moment = peek_moment(request->debugger->machine);
    return lineage_json(&inspector->lineage);
}

// Goes on with the last pixel's.
static json_t *lineage(Request *request)
{
    Inspector *inspector = request->inspector;
    if (inspector->lineage.count > 0 && !inspector->lineage.complete) {
        travel(inspector, inspector->lineage_moment);
        lineage_advance(request->debugger, &inspector->lineage);
    }
    return lineage_json(&inspector->lineage);
}

// ---- The cursor

static json_t *slot(Request *request)
{
    SlotView view;
    return view_last_slot(at_cursor(request), &view) ? slot_json(&view)
                                                     : REFUSE(request, "it was not seen");
}

static json_t *blit(Request *request)
{
    BlitStory story;
    bool found = view_blit_story(at_cursor(request), &story, request->error);
    json_t *answer = found ? blit_story_json(&story) : NULL;
    blit_story_free(&story);
    return answer;
}

static json_t *code(Request *request)
{
    Debugger *debugger = at_cursor(request);
    uint32_t address = (uint32_t)number_in(request, "address") & ADDRESS_MASK;
    CodeView view =
        view_code(debugger, code_start_before(debugger, address, CODE_BEFORE), CODE_LISTED);
    json_t *answer = code_json(&view);
    free(view.items);
    return answer;
}

static json_t *chips(Request *request)
{
    json_t *items = json_array();
    for (Chip chip = 0; chip < CHIP_COUNT; chip++) {
        ValueTree tree = view_chip(at_cursor(request), chip);
        json_array_append_new(items, value_tree_json(&tree));
        value_tree_free(&tree);
    }
    return json_pack("{so}", "items", items);
}

static json_t *layouts(Request *request)
{
    if (!travel_to_end_of_frame(request))
        return NULL;
    Resources view = view_bitmap_choices(request->debugger);
    json_t *answer = resources_json(&view);
    free(view.items);
    return answer;
}

static json_t *bitmap(Request *request)
{
    Debugger *debugger = at_cursor(request);
    PlaneLayout layout = {.width = number_in(request, "width"),
                          .height = number_in(request, "height"),
                          .planes = number_in(request, "planes"),
                          .interleaved = number_in(request, "interleaved"),
                          .masked = number_in(request, "masked"),
                          .spacing = number_in(request, "spacing")};
    ColorTable colors;
    Bitmaps planes;
    if (!bitmap_address(debugger, text_in(request, "name"), &layout.address, request->error) ||
        !view_colors(debugger, text_in(request, "palette"), number_in(request, "is_ham"), &colors,
                     request->error) ||
        !view_planes_in_memory(debugger, layout, &planes, request->error))
        return NULL;
    bool in_greys = colors_grey_if_flat(&colors, planes.count);
    Picture picture = {0};
    picture_of_planes(&picture, &planes, &colors);
    json_t *answer = attach_picture(request, &picture);
    NamedAddress at = view_address(debugger, layout.address);
    json_object_update_new(answer, json_pack("{sososb}", "planes", bitmaps_json(&planes), "at",
                                             address_json(&at), "in_greys", in_greys));
    bitmaps_free(&planes);
    return answer;
}

const RequestKind view_requests[] = {
    {"frame", frame},
    {"picture", picture},
    {"pixel", pixel},
    {"lineage", lineage},
    {"slot", slot},
    {"blit", blit},
    {"code", code},
    {"chips", chips},
    {"layouts", layouts},
    {"bitmap", bitmap},
    {0},
};
