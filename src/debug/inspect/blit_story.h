// The running or last blit from its start to its end.
#ifndef OCS_DEBUG_INSPECT_BLIT_STORY_H
#define OCS_DEBUG_INSPECT_BLIT_STORY_H

#include "debug/inspect/bitmaps.h"
#include "debug/inspect/blit.h"

// The lowest and the highest word of a channel.
typedef struct {
    NamedAddress first, last;
} Extent;

typedef struct {
    BlitterView blitter;   // as it started
    Bitmaps before, after; // its channels
    Bitmaps now;           // none unless it is running
    Extent extents[CHANNEL_COUNT];
    unsigned changed_words;
} BlitStory;

// For a blit that is running, this looks into the future.
bool view_blit_story(Debugger *debugger, BlitStory *story, Error *error);
void blit_story_free(BlitStory *story);

#endif
