#include "debug/inspect/blit_story.h"

// A blit whose DMA is off may never end.
enum { STRIDE_MOMENTS = 2 * 64 * SHORT_LINE, MOST_STRIDES = 64 };

typedef struct {
    Debugger *debugger;
    BlitStory *story;
    Clock started;
    bool ended;
} Watch;

// The memory that `before` shows, as it is now.
static void look_again(const Watch *watch)
{
    BlitStory *story = watch->story;
    for (size_t i = 0; i < story->before.count; i++) {
        const Bitmap *before = &story->before.items[i];
        bitmaps_add_memory(&story->after, watch->debugger->machine, before->address, before->width,
                           before->height, before->stride);
    }
}

// It has also ended if another has taken its place.
static void on_chip_event(void *context, unsigned events)
{
    (void)events;
    Watch *watch = context;
    if (watch->ended || (watch->debugger->machine->agnus.blitter.running &&
                         watch->debugger->last_writers.blit_starter.clock == watch->started))
        return;
    watch->ended = true;
    look_again(watch);
}

static void sum_up(const Debugger *debugger, BlitStory *story)
{
    for (size_t i = 0; i < story->before.count; i++) {
        Bitmap *bitmap = &story->before.items[i];
        int rows = (bitmap->height - 1) * bitmap->stride;
        uint32_t first = bitmap->address + MIN(rows, 0);
        uint32_t last = bitmap->address + MAX(rows, 0) + 2 * (bitmap->width - 1);
        story->extents[i] = (Extent){view_address(debugger, first & ADDRESS_MASK),
                                     view_address(debugger, last & ADDRESS_MASK)};
        bitmap->marked_word = -1;
    }
    const BlitterView *blitter = &story->blitter;
    if (!blitter->job.is_line && !blitter->channels[CHANNEL_COUNT - 1].on)
        return;
    const Bitmap *before = &story->before.items[story->before.count - 1];
    const Bitmap *after = &story->after.items[story->after.count - 1];
    for (int i = 0; i < before->width * before->height; i++)
        story->changed_words += before->words[i] != after->words[i];
}

bool view_blit_story(Debugger *debugger, BlitStory *story, Error *error)
{
    *story = (BlitStory){0};
    Writer starter = debugger->last_writers.blit_starter;
    Moment moment = moment_of_clock(starter.clock + register_info(BLTSIZE)->agnus_delay + 1);
    if (!starter.kind || moment < history_start(debugger))
        return FAIL(error, "none has been started so far");
    if (debugger->machine->agnus.blitter.running && peek_moment(debugger->machine) >= moment)
        view_blit_channels(debugger, &story->now, error);

    Moment present = debugger_leave_present(debugger);
    debugger_replay(debugger, moment, moment, (Observer){0});
    story->blitter = view_blitter(debugger);
    bool ok = view_blit_channels(debugger, &story->before, error);
    Watch watch = {debugger, story, starter.clock, !ok};
    for (int i = 0; i < MOST_STRIDES && !watch.ended; i++, moment += STRIDE_MOMENTS)
        debugger_replay(debugger, moment, moment + STRIDE_MOMENTS,
                        (Observer){.chip_event = on_chip_event, .context = &watch});
    if (!watch.ended)
        look_again(&watch);
    debugger_return_to_present(debugger, present);
    if (ok)
        sum_up(debugger, story);
    return ok;
}

void blit_story_free(BlitStory *story)
{
    bitmaps_free(&story->before);
    bitmaps_free(&story->now);
    bitmaps_free(&story->after);
}
