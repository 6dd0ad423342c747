// What the files of requests share. To add a view to the page, add a row to a table of requests.
#ifndef OCS_FRONT_WEB_REQUEST_H
#define OCS_FRONT_WEB_REQUEST_H

#include "debug/inspect/frame.h"
#include "debug/inspect/json.h"
#include "debug/inspect/lineage/lineage.h"
#include "debug/inspect/survey.h"
#include "front/web/inspector.h"

// The machine is wherever the last request left it, and each puts it where it needs it.
struct Inspector {
    FileList next_files;
    MachineOptions *options;
    Debugger *debugger; // or NULL
    Survey survey;      // begun only if the page has brought none
    int64_t first_frame;
    struct {
        Moment *items; // of each frame from the first that has been run, and of the next
        size_t count;
    } starts;
    int64_t filled; // the frames before this have been through `fill`
    Moment cursor;
    FrameView frame; // the last that was asked for
    Lineage lineage;
    Moment lineage_moment;
};

typedef struct {
    Inspector *inspector;
    Debugger *debugger;
    json_t *values;
    Bytes *bytes;
    Error *error;
} Request;

// A table ends with a row that has no name. A handler returns NULL to refuse.
typedef struct {
    const char *name;
    json_t *(*answer)(Request *request);
} RequestKind;

extern const RequestKind run_requests[], view_requests[];

// 0 or "" if it is missing.
int number_in(const Request *request, const char *key);
const char *text_in(const Request *request, const char *key);

#define REFUSE(request, ...) (error_set((request)->error, __VA_ARGS__), NULL)

// Adds it to the bytes as RGBA, frees it, and returns an object with its size.
json_t *attach_picture(Request *request, Picture *picture);

void travel(Inspector *inspector, Moment moment);

// To the end of the request's "frame", or of the nearest that has been run. False if none has.
bool travel_to_end_of_frame(Request *request);

// The same frame as a view, kept for the next request. NULL if none has been run.
const FrameView *requested_frame(Request *request);

void inspector_close_run(Inspector *inspector);

#endif
