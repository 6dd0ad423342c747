#include "front/web/request.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

Inspector *inspector_create(void)
{
    return memory_allocate(sizeof(Inspector));
}

void inspector_close_run(Inspector *inspector)
{
    Emulation *emulation = inspector->debugger ? inspector->debugger->emulation : NULL;
    survey_free(&inspector->survey);
    debugger_detach(inspector->debugger);
    emulation_close(emulation);
    if (inspector->options)
        input_script_free(&inspector->options->script);
    free(inspector->options);
    free(inspector->starts.items);
    free(inspector->lineage.items);
    frame_view_free(&inspector->frame);
    *inspector = (Inspector){.next_files = inspector->next_files};
}

void inspector_destroy(Inspector *inspector)
{
    inspector_close_run(inspector);
    bundle_free(&(Bundle){.files = inspector->next_files});
    free(inspector);
}

uint8_t *inspector_add_file(Inspector *inspector, size_t size)
{
    Bytes file = {memory_allocate(size), size};
    LIST_APPEND(&inspector->next_files, file);
    return file.data;
}

// ---- For the handlers

int number_in(const Request *request, const char *key)
{
    const json_t *value = json_object_get(request->values, key);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    return (int)MIN(MAX(number, -INT_MAX), INT_MAX);
}

const char *text_in(const Request *request, const char *key)
{
    const char *text = json_string_value(json_object_get(request->values, key));
    return text ? text : "";
}

uint32_t picture_checksum(const Picture *picture)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < picture_size(picture); i++)
        sum = sum * 31 + picture->rgb[i];
    return sum;
}

json_t *attach_picture(Request *request, Picture *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    uint8_t *rgba = memory_resize(NULL, 4 * count);
    for (size_t i = 0; i < count; i++) {
        memcpy(rgba + 4 * i, picture->rgb + PICTURE_PIXEL_BYTES * i, PICTURE_PIXEL_BYTES);
        rgba[4 * i + 3] = UINT8_MAX;
    }
    *request->bytes = (Bytes){rgba, 4 * count};
    json_t *size = json_pack("{sisi}", "width", picture->width, "height", picture->height);
    picture_free(picture);
    return size;
}

void travel(Inspector *inspector, Moment moment)
{
    if (peek_moment(inspector->debugger->machine) != moment)
        debugger_replay(inspector->debugger, moment, moment, (Observer){0});
}

static int64_t nearest_frame(const Request *request)
{
    const Inspector *inspector = request->inspector;
    int64_t last = inspector->first_frame + (int64_t)inspector->starts.count - 2;
    return MIN(MAX(number_in(request, "frame"), inspector->first_frame), last);
}

bool travel_to_end_of_frame(Request *request)
{
    Inspector *inspector = request->inspector;
    if (inspector->starts.count < 2)
        return FAIL(request->error, "no frame has been run");
    travel(inspector, inspector->starts.items[nearest_frame(request) + 1 - inspector->first_frame]);
    return true;
}

const FrameView *requested_frame(Request *request)
{
    FrameView *frame = &request->inspector->frame;
    if (frame->owners.data && frame->number == nearest_frame(request))
        return frame;
    if (!travel_to_end_of_frame(request))
        return NULL;
    frame_view_free(frame);
    *frame = view_last_frame(request->debugger);
    return frame;
}

// ---- Answering

static json_t *dispatch(Request *request)
{
    const RequestKind *const tables[] = {run_requests, view_requests};
    const char *name = text_in(request, "request");
    if (!request->debugger && strcmp(name, "open") != 0)
        return REFUSE(request, "no program is open");
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const RequestKind *kind = tables[i]; kind->name; kind++)
            if (strcmp(kind->name, name) == 0)
                return kind->answer(request);
    return REFUSE(request, "there is no such request");
}

json_t *inspector_answer(Inspector *inspector, json_t *request, Bytes *bytes)
{
    Error error = {""};
    *bytes = (Bytes){0};
    json_t *answer = dispatch(&(Request){inspector, inspector->debugger, request, bytes, &error});
    return answer ? answer : json_pack("{so}", "error", json_of_text(error.text));
}
