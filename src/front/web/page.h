// Writes the inspector's page: the one that `tools/build web` makes, with a run put into it.
#ifndef OCS_FRONT_WEB_PAGE_H
#define OCS_FRONT_WEB_PAGE_H

#include "debug/inspect/survey.h"
#include "front/web/bundle.h"

typedef struct {
    BundleContents contents;
    int64_t frames;
    BeamPlace at;
    bool has_pixel; // whose history it opens on
    int x, y;
    const SurveyView *survey; // or NULL, and the page makes its own
    bool plays;               // at once, with no end
} PageSettings;

// The page without a run. The error says how to get it.
bool page_read_blank(Bytes *blank, Error *error);

// Without a path, it goes to a private folder and opens in the user's browser. `told` gets lines
// for the user, on where it is and what it holds. The machine ends where it was.
bool page_write(Bytes blank, Debugger *debugger, const PageSettings *settings, const char *path,
                StringBuilder *told, Error *error);

#endif
